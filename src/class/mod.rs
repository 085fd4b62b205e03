//! Documents that are checked together, such as the essays of a class.

mod overlap;
mod roster;
mod tokens;

use std::cmp::Ordering;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use self::overlap::{Excerpt, Overlap, Passage, overlaps};
pub use self::roster::{Part, Student, parts, shared_folder, students};
pub use self::tokens::Wording;
use crate::attribute::{Case, Consistency, Method, Sample, Study};
use crate::detect::Verdict;
use crate::document::Metadata;
use crate::report::Summary;

/// An essay against the earlier work of its student.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierCheck {
    pub student: String,
    /// The earlier files.
    pub files: Vec<String>,
    pub consistency: Consistency,
    /// The answer with its error rates, and any warnings.
    pub sentence: String,
}

impl Student {
    /// The question whether this student, who wrote the `earlier` files, wrote `essay` too.
    pub fn case(
        &self,
        earlier: impl Iterator<Item = (String, Rc<String>)>,
        name: &str,
        essay: String,
    ) -> Case {
        let known = earlier.map(|(name, text)| Sample { name, owner: Some(self.name.clone()), text });
        let unknown = Sample { name: name.to_owned(), owner: None, text: Rc::new(essay) };
        Case { samples: known.chain([unknown]).collect(), method: Method::Seamline, open_set: true }
    }

    /// From what came of [`Self::case`].
    pub fn check(&self, case: &Case, study: Result<Study, String>) -> EarlierCheck {
        let answer = study.and_then(|study| {
            let finding = study.findings.first().ok_or("it has no text")?;
            let warnings = study.warnings.iter().map(|warning| format!(" {warning}"));
            let consistency = finding.verification.map_or(Consistency::CantTell, |found| found.consistency);
            Ok((consistency, study.sentence(finding) + &warnings.collect::<String>()))
        });
        let (consistency, sentence) =
            answer.unwrap_or_else(|reason| (Consistency::CantTell, format!("Can’t tell: {reason}.")));
        let files = case
            .samples
            .iter()
            .filter(|sample| sample.owner.is_some())
            .map(|sample| sample.name.clone())
            .collect();
        EarlierCheck { student: self.name.clone(), files, consistency, sentence }
    }
}

/// What the table says of one file. What is not known, or not yet, is `None`.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub file: &'a str,
    /// Or why the file was not read.
    pub summary: Result<Option<&'a Summary>, &'a str>,
    pub earlier: Option<&'a EarlierCheck>,
    pub overlap: Option<&'a Overlap>,
    pub metadata: Option<&'a Metadata>,
    pub notes: &'a str,
}

impl Row<'_> {
    pub fn is_flagged(&self) -> bool {
        matches!(self.summary, Ok(Some(summary)) if summary.verdict == Verdict::SeveralAuthors)
    }

    pub fn is_inconsistent(&self) -> bool {
        self.earlier.is_some_and(|check| check.consistency == Consistency::Inconsistent)
    }

    /// Words that it shares with other documents, and that no quotation or prompt explains.
    pub fn shared_words(&self) -> usize {
        self.overlap.map_or(0, |overlap| overlap.words)
    }

    /// Whether it shares more than a stock phrase or two.
    pub fn shares_much(&self) -> bool {
        self.overlap.is_some_and(Overlap::is_large)
    }

    /// The order of the table: unread files, then those with the most kinds of evidence. Among equals, shared
    /// words go first, since a person can verify them, and then the verdict and its probability.
    pub fn by_evidence(&self, other: &Self) -> Ordering {
        let key = |row: &Self| {
            let kinds = [row.shares_much(), row.is_flagged(), row.is_inconsistent()];
            let shared = if row.shares_much() { row.shared_words() } else { 0 };
            let probability = row.summary.ok().flatten().and_then(|summary| summary.probability);
            let count = kinds.iter().filter(|&&kind| kind).count();
            (row.summary.is_err(), count, shared, row.is_flagged(), probability)
        };
        key(other).partial_cmp(&key(self)).unwrap_or(Ordering::Equal).then_with(|| self.by_name(other))
    }

    /// As a file manager sorts: in any letter case, and with 2 before 10.
    pub fn by_name(&self, other: &Self) -> Ordering {
        fn key(name: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
            let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            runs.map(|run| {
                (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_ascii_lowercase())
            })
        }
        key(self.file).cmp(key(other.file))
    }
}
