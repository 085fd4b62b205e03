//! The leakage filter: it keeps text that also occurs in a test set out of the training data.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::source::Source;
use crate::document::{fold, sentences};

/// A shorter sentence can recur by chance, so it does not mark its unit as a copy.
const SHORTEST_COPY: usize = 40;
/// A shorter unit, such as "Thank you.", never counts as a copy.
const SHORTEST_UNIT: usize = 20;

/// Hashes of a unit and of its sentences. Two units with one in common are copies.
pub fn fingerprints(text: &str) -> Vec<u64> {
    let text = fold(text);
    let long = sentences(&text).into_iter().filter(|s| s.len() >= SHORTEST_COPY);
    let parts = long.map(|s| &text[s]).chain((text.len() >= SHORTEST_UNIT).then_some(text.as_str()));
    parts.map(|part| xxh3_64(part.as_bytes())).collect()
}

#[derive(Default)]
pub struct LeakageFilter(FxHashSet<u64>);

impl LeakageFilter {
    pub fn add(&mut self, sources: &[Source]) {
        let units = sources.par_iter().flat_map_iter(|s| &s.units);
        self.0.par_extend(units.flat_map_iter(|unit| fingerprints(&unit.text)));
    }

    pub fn has(&self, text: &str) -> bool {
        fingerprints(text).iter().any(|fingerprint| self.0.contains(fingerprint))
    }

    /// Removes leaked units and repeats inside a document. Then removes documents with fewer than two units.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::source::{Kind, Unit};

    const LEAKED: &str = "The harbour master's ledger went missing in the spring of that year.";
    const OWN: [&str; 2] =
        ["Nobody in the village had asked to see it.", "It turned up behind the stove in June."];

    fn source(texts: &[&str]) -> Source {
        let units = texts.iter().map(|text| Unit::new(text, 0)).collect();
        Source {
            kind: Kind::Prose,
            set: "",
            domain: String::new(),
            held: false,
            hash: 0,
            complete: true,
            units,
        }
    }

    fn filter() -> LeakageFilter {
        let mut filter = LeakageFilter::default();
        filter.add(&[source(&[&format!("It rained all week. {LEAKED}"), "Thank you."])]);
        filter
    }

    #[test]
    fn one_long_shared_sentence_is_a_leak_in_any_typography() {
        assert!(filter().has(&format!("{} {LEAKED}", OWN[0])));
        assert!(filter().has(&LEAKED.replace('\'', "’")));
    }

    #[test]
    fn short_or_different_text_is_not_a_leak() {
        for text in ["Thank you.", "It rained all week. Then the river rose.", OWN[0]] {
            assert!(!filter().has(text), "{text}");
        }
    }

    #[test]
    fn leaks_and_repeats_are_removed_and_the_gap_is_recorded() {
        let mut sources = vec![source(&[OWN[0], LEAKED, OWN[1], OWN[0]]), source(&[OWN[0], LEAKED])];
        filter().remove_from(&mut sources);
        assert_eq!(sources.len(), 1, "a document with one unit left has no pair to learn from");
        let left: Vec<_> = sources[0].units.iter().map(|unit| (unit.text.as_str(), unit.after_gap)).collect();
        assert_eq!(left, [(OWN[0], false), (OWN[1], true)]);
    }
}
