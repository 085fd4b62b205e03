//! Overlapping windows, joined into probabilities for the whole document and for near pairs.

use std::ops::Range;

use crate::model::{BySensitivity, LARGEST_WINDOW, Logits, Sensitivity, Settings};
use crate::numeric::{pairs, sigmoid};

/// Windows share at least this many units, so every boundary has context on both sides in one of them.
const OVERLAP: usize = 16;

/// The windows of `size` units that cover `units` units; none for fewer than two.
pub fn windows(units: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    let spare = units.saturating_sub(size);
    let steps = spare.div_ceil(size - OVERLAP);
    (0..=steps)
        .filter(move |_| units >= 2)
        .map(move |step| step * spare / steps.max(1))
        .map(move |start| start..units.min(start + size))
}

/// The probabilities for a document of two or more units.
pub struct PairProbabilities {
    /// The calibrated log-odds of several authors.
    pub several: f32,
    /// For each sensitivity, the log-odds from which the verdict is several authors.
    pub thresholds: BySensitivity<f32>,
    /// Given several: the probability of a change after each unit but the last.
    pub changes: Vec<f32>,
    /// Given one author: the probability of a new subject after each unit but the last, or 0.
    pub subjects: Vec<f32>,
    /// The size of its windows.
    pub window: usize,
    /// For each unit and each distance back, a weighted sum of probabilities, and the weight.
    same: Vec<[(f32, f32); LARGEST_WINDOW]>,
}

impl PairProbabilities {
    /// Joins the `logits` of the [`windows`] of `units` units and `size`.
    pub fn new(units: usize, size: usize, logits: &[Logits], settings: &Settings) -> Self {
        let strongest = settings.strongest(logits);
        let mut same = vec![[(0.0, 0.0); LARGEST_WINDOW]; units];
        let mut changes = vec![(0.0, 0.0); units - 1];
        let mut subjects = vec![(0.0, f32::MIN_POSITIVE); units - 1];
        for (window, logits) in windows(units, size).zip(logits) {
            // If the document has a change, assume that the strongest window has one. Scale the others to match.
            let mixed =
                sigmoid(settings.verdict.apply(logits.several)) / sigmoid(strongest).max(f32::MIN_POSITIVE);
            let add = |(sum, total): &mut (f32, f32), probability: f32, later: usize, earlier: usize| {
                let context = (1 + earlier.min(window.len() - 1 - later)) as f32;
                *sum += context * probability;
                *total += context;
            };
            for ((later, earlier), &log_odds) in pairs(window.len()).zip(&logits.same) {
                let entry = &mut same[window.start + later][later - earlier];
                add(entry, 1.0 - mixed * sigmoid(-log_odds), later, earlier);
            }
            for (i, &log_odds) in logits.changes.iter().enumerate() {
                add(
                    &mut changes[window.start + i],
                    mixed * sigmoid(settings.boundary.apply(log_odds)),
                    i + 1,
                    i,
                );
            }
            for (i, &log_odds) in logits.subjects.iter().enumerate() {
                add(&mut subjects[window.start + i], sigmoid(log_odds), i + 1, i);
            }
        }
        Self {
            thresholds: settings.thresholds_for(logits),
            several: settings.several(units, size, logits),
            changes: changes.into_iter().map(|(sum, total)| sum / total).collect(),
            subjects: subjects.into_iter().map(|(sum, total)| sum / total).collect(),
            window: size,
            same,
        }
    }

    /// Whether the verdict is several authors.
    pub fn reaches(&self, sensitivity: Sensitivity) -> bool {
        self.several >= self.thresholds[sensitivity]
    }

    pub fn units(&self) -> usize {
        self.same.len()
    }

    /// Given several authors, the probability that two units have the same one; `None` if no window
    /// holds both.
    pub fn same(&self, a: usize, b: usize) -> Option<f32> {
        let &(sum, total) = self.same[a.max(b)].get(a.abs_diff(b))?;
        (total > 0.0).then(|| sum / total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_cover_every_boundary_at_a_cost_linear_in_length() {
        for units in 2..400 {
            let windows: Vec<_> = windows(units, 40).collect();
            assert_eq!((windows[0].start, windows[windows.len() - 1].end), (0, units));
            assert!(windows.iter().all(|w| w.len() == units.min(40)));
            assert!(windows.array_windows().all(|[a, b]| (1..=24).contains(&(b.start - a.start))));
            assert!(windows.len() <= 1 + units / 24);
        }
    }
}
