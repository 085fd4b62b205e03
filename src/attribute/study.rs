//! A user's own candidates and unknown texts: the answers, and how far to trust them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::clues::{Clue, Counter};
use super::consistency::Consistency;
use super::map::{Point, places};
use super::method::{Method, attribute};
use super::model::RidgeModel;
use super::owners::Owner;
use super::ranking::{Known, Progress, Ranking};
use super::texts::{LeaveOneOut, Texts, Warning, running_text};
use super::verify::{Verification, verify};
use crate::detect::{Analysis, Detector};
use crate::document::{Document, Role};

pub const MAX_CANDIDATES: usize = 200;
/// Known and unknown together.
pub const MAX_TEXTS: usize = 5000;

/// The bytes of an unknown text that are shown with its clues.
const SHOWN: usize = 12_000;

/// A text and whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub name: String,
    pub owner: Owner,
    pub text: Rc<String>,
}

/// What to attribute, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub samples: Vec<Sample>,
    pub method: Method,
    /// "None of these" may be the answer.
    pub open_set: bool,
}

/// The answer for one unknown text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub name: String,
    /// With a single candidate it is empty, and there is a verification.
    pub ranking: Ranking,
    pub verification: Option<Verification>,
    /// The start of the text as it was compared, and what ties it to the best candidate.
    pub shown: String,
    pub clues: Vec<Clue>,
}

impl Finding {
    /// The candidate that the answer names, if any.
    pub fn author(&self) -> Option<usize> {
        let is_consistent =
            self.verification.is_some_and(|found| found.consistency == Consistency::Consistent);
        self.ranking.best().or(is_consistent.then_some(0))
    }
}

/// What each author of an analysis wrote, as unknown texts.
pub fn voices(document: &Document, analysis: &Analysis) -> Vec<Sample> {
    let mut texts = vec![String::new(); analysis.author_count() as usize];
    for (block, &author) in document.blocks.iter().zip(&analysis.paragraph_authors) {
        if block.role == Role::Short && block.choice.is_none() || analysis.options.profile.compares(block) {
            let text = &mut texts[author as usize - 1];
            *text += if block.continues { " " } else { "\n\n" };
            *text += &block.text;
        }
    }
    let voice =
        |(text, author)| Sample { name: format!("Author {author}"), owner: None, text: Rc::new(text) };
    texts.into_iter().zip(1..).map(voice).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("attribution needs from 1 to {MAX_CANDIDATES} candidates, and at most {MAX_TEXTS} texts")]
    Size,
    #[error("{0} has no text")]
    Blank(String),
    #[error("a single candidate needs the model")]
    NoModel,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub candidates: Vec<String>,
    pub method: Method,
    pub warnings: Vec<Warning>,
    pub findings: Vec<Finding>,
    pub leave_one_out: Option<LeaveOneOut>,
    pub map: Vec<Point>,
}

/// The names of the owners of `samples`, in alphabetical order.
pub fn candidates_of(samples: &[Sample]) -> Vec<String> {
    let owners: std::collections::BTreeSet<_> =
        samples.iter().filter_map(|sample| sample.owner.as_ref()).collect();
    owners.into_iter().cloned().collect()
}

impl Case {
    /// Whose each of `stretches` is, among the owners of `samples`. The findings come in the order of the stretches.
    pub fn of_stretches(samples: &[Sample], stretches: impl IntoIterator<Item = String>) -> Self {
        let stretch =
            |(text, number)| Sample { name: format!("Stretch {number}"), owner: None, text: Rc::new(text) };
        let known = samples.iter().filter(|sample| sample.owner.is_some()).cloned();
        let samples = known.chain(stretches.into_iter().zip(1..).map(stretch)).collect();
        Self { samples, method: Method::Seamline, open_set: true }
    }

    /// Attributes the unknown texts. A single candidate needs the `detector`.
    ///
    /// # Errors
    /// If there are no candidates or too many texts, or a text is blank.
    pub fn study(&self, detector: Option<&Detector>, progress: Progress) -> Result<Study, StudyError> {
        let mut texts =
            Texts { candidates: candidates_of(&self.samples), known: Vec::new(), unknown: Vec::new() };
        if !(1..=MAX_CANDIDATES).contains(&texts.candidates.len()) || self.samples.len() > MAX_TEXTS {
            return Err(StudyError::Size);
        }
        // Reading is the first third of the work.
        let steps = self.samples.len();
        for (index, Sample { name, owner, text }) in self.samples.iter().enumerate() {
            progress(index, 3 * steps);
            let text = Some(running_text(text))
                .filter(|text| !text.is_empty())
                .ok_or_else(|| StudyError::Blank(name.clone()))?;
            match texts.candidates.iter().position(|candidate| Some(candidate) == owner.as_ref()) {
                Some(candidate) => texts.known.push((name, candidate, text)),
                None => texts.unknown.push((name, text)),
            }
        }
        // The order in which texts were added must not matter.
        texts.known.sort_by(|a, b| (a.1, a.0).cmp(&(b.1, b.0)));
        let mut study = Study {
            method: self.method,
            warnings: texts.warnings(),
            candidates: texts.candidates.clone(),
            ..Study::default()
        };
        let known: Vec<_> =
            texts.known.iter().map(|(_, candidate, text)| Known { candidate: *candidate, text }).collect();
        let unknown: Vec<_> = texts.unknown.iter().map(|(_, text)| text.as_str()).collect();
        let fitting = |done: usize, all: usize| progress(steps * (all + 2 * done), 3 * steps * all);
        if texts.candidates.len() == 1 {
            let detector = detector.ok_or(StudyError::NoModel)?;
            let verifications = verify(detector, &known, &unknown, &fitting);
            let verified = |(&(name, _), verification): (&(&str, _), Verification)| Finding {
                name: name.to_owned(),
                ranking: Ranking(Vec::new()),
                verification: Some(verification),
                shown: String::new(),
                clues: Vec::new(),
            };
            study.findings = texts.unknown.iter().zip(verifications).map(verified).collect();
            return Ok(study);
        }
        let model = RidgeModel::fit(&known, &unknown, &fitting);
        let rankings = match self.method {
            Method::Seamline => model.rankings(self.open_set),
            other => attribute(other, &known, &unknown, false, progress),
        };
        let counter = Counter::new(&model);
        for (((name, text), ranking), pieces) in texts.unknown.iter().zip(rankings).zip(model.texts(false)) {
            let shown = &text[..text.floor_char_boundary(SHOWN)];
            let tied = ranking.best().filter(|_| self.method == Method::Seamline);
            study.findings.push(Finding {
                name: (*name).to_owned(),
                clues: tied.map(|candidate| counter.clues(pieces, candidate, shown)).unwrap_or_default(),
                shown: shown.to_owned(),
                verification: None,
                ranking,
            });
        }
        study.leave_one_out = Some(LeaveOneOut::of(&model));
        let known = model.texts(true).map(|pieces| &texts.known[model.pieces[pieces.start].of]);
        let named =
            known.map(|text| (text.0, Some(text.1))).chain(texts.unknown.iter().map(|text| (text.0, None)));
        study.map = named
            .zip(places(&model))
            .map(|((name, candidate), at)| Point { name: name.to_owned(), candidate, at })
            .collect();
        Ok(study)
    }
}
