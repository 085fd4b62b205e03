//! The result of analysing a document.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::long::{Language, Overview};
use crate::document::Coverage;
use crate::model::{BySensitivity, Profile, Sensitivity};
use crate::numeric::sorted_by;

/// A boundary with at least this probability is shown as a possible change.
const POSSIBLE: f32 = 0.1;
/// At most this many possible changes are shown, plus one for every twenty blocks.
const POSSIBLE_LIMIT: usize = 2;
/// In a long text, possible changes are added until there is a mark for every so many words.
const WORDS_PER_MARK: usize = 3000;

/// How to analyse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The kind of text. The default suits essays, articles and reports.
    pub profile: Profile,
    /// Change it to trade false alarms for missed changes.
    pub sensitivity: Sensitivity,
    /// The number of authors, if it is known. Probabilities still come from the text alone.
    pub authors: Option<u32>,
}

impl From<Profile> for Options {
    fn from(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }
}

impl Options {
    /// The largest number of authors that can be given. The detector itself has no limit.
    pub const MAX_AUTHORS: u32 = 50;
}

/// The answer to "one author or several?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Verdict {
    SeveralAuthors,
    /// Several authors are likelier than one, but the probability is below the threshold.
    NotEnoughEvidence,
    NoChangeFound,
    CantTell,
}

impl Verdict {
    /// For a division among `authors`, numbered from 1, and this `probability` of several.
    pub(super) fn of(authors: &[u32], probability: Option<f32>) -> Self {
        match probability {
            _ if authors.contains(&2) => Self::SeveralAuthors,
            Some(0.5..) => Self::NotEnoughEvidence,
            _ => Self::NoChangeFound,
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

/// What is pointed out at a boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Change,
    PossibleChange,
    /// The subject changes, and the author does not seem to.
    NewSubject,
}

/// The probability of one author for pairs of paragraphs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    /// The blocks on both axes: all that were compared or, of a document with many, one from each part.
    pub blocks: Vec<usize>,
    /// Row by row; `None` where two are too far apart to have been compared.
    pub same: Vec<Vec<Option<f32>>>,
}

/// Who wrote which block of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Analysis {
    /// It follows the division. With [`Options::authors`], show [`Self::text_verdict`] instead.
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    /// The probability of several authors. The prior is the share in the profile's training data: 50% for `prose`.
    /// `None` for [`Verdict::CantTell`], and where the profile presumes several.
    pub probability: Option<f32>,
    /// For each [`Sensitivity`], the probability from which a document of this shape is flagged.
    pub thresholds: Option<BySensitivity<f32>>,
    /// The author of each block, numbered from 1 in order of appearance. A block that is not compared gets
    /// the author of the block before it.
    pub paragraph_authors: Vec<u32>,
    /// Whether each block was compared, and how many words were.
    pub compared: Vec<bool>,
    pub coverage: Coverage,
    /// For the boundary after each block but the last. It is 0 before a block that is not compared.
    pub change_probabilities: Vec<f32>,
    /// The boundaries at which the subject changes and the author does not seem to, in order. None in a long text.
    pub subject_changes: Vec<usize>,
    /// The authors whose part reads like a chatbot's, and unlike the rest of the document.
    pub chatbot_authors: Vec<u32>,
    pub heat_map: HeatMap,
    /// Only for a long text, which is also compared by whole stretches.
    pub overview: Option<Overview>,
    pub options: Options,
}

impl Analysis {
    pub fn author_count(&self) -> u32 {
        self.paragraph_authors.iter().copied().max().unwrap_or(1)
    }

    /// Whether the division follows a number of authors that was given.
    pub fn is_forced(&self) -> bool {
        self.options.authors.is_some() && self.reason.is_none()
    }

    /// Whether the language model could add anything: the text is in English, and there is enough of it.
    pub fn can_be_read_closely(&self) -> bool {
        self.reason.is_none() && self.overview.as_ref().is_none_or(|long| long.language == Language::English)
    }

    /// The verdict that the text alone gives, whatever number of authors was given.
    pub fn text_verdict(&self) -> Verdict {
        let threshold = self.thresholds.map(|thresholds| thresholds[self.options.sensitivity]);
        match self.probability.zip(threshold) {
            _ if !self.is_forced() => self.verdict,
            Some((probability, threshold)) if probability < threshold && probability < 0.5 => {
                Verdict::NoChangeFound
            }
            Some((probability, threshold)) if probability < threshold => Verdict::NotEnoughEvidence,
            _ => Verdict::SeveralAuthors,
        }
    }

    /// Whether the author changes after the block at `boundary`.
    pub fn changes_at(&self, boundary: usize) -> bool {
        self.paragraph_authors[boundary] != self.paragraph_authors[boundary + 1]
    }

    /// The boundaries at which the author changes.
    pub fn changes(&self) -> impl Iterator<Item = usize> {
        (0..self.change_probabilities.len()).filter(|&boundary| self.changes_at(boundary))
    }

    /// The likeliest boundaries that are no change of author or of subject, in order. With neither, there is at least one.
    pub fn possible_changes(&self) -> Vec<usize> {
        let probability = |boundary: usize| self.change_probabilities[boundary];
        let is_marked =
            |boundary| self.changes_at(boundary) || self.subject_changes.binary_search(&boundary).is_ok();
        let doubtful = |&boundary: &usize| !is_marked(boundary) && probability(boundary) > 0.0;
        let boundaries: Vec<_> = (0..self.change_probabilities.len()).filter(doubtful).collect();
        let mut boundaries = sorted_by(&boundaries, |&a, &b| probability(b).total_cmp(&probability(a)));
        let likely = boundaries.partition_point(|&boundary| probability(boundary) >= POSSIBLE);
        if let Some(Overview { seams, .. }) = &self.overview {
            // A seam is worth a look even where the verdict is in doubt, since places are easier to find than verdicts.
            boundaries.truncate(likely);
            boundaries.retain(|boundary| !seams.contains(boundary));
            let at = boundaries.partition_point(|&boundary| probability(boundary) >= 0.5);
            boundaries.splice(at..at, seams.iter().copied().filter(doubtful));
            let marks = (self.coverage.compared / WORDS_PER_MARK).max(POSSIBLE_LIMIT);
            boundaries.truncate(marks.saturating_sub(self.changes().count()));
        } else {
            let fewest = usize::from(self.author_count() == 1 && self.subject_changes.is_empty());
            boundaries.truncate(likely.clamp(fewest, POSSIBLE_LIMIT + self.paragraph_authors.len() / 20));
        }
        sorted_by(&boundaries, Ord::cmp)
    }

    /// The same with one author throughout, so that its changes are only possible ones. It is for a first
    /// look, which must claim nothing that the final result could contradict.
    #[must_use]
    pub fn undivided(&self) -> Self {
        Self {
            paragraph_authors: vec![1; self.paragraph_authors.len()],
            subject_changes: Vec::new(),
            chatbot_authors: Vec::new(),
            ..self.clone()
        }
    }

    /// The boundaries that are pointed out.
    pub fn marks(&self) -> BTreeMap<usize, Mark> {
        let possible = self.possible_changes().into_iter().map(|boundary| (boundary, Mark::PossibleChange));
        let subjects = self.subject_changes.iter().map(|&boundary| (boundary, Mark::NewSubject));
        let mut marks = BTreeMap::new();
        marks.extend(self.changes().map(|boundary| (boundary, Mark::Change)).chain(possible).chain(subjects));
        marks
    }

    /// The stretches of blocks that have one author.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let ends = self.changes().map(|boundary| boundary + 1).chain([self.paragraph_authors.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }
}
