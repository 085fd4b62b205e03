//! A confusion matrix.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// How often each true class got each answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Confusion(BTreeMap<(i64, i64), usize>);

impl Confusion {
    pub fn add(&mut self, truth: &[i64], answers: &[i64]) {
        for (&right, &given) in truth.iter().zip(answers) {
            *self.0.entry((right, given)).or_default() += 1;
        }
    }

    /// The classes that occur on either side.
    pub fn classes(&self) -> BTreeSet<i64> {
        self.0.keys().flat_map(|&(right, given)| [right, given]).collect()
    }

    pub fn count(&self, right: i64, given: i64) -> usize {
        self.0.get(&(right, given)).copied().unwrap_or(0)
    }
}
