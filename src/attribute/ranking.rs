//! The input and the output of every attribution method.

use serde::{Deserialize, Serialize};

/// A text whose author is known. Candidates are numbered from 0, and each has some text.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub candidate: usize,
    pub text: &'a str,
}

/// Called with the number of steps done, and the total.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// The candidates for one text, best first. `None` is none of them. Each has our method's probability,
/// or another method's own score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking(pub Vec<(Option<usize>, f64)>);

impl Ranking {
    pub(crate) fn new(scores: impl IntoIterator<Item = (Option<usize>, f64)>) -> Self {
        let mut ranked = Vec::from_iter(scores);
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(ranked)
    }

    pub fn best(&self) -> Option<usize> {
        self.0.first()?.0
    }

    /// The first candidate and their figure, even if "none" is ahead of them.
    pub fn nearest(&self) -> Option<(usize, f64)> {
        self.0.iter().find_map(|&(candidate, figure)| Some((candidate?, figure)))
    }
}

pub fn candidates(known: &[Known]) -> usize {
    known.iter().map(|text| text.candidate + 1).max().unwrap_or(0)
}
