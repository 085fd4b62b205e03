//! The result of analysing a document.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Profile, Sensitivity};

/// What every page and report says beside a result.
pub const CAVEATS: [&str; 4] = [
    "A change of style is not proof of a second author, of AI use or of misconduct.",
    "A new subject alone can cause one.",
    "Finding none clears nobody.",
    "Accuracy on second-language writing has not been measured apart.",
];

/// A boundary that is not a change is still pointed out from this probability on.
const POSSIBLE: f32 = 0.1;
/// At most this many are, and one more for every twenty blocks.
const FEWEST_POSSIBLE: usize = 2;

/// How to analyse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Change it for PAN's data, on which the default finds far less.
    pub profile: Profile,
    /// Change it to trade false alarms for missed changes.
    pub sensitivity: Sensitivity,
    /// The number of authors, if it is known. Probabilities still come from the text alone.
    pub authors: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self { profile: Profile::Prose, sensitivity: Sensitivity::Standard, authors: None }
    }
}

impl Options {
    /// The largest number of authors that can be given. The detector itself has no limit.
    pub const MAX_AUTHORS: u32 = 50;
}

/// The answer to "one author or several?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    SeveralAuthors,
    NoChangeFound,
    CantTell,
}

impl Verdict {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        ["several-authors", "no-change-found", "cant-tell"][self as usize]
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        match self {
            Self::SeveralAuthors => "Several authors",
            Self::NoChangeFound => "No change found",
            Self::CantTell => "Can’t tell",
        }
    }
}

/// Why the verdict is [`Verdict::CantTell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    TooLittleText,
    NotEnglish,
}

/// The probability of one author for pairs of paragraphs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    /// The blocks on both axes: all that were compared or, of a long document, one from each stretch.
    pub blocks: Vec<usize>,
    /// Row by row; `None` where two are too far apart to have been compared.
    pub same: Vec<Vec<Option<f32>>>,
}

/// Who wrote which block. PAN's three answers all follow from [`Self::paragraph_authors`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Analysis {
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    /// Of several authors, if one and several were equally likely beforehand (in `pan21`: 1 to 3).
    /// `None` with fewer than two units to compare, and where the profile presumes several.
    pub probability: Option<f32>,
    /// For each [`Sensitivity`], the probability from which a document of this shape is flagged.
    pub thresholds: Option<[f32; 3]>,
    /// For each block, from 1 by first appearance. One that is set aside takes the author before it.
    pub paragraph_authors: Vec<u32>,
    /// Between each block and the next; 0 unless the next is compared with one before it.
    pub change_probabilities: Vec<f32>,
    pub heat_map: HeatMap,
    pub options: Options,
}

/// `share` as a whole percentage that never claims certainty.
pub fn percent(share: f32) -> String {
    match (100.0 * share).round() {
        100.0.. => "over 99%".to_owned(),
        ..1.0 => "under 1%".to_owned(),
        whole => format!("{whole}%"),
    }
}

impl Analysis {
    pub fn author_count(&self) -> u32 {
        self.paragraph_authors.iter().copied().max().unwrap_or(1)
    }

    /// Whether the author changes after the block at `boundary`.
    pub fn changes_at(&self, boundary: usize) -> bool {
        self.paragraph_authors[boundary] != self.paragraph_authors[boundary + 1]
    }

    /// The boundaries at which the author changes.
    pub fn changes(&self) -> impl Iterator<Item = usize> {
        (0..self.change_probabilities.len()).filter(|&boundary| self.changes_at(boundary))
    }

    /// The likeliest boundaries that are not changes, in order. With no change, there is at least one.
    pub fn possible_changes(&self) -> Vec<usize> {
        let probability = |boundary: usize| self.change_probabilities[boundary];
        let doubtful = |&boundary: &usize| !self.changes_at(boundary) && probability(boundary) > 0.0;
        let mut boundaries: Vec<_> = (0..self.change_probabilities.len()).filter(doubtful).collect();
        boundaries.sort_by(|&a, &b| probability(b).total_cmp(&probability(a)));
        let likely = boundaries.partition_point(|&boundary| probability(boundary) >= POSSIBLE);
        let most = FEWEST_POSSIBLE + self.paragraph_authors.len() / 20;
        boundaries.truncate(likely.clamp(usize::from(self.author_count() == 1), most));
        boundaries.sort_unstable();
        boundaries
    }

    /// The stretches of blocks that have one author.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let ends = self.changes().map(|boundary| boundary + 1).chain([self.paragraph_authors.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }

    /// The verdict in one sentence.
    pub fn sentence(&self) -> String {
        let chance = percent(self.probability.unwrap_or(0.0));
        let authors = self.author_count();
        match (self.reason, self.verdict) {
            (Some(Reason::TooLittleText), _) => {
                "Can’t tell: there is too little text, as it takes at least a few sentences of running text."
                    .to_owned()
            }
            (Some(Reason::NotEnglish), _) => {
                "Can’t tell: the text does not seem to be English, the only language that Seamline knows."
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
            _ if self.probability > Some(0.5) => format!(
                "No change of author is clear enough to report; the probability of several authors is {chance}."
            ),
            _ => format!("No change of author was found; the probability of several authors is {chance}."),
        }
    }
}
