//! Units that share a sentence with documents that are measured on, and so must not be learned from.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::sources::Source;
use crate::document::{fold, sentences};

/// A shorter sentence can recur by chance, so it does not mark its unit as a copy.
const SHORTEST_COPY: usize = 40;
/// Nor is a shorter unit, such as "Thank you.", a copy.
const SHORTEST_UNIT: usize = 20;

/// Hashes of a unit and of its sentences. Two units with one in common are copies.
pub fn fingerprints(text: &str) -> Vec<u64> {
    let text = fold(text);
    let long = sentences(&text).into_iter().filter(|s| s.len() >= SHORTEST_COPY);
    let parts = long.map(|s| &text[s]).chain((text.len() >= SHORTEST_UNIT).then_some(text.as_str()));
    parts.map(|part| xxh3_64(part.as_bytes())).collect()
}

#[derive(Default)]
pub struct Barred(FxHashSet<u64>);

impl Barred {
    pub fn add(&mut self, sources: &[Source]) {
        let units = sources.par_iter().flat_map_iter(|s| &s.units);
        self.0.par_extend(units.flat_map_iter(|unit| fingerprints(&unit.text)));
    }

    pub fn has(&self, text: &str) -> bool {
        fingerprints(text).iter().any(|fingerprint| self.0.contains(fingerprint))
    }

    /// Removes barred units, repeats inside a document, and documents that this leaves without a pair.
    pub fn remove_from(&self, sources: &mut Vec<Source>) {
        sources.par_iter_mut().for_each(|source| {
            let (mut seen, mut removed) = (FxHashSet::default(), false);
            source.units.retain_mut(|unit| {
                unit.after_gap |= removed;
                removed = !seen.insert(unit.text.clone()) || self.has(&unit.text);
                !removed
            });
        });
        sources.retain(|source| source.units.len() >= 2);
    }
}
