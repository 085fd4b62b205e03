//! Labelled documents, on which the boundary model and each profile's networks and settings are fitted.

use std::ops::Range;

use super::source::{Kind, Source, Unit};
use crate::numeric::number_by_appearance;
use crate::pan::build::splice::Recipe;

/// Network `i` of a profile is fitted without the writers of fold `i % FOLDS`.
pub const FOLDS: usize = 3;

#[derive(Clone)]
pub struct Example {
    pub recipe: Recipe,
    /// An index into `splices::DOMAINS`. Of one of PAN's documents: 1 if the encoder saw it.
    pub domain: usize,
    /// The fold of its first writer, and a bit for the fold of each writer.
    pub fold: usize,
    pub folds: u8,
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
        Self { places: self.places[range].to_vec(), ..self.clone() }
    }
}

#[derive(Default)]
pub struct Examples {
    pub texts: Vec<String>,
    pub all: Vec<Example>,
}

impl Examples {
    /// PAN's documents as they are.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut examples = Self::default();
        for source in sources {
            // Runs keep their numbers, which say which of them are neighbours.
            let numbered = number_by_appearance(source.units.iter().map(|unit| unit.writer));
            let place = |(index, unit): (usize, &Unit)| Place {
                text: examples.texts.len() + index,
                author: if source.complete { numbered[index] } else { unit.writer as u32 + 1 },
                continues: unit.continues,
                after_gap: unit.after_gap,
            };
            let fold =
                if source.kind == Kind::Pan21 { examples.all.len() } else { source.hash as usize } % FOLDS;
            let example = Example {
                recipe: if numbered.contains(&2) { Recipe::Mixed } else { Recipe::Single },
                domain: usize::from(!source.held),
                fold,
                folds: 1 << fold,
                complete: source.complete,
                places: source.units.iter().enumerate().map(place).collect(),
            };
            examples.all.push(example);
            examples.texts.extend(source.units.iter().map(|unit| unit.text.clone()));
        }
        examples
    }
}
