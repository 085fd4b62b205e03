//! The words in which an analysis is shown, on the page, in the terminal and in exports.

use crate::detect::{Analysis, Mark, Marker, Reason, Subject, UnitKind, Verdict};
use crate::stylometry::{HABITS, SENTENCES};

/// What every page and report says beside a result.
pub const CAVEATS: [&str; 3] = [
    "A change of style is not proof of a second author, of AI use or of misconduct.",
    "A new subject alone can change the style.",
    "If no change is found, the text may still have several authors.",
];

/// `share` as a whole percentage that never claims certainty.
pub fn percent(share: f32) -> String {
    match (100.0 * share).round() {
        100.0.. => "over 99%".to_owned(),
        ..1.0 => "under 1%".to_owned(),
        whole => format!("{whole}%"),
    }
}

impl UnitKind {
    /// The name of one unit.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Paragraphs => "paragraph",
            Self::Sentences => "sentence",
        }
    }

    /// The symbol before a unit's number.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Paragraphs => "¶",
            Self::Sentences => "s",
        }
    }
}

impl Verdict {
    /// Its name for readers.
    pub fn title(self) -> &'static str {
        match self {
            Self::SeveralAuthors => "Several authors",
            Self::NotEnoughEvidence => "Not enough evidence",
            Self::NoChangeFound => "No change found",
            Self::CantTell => "Can’t tell",
        }
    }
}

impl Analysis {
    /// What stands at a boundary that has this `mark`.
    pub fn mark_label(&self, boundary: usize, mark: Mark) -> String {
        let probability = percent(self.change_probabilities[boundary]);
        match mark {
            Mark::Change => format!("Change of author · {probability}"),
            Mark::PossibleChange => format!("Possible change · {probability}"),
            Mark::NewSubject => "Change of subject".to_owned(),
        }
    }

    /// The verdict in one sentence.
    pub fn sentence(&self) -> String {
        let chance = percent(self.probability.unwrap_or(0.0));
        let authors = self.author_count();
        match (self.reason, self.verdict) {
            (Some(Reason::TooLittleText), _) => {
                "Can’t tell: there is too little text. Seamline needs at least a few full sentences."
                    .to_owned()
            }
            (Some(Reason::NotEnglish), _) => {
                "Can’t tell: the text does not seem to be English. In any other language, Seamline needs at least 3,000 words and a prose profile."
                    .to_owned()
            }
            _ if self.probability.is_none() => format!(
                "Divided among {}. This profile cannot tell one author from several; it only shows where a change is likeliest.",
                crate::count(authors as usize, "author")
            ),
            _ if self.options.authors.is_some() && authors == 1 => format!(
                "Shown as one author, as you said; from the text alone, the probability of several is {chance}."
            ),
            _ if self.options.authors.is_some() => format!(
                "Divided among {authors} authors, as you said; from the text alone, the probability of several is {chance}."
            ),
            (_, Verdict::SeveralAuthors) => format!(
                "This reads like the work of {authors} authors; the probability of several is {chance}."
            ),
            (_, Verdict::NotEnoughEvidence) => format!(
                "The evidence is not enough to say that there are several authors, or that there is one; the probability of several is {chance}."
            ),
            _ => format!("No change of author was found; the probability of several authors is {chance}."),
        }
    }
}

impl Marker {
    /// What is counted, in the plural.
    pub fn name(&self) -> String {
        match self {
            Self::Habit(habit) => HABITS[*habit].name.to_owned(),
            Self::Word(word) => format!("uses of “{word}”"),
        }
    }

    /// The name of what [`Self::rate`] gives.
    pub fn rate_name(&self) -> String {
        match self {
            Self::Habit(SENTENCES) => "words per sentence".to_owned(),
            _ => format!("{} per 100 words", self.name()),
        }
    }
}

impl Subject {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Same => "The subject seems the same: the two sides share their vocabulary.",
            Self::Changed => "The subject seems to change too, and that alone can look like a new author.",
            Self::Unknown => "There is too little text to say whether the subject changes too.",
        }
    }
}
