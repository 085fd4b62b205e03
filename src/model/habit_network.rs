//! The habit network: a unit's rates and commonest n-grams to a vector, and two of those to log-odds.

use super::bag::{BAG_WIDTH, Bag};
use super::dense::Dense;
use super::weights::{ModelError, Weights};
use crate::numeric::lanes::LANES;
use crate::numeric::pairs;
use crate::stylometry::{Features, RATES};

/// Each learned score is fitted twice: for forum posts, and for prose.
pub const KINDS: usize = 2;

const SUMMARY: usize = BAG_WIDTH;
const HIDDEN: usize = 64;
const VECTOR: usize = RATES + SUMMARY;

pub struct HabitNetwork {
    shift: Vec<f32>,
    scale: Vec<f32>,
    bag: Bag,
    mix: Dense,
    hidden: Dense,
    out: Dense,
}

impl HabitNetwork {
    pub fn load(file: &Weights) -> Result<Self, ModelError> {
        Ok(Self {
            shift: file.array("habits.shift", RATES)?,
            scale: file.array("habits.scale", RATES)?,
            bag: Bag::load(file, "habits")?,
            mix: Dense::load(file, "habits.mix", RATES, SUMMARY)?,
            hidden: Dense::load(file, "habits.hidden", 2 * VECTOR + SUMMARY, HIDDEN)?,
            out: Dense::load(file, "habits.out", HIDDEN, KINDS)?,
        })
    }

    /// The standardised rates, then a summary of them and of the n-grams.
    fn vector(&self, unit: &Features) -> Vec<f32> {
        let rates = unit.rates.iter().zip(&self.shift).zip(&self.scale);
        let mut vector: Vec<_> = rates.map(|((rate, shift), scale)| (rate - shift) * scale).collect();
        let mut summary = self.mix.apply(&vector);
        for view in unit.grams.chunk_by(|a, b| a.view() == b.view()) {
            self.bag.add(&mut summary, view.iter().map(|gram| gram.slot()));
        }
        vector.extend(summary.into_iter().map(|x| 2.0 * libm::tanhf(x)));
        vector
    }

    /// For each of the [`pairs`] of `units`, the log-odds of one author in each kind of text.
    pub fn compare(&self, units: &[&Features]) -> Vec<[f32; KINDS]> {
        let vectors: Vec<_> = units.iter().map(|unit| self.vector(unit)).collect();
        let mut inputs = Vec::with_capacity(units.len() * units.len() * (2 * VECTOR + SUMMARY) / 2);
        for (a, b) in pairs(units.len()) {
            let from = |start: usize| vectors[a][start..].iter().zip(&vectors[b][start..]);
            inputs.extend(from(0).map(|(a, b)| (a + b) / 2.0));
            inputs.extend(from(0).map(|(a, b)| (a - b).abs()));
            inputs.extend(from(RATES).map(|(a, b)| a * b));
        }
        self.out.apply(&self.hidden.rectified(&inputs)).chunks(LANES).map(|out| [out[0], out[1]]).collect()
    }
}
