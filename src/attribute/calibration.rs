//! The small networks that turn terms into log-odds. `training/attribution/networks.py` fits them.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::consistency::Verifier;
use crate::numeric::lanes::dot;

/// The contents of `attribution.json`.
#[derive(Serialize, Deserialize)]
pub struct Fitted {
    /// For a candidate of a lineup against "none of these".
    pub english: Network,
    pub any_language: Network,
    /// For a single candidate.
    pub light_check: Verifier,
}

/// `lab` sets it to the file as training has left it.
pub static FITTED: OnceLock<Fitted> = OnceLock::new();

pub fn fitted() -> &'static Fitted {
    let built_in = include_str!("../../models/attribution.json");
    FITTED.get_or_init(|| serde_json::from_str(built_in).expect("a test reads this file"))
}

/// A linear model with one hidden layer beside it.
#[derive(Serialize, Deserialize)]
pub struct Network {
    /// For each term, the least and the most that training had. Nothing is extrapolated beyond them.
    ranges: Vec<[f32; 2]>,
    /// Each has a weight for each term, and then a bias.
    linear: Vec<f32>,
    hidden: Vec<Vec<f32>>,
    /// The weight of each hidden unit.
    output: Vec<f32>,
}

impl Network {
    /// Terms beyond those that it was fitted on are not read.
    pub fn log_odds(&self, terms: &[f32]) -> f32 {
        let bounded = terms.iter().zip(&self.ranges).map(|(term, &[least, most])| term.max(least).min(most));
        let terms: Vec<_> = bounded.chain([1.0]).collect();
        let hidden: Vec<_> = self.hidden.iter().map(|unit| dot(unit, &terms).max(0.0)).collect();
        dot(&self.linear, &terms) + dot(&self.output, &hidden)
    }
}

/// The share of each of some alternatives.
pub fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f64> {
    let logits: Vec<_> = logits.map(f64::from).collect();
    let top = logits.iter().copied().fold(f64::MIN, f64::max);
    let odds: Vec<_> = logits.iter().map(|logit| libm::exp(logit - top)).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
