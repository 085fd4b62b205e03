//! A labelled document that the networks have scored, on which settings are tuned.

use crate::detect::probabilities::PairProbabilities;
use crate::model::{Logits, Settings};

pub struct Case {
    /// Of each unit, from 1 by first appearance.
    pub authors: Vec<u32>,
    pub window: usize,
    pub logits: Vec<Logits>,
}

impl Case {
    pub fn is_mixed(&self) -> bool {
        self.authors.contains(&2)
    }

    pub fn several(&self, settings: &Settings) -> f32 {
        settings.several(self.authors.len(), self.window, &self.logits)
    }

    pub fn probabilities(&self, settings: &Settings) -> PairProbabilities {
        PairProbabilities::new(self.authors.len(), self.window, &self.logits, settings)
    }
}
