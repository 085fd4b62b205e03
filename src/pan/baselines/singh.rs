//! Our reimplementation of Singh et al. 2021: logistic regression on the absolute difference of two units' features.

use crate::numeric::{number_by_appearance, pair_index, pairs, sigmoid};
use crate::pan::{Answers, Problem, Task};
use crate::stylometry::Features;

/// The views of characters and of masked words, each hashed to this many features.
const VIEWS: [usize; 2] = [5, 7];
const BUCKETS: usize = 512;
/// The cost of clustering grows with the cube of the units. Beyond this many, each change starts an author.
const MOST_CLUSTERED: usize = 400;

/// Rates of habits, vocabulary richness, and n-gram frequencies of unit length.
pub fn features(text: &str) -> Vec<f32> {
    let Features { grams, mut rates, .. } = Features::of(text);
    let words: Vec<_> = grams.iter().filter(|gram| gram.view() == 0).map(|gram| gram.count).collect();
    let total = words.iter().sum::<u32>().max(1) as f32;
    rates.extend([
        words.len() as f32 / total,
        words.iter().filter(|&&count| count == 1).count() as f32 / total,
    ]);
    for view in VIEWS {
        let mut counts = [0.0f32; BUCKETS];
        for gram in grams.iter().filter(|gram| gram.view() == view) {
            counts[gram.slot() % BUCKETS] += gram.count as f32;
        }
        let total = counts.iter().sum::<f32>().max(1.0);
        rates.extend(counts.map(|count| (count / total).sqrt()));
    }
    rates
}

/// What the regression reads of a pair. The last is for its intercept.
pub fn difference<'a>(a: &'a [f32], b: &'a [f32]) -> impl Iterator<Item = f32> + 'a {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).chain([1.0])
}

/// As in the original, each task is answered by itself, so the answers can contradict each other.
pub fn solve(problem: &Problem, units: &[&str], weights: &[f32]) -> Answers {
    let vectors: Vec<_> = units.iter().map(|unit| features(unit)).collect();
    let differ = |(a, b): (usize, usize)| {
        sigmoid(difference(&vectors[a], &vectors[b]).zip(weights).map(|(x, w)| x * w).sum())
    };
    let neighbours: Vec<_> = (1..units.len()).map(|unit| differ((unit, unit - 1))).collect();
    let runs = neighbours.iter().scan(1, |run, &probability| {
        *run += u32::from(probability > 0.5);
        Some(*run)
    });
    let runs: Vec<_> = [1].into_iter().chain(runs).collect();
    let authors = if units.len() <= MOST_CLUSTERED {
        cluster(units.len(), pairs(units.len()).map(differ).collect())
    } else {
        runs.clone()
    };
    let several = neighbours.iter().sum::<f32>() > 0.5 * neighbours.len() as f32;
    let (by_cluster, by_run) = (problem.answers(&authors), problem.answers(&runs));
    let from_runs =
        [Task::Changes, Task::Borders].into_iter().filter_map(|task| Some((task, by_run.labels(task)?)));
    from_runs
        .fold(by_cluster, |answers, (task, labels)| answers.with(task, labels.to_vec()))
        .with(Task::MultiAuthor, [several.into()])
}

/// Joins the two nearest groups by average linkage, while they are likelier than not to be one author's.
fn cluster(units: usize, mut distances: Vec<f32>) -> Vec<u32> {
    let (mut groups, mut sizes): (Vec<_>, _) = ((0..units).collect(), vec![1.0f32; units]);
    let at = |a: usize, b: usize| pair_index(a.max(b), a.min(b));
    loop {
        let open = pairs(units).filter(|&(a, b)| sizes[a] > 0.0 && sizes[b] > 0.0);
        let nearest = open.min_by(|&(a, b), &(c, d)| distances[at(a, b)].total_cmp(&distances[at(c, d)]));
        let Some((gone, kept)) = nearest.filter(|&(a, b)| distances[at(a, b)] <= 0.5) else {
            return number_by_appearance(groups);
        };
        for other in (0..units).filter(|&other| other != gone && other != kept) {
            let sum = sizes[gone] * distances[at(gone, other)] + sizes[kept] * distances[at(kept, other)];
            distances[at(kept, other)] = sum / (sizes[gone] + sizes[kept]);
        }
        sizes[kept] += std::mem::take(&mut sizes[gone]);
        groups.iter_mut().filter(|group| **group == gone).for_each(|group| *group = kept);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn clusters_by_the_mean_distance() {
        // Units 0 and 2 join. Unit 1 is near the first, but on average far from both.
        assert_eq!(super::cluster(3, vec![0.4, 0.1, 0.9]), [1, 2, 1]);
        assert_eq!(super::cluster(3, vec![0.4, 0.1, 0.5]), [1, 1, 1]);
    }
}
