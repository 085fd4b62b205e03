//! The labelled documents that `training/prose/splices.py` made, and the export of their windows.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::detect::probabilities::windows;
use crate::detect::{Profile, UnitKind};
use crate::lab::arrays::Arrays;
use crate::model::training::{STYLE_WIDTH, ScorerInput, Scorers, Window};
use crate::model::{EncodedUnit, Unit};
use crate::stylometry::Features;

/// How a splice was put together. `splices.py` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Recipe {
    Single,
    Short,
    Halves,
    Subjects,
    Chatbot,
    Strangers,
    Blocks,
    Insert,
    Contrast,
    Rewritten,
}

#[derive(Deserialize)]
pub struct Splice {
    pub recipe: Recipe,
    pub domain: String,
    pub fold: usize,
    /// For each unit: its text, its row of style vectors, its author, and the text that it is from.
    units: Vec<usize>,
    styles: Vec<usize>,
    pub authors: Vec<u32>,
    sources: Vec<u8>,
    continues: Vec<bool>,
}

impl Splice {
    pub fn is_mixed(&self) -> bool {
        self.authors.contains(&2)
    }
}

pub struct Splices<'a> {
    pub all: Vec<Splice>,
    profile: Profile,
    scorers: &'a Scorers,
    /// Of the units that any splice has.
    features: Vec<Option<Features>>,
    /// By the projections that were fitted without each unit's writer.
    styles: Vec<EncodedUnit>,
}

impl<'a> Splices<'a> {
    /// The first `count` for this profile's kind of unit.
    pub fn read(profile: Profile, count: usize, scorers: &'a Scorers, folder: &Path) -> Result<Self> {
        let kind = if profile.unit_kind() == UnitKind::Sentences { "sentences" } else { "paragraphs" };
        let mut all: Vec<Splice> = serde_json::from_slice(&fs::read(folder.join(format!("{kind}.json")))?)?;
        all.truncate(count);
        let texts: Vec<String> = serde_json::from_slice(&fs::read(folder.join("units.json"))?)?;
        let mut used = vec![false; texts.len()];
        all.iter().flat_map(|splice| &splice.units).for_each(|&unit| used[unit] = true);
        let features =
            texts.par_iter().zip(used).map(|(text, used)| used.then(|| Features::of(text))).collect();
        // Each row has the style vector of the hidden states, then that of the n-grams.
        let (styles, one) = (fs::read(folder.join(format!("{kind}.f32")))?, STYLE_WIDTH * size_of::<f32>());
        let skipped = if profile.reads_language_model() { 0 } else { one };
        let styles = styles.chunks(2 * one).map(|row| ByteBuf::from(&row[skipped..]).into()).collect();
        Ok(Self { all, profile, scorers, features, styles })
    }

    fn features(&self, splice: &Splice, at: usize) -> &Features {
        self.features[splice.units[at]].as_ref().expect("the splice has this unit")
    }

    pub fn window(&self, splice: &Splice, range: Range<usize>) -> Window {
        let input = |at: usize| ScorerInput {
            features: self.features(splice, at),
            encoded: &self.styles[splice.styles[at]],
            continues: splice.continues[at],
        };
        self.scorers.window_for(self.profile, &range.map(input).collect::<Vec<_>>())
    }

    /// A splice as the detector would have it.
    pub fn units(&self, splice: &Splice) -> (Vec<Unit>, Vec<EncodedUnit>) {
        let unit = |block: usize| {
            let text = self.features(splice, block).text.clone();
            (
                Unit { block, text, continues: splice.continues[block] },
                self.styles[splice.styles[block]].clone(),
            )
        };
        (0..splice.units.len()).map(unit).unzip()
    }

    /// Writes one window of each splice. The light profile's columns are among them.
    pub fn export(&self, file: &Path) -> Result<()> {
        let (mut arrays, mut rng) = (Arrays::default(), Pcg64::seed_from_u64(0));
        for splices in self.all.chunks(1024) {
            let choose =
                |splice: &Splice| windows(splice.units.len(), self.profile.window()).choose(&mut rng);
            let ranges: Vec<_> = splices.iter().map(choose).map(Option::unwrap_or_default).collect();
            let scored = splices.par_iter().zip(&ranges).map(|(splice, at)| self.window(splice, at.clone()));
            for ((splice, at), window) in splices.iter().zip(&ranges).zip(scored.collect::<Vec<_>>()) {
                arrays.push("recipe", splice.recipe as u8);
                arrays.push("folds", 1u8 << splice.fold);
                arrays.push("complete", 1u8);
                arrays.extend("authors", splice.authors[at.clone()].iter().map(|&author| author as u8));
                arrays.extend("sources", splice.sources[at.clone()].iter().copied());
                arrays.push_window(&window);
            }
        }
        arrays.write(file)
    }
}
