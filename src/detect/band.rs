//! Overlapping windows, joined into probabilities for the whole document and for near pairs.

use std::ops::Range;

use super::network::Odds;
use super::settings::{Sensitivity, Settings};
use super::window::LARGEST_WINDOW;
use crate::numeric::sigmoid;
use crate::style::pairs;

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

/// What is known of a document of two or more units.
pub struct Band {
    /// The calibrated log-odds of several authors.
    pub several: f32,
    /// For each sensitivity, the log-odds from which the verdict is several authors.
    pub thresholds: [f32; 3],
    /// Given several: the probability of a change after each unit but the last.
    pub changes: Vec<f32>,
    /// The size of its windows.
    pub window: usize,
    /// For each unit and each distance back, a weighted sum of probabilities, and the weight.
    same: Vec<[(f32, f32); LARGEST_WINDOW]>,
}

impl Band {
    /// Joins the `odds` of the [`windows`] of `units` units and `size`.
    pub fn new(units: usize, size: usize, odds: &[Odds], settings: &Settings) -> Self {
        let strongest = settings.strongest(odds);
        let mut same = vec![[(0.0, 0.0); LARGEST_WINDOW]; units];
        let mut changes = vec![(0.0, 0.0); units - 1];
        for (window, odds) in windows(units, size).zip(odds) {
            // If the document has a change, the strongest window has; the others, as likely as they look.
            let mixed =
                sigmoid(settings.verdict.apply(odds.several)) / sigmoid(strongest).max(f32::MIN_POSITIVE);
            let add = |(sum, total): &mut (f32, f32), probability: f32, later: usize, earlier: usize| {
                let context = (1 + earlier.min(window.len() - 1 - later)) as f32;
                *sum += context * probability;
                *total += context;
            };
            for ((later, earlier), &log_odds) in pairs(window.len()).zip(&odds.same) {
                let entry = &mut same[window.start + later][later - earlier];
                add(entry, 1.0 - mixed * sigmoid(-log_odds), later, earlier);
            }
            for (i, &log_odds) in odds.changes.iter().enumerate() {
                add(
                    &mut changes[window.start + i],
                    mixed * sigmoid(settings.boundary.apply(log_odds)),
                    i + 1,
                    i,
                );
            }
        }
        let margin = settings.margin.of(units.min(size), odds);
        Self {
            // No margin makes a verdict of several authors out of odds that are against it.
            thresholds: settings.thresholds.map(|threshold| (threshold + margin).max(threshold.min(0.0))),
            several: settings.several(units, size, odds),
            changes: changes.into_iter().map(|(sum, total)| sum / total).collect(),
            window: size,
            same,
        }
    }

    /// Whether the verdict is several authors.
    pub fn reaches(&self, sensitivity: Sensitivity) -> bool {
        self.several >= self.thresholds[sensitivity as usize]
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
            assert!(windows.windows(2).all(|w| (1..=24).contains(&(w[1].start - w[0].start))));
            assert!(windows.len() <= 1 + units / 24);
        }
    }
}
