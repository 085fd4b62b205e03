//! The answers to a case, and how far to trust them.

use serde::{Deserialize, Serialize};

use super::case::{Case, StudyError};
use super::clues::{Clue, Counter};
use super::cohort::COHORT;
use super::consistency::Consistency;
use super::lineup::Lineup;
use super::method::{Method, attribute};
use super::ranking::{Known, Progress, Ranking};
use super::resemblance::Resemblance;
use super::texts::{Text, Texts, Warning};
use super::trial::Trial;
use super::verify::{Verification, verify};

/// The bytes of an unknown text that are shown with its clues.
const SHOWN: usize = 12_000;

/// The answer for one unknown text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub name: String,
    pub words: usize,
    /// With a single candidate it is empty, and there is a verification.
    pub ranking: Ranking,
    pub verification: Option<Verification>,
    /// The start of the text as it was compared.
    pub shown: String,
    /// What ties it to its author or, if it has none, what sets it apart from the nearest candidate.
    pub clues: Vec<Clue>,
}

impl Finding {
    fn new(text: &Text) -> Self {
        Self {
            name: text.name.to_owned(),
            words: text.profile.words,
            ranking: Ranking(Vec::new()),
            verification: None,
            shown: String::new(),
            clues: Vec::new(),
        }
    }

    /// The candidate that the answer names, if any.
    pub fn author(&self) -> Option<usize> {
        let is_consistent =
            self.verification.is_some_and(|found| found.consistency == Consistency::Consistent);
        self.ranking.best().or(is_consistent.then_some(0))
    }
}

/// How much of a candidate's writing was read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    pub texts: usize,
    pub words: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub candidates: Vec<String>,
    pub amounts: Vec<Amount>,
    pub method: Method,
    pub warnings: Vec<Warning>,
    pub findings: Vec<Finding>,
    /// The share of all text that the ridge regression saw, if that is not all. The other evidence is of all of it.
    pub sampled: Option<f32>,
    /// Only [`Case::review`] gives it, and only for several candidates.
    pub trial: Option<Trial>,
}

/// A reporter for the stage of some work that goes from one percentage to another.
fn stage(progress: Progress, from: usize, to: usize) -> impl Fn(usize, usize) {
    move |done, all| progress(from + (to - from) * done / all.max(1), 100)
}

impl Case {
    /// Attributes the unknown texts.
    ///
    /// # Errors
    /// If there are no candidates or too many texts, or a text is blank.
    pub fn study(&self, progress: Progress) -> Result<Study, StudyError> {
        let texts = Texts::new(&self.samples, &stage(progress, 0, 60))?;
        Ok(self.answer(&texts, &stage(progress, 60, 100)).0)
    }

    /// As [`Self::study`], but it also tests the method on the known texts, and measures how alike all texts are.
    pub fn review(&self, progress: Progress) -> Result<(Study, Option<Resemblance>), StudyError> {
        let texts = Texts::new(&self.samples, &stage(progress, 0, 30))?;
        let (mut study, size) = self.answer(&texts, &stage(progress, 30, 50));
        let open_set = self.open_set && self.method == Method::Seamline;
        study.trial =
            size.map(|size| Trial::new(&texts.counted_known(), size, open_set, &stage(progress, 50, 95)));
        Ok((study, Resemblance::new(&texts)))
    }

    /// With the bytes of known text that a lineup was fitted on.
    fn answer(&self, texts: &Texts, progress: Progress) -> (Study, Option<usize>) {
        let amount = |own: &[(usize, Text)]| Amount {
            texts: own.len(),
            words: own.iter().map(|(_, text)| text.profile.words).sum(),
        };
        let mut study = Study {
            candidates: texts.candidates.clone(),
            amounts: texts.by_candidate().map(amount).collect(),
            method: self.method,
            warnings: texts.warnings.clone(),
            findings: texts.unknown.iter().map(Finding::new).collect(),
            ..Study::default()
        };
        let (known, unknown) =
            (texts.counted_known(), Vec::from_iter(texts.unknown.iter().map(Text::counted)));
        if texts.candidates.len() == 1 {
            let verifications = verify(&Vec::from_iter(known.iter().map(|text| text.1)), &unknown);
            study
                .findings
                .iter_mut()
                .zip(verifications)
                .for_each(|(to, found)| to.verification = Some(found));
            return (study, None);
        }
        let lineup = Lineup::new(&known, &unknown, &COHORT.outsiders, progress);
        let [of_known, of_unknown] = lineup.ridge.sizes();
        if self.method == Method::Seamline {
            let all: usize =
                known.iter().map(|text| &text.1).chain(&unknown).map(|text| text.text.len()).sum();
            study.sampled =
                (of_known + of_unknown < all).then(|| (of_known + of_unknown) as f32 / all as f32);
            let (counter, pieces) = (Counter::new(&lineup.ridge), lineup.ridge.texts(false));
            for (((finding, text), terms), pieces) in
                study.findings.iter_mut().zip(&unknown).zip(&lineup.terms).zip(pieces)
            {
                finding.ranking = terms.ranking(self.open_set);
                finding.shown = text.text[..text.text.floor_char_boundary(SHOWN)].to_owned();
                finding.clues = counter.clues(pieces, &finding.ranking, &finding.shown);
            }
        } else {
            let known: Vec<_> =
                known.iter().map(|&(candidate, text)| Known { candidate, text: text.text }).collect();
            let unknown: Vec<_> = unknown.iter().map(|text| text.text).collect();
            let rankings = attribute(self.method, &known, &unknown, false, progress);
            study.findings.iter_mut().zip(rankings).for_each(|(finding, ranking)| finding.ranking = ranking);
        }
        (study, Some(of_known))
    }
}
