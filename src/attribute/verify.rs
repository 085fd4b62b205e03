//! Authorship verification: whether a text is consistent with a single candidate's writing. English only.

use serde::{Deserialize, Serialize};

use super::calibration::FITTED;
use super::consistency::Consistency;
use super::pieces::sample;
use super::ranking::{Known, Progress};
use crate::detect::{Detector, Reason, is_english};
use crate::document::sentence_units;
use crate::model::{EncodedUnit, Model};
use crate::numeric::{lanes, pairs};

/// Bytes in a passage, and the passages of each side that are compared, at least and at most.
const PASSAGE: usize = 500;
const PASSAGES: (usize, usize) = (3, 16);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub consistency: Consistency,
    /// What ruled out an answer, if anything did.
    pub reason: Option<Reason>,
    /// How often this answer was given in tests: for the candidate's own texts, and for other people's.
    pub rates: [f32; 2],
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
        let consistency = judged.unwrap_or(Consistency::CantTell);
        Verification { consistency, reason: judged.err(), rates: fitted.rates_of(consistency) }
    };
    unknown.iter().enumerate().map(one).collect()
}
