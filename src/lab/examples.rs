//! Labelled documents, on which the boundary model, PAN's networks and each profile's settings are fitted.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::source::{Source, Unit};
use crate::numeric::number_by_appearance;

/// Network `i` is fitted without the examples of fold `i % FOLDS`.
pub const FOLDS: usize = 3;

/// Where an example comes from. `training/train_networks.py` has the same numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// One of PAN's documents that no scorer has seen.
    Held,
    /// One that scorers were trained on, so that their scores for it are too good.
    Learned,
    /// We put it together.
    Built,
}

#[derive(Clone)]
pub struct Example {
    pub origin: Origin,
    /// Only held examples have one, since settings are fitted on those alone.
    pub fold: Option<usize>,
    /// If false, `authors` count runs of units, and only neighbouring runs are known to differ.
    pub complete: bool,
    pub places: Vec<Place>,
}

/// A unit in an example.
#[derive(Clone, Copy)]
pub struct Place {
    /// An index into [`Examples::texts`].
    pub text: usize,
    pub author: u32,
    pub continues: bool,
    /// It does not follow on the unit before, since what stood between them was removed.
    pub after_gap: bool,
}

impl Example {
    /// From 1, by first appearance.
    pub fn authors(&self) -> Vec<u32> {
        number_by_appearance(self.places.iter().map(|place| place.author))
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        Self { places: self.places[range].to_vec(), ..*self }
    }
}

#[derive(Default)]
pub struct Examples {
    /// Each distinct unit once.
    pub texts: Vec<String>,
    pub all: Vec<Example>,
    indices: FxHashMap<String, usize>,
}

impl Examples {
    /// PAN's documents as they are.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut examples = Self::default();
        for source in sources {
            let origin = if source.held { Origin::Held } else { Origin::Learned };
            examples.push(&source.units, origin, source.complete).fold =
                source.held.then_some(source.hash as usize % FOLDS);
        }
        examples
    }

    pub fn push(&mut self, units: &[Unit], origin: Origin, complete: bool) -> &mut Example {
        let numbered = number_by_appearance(units.iter().map(|unit| unit.writer));
        let place = |(unit, number): (&Unit, u32)| Place {
            text: *self.indices.entry(unit.text.clone()).or_insert_with(|| {
                self.texts.push(unit.text.clone());
                self.texts.len() - 1
            }),
            // Runs keep their numbers, which say which of them are neighbours.
            author: if complete { number } else { unit.writer as u32 + 1 },
            continues: unit.continues,
            after_gap: unit.after_gap,
        };
        let places = units.iter().zip(numbered).map(place).collect();
        self.all.push_mut(Example { origin, fold: None, complete, places })
    }
}
