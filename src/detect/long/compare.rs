//! The evidence that two groups of stretches have different authors, pooled over all their pieces.

use std::ops::Range;

use super::pieces::{Pieces, View, sum};
use crate::numeric::{lanes, pair_index, pairs};

/// A stretch's similarity to itself is that of its pieces up to this far apart.
const NEAR: usize = 8;
/// Cosines are those that stretches of this many pieces would have, so that they mean the same at any size.
const USUAL_SIZE: f32 = 10.0;
/// Beyond this many pieces, a writer's own drift outweighs what more text could add.
const AMPLE: usize = 80;

/// Sums of similarities in one view.
struct Sums {
    /// For each stretch: of each piece to itself, of near pieces, and the number of such pairs.
    within: Vec<[f32; 3]>,
    /// For each of the [`pairs`] of stretches, of all their pieces.
    across: Vec<f32>,
}

/// Mean similarities of two groups' pieces in one view.
struct Means {
    own: [f32; 2],
    near: [f32; 2],
    across: f32,
}

impl Means {
    /// The squared distance of the two sides, less what chance gives: the maximum mean discrepancy.
    fn discrepancy(&self) -> f32 {
        self.near[0] + self.near[1] - 2.0 * self.across
    }

    /// The squared length of each side's mean vector, at [`USUAL_SIZE`].
    fn lengths(&self) -> [f32; 2] {
        [0, 1].map(|side| (self.near[side] + (self.own[side] - self.near[side]) / USUAL_SIZE).max(0.02))
    }

    fn cosine(&self) -> f32 {
        self.across / self.lengths().iter().product::<f32>().sqrt()
    }
}

impl Sums {
    fn new(view: &View, stretches: &[Range<usize>]) -> Self {
        let within = |stretch: &Range<usize>| {
            let mut sums = [0.0; 3];
            for later in stretch.clone() {
                let earlier = &view[stretch.start.max(later.saturating_sub(NEAR))..later];
                let to = |other: &Vec<f32>| lanes::long_dot(&view[later], other);
                lanes::add(
                    &mut sums,
                    &[to(&view[later]), earlier.iter().map(to).sum(), earlier.len() as f32],
                );
            }
            sums
        };
        let totals: Vec<_> = stretches.iter().map(|stretch| sum(&view[stretch.clone()])).collect();
        Self {
            within: stretches.iter().map(within).collect(),
            across: pairs(totals.len()).map(|(a, b)| lanes::long_dot(&totals[a], &totals[b])).collect(),
        }
    }

    fn means(&self, groups: [&[usize]; 2], sizes: [f32; 2]) -> Means {
        let within = groups.map(|group| {
            let mut sums = [0.0; 3];
            group.iter().for_each(|&stretch| lanes::add(&mut sums, &self.within[stretch]));
            sums
        });
        let with_second =
            |&a: &usize| groups[1].iter().map(move |&b| self.across[pair_index(a.max(b), a.min(b))]);
        Means {
            own: [0, 1].map(|side| within[side][0] / sizes[side]),
            near: within.map(|[_, near, count]| near / count.max(1.0)),
            across: groups[0].iter().flat_map(with_second).sum::<f32>() / (sizes[0] * sizes[1]),
        }
    }
}

/// All that is needed to compare any two groups of some stretches.
pub struct Comparison {
    /// In pieces. None is empty.
    pub stretches: Vec<Range<usize>>,
    pub pieces: usize,
    habits: Vec<Sums>,
    subject: Sums,
    style: Option<Sums>,
}

impl Comparison {
    pub fn new(pieces: &Pieces, stretches: Vec<Range<usize>>) -> Self {
        let sums = |view| Sums::new(view, &stretches);
        Self {
            pieces: pieces.len(),
            habits: pieces.habits.iter().map(sums).collect(),
            subject: sums(&pieces.subject),
            style: pieces.style.as_ref().map(sums),
            stretches,
        }
    }

    /// The pieces in a group of stretches.
    pub fn size(&self, group: &[usize]) -> usize {
        group.iter().map(|&stretch| self.stretches[stretch].len()).sum()
    }

    /// What [`LongSettings::pair`](crate::model::LongSettings::pair) weighs, for two groups with no stretch in
    /// common. Each measure is there twice, so that its weight can grow with the amount of text.
    pub fn terms(&self, groups: [&[usize]; 2]) -> Vec<f32> {
        let sizes = groups.map(|group| self.size(group));
        let means = |sums: &Sums| sums.means(groups, sizes.map(|size| size as f32));
        let habit = |sums| libm::logf(means(sums).discrepancy().max(0.0) + 0.05);
        let subject = means(&self.subject);
        let mut terms: Vec<_> = self.habits.iter().map(habit).collect();
        terms.extend([subject.cosine(), libm::logf(self.pieces.min(4 * AMPLE) as f32), 1.0]);
        let mut products = Vec::new();
        if let Some(style) = self.style.as_ref().map(means) {
            let length = style.lengths().iter().sum::<f32>() / 2.0;
            // Products must not be extrapolated beyond the values seen in training.
            let measures = [
                style.cosine().clamp(-0.1, 0.5),
                (style.discrepancy() / length).clamp(0.0, 1.3),
                libm::logf(length.clamp(0.09, 0.25) / 0.15),
            ];
            terms.extend(measures.into_iter().chain([libm::logf(subject.across.clamp(0.0, 0.2) + 0.01)]));
            // In a marked genre, any two writers share much, and what counts is their difference.
            products.extend(pairs(measures.len() + 1).map(|(a, b)| measures[a - 1] * measures[b]));
        }
        let noise = sizes.iter().map(|&size| 1.0 / size.clamp(4, AMPLE) as f32).sum::<f32>().sqrt();
        terms.iter().flat_map(|term| [*term, term * noise]).chain(products).collect()
    }

    /// The log-odds that two groups have different authors, from even odds.
    pub fn log_odds(&self, groups: [&[usize]; 2], weights: &[f32]) -> f32 {
        lanes::dot(&self.terms(groups), weights)
    }
}
