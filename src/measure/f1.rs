//! Macro F1 over pooled answers.

use std::collections::BTreeMap;

/// For each label: how often both sides gave it, and how often either did.
#[derive(Default)]
pub struct Tally(BTreeMap<i64, (u64, u64)>);

impl Tally {
    pub fn add(&mut self, truth: &[i64], answers: &[i64]) {
        for (&truth, &answer) in truth.iter().zip(answers) {
            self.0.entry(answer).or_default().1 += 1;
            let (agreed, given) = self.0.entry(truth).or_default();
            *agreed += u64::from(truth == answer);
            *given += 1;
        }
    }

    /// The labels that either side gave.
    pub fn labels(&self) -> Vec<i64> {
        self.0.keys().copied().collect()
    }

    /// The mean F1 of `labels`. One that neither side gave counts as 0.
    pub fn macro_f1(&self, labels: &[i64]) -> f64 {
        let f1 = |label| self.0.get(label).map_or(0.0, |&(agreed, given)| 2.0 * agreed as f64 / given as f64);
        labels.iter().map(f1).sum::<f64>() / labels.len() as f64
    }
}
