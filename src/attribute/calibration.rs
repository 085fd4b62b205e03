//! Turns scores into probabilities with a conditional logit. It also reads how much text each side has, and
//! how well the known texts are attributed when left out.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// What an unknown text's scores rest on.
#[derive(Clone)]
pub struct Context {
    /// Its characters.
    pub unknown: usize,
    /// The number of pieces that the unknown text was scored in.
    pub pieces: usize,
    /// The characters and the pieces of each candidate.
    pub known: Vec<[usize; 2]>,
    /// The mean score of the known texts for their own author, where any could be left out.
    pub usual_score: Option<f64>,
    /// Its similarity to the nearest known piece, divided by the mean similarity between different candidates.
    pub familiarity: f64,
}

/// What `lab attribution` fits and measures.
#[derive(Default, Serialize, Deserialize)]
pub struct Fitted {
    /// On the [`terms`].
    pub weights: Vec<f32>,
    pub verification: super::consistency::Verifier,
}

pub static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/attribution.json")).expect("a test reads this file")
});

/// What the logit reads of each candidate, and last of "none of these".
pub fn terms(scores: &[f64], context: &Context) -> Vec<Vec<f32>> {
    let log = |amount: usize, usual: f32| libm::logf(amount.max(1) as f32 / usual);
    // Do not extrapolate beyond the amounts seen in training.
    let unknown = log(context.unknown, 4500.0).clamp(-3.0, 1.5);
    let pieces = log(context.pieces, 1.0);
    let each: Vec<_> = context
        .known
        .iter()
        .map(|&[size, pieces]| [log(size, 15_000.0).clamp(-3.5, 1.7), log(pieces, 1.0)])
        .collect();
    let [known, known_pieces] =
        [0, 1].map(|kind| each.iter().map(|own| own[kind]).sum::<f32>() / each.len() as f32);
    let count = log(each.len().min(40), 6.0);
    let of_two = f32::from(each.len() == 2);
    let sizes = [1.0, unknown, pieces, known, count, of_two];
    // Compress large scores, which are not much more reliable.
    let ease = |score: f64| 4.0 * libm::asinhf(score as f32 / 4.0);
    let eased: Vec<_> = scores.iter().copied().map(ease).collect();
    let mut order = eased.clone();
    order.sort_by(|a, b| b.total_cmp(a));
    let candidate = |(&score, [size, pieces]): (&f32, &[f32; 2])| {
        // Regression favours a candidate with more pieces.
        let more = pieces - known_pieces;
        let unequal = [more, more * score, more * count, size - known - more];
        sizes.map(|term| term * score).into_iter().chain(unequal).chain([0.0; 15]).collect()
    };
    let second = order[1.min(order.len() - 1)] * (1.0 - of_two);
    let (usual, is_tried) = (context.usual_score.map_or(0.0, ease), f32::from(context.usual_score.is_some()));
    let shortfall = (usual - order[0]).max(0.0).powi(2) / 4.0;
    let familiarity = libm::logf(context.familiarity.clamp(0.3, 2.0) as f32);
    let of_lead = [
        order[0],
        second,
        order[0] * of_two,
        usual,
        is_tried,
        usual * unknown,
        shortfall,
        familiarity,
        familiarity * unknown,
    ];
    let none = [0.0; 10].into_iter().chain(sizes).chain(of_lead).collect();
    eased.iter().zip(&each).map(candidate).chain([none]).collect()
}

/// The probability of each candidate and, with `open_set`, last of none, who writes a third of all texts.
pub fn probabilities(scores: &[f64], context: &Context, open_set: bool) -> Vec<f64> {
    let terms = terms(scores, context);
    softmax(&terms[..scores.len() + usize::from(open_set)], &FITTED.weights)
}

/// The share of each of some alternatives, from what is read of each.
pub fn softmax(alternatives: &[Vec<f32>], weights: &[f32]) -> Vec<f64> {
    let logit = |terms: &Vec<f32>| {
        f64::from(terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f32>())
    };
    let logits: Vec<_> = alternatives.iter().map(logit).collect();
    let top = logits.iter().copied().fold(f64::MIN, f64::max);
    let odds: Vec<_> = logits.iter().map(|logit| libm::exp(logit - top)).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
