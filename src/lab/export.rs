//! What the training code reads to fit the feature model and the profiles' networks.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::arrays::Arrays;
use super::held::Held;
use super::sources::{Kind, Source};
use crate::detect::window::Scorers;
use crate::style::{Features, schema};

/// Writes the n-grams and habits of the units whose writers have ids, numbered as in the corpus.
pub fn features(sources: &[Source], file: &Path) -> Result<()> {
    let mut arrays = Arrays::default();
    arrays.push("schema", schema::of_features());
    arrays.extend("seen", sources.iter().map(|source| source.hash));
    for source in sources {
        let used = !source.held && matches!(source.kind, Kind::Pan21 | Kind::Prose | Kind::Technical);
        let text = |index: usize| {
            if used { source.units[index].text.as_str() } else { "" }
        };
        let units: Vec<_> = (0..source.units.len()).into_par_iter().map(|i| Features::of(text(i))).collect();
        for features in units {
            arrays.push("grams", features.grams.len() as i32);
            arrays.extend("slot", features.grams.iter().map(|gram| gram.slot() as i32));
            arrays.extend("rates", features.rates);
        }
    }
    arrays.write(file)
}

/// Writes each example's window and labels.
pub fn windows(held: &Held, scorers: &Scorers, file: &Path) -> Result<()> {
    let mut arrays = Arrays::default();
    arrays.push("schema", scorers.digest);
    for examples in held.examples.chunks(1024) {
        let windows: Vec<_> = examples.par_iter().map(|e| held.window(&e.units, scorers)).collect();
        for (example, window) in examples.iter().zip(windows) {
            arrays.push("recipe", example.recipe as u8);
            arrays.push("domain", example.domain as u8);
            arrays.push("fold", example.fold as u8);
            arrays.push("folds", example.folds);
            arrays.push("length", example.units.len() as i32);
            arrays.extend("authors", example.authors.iter().map(|&a| a as u8));
            arrays.extend("units", window.units.into_iter().flatten());
            arrays.extend("pairs", window.pairs.into_iter().flatten());
        }
    }
    arrays.write(file)
}
