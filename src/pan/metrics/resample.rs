//! Bootstrap intervals and approximate randomisation tests, over documents.
//!
//! All runs share each round's draw. A pair of runs then costs no pass over the documents of its own.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::score::Tally;

/// Rounds that are added up together.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resampling {
    /// With 0 there are no intervals and no tests.
    pub rounds: u32,
    pub seed: u64,
}

impl Resampling {
    pub const MAX_ROUNDS: u32 = 100_000;
}

impl Default for Resampling {
    fn default() -> Self {
        Self { rounds: 1000, seed: 0 }
    }
}

impl Resampling {
    /// Calls `each` once a round, with each tally's sums under the weights that `draw` gives `items`.
    fn rounds(
        self,
        tallies: &[&Tally],
        items: &[usize],
        draw: impl Fn(&mut Pcg64, &mut [[f32; BLOCK]]),
        mut each: impl FnMut(&[Vec<f64>]),
    ) {
        let mut rng = Pcg64::seed_from_u64(self.seed);
        let mut weights = vec![[0.0; BLOCK]; items.len()];
        for start in (0..self.rounds as usize).step_by(BLOCK) {
            draw(&mut rng, &mut weights);
            let add_up = |tally: &&Tally| {
                let mut sums = vec![[0.0; BLOCK]; tally.width];
                for (&item, weights) in items.iter().zip(&weights) {
                    let weights = weights.map(f64::from);
                    for &(column, count) in &tally.counts[item] {
                        sums[column]
                            .iter_mut()
                            .zip(&weights)
                            .for_each(|(sum, weight)| *sum += count * weight);
                    }
                }
                sums
            };
            let blocks: Vec<_> = tallies.iter().map(add_up).collect();
            for round in 0..BLOCK.min(self.rounds as usize - start) {
                each(
                    &blocks
                        .iter()
                        .map(|block| block.iter().map(|sums| sums[round]).collect())
                        .collect::<Vec<_>>(),
                );
            }
        }
    }

    /// For each tally, the middle 95% of its values when the items of each stratum are drawn again with replacement.
    pub(super) fn intervals(self, tallies: &[&Tally], strata: &[Vec<usize>]) -> Vec<Option<[f64; 2]>> {
        let mut values = vec![Vec::new(); tallies.len()];
        let draw = |rng: &mut Pcg64, mut rest: &mut [[f32; BLOCK]]| {
            rest.fill([0.0; BLOCK]);
            for stratum in strata {
                let (weights, count);
                ((weights, rest), count) = (rest.split_at_mut(stratum.len()), stratum.len() as u32);
                (0..BLOCK).for_each(|round| {
                    (0..count).for_each(|_| weights[rng.random_range(0..count) as usize][round] += 1.0)
                });
            }
        };
        self.rounds(tallies, &strata.concat(), draw, |sums| {
            for ((values, tally), sums) in values.iter_mut().zip(tallies).zip(sums) {
                values.extend(tally.formula.mean_value(sums));
            }
        });
        let interval = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            let (last, tail) = (values.len().checked_sub(1)?, values.len() / 40);
            Some([values[tail], values[last - tail]])
        };
        values.into_iter().map(interval).collect()
    }

    /// For each tally and each later one: the p-value of a paired randomisation test, in which each item's
    /// two answers are swapped at random. It is never 0.
    pub(super) fn p_values(self, tallies: &[&Tally], items: &[usize]) -> Vec<Vec<Option<f64>>> {
        let totals: Vec<_> = tallies.iter().map(|tally| tally.sums(items.iter().copied())).collect();
        let mut scratch = Vec::new();
        let mut gap = |a: usize, b: usize, swapped: Option<&[Vec<f64>]>| {
            let mut value = |own: usize, other: usize| {
                scratch.clone_from(&totals[own]);
                if let Some(swapped) = swapped {
                    let moved = swapped[other].iter().zip(&swapped[own]);
                    scratch.iter_mut().zip(moved).for_each(|(sum, (gained, lost))| *sum += gained - lost);
                }
                tallies[own].formula.mean_value(&scratch)
            };
            Some((value(a, b)? - value(b, a)?).abs())
        };
        let pairs = || (0..tallies.len()).flat_map(|a| (a + 1..tallies.len()).map(move |b| (a, b)));
        let mut found: Vec<_> = pairs().map(|(a, b)| (gap(a, b, None), 1.0)).collect();
        let draw = |rng: &mut Pcg64, weights: &mut [[f32; BLOCK]]| {
            for weights in weights {
                let coins: u32 = rng.random();
                *weights = std::array::from_fn(|round| (coins >> round & 1) as f32);
            }
        };
        self.rounds(tallies, items, draw, |swapped| {
            for ((a, b), (observed, times)) in pairs().zip(&mut found) {
                let reaches =
                    gap(a, b, Some(swapped)).zip(*observed).is_none_or(|(gap, seen)| gap >= seen - 1e-12);
                *times += f64::from(reaches);
            }
        });
        let mut p_values = vec![vec![None; tallies.len()]; tallies.len()];
        for ((a, b), (observed, times)) in pairs().zip(found) {
            p_values[a][b] = observed.filter(|_| self.rounds > 0).map(|_| times / f64::from(self.rounds + 1));
            p_values[b][a] = p_values[a][b];
        }
        p_values
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pan::metrics::formula::Formula;

    fn accuracy(right: impl Iterator<Item = bool>) -> Tally {
        let counts = right.map(|right| vec![(0, right.into()), (1, 1.0)]).collect();
        Tally { formula: Formula::Ratio, counts, answered: Vec::new(), width: 2, score: Default::default() }
    }

    #[test]
    fn agrees_with_the_binomial_distribution() {
        let items: Vec<_> = (0..400).collect();
        let [a, b, c] = [200, 205, 400].map(|right| accuracy((0..400).map(|item| item < right)));
        let resampling = Resampling { rounds: 4000, seed: 1 };
        // Half of 400 has a standard error of 0.025.
        let [low, high] = resampling.intervals(&[&a], std::slice::from_ref(&items))[0].unwrap();
        assert!((low - 0.451).abs() < 0.006 && (high - 0.549).abs() < 0.006, "{low} {high}");
        // Five documents differ, and all five coins fall one way in 2 of 32 rounds.
        let p_values = resampling.p_values(&[&a, &b, &c, &a], &items);
        assert!((p_values[0][1].unwrap() - 2.0 / 32.0).abs() < 0.012);
        assert_eq!([1, 2, 3].map(|other| p_values[0][other].unwrap() < 0.001), [false, true, false]);
        assert_eq!(p_values, resampling.p_values(&[&a, &b, &c, &a], &items));
    }
}
