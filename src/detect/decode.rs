//! A beam search for the best partition of the units among authors.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::probabilities::PairProbabilities;
use crate::model::{Decoding, LARGEST_WINDOW};
use crate::numeric::logit;

/// Partitions kept at each step, for each number of authors short of the fewest wanted.
const BEAM: usize = 24;

/// With many authors wanted, those numbers share this many partitions, so that the time stays bounded.
const WHOLE_BEAM: usize = 4 * BEAM;

/// A partition of the units so far.
#[derive(Clone)]
struct Partial {
    score: f32,
    authors: u32,
    /// The authors of the last units, latest first; 0 before the first unit and beyond a window.
    recent: [u32; LARGEST_WINDOW],
    /// Its place in the beam of the step before.
    parent: usize,
}

/// As [`decode`], among as many authors from two on as fit best.
pub fn divide(probabilities: &PairProbabilities, weights: &Decoding) -> Vec<u32> {
    let most = weights.most_authors.filter(|_| probabilities.units() <= probabilities.window);
    decode(probabilities, weights, 2..=most.unwrap_or(u32::MAX))
}

/// The author of each unit, from 1 by first appearance, with a number of authors in `wanted`, which
/// starts at no more than the number of units. An author who is absent for a whole window gets a new
/// number on returning.
pub fn decode(
    probabilities: &PairProbabilities,
    weights: &Decoding,
    wanted: RangeInclusive<u32>,
) -> Vec<u32> {
    let units = probabilities.units();
    let pair_weight = weights.pair_weight / (units.min(probabilities.window) as f32).sqrt();
    let mut recent = [0; LARGEST_WINDOW];
    recent[0] = 1;
    let mut beam = vec![Partial { score: 0.0, authors: 1, recent, parent: 0 }];
    let mut trail = vec![vec![(0, 1)]];
    for unit in 1..units {
        let score = |same: f32| pair_weight * (logit(same) - weights.pair_cost);
        let with_earlier: Vec<_> =
            (0..unit).rev().map_while(|earlier| probabilities.same(unit, earlier).map(score)).collect();
        let change = logit(probabilities.changes[unit - 1]) - weights.change_cost;
        let mut next = Vec::new();
        for (parent, partial) in beam.iter().enumerate() {
            let mut gains: FxHashMap<u32, f32> = FxHashMap::default();
            for (&author, score) in partial.recent.iter().zip(&with_earlier) {
                *gains.entry(author).or_default() += score;
            }
            gains.insert(partial.authors + 1, -weights.author_cost);
            for (author, gain) in gains {
                let authors = partial.authors.max(author);
                if authors <= *wanted.end()
                    && authors as usize + (units - 1 - unit) >= *wanted.start() as usize
                {
                    let mut recent = partial.recent;
                    recent.rotate_right(1);
                    (recent[0], recent[probabilities.window - 1]) = (author, 0);
                    let score = partial.score + gain + if author == partial.recent[0] { 0.0 } else { change };
                    next.push(Partial { score, authors, recent, parent });
                }
            }
        }
        beam = prune(next, *wanted.start());
        trail.push(beam.iter().map(|partial| (partial.parent, partial.recent[0])).collect());
    }
    let mut place = 0;
    let back = trail.iter().rev().map(|step| {
        let author;
        (place, author) = step[place];
        author
    });
    let mut authors: Vec<_> = back.collect();
    authors.reverse();
    authors
}

/// The best partitions, best first. Of those that differ only before the last window, one is enough.
fn prune(mut partials: Vec<Partial>, fewest: u32) -> Vec<Partial> {
    partials.sort_by(|a, b| {
        b.score.total_cmp(&a.score).then((a.parent, a.recent[0]).cmp(&(b.parent, b.recent[0])))
    });
    let (best, width) = (partials[0].score, (WHOLE_BEAM / fewest.max(1) as usize).clamp(1, BEAM));
    let (mut kept, mut seen) = (vec![0; fewest as usize + 1], FxHashSet::default());
    partials.retain_mut(|partial| {
        // Keep scores near 0, where floats are most precise.
        partial.score -= best;
        let group = partial.authors.min(fewest) as usize;
        let pattern =
            || partial.recent.map(|a| partial.recent.iter().position(|&b| a == b).unwrap_or(0) as u8);
        let keep = kept[group] < width && seen.insert((group, pattern()));
        kept[group] += usize::from(keep);
        keep
    });
    partials
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::probabilities::windows;
    use crate::model::{Logits, Settings};
    use crate::numeric::{number_by_appearance, pairs};

    /// Decodes the logits of a network that is sure of `truth`.
    fn decoded(truth: &[u32], wanted: RangeInclusive<u32>) -> Vec<u32> {
        let line = serde_json::json!({"slope": 1, "offset": 0});
        let settings: Settings = serde_json::from_value(serde_json::json!({
            "verdict": line, "boundary": line, "length_cost": 1, "thresholds": [0, 0, 0],
            "margin": {"per_length": 0, "per_units": 0, "few": 0},
            "decoding": {"pair_weight": 1, "pair_cost": 0, "change_cost": 0, "author_cost": 0},
        }))
        .unwrap();
        let sure = |yes: bool| if yes { 4.0 } else { -4.0 };
        let logits = |authors: &[u32]| Logits {
            subjects: Vec::new(),
            mean_length: 0.0,
            several: sure(authors.iter().any(|&a| a != authors[0])),
            same: pairs(authors.len()).map(|(a, b)| sure(authors[a] == authors[b])).collect(),
            changes: authors.array_windows().map(|[a, b]| sure(a != b)).collect(),
        };
        let logits: Vec<_> = windows(truth.len(), 40).map(|window| logits(&truth[window])).collect();
        decode(&PairProbabilities::new(truth.len(), 40, &logits, &settings), &settings.decoding, wanted)
    }

    #[test]
    fn finds_returning_authors_and_more_than_four() {
        let truth = [1, 1, 2, 1, 3, 4, 4, 5, 6, 2];
        assert_eq!(decoded(&truth, 2..=u32::MAX), truth);
        let long: Vec<_> = (0..300).map(|i| 1 + i / 7 % 3).collect();
        assert_eq!(decoded(&long, 2..=u32::MAX), long);
    }

    #[test]
    fn many_authors_in_a_long_text_are_found_with_a_narrow_beam() {
        let truth: Vec<_> = (0..5000).map(|unit| 1 + unit / 100).collect();
        let authors = decoded(&truth, 50..=50);
        assert_eq!(authors, truth);
    }

    #[test]
    fn gives_exactly_the_number_wanted() {
        for count in 1..=6 {
            let authors = decoded(&[1, 1, 2, 2, 3, 3], count..=count);
            assert_eq!(authors.iter().max(), Some(&count));
            assert_eq!(number_by_appearance(&authors), authors);
        }
    }
}
