//! Each measure as a function of counts that add up over documents. Subsets, resamples and swaps
//! between runs are then only other sums.

use crate::numeric::mean;

/// What one document adds to some columns of a table of counts.
pub type Counts = Vec<(usize, f64)>;

/// Over which labels a macro average runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    All,
    /// Those that either side gives.
    Given,
    /// Those that the truth gives.
    True,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    Precision,
    Recall,
    F1,
}

impl Statistic {
    /// From how often both sides give a label, the truth does, and the run does.
    pub fn of(self, [both, right, given]: [f64; 3]) -> f64 {
        let whole = match self {
            Self::Precision => given,
            Self::Recall => right,
            Self::F1 => (right + given) / 2.0,
        };
        if whole == 0.0 { 0.0 } else { both / whole }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    /// The first column over the second.
    Ratio,
    /// Three columns for each of so many labels, as [`Statistic::of`] takes them.
    Macro(Statistic, Labels, usize),
    /// 2019's ordinal classification index, from a square of this side. The largest count is given too.
    Oci { side: usize, largest: usize },
    /// 2019's rank: the columns of `Ratio`, then those of `Oci`.
    Rank { side: usize, largest: usize },
}

impl Formula {
    pub fn columns(self) -> usize {
        match self {
            Self::Ratio => 2,
            Self::Macro(_, _, labels) => 3 * labels,
            Self::Oci { side, .. } => side * side,
            Self::Rank { side, .. } => 2 + side * side,
        }
    }

    /// `None` where nothing was counted.
    pub fn value(self, sums: &[f64]) -> Option<f64> {
        match self {
            Self::Ratio => (sums[1] > 0.0).then(|| sums[0] / sums[1]),
            Self::Macro(statistic, labels, _) => {
                let used = sums.as_chunks::<3>().0.iter().filter(|[_, right, given]| match labels {
                    Labels::All => true,
                    Labels::Given => right + given > 0.0,
                    Labels::True => *right > 0.0,
                });
                mean(used.map(|&counts| statistic.of(counts))).filter(|_| sums.iter().any(|&sum| sum > 0.0))
            }
            Self::Oci { side, largest } => oci(sums, side, largest),
            Self::Rank { side, largest } => {
                Some((Self::Ratio.value(sums)? + 1.0 - oci(&sums[2..], side, largest)?) / 2.0)
            }
        }
    }

    /// The mean over the blocks of columns that have a value: the problems of a collection, or 2020's sets.
    pub fn mean_value(self, sums: &[f64]) -> Option<f64> {
        mean(sums.chunks(self.columns().max(1)).filter_map(|block| self.value(block)))
    }
}

fn oci(counts: &[f64], side: usize, largest: usize) -> Option<f64> {
    let cells = || counts.iter().enumerate().map(|(at, &count)| (at / side, at % side, count));
    let size = cells().filter(|cell| cell.2 > 0.0).map(|(r, c, _)| r.max(c) + 1).max()?.max(largest);
    let total: f64 = counts.iter().sum();
    let distance: f64 = cells().map(|(r, c, count)| count * r.abs_diff(c) as f64).sum();
    // The least cost of a path to each cell of the row so far.
    let mut least = vec![f64::INFINITY; size + 1];
    for r in 0..size {
        let mut diagonal = if r == 0 { 1.0 } else { f64::INFINITY };
        for c in 0..size {
            let each = 0.75 * r.abs_diff(c) as f64 / (total * (size - 1) as f64) - 1.0 / (total + distance);
            let before = diagonal.min(least[c]).min(least[c + 1]);
            diagonal = std::mem::replace(&mut least[c + 1], before + counts[r * side + c] * each);
        }
    }
    Some(least[size])
}

/// The counts of [`Formula::Macro`] over `labels`, which are in order. Any other label counts for nothing.
pub fn label_counts(labels: &[i64], truth: &[i64], answers: &[i64]) -> Counts {
    let mut counts = Counts::new();
    let mut add = |label: &i64, column: usize| {
        let Ok(index) = labels.binary_search(label) else { return };
        match counts.iter_mut().find(|(at, _)| *at == 3 * index + column) {
            Some((_, count)) => *count += 1.0,
            None => counts.push((3 * index + column, 1.0)),
        }
    };
    for (right, given) in truth.iter().zip(answers) {
        if right == given {
            add(right, 0);
        }
        add(right, 1);
        add(given, 2);
    }
    counts
}
