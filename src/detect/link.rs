//! Gives an author who returns after more than a window their old number.

use super::probabilities::PairProbabilities;
use crate::model::{Centroid, EncodedUnit};
use crate::numeric::number_by_appearance;

/// How many of the most similar earlier authors a new one is compared with.
const SHORTLIST: usize = 2;
/// The latest authors that the shortlist is drawn from, which keeps the cost linear.
const REMEMBERED: usize = 256;

#[derive(Clone)]
struct Author {
    units: Vec<usize>,
    style: Centroid,
}

impl Author {
    fn similarity(&self, other: &Self) -> f32 {
        self.style.similarity(&other.style)
    }

    fn absorb(&mut self, other: Self) {
        self.units.extend(other.units);
        self.style.add(&other.style);
    }
}

fn group(authors: &[u32], encoded: &[EncodedUnit]) -> Vec<Author> {
    let mut groups: Vec<Author> = Vec::new();
    for (unit, (&author, embedding)) in authors.iter().zip(encoded).enumerate() {
        let one = Author { units: vec![unit], style: Centroid::of(embedding) };
        match groups.get_mut(author as usize - 1) {
            Some(group) => group.absorb(one),
            None => groups.push(one),
        }
    }
    groups
}

fn numbered(groups: &[Author], units: usize) -> Vec<u32> {
    let mut labels = vec![0; units];
    for (index, group) in groups.iter().enumerate() {
        group.units.iter().for_each(|&unit| labels[unit] = index);
    }
    number_by_appearance(labels)
}

/// Joins authors whom no window saw together, if `is_one_author` says so of `size` units of each.
pub fn link(
    authors: &[u32],
    encoded: &[EncodedUnit],
    probabilities: &PairProbabilities,
    size: usize,
    is_one_author: impl Fn(&[usize]) -> bool,
) -> Vec<u32> {
    let mut known: Vec<Author> = Vec::new();
    for new in group(authors, encoded) {
        let is_gone = |old: &Author| {
            old.units
                .last()
                .is_some_and(|&last| last < new.units[0] && probabilities.same(last, new.units[0]).is_none())
        };
        let gone = (0..known.len()).rev().take(REMEMBERED).filter(|&old| is_gone(&known[old]));
        let mut gone: Vec<_> = gone.map(|old| (known[old].similarity(&new), old)).collect();
        gone.sort_by(|a, b| b.0.total_cmp(&a.0));
        let found = gone.iter().take(SHORTLIST).find(|(_, old)| {
            let units = &known[*old].units;
            let sample = units[units.len().saturating_sub(size)..].iter().chain(new.units.iter().take(size));
            is_one_author(&sample.copied().collect::<Vec<_>>())
        });
        match found {
            Some(&(_, old)) => known[old].absorb(new),
            None => known.push(new),
        }
    }
    numbered(&known, authors.len())
}

/// Keeps the `count` authors who wrote most, and gives each of the others to the most similar of them.
pub fn reduce(authors: &[u32], encoded: &[EncodedUnit], count: usize) -> Vec<u32> {
    let mut groups = group(authors, encoded);
    groups.sort_by_key(|group| std::cmp::Reverse(group.units.len()));
    for other in groups.split_off(count) {
        if let Some(nearest) =
            groups.iter_mut().max_by(|a, b| a.similarity(&other).total_cmp(&b.similarity(&other)))
        {
            nearest.absorb(other);
        }
    }
    numbered(&groups, authors.len())
}
