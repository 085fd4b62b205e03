//! The table of a class, and the facts that stand beside a verdict.

use super::table::{Cell, Table};
use super::wording::CAVEATS;
use crate::attribute::Consistency;
use crate::class::{EarlierCheck, Overlap, Passage, Row, Student, Wording, shared_folder};
use crate::count;
use crate::document::Metadata;

pub const OVERLAP_CAVEAT: &str =
    "A shared passage does not show who wrote it first, and both writers may have used the same source.";
pub const METADATA_CAVEAT: &str = "A file’s properties are often innocent: a template, a shared computer, or pasting from another program changes them, and anyone can edit them.";

impl Wording {
    /// What a passage of such words is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Unquoted => "Not in quotation marks",
            Self::Quoted => "Quotation or reference",
            Self::Prompt => "The prompt’s own words",
            Self::Common => "In many of the documents",
        }
    }

    /// The class that marks such words.
    pub fn class(self) -> &'static str {
        if self == Self::Unquoted { "unquoted" } else { "explained" }
    }
}

/// The path `other` without the folders that it shares with `own`.
fn relative<'a>(own: &str, other: &'a str) -> &'a str {
    &other[shared_folder(&[own, other]).len()..]
}

impl Passage {
    pub fn title(&self) -> String {
        format!("{} · {}", self.wording.title(), count(self.words, "word"))
    }

    /// The heading of each excerpt, for the document at `path`.
    pub fn sources(&self, path: &str) -> [String; 2] {
        let [own, other] = self.excerpts.each_ref().map(|excerpt| excerpt.paragraph);
        [format!("This document, ¶{own}"), format!("{}, ¶{other}", relative(path, &self.other))]
    }
}

impl Overlap {
    /// In a few words, for the document at `path`. `None` if nothing is shared.
    pub fn summary(&self, path: &str) -> Option<String> {
        let words = count(self.words, "word");
        match &self.partners()[..] {
            [] if self.passages.is_empty() => None,
            [] if let Some(words) = self.long_common_passage() => {
                Some(format!("{} in common with many documents", count(words, "word")))
            }
            [] => Some("Only quoted or common words".to_owned()),
            [(only, _)] => Some(format!("{words} shared with {}", relative(path, only))),
            [(first, _), rest @ ..] => Some(format!(
                "{words} shared with {} and {}",
                relative(path, first),
                count(rest.len(), "other")
            )),
        }
    }
}

impl EarlierCheck {
    pub fn title(&self) -> &'static str {
        match self.consistency {
            Consistency::Consistent => "Consistent",
            Consistency::Inconsistent => "Inconsistent",
            Consistency::CantTell => "Can’t tell",
        }
    }

    /// The answer, and the files that it rests on.
    pub fn explanation(&self) -> String {
        format!("{} Compared with {}.", self.sentence, self.files.join(", "))
    }
}

/// A date in ISO 8601, to the minute: `2026-03-01 09:00 UTC`. Anything else stays as it is.
pub fn readable_date(date: &str) -> String {
    let parts = date.split_once('T').and_then(|(day, time)| Some((day, time.split_at_checked(5)?)));
    let Some((day, (minute, rest))) = parts else { return date.to_owned() };
    match rest.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ':' | '.')) {
        "" => format!("{day} {minute}"),
        "Z" => format!("{day} {minute} UTC"),
        zone => format!("{day} {minute} {zone}"),
    }
}

impl Metadata {
    pub(crate) fn editing_time(&self) -> Option<String> {
        self.editing_minutes.map(|minutes| match minutes {
            ..120 => format!("{minutes} min"),
            _ => format!("{} h {} min", minutes / 60, minutes % 60),
        })
    }

    /// The name of each property, and its value if the file has one.
    fn all(&self) -> [(&'static str, Option<String>); 6] {
        [
            ("Author", self.author.clone()),
            ("Last saved by", self.last_saved_by.clone()),
            ("Created", self.created.as_deref().map(readable_date)),
            ("Last saved", self.modified.as_deref().map(readable_date)),
            ("Editing time", self.editing_time()),
            ("Program", self.program.clone()),
        ]
    }

    /// The names and values of those that it has.
    pub(crate) fn properties(&self) -> Vec<(&'static str, String)> {
        self.all().into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

/// The files of earlier work that no essay was checked against, in a sentence.
pub fn unmatched_note(earlier: &[&str], students: &[Option<Student>]) -> Option<String> {
    const MOST_NAMED: usize = 10;
    let mut files: Vec<_> = earlier.iter().copied().map(Some).collect();
    students.iter().flatten().flat_map(|student| &student.earlier).for_each(|&index| files[index] = None);
    let files: Vec<_> = files.into_iter().flatten().collect();
    let more = if files.len() > MOST_NAMED { " and others" } else { "" };
    (!files.is_empty()).then(|| {
        format!(
            "No single essay fits {} of earlier work: {}{more}. Put the student’s name in the names of both.",
            count(files.len(), "file"),
            files[..files.len().min(MOST_NAMED)].join(", ")
        )
    })
}

/// A row for each file, with its verdict and the caveats, or with what is wrong with it.
pub fn class_table(rows: &[Row]) -> Table {
    let cells = |row: &Row| {
        let verdict = match row.summary {
            Ok(Some(summary)) => {
                let said = [&summary.sentence].into_iter().chain(&summary.warnings).map(String::as_str);
                let shares = (row.shared_words() > 0).then_some(OVERLAP_CAVEAT);
                let has_metadata = row.metadata.is_some_and(|metadata| *metadata != Metadata::default());
                let caveats =
                    CAVEATS.into_iter().chain(shares).chain(has_metadata.then_some(METADATA_CAVEAT));
                [
                    summary.verdict.title().to_owned(),
                    summary.probability.map(|p| format!("{p:.3}")).unwrap_or_default(),
                    summary.authors.to_string(),
                    summary.profile.id().to_owned(),
                    said.chain(caveats).collect::<Vec<_>>().join(" "),
                    format!("{:.2}", summary.share_compared),
                ]
            }
            Ok(None) => Default::default(),
            Err(reason) => ["Not read", "", "", "", reason, ""].map(String::from),
        };
        let partners =
            |overlap: &Overlap| Vec::from_iter(overlap.partners().iter().map(|with| with.0)).join("; ");
        let facts = [
            row.earlier.map(|check| check.student.clone()),
            row.earlier.map(|check| check.title().to_owned()),
            row.earlier.map(EarlierCheck::explanation),
            row.overlap.map(|overlap| overlap.words.to_string()),
            row.overlap.map(partners),
        ];
        let properties = row.metadata.unwrap_or(&Metadata::default()).all().map(|(_, value)| value);
        let rest =
            facts.into_iter().chain(properties).map(Option::unwrap_or_default).chain([row.notes.to_owned()]);
        [row.file.to_owned()].into_iter().chain(verdict).chain(rest).map(Cell::Text).collect()
    };
    #[rustfmt::skip]
    let header = [
        "file", "verdict", "probability of several authors", "authors", "profile", "note", "share compared",
        "student", "against earlier work", "note on earlier work", "shared words", "shared with",
        "author in file", "last saved by", "created", "last saved", "editing time", "program", "your notes",
    ];
    Table::new("Seamline verdicts", &header, rows.iter().map(cells))
}
