//! With a single candidate: is a text consistent with their writing? It needs the English models.

use serde::{Deserialize, Serialize};

use super::calibration::FITTED;
use super::pieces::sample;
use super::{Known, Progress};
use crate::detect::{Detector, Reason, is_english};
use crate::document::sentence_units;
use crate::model::{EncodedUnit, Model};
use crate::numeric::{lanes, pairs};
use crate::report::percent;

/// Bytes in a passage, and the passages of each side that are compared, at least and at most.
const PASSAGE: usize = 500;
const PASSAGES: (usize, usize) = (3, 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Consistency {
    Consistent,
    Inconsistent,
    CantTell,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub consistency: Consistency,
    /// What ruled out an answer, if anything did.
    pub reason: Option<Reason>,
    /// By [`Consistency`], the shares of answers in tests: for the candidate's own texts, and for others'.
    pub rates: [[f32; 3]; 2],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fitted {
    /// On the [`terms`], for the log-odds of one author.
    pub weights: Vec<f32>,
    /// Below the first a text is inconsistent, and above the second consistent.
    pub thresholds: [f32; 2],
    pub rates: [[f32; 3]; 2],
}

impl Fitted {
    pub fn log_odds(&self, terms: &[f32]) -> f32 {
        terms.iter().zip(&self.weights).map(|(term, weight)| term * weight).sum()
    }

    pub fn judge(&self, terms: &[f32]) -> Consistency {
        match self.log_odds(terms) {
            odds if odds < self.thresholds[0] => Consistency::Inconsistent,
            odds if odds > self.thresholds[1] => Consistency::Consistent,
            _ => Consistency::CantTell,
        }
    }
}

impl Verification {
    /// The answer in a few words.
    pub fn answer(&self, candidate: &str) -> String {
        match self.consistency {
            Consistency::Consistent => format!("Consistent with {candidate}"),
            Consistency::Inconsistent => format!("Inconsistent with {candidate}"),
            Consistency::CantTell => "Can’t tell".to_owned(),
        }
    }

    pub fn sentence(&self, candidate: &str) -> String {
        let [own, other] = self.rates.map(|rates| percent(rates[self.consistency as usize]));
        match self.reason {
            Some(Reason::NotEnglish) => {
                "Can’t tell: a single candidate can be checked only in English.".to_owned()
            }
            Some(Reason::TooLittleText) => "Can’t tell: it takes about 300 words on each side.".to_owned(),
            None => format!(
                "{}. In tests within one genre, that was the answer for {own} of a writer’s own texts, and for {other} of other people’s.",
                self.answer(candidate)
            ),
        }
    }
}

/// Passages of whole sentences, spread evenly over `texts`.
pub fn passages(texts: &[&str]) -> Vec<String> {
    let mut all = vec![String::new()];
    for line in texts.iter().flat_map(|text| text.lines()) {
        for sentence in sentence_units(line) {
            match all.last_mut().filter(|passage| passage.len() < PASSAGE) {
                Some(passage) => *passage = format!("{passage} {}", &line[sentence]).trim_start().to_owned(),
                None => all.push(line[sentence].to_owned()),
            }
        }
    }
    all.retain(|passage| 2 * passage.len() >= PASSAGE);
    sample(all, PASSAGES.1)
}

/// What is read of two sides: the mean scores across them and within them, and their sizes.
/// `None` if either has too few passages.
pub fn terms(model: &Model, sides: [&[(String, EncodedUnit)]; 2]) -> Option<Vec<f32>> {
    let sizes = sides.map(<[_]>::len);
    if sizes[0].min(sizes[1]) < PASSAGES.0 {
        return None;
    }
    let all: Vec<_> =
        sides.iter().copied().flatten().map(|(text, encoded)| (text.as_str(), encoded)).collect();
    let scores = model.pair_scores(&all);
    let width = scores[0].len();
    let (mut sums, mut counts) = (vec![vec![0.0; width]; 3], [0.0f32; 3]);
    for ((later, earlier), scores) in pairs(all.len()).zip(&scores) {
        let kind = usize::from(later >= sizes[0]) + usize::from(earlier >= sizes[0]);
        lanes::add(&mut sums[kind], scores);
        counts[kind] += 1.0;
    }
    let mean = |kind: usize, input: usize| sums[kind][input] / counts[kind];
    let across = (0..width).map(|input| mean(1, input));
    let within = (0..width).map(|input| (mean(0, input) + mean(2, input)) / 2.0);
    Some(across.chain(within).chain(sizes.map(|size| 1.0 / size as f32)).chain([1.0]).collect())
}

pub fn verify(
    detector: &Detector,
    known: &[Known],
    unknown: &[&str],
    progress: Progress,
) -> Vec<Verification> {
    let side = |texts: &[&str]| {
        let passages = passages(texts);
        let measure = |passage: &String| (passage.clone(), detector.model.encode(passage));
        (is_english(&passages.join("\n")), passages.iter().map(measure).collect::<Vec<_>>())
    };
    let (fitted, own) = (&FITTED.verification, side(&known.iter().map(|text| text.text).collect::<Vec<_>>()));
    let one = |(index, text): (usize, &&str)| {
        progress(index, unknown.len());
        let other = side(&[text]);
        let terms = terms(&detector.model, [&own.1, &other.1]).ok_or(Reason::TooLittleText);
        let judged =
            if own.0 && other.0 { terms.map(|terms| fitted.judge(&terms)) } else { Err(Reason::NotEnglish) };
        Verification {
            consistency: judged.unwrap_or(Consistency::CantTell),
            reason: judged.err(),
            rates: fitted.rates,
        }
    };
    unknown.iter().enumerate().map(one).collect()
}
