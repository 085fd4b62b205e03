//! Cuts the pieces into stretches of like style: kernel change-point detection, by dynamic programming.

use std::ops::Range;

use super::pieces::{View, sum};
use crate::numeric::lanes;

/// The pieces in a stretch, at least and at most. A longer one is cut, and its parts are linked afterwards.
pub const SHORTEST: usize = 5;
const LONGEST: usize = 64;
/// What a cut must gain, in standard deviations of the similarity of near pieces. One writer's scenes often
/// gain as much: the cuts are only candidates.
const COST: f32 = 4.5;
const COST_AT_HEADING: f32 = 3.0;

pub struct Segmenter {
    /// By the end of a stretch and its length: the sum of its pieces' similarities, over that length.
    scores: Vec<[f32; LONGEST + 1]>,
    /// For a cut before each piece.
    costs: Vec<f32>,
}

impl Segmenter {
    /// `headings` has the pieces that start near one.
    pub fn new(views: &[View], headings: impl IntoIterator<Item = usize>) -> Self {
        let near = similarities(views);
        let mut sums = vec![[0.0; LONGEST + 1]; near.len() + 1];
        for (last, near) in near.iter().enumerate() {
            let mut added = -near[0];
            for length in 1..=LONGEST.min(last + 1) {
                added += 2.0 * near[length - 1];
                sums[last + 1][length] = sums[last][length - 1] + added;
            }
        }
        for sums in &mut sums {
            sums.iter_mut().zip(0u8..).skip(1).for_each(|(sum, length)| *sum /= f32::from(length));
        }
        let mut costs = vec![COST; near.len() + 1];
        headings.into_iter().for_each(|piece| costs[piece] = COST_AT_HEADING);
        Self { scores: sums, costs }
    }

    /// The best stretches, at least `fewest` of them if there are so many pieces.
    pub fn stretches(&self, fewest: usize) -> Vec<Range<usize>> {
        let count = self.scores.len() - 1;
        let fewest = fewest.clamp(1, count);
        let shortest = SHORTEST.min(count / fewest);
        // By end, and by the number of stretches so far up to `fewest`: the best score, and the state before.
        let mut best = vec![vec![(f32::NEG_INFINITY, 0, 0); fewest + 1]; count + 1];
        best[0][0].0 = 0.0;
        for end in shortest..=count {
            for start in end.saturating_sub(LONGEST)..=end - shortest {
                for before in 0..=fewest {
                    let score = best[start][before].0 + self.scores[end][end - start] - self.costs[start];
                    let entry = &mut best[end][fewest.min(before + 1)];
                    if score > entry.0 {
                        *entry = (score, start, before);
                    }
                }
            }
        }
        let (mut stretches, mut end, mut number) = (Vec::new(), count, fewest);
        while end > 0 {
            let (_, start, before) = best[end][number];
            stretches.push(start..end);
            (end, number) = (start, before);
        }
        stretches.reverse();
        stretches
    }

    /// What the cut between two neighbouring stretches gains, as a multiple of its cost.
    pub fn strength(&self, before: &Range<usize>, after: &Range<usize>) -> f32 {
        let (cut, [before, after]) = (after.start, [before, after].map(|side| side.len().min(LONGEST / 2)));
        let apart = self.scores[cut][before] + self.scores[cut + after][after];
        (apart - self.scores[cut + after][before + after]) / self.costs[cut]
    }
}

/// Each piece's similarity to itself and to those before it, in standard deviations.
fn similarities(views: &[View]) -> Vec<[f32; LONGEST]> {
    let count = views[0].len();
    let mut near = vec![[0.0; LONGEST]; count];
    for view in views {
        let mut mean = sum(view);
        lanes::scale(&mut mean, 1.0 / count as f32);
        let half = lanes::long_dot(&mean, &mean) / 2.0;
        let offsets: Vec<_> = view.iter().map(|vector| lanes::long_dot(vector, &mean) - half).collect();
        for (later, near) in near.iter_mut().enumerate() {
            for (similarity, earlier) in near[1..].iter_mut().zip((0..later).rev()) {
                *similarity +=
                    lanes::long_dot(&view[later], &view[earlier]) - offsets[later] - offsets[earlier];
            }
        }
    }
    let at = |lags: Range<usize>| -> Vec<f32> {
        lags.flat_map(|lag| near.iter().skip(lag).map(move |near| near[lag])).collect()
    };
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len().max(1) as f32;
    let (neighbours, others) = (mean(&at(1..2)), at(2..5));
    let centre = mean(&others);
    let deviation = mean(&others.iter().map(|value| (value - centre).powi(2)).collect::<Vec<_>>()).sqrt();
    for near in &mut near {
        // A piece's similarity to itself is mostly noise, and would reward every cut.
        near[0] = neighbours;
        lanes::scale(near, 1.0 / deviation.max(1e-4));
    }
    near
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Noisy vectors, whose mean differs by author.
    fn segmenter(authors: &[(usize, usize)], headings: &[usize]) -> Segmenter {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let mut piece =
            |author| (0..400).map(|i| rng.random::<f32>() + 0.4 * f32::from(i % 4 == author)).collect();
        let authors = authors.iter().flat_map(|&(author, pieces)| std::iter::repeat_n(author, pieces));
        Segmenter::new(&[authors.map(&mut piece).collect()], headings.iter().copied())
    }

    #[test]
    fn cuts_where_the_mean_shifts_and_rates_those_cuts_highest() {
        let segmenter = segmenter(&[(0, 20), (1, 7), (2, 33)], &[]);
        assert_eq!(segmenter.stretches(2), [0..20, 20..27, 27..60]);
        assert!(
            segmenter.strength(&(0..20), &(20..27)) > 1.0 && segmenter.strength(&(27..40), &(40..60)) < 1.0
        );
    }

    #[test]
    fn gives_as_many_stretches_as_are_asked_for_while_there_are_pieces() {
        let segmenter = segmenter(&[(0, 30)], &[]);
        assert_eq!([2, 6, 7, 30, 50].map(|fewest| segmenter.stretches(fewest).len()), [2, 6, 7, 30, 30]);
    }

    #[test]
    fn where_the_style_gives_no_reason_a_heading_does() {
        assert_eq!(segmenter(&[(0, 30)], &[11]).stretches(2), [0..11, 11..30]);
    }
}
