//! Joins stretches into authors, the most alike first, and weighs the evidence of the whole text.

use super::compare::Comparison;
use crate::numeric::{number_by_appearance, pair_index, pairs};

/// Taken off the log-odds of neighbours, which are more often one writer's than distant stretches are.
const NEIGHBOURS: f32 = 1.0;

struct Merge {
    /// The first stretch of each group. The later group joins the earlier.
    groups: (usize, usize),
    log_odds: f32,
    /// The pieces in the smaller group.
    smaller: usize,
}

/// Agglomerative clustering. Each new group is compared afresh, so its evidence adds up.
pub struct Hierarchy {
    merges: Vec<Merge>,
    /// The log-odds of different authors, for each of the [`pairs`] of single stretches.
    singles: Vec<f32>,
}

impl Hierarchy {
    pub fn new(comparison: &Comparison, weights: &[f32]) -> Self {
        let count = comparison.stretches.len();
        let mut groups: Vec<_> = (0..count).map(|stretch| vec![stretch]).collect();
        let singles: Vec<_> = pairs(count).map(|(a, b)| comparison.log_odds([&[a], &[b]], weights)).collect();
        let mut log_odds = singles.clone();
        let mut bonuses: Vec<_> =
            pairs(count).map(|(a, b)| if a == b + 1 { NEIGHBOURS } else { 0.0 }).collect();
        let (mut left, mut merges): (Vec<_>, _) = ((0..count).collect(), Vec::new());
        let index = |a: usize, b: usize| pair_index(a.max(b), a.min(b));
        loop {
            let open = pairs(left.len()).map(|(a, b)| (left[a], left[b]));
            let scored = open.map(|(a, b)| (log_odds[index(a, b)] - bonuses[index(a, b)], a, b));
            let Some((score, later, earlier)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let smaller = comparison.size(&groups[later]).min(comparison.size(&groups[earlier]));
            merges.push(Merge { groups: (later, earlier), log_odds: score, smaller });
            let joining = std::mem::take(&mut groups[later]);
            groups[earlier].extend(joining);
            left.retain(|&group| group != later);
            for &other in left.iter().filter(|&&other| other != earlier) {
                let at = index(earlier, other);
                log_odds[at] = comparison.log_odds([&groups[earlier], &groups[other]], weights);
                bonuses[at] = bonuses[at].max(bonuses[index(later, other)]);
            }
        }
        Self { merges, singles }
    }

    /// How many authors there are, from two on, if groups are joined while their log-odds are below `link`.
    pub fn author_count(&self, link: f32) -> usize {
        (self.merges.iter().skip_while(|merge| merge.log_odds < link).count() + 1).max(2)
    }

    /// The author of each stretch, from 1, with `count` authors if there are so many stretches.
    pub fn authors(&self, count: usize) -> Vec<u32> {
        let mut labels: Vec<_> = (0..=self.merges.len()).collect();
        for Merge { groups: (later, earlier), .. } in
            &self.merges[..labels.len().saturating_sub(count.max(1))]
        {
            labels.iter_mut().filter(|label| *label == later).for_each(|label| *label = *earlier);
        }
        number_by_appearance(labels)
    }

    /// The log-odds of different authors for a stretch and the one before it.
    pub fn before(&self, stretch: usize) -> f32 {
        self.singles[pair_index(stretch, stretch - 1)]
    }

    /// What [`LongSettings::verdict`](crate::model::LongSettings::verdict) weighs. The clearest division
    /// shows one foreign part, and the mean over all pairs shows many hands. A longer text has more chances
    /// of an odd part, so each weight depends on the length.
    pub fn terms(&self, comparison: &Comparison) -> Vec<f32> {
        let clearest = self.merges.iter().max_by(|a, b| a.log_odds.total_cmp(&b.log_odds));
        let (clearest, smaller) = clearest.map_or((0.0, 1), |merge| (merge.log_odds, merge.smaller));
        let size = |stretch: usize| comparison.stretches[stretch].len() as f32;
        let weights: Vec<_> = pairs(comparison.stretches.len()).map(|(a, b)| size(a) * size(b)).collect();
        let mean = crate::numeric::lanes::dot(&weights, &self.singles) / weights.iter().sum::<f32>().max(1.0);
        // Do not extrapolate beyond the lengths seen in training.
        let length = libm::logf(comparison.pieces.clamp(14, 700) as f32 / 24.0);
        let terms = [clearest, mean, libm::logf(smaller.min(100) as f32), 1.0];
        terms.into_iter().flat_map(|term| [term, term * length]).collect()
    }
}
