//! Labelled documents, on which the turn model and each profile's networks and settings are fitted.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::notices;
use super::sources::{self, Kind, Source};
use super::splices::{self, Draw};
use crate::detect::{Profile, number_by_appearance};
use crate::pan::build::splice::{Length, Recipe};

/// Network `i` of a profile is fitted without the writers of fold `i % FOLDS`.
pub const FOLDS: usize = 3;

#[derive(Clone)]
pub struct Example {
    pub recipe: Recipe,
    pub length: Length,
    /// Of a splice; otherwise 0.
    pub paragraphs: usize,
    /// An index into [`DOMAINS`](splices::DOMAINS). Of one of PAN's documents: 1 if the encoder saw it.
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

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Networks,
    Settings,
}

#[derive(Default)]
pub struct Examples {
    pub texts: Vec<String>,
    pub all: Vec<Example>,
}

impl Examples {
    /// What a profile is fitted on: writers whom the shared models did not see. Where those are few, its
    /// networks also read the others, without the scores of the models that saw them.
    pub fn held(profile: Profile, sources: &[Source], data: &Path, purpose: Purpose) -> Result<Self> {
        let set = sources::set_of(profile);
        let held = sources.iter().filter(|source| source.held);
        let own = held.clone().filter(|source| source.set == set);
        Ok(match (profile, purpose) {
            (Profile::Prose | Profile::ProseSentences, _) => {
                let (count, long) =
                    if purpose == Purpose::Networks { (80_000, false) } else { (45_000, true) };
                // A splice by sentence costs far more.
                let count = if profile == Profile::Prose { count } else { count / 4 };
                splices::of(held, profile.grain(), Draw { count, long, seed: long.into() })
            }
            // Which sentences recur shows the label in 2018, so gaps in their place would too. The
            // networks see no words, and so cannot know a sentence again.
            (Profile::Pan17 | Profile::Pan18, _) => Self::of(&sources::whole(data, profile)?),
            // Its paragraphs are shuffled, so a gap among them shows nothing.
            (Profile::Pan21, _) => Self::of(own.filter(|source| source.units.len() <= profile.window())),
            (_, Purpose::Networks) => {
                let (whole, barred) = (sources::whole(data, profile)?, sources::barred(data)?);
                Self::of(&notices::mend(whole, profile.grain(), &barred, sources))
            }
            (_, Purpose::Settings) => Self::of(sources::whole(data, profile)?.iter().filter(|s| s.held)),
        })
    }

    /// PAN's documents as they are.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut examples = Self::default();
        for source in sources {
            // Runs keep their numbers, which say which of them are neighbours.
            let numbered = number_by_appearance(source.units.iter().map(|unit| unit.writer));
            let place = |(index, unit): (usize, &sources::Unit)| Place {
                text: examples.texts.len() + index,
                author: if source.complete { numbered[index] } else { unit.writer as u32 + 1 },
                continues: unit.continues,
                after_gap: unit.after_gap,
            };
            let fold =
                if source.kind == Kind::Pan21 { examples.all.len() } else { source.hash as usize } % FOLDS;
            let example = Example {
                recipe: if numbered.contains(&2) { Recipe::Mixed } else { Recipe::Single },
                length: Length::Whole,
                paragraphs: 0,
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
