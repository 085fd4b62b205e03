//! Gives an author who returns after more than a window their old number.

use super::band::Band;
use super::number_by_appearance;
use crate::numeric::lanes;
use crate::style::Embedding;

/// Earlier authors, the nearest by the encoder, that a new one is compared with.
const SHORTLIST: usize = 2;
/// The latest authors that the shortlist is drawn from, which keeps the cost linear.
const REMEMBERED: usize = 256;

#[derive(Clone)]
struct Author {
    units: Vec<usize>,
    /// The sum of their units' vectors.
    vector: Vec<f32>,
}

impl Author {
    fn likeness(&self, other: &Self) -> f32 {
        let (a, b) = (&self.vector, &other.vector);
        lanes::dot(a, b) / (lanes::dot(a, a) * lanes::dot(b, b)).sqrt()
    }

    fn absorb(&mut self, other: Self) {
        self.units.extend(other.units);
        lanes::add(&mut self.vector, &other.vector);
    }
}

fn group(authors: &[u32], embeddings: &[Embedding]) -> Vec<Author> {
    let mut groups: Vec<Author> = Vec::new();
    for (unit, (&author, embedding)) in authors.iter().zip(embeddings).enumerate() {
        let one = Author { units: vec![unit], vector: embedding.author().to_vec() };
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
    embeddings: &[Embedding],
    band: &Band,
    size: usize,
    is_one_author: impl Fn(&[usize]) -> bool,
) -> Vec<u32> {
    let mut known: Vec<Author> = Vec::new();
    for new in group(authors, embeddings) {
        let is_gone = |old: &Author| {
            old.units
                .last()
                .is_some_and(|&last| last < new.units[0] && band.same(last, new.units[0]).is_none())
        };
        let gone = (0..known.len()).rev().take(REMEMBERED).filter(|&old| is_gone(&known[old]));
        let mut gone: Vec<_> = gone.map(|old| (known[old].likeness(&new), old)).collect();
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

/// Keeps the `count` authors who wrote most, and gives each of the others to the likest of them.
pub fn reduce(authors: &[u32], embeddings: &[Embedding], count: usize) -> Vec<u32> {
    let mut groups = group(authors, embeddings);
    groups.sort_by_key(|group| std::cmp::Reverse(group.units.len()));
    for other in groups.split_off(count) {
        if let Some(likest) =
            groups.iter_mut().max_by(|a, b| a.likeness(&other).total_cmp(&b.likeness(&other)))
        {
            likest.absorb(other);
        }
    }
    numbered(&groups, authors.len())
}
