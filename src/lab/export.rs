//! What the training code reads to fit the feature model, the boundary model and the profiles' networks.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::arrays::Arrays;
use super::encoding::EncodedTexts;
use super::examples::{Example, Examples, Origin};
use super::source::{Kind, Source, Unit};
use super::splices;
use crate::detect::Profile;
use crate::detect::probabilities::windows as windows_of;
use crate::document::sentence_units;
use crate::model::EncodedUnit;
use crate::model::training::{self, Encoder, ScorerInput, Scorers};
use crate::stylometry::Features;

/// The splices that the boundary model learns from.
const SPLICES: usize = 60_000;

/// Writes the n-grams and habits of the units whose writers have ids, numbered as in the corpus.
pub fn features(sources: &[Source], file: &Path) -> Result<()> {
    let mut arrays = Arrays::default();
    arrays.push("schema", training::of_features());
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

/// Writes the learning part as the boundary model reads it: units, and documents for each head.
pub fn boundaries(sources: &[Source], work: &Path) -> Result<()> {
    let learning = || sources.iter().filter(|source| !source.held);
    let threads = learning().filter(|s| s.kind == Kind::Pan21);
    let mut parts = vec![
        ("pan17".parse::<Profile>()?, splices::of(learning(), SPLICES)),
        // From PAN 2021, so that all of 2018 is left for the networks.
        ("pan18".parse()?, Examples::of(&threads.map(by_sentence).collect::<Vec<_>>())),
    ];
    for profile in Profile::all().filter(|p| p.presumes_several()) {
        parts.push((profile, Examples::of(learning().filter(|source| source.set == profile.id()))));
    }
    let (mut arrays, mut first) = (Arrays::default(), 0);
    arrays.push("schema", training::of_boundaries());
    for (part, (profile, examples)) in parts.iter().enumerate() {
        for texts in examples.texts.chunks(8192) {
            let units: Vec<_> = texts.par_iter().map(|text| Features::of(text)).collect();
            units.iter().for_each(|features| arrays.push_boundary_features(features));
        }
        for example in &examples.all {
            arrays.push("part", part as u8);
            arrays.push("head", profile.boundary_head().unwrap_or_default() as u8);
            arrays.push("length", example.places.len() as i32);
            arrays.extend("text", example.places.iter().map(|place| (first + place.text) as i32));
            arrays.extend("after_gap", example.places.iter().map(|place| u8::from(place.after_gap)));
            arrays.push_labels(example);
        }
        first += examples.texts.len();
    }
    arrays.write(&work.join("boundary-units.safetensors"))
}

fn by_sentence(source: &Source) -> Source {
    let cut = |unit: &Unit| {
        let sentence = |(index, range): (usize, std::ops::Range<usize>)| Unit {
            text: unit.text[range].to_owned(),
            writer: unit.writer,
            continues: index > 0,
            after_gap: unit.after_gap && index == 0,
        };
        sentence_units(&unit.text).into_iter().enumerate().map(sentence).collect::<Vec<_>>()
    };
    Source { units: source.units.iter().flat_map(cut).collect(), ..source.clone() }
}

/// Writes the windows of a profile's examples, with their labels.
pub fn windows(profile: Profile, parts: &[Examples], scorers: &Scorers, work: &Path) -> Result<()> {
    let mut arrays = Arrays::default();
    for examples in parts {
        let encoded = EncodedTexts::new(profile, examples, scorers, work)?;
        let cut = |example: &Example| {
            // One is enough of a built document, of which there are many.
            let most = if example.origin == Origin::Built { 1 } else { usize::MAX };
            let windows = windows_of(example.places.len(), profile.window()).take(most);
            windows.map(|window| example.part(window)).collect::<Vec<_>>()
        };
        for examples in examples.all.iter().flat_map(cut).collect::<Vec<_>>().chunks(1024) {
            let windows: Vec<_> =
                examples.par_iter().map(|example| encoded.window(&example.places)).collect();
            for (example, window) in examples.iter().zip(windows) {
                arrays.push("origin", example.origin as u8);
                arrays.push("folds", example.fold.map_or(0, |fold| 1u8 << fold));
                arrays.push_labels(example);
                arrays.push_window(&window);
            }
        }
    }
    arrays.write(&work.join(format!("{}.windows.safetensors", profile.id())))
}

/// Writes everything about one window of `texts`, for the training code to compute reference outputs.
pub fn sample(texts: &[&str], scorers: &Scorers, file: &Path) -> Result<()> {
    let features: Vec<_> = texts.iter().map(|text| Features::of(text)).collect();
    let embeddings: Vec<_> = texts.iter().map(|text| scorers.encoder().encode(text)).collect();
    let (mut arrays, mut boundaries) = (Arrays::default(), Arrays::default());
    let mut units = Vec::new();
    for ((text, features), embedding) in texts.iter().zip(&features).zip(&embeddings) {
        arrays.push_tokens(&scorers.encoder().tokens(text));
        arrays.push_features(features);
        arrays.extend("id", features.grams.iter().map(|gram| i64::from(gram.id)));
        arrays.extend("count", features.grams.iter().map(|gram| gram.count as f32));
        boundaries.push_boundary_features(features);
        units.push(ScorerInput { features, encoded: embedding, continues: false });
    }
    arrays.push_window(&scorers.window_for("pan18".parse()?, &units));
    boundaries.write(&file.with_extension("boundaries.safetensors"))?;
    arrays.write(file)
}

/// Has the training code encode `units` with its unquantised checkpoint.
pub fn through_checkpoint(
    units: &[&str],
    encoder: &Encoder,
    python: &Path,
    work: &Path,
) -> Result<Vec<EncodedUnit>> {
    let mut arrays = Arrays::default();
    units.iter().for_each(|unit| arrays.push_tokens(&encoder.tokens(unit)));
    arrays.write(&work.join("tokens.safetensors"))?;
    let output = Command::new(python).arg("training/embed.py").arg(work).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "training/embed.py failed");
    let rows = output.stdout.chunks(output.stdout.len() / units.len());
    Ok(rows.map(|row| serde_bytes::ByteBuf::from(row).into()).collect())
}
