//! What the training code reads to fit the feature model and the profiles' networks.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::arrays::{Arrays, embeddings_from};
use super::held::Held;
use super::sources::{Kind, Source};
use crate::detect::window::Scorers;
use crate::pan::splice::Length;
use crate::style::{Embedding, Encoder, Features, schema};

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
        units.iter().for_each(|features| arrays.push_features(features));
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
            arrays.push("whole", u8::from(example.length == Length::Whole));
            arrays.push("fold", example.fold as u8);
            arrays.push("folds", example.folds);
            arrays.extend("authors", example.authors.iter().map(|&a| a as u8));
            arrays.push_window(&window);
        }
    }
    arrays.write(file)
}

/// Writes everything about one window of `texts`, for the training code to compute reference outputs.
pub fn sample(texts: &[&str], scorers: &Scorers, file: &Path) -> Result<()> {
    let features: Vec<_> = texts.iter().map(|text| Features::of(text)).collect();
    let embeddings: Vec<_> = texts.iter().map(|text| scorers.encoder.encode(text)).collect();
    let mut arrays = Arrays::default();
    for (text, features) in texts.iter().zip(&features) {
        arrays.push_tokens(&scorers.encoder.tokens(text));
        arrays.push_features(features);
        arrays.extend("id", features.grams.iter().map(|gram| i64::from(gram.id)));
    }
    arrays.push_window(
        &scorers.window(&features.iter().collect::<Vec<_>>(), &embeddings.iter().collect::<Vec<_>>()),
    );
    arrays.write(file)
}

/// Has the training code encode `units` with its unquantised checkpoint.
pub fn through_checkpoint(
    units: &[String],
    encoder: &Encoder,
    python: &Path,
    work: &Path,
) -> Result<Vec<Embedding>> {
    let mut arrays = Arrays::default();
    units.iter().for_each(|unit| arrays.push_tokens(&encoder.tokens(unit)));
    arrays.write(&work.join("tokens.safetensors"))?;
    let output = Command::new(python).arg("training/embed.py").arg(work).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "training/embed.py failed");
    Ok(embeddings_from(&output.stdout, units.len()))
}
