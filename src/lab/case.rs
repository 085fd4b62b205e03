//! An example that the networks have scored, on which settings are tuned.

use super::examples::Example;
use super::splices::{REAL_DOMAINS, USUAL};
use crate::detect::probabilities::PairProbabilities;
use crate::model::{Logits, Settings};
use crate::pan::build::splice::{Length, Recipe};

/// An example, with the logits of each of its windows.
pub struct Case<'a> {
    pub example: &'a Example,
    pub window: usize,
    pub logits: Vec<Logits>,
}

impl Case<'_> {
    pub fn probabilities(&self, settings: &Settings) -> PairProbabilities {
        PairProbabilities::new(self.example.places.len(), self.window, &self.logits, settings)
    }

    /// Whether it is real writing of a usual length, and was made by one of `recipes`.
    pub fn is(&self, recipes: &[Recipe]) -> bool {
        self.example.paragraphs <= USUAL
            && !matches!(self.example.length, Length::Joined(_))
            && self.example.domain < REAL_DOMAINS
            && recipes.contains(&self.example.recipe)
    }
}
