//! How many n-grams the units of a window share, weighted by their rarity.

use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::{lanes, pair_index, pairs};
use crate::stylometry::{Features, Gram, SLOTS, SUBJECT_VIEWS, VIEWS};

/// For each view: a TF-IDF cosine, and a local one, in which an n-gram counts for less the more units of
/// the window have it.
const PAIR_COLUMNS: [[&str; 2]; VIEWS] = [
    ["overlap.cosine_words", "overlap.local_cosine_words"],
    ["overlap.cosine_cased_words", "overlap.local_cosine_cased_words"],
    ["overlap.cosine_word_pairs", "overlap.local_cosine_word_pairs"],
    ["overlap.cosine_stems", "overlap.local_cosine_stems"],
    ["overlap.cosine_names", "overlap.local_cosine_names"],
    ["overlap.cosine_characters", "overlap.local_cosine_characters"],
    ["overlap.cosine_four_characters", "overlap.local_cosine_four_characters"],
    ["overlap.cosine_masked", "overlap.local_cosine_masked"],
];

/// For each of the [`SUBJECT_VIEWS`]: how much of a unit's vocabulary an earlier unit has, only later units
/// have, and only earlier units have.
const UNIT_COLUMNS: [[&str; 3]; SUBJECT_VIEWS.len()] = [
    ["overlap.stems_seen_before", "overlap.stems_first_use", "overlap.stems_last_use"],
    ["overlap.names_seen_before", "overlap.names_first_use", "overlap.names_last_use"],
];

/// An n-gram in one of the units that are being compared.
#[derive(Clone, Copy)]
pub struct Posting {
    pub gram: Gram,
    pub unit: usize,
    weight: f32,
}

pub struct Overlap {
    /// Inverse document frequency by slot, in sixteenths.
    rarity: Vec<u8>,
}

impl Overlap {
    pub fn load(file: &Weights) -> Result<Self, ModelError> {
        Ok(Self { rarity: file.array("rarity", SLOTS)? })
    }

    /// Fills the `overlap` columns. It gives the postings of all units, in order of n-gram.
    pub fn fill(&self, window: &mut Window, units: &[&Features]) -> Vec<Posting> {
        let mut postings = Vec::with_capacity(units.iter().map(|u| u.grams.len()).sum());
        for (unit, features) in units.iter().enumerate() {
            postings.extend(features.grams.iter().map(|&gram| {
                let often = if gram.count == 1 { 1.0 } else { 1.0 + libm::logf(gram.count as f32) };
                Posting { gram, unit, weight: often * f32::from(self.rarity[gram.slot()]) }
            }));
        }
        postings.sort_by_key(|posting| posting.gram.id);
        for postings in by_view(&postings) {
            let view = postings[0].gram.view();
            let product = |a: &Posting, b: &Posting, holders: usize| {
                [a.weight * b.weight, a.weight * b.weight * (1.0 / (holders.max(2) - 1) as f32)]
            };
            let (own, shared) = sums(postings, units.len(), product);
            // Square roots, since most cosines are near 0.
            let cosines = |((a, b), shared): ((usize, usize), [f32; 2])| {
                [0, 1].map(|k| (shared[k] / (own[a][k] * own[b][k]).sqrt().max(1.0)).sqrt())
            };
            window.pairs.fill(PAIR_COLUMNS[view], pairs(units.len()).zip(shared).map(cosines));
        }
        for (view, columns) in SUBJECT_VIEWS.into_iter().zip(UNIT_COLUMNS) {
            if let Some(postings) = by_view(&postings).find(|postings| postings[0].gram.view() == view) {
                window.units.fill(columns, vocabulary_reuse(postings, units.len()));
            }
        }
        postings
    }
}

pub fn by_view(postings: &[Posting]) -> impl Iterator<Item = &[Posting]> {
    postings.chunk_by(|a, b| a.gram.view() == b.gram.view())
}

/// Sums `terms` over the n-grams of each unit, and over those that each pair shares. It gets two postings
/// of one n-gram, and the number of units that have it.
pub fn sums<const N: usize>(
    postings: &[Posting],
    units: usize,
    terms: impl Fn(&Posting, &Posting, usize) -> [f32; N],
) -> (Vec<[f32; N]>, Vec<[f32; N]>) {
    let (mut own, mut shared) = (vec![[0.0; N]; units], vec![[0.0; N]; pairs(units).count()]);
    for same in postings.chunk_by(|a, b| a.gram.id == b.gram.id) {
        for (index, a) in same.iter().enumerate() {
            lanes::add(&mut own[a.unit], &terms(a, a, same.len()));
            for b in &same[..index] {
                lanes::add(&mut shared[pair_index(a.unit, b.unit)], &terms(a, b, same.len()));
            }
        }
    }
    (own, shared)
}

/// For each unit, the weighted shares of its n-grams that an earlier unit has, that only later ones
/// have, and that only earlier ones have.
fn vocabulary_reuse(postings: &[Posting], units: usize) -> impl Iterator<Item = [f32; 3]> {
    // The last is the total, which starts above 0 so that one or two n-grams count for little.
    let mut sums = vec![[0.0, 0.0, 0.0, 200.0]; units];
    for same in postings.chunk_by(|a, b| a.gram.id == b.gram.id) {
        for (index, posting) in same.iter().enumerate() {
            let (earlier, later) = (index > 0, index + 1 < same.len());
            let kinds = [earlier, !earlier && later, earlier && !later, true];
            lanes::add(&mut sums[posting.unit], &kinds.map(|kind| f32::from(kind) * posting.weight));
        }
    }
    sums.into_iter()
        .map(|[old, first, last, all]| [old, first, last].map(|sum| 3.0 * (sum / all).sqrt() - 1.0))
}
