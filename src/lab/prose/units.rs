//! Exports what is counted and read in each unit of the texts that `training/prose/corpus.py` chose.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Deserialize;

use crate::detect::batches;
use crate::document::{fold, sentence_units};
use crate::lab::arrays::Arrays;
use crate::model::Model;
use crate::model::training::of_features;
use crate::stylometry::{Features, SLOTS};

/// The views that the projections learn from: cased words, pairs of words, stems, characters and masked words.
const VIEWS: [usize; 5] = [1, 2, 3, 5, 7];

#[derive(Deserialize)]
struct Text {
    paragraphs: Vec<String>,
    /// The language model reads its paragraphs, and its sentences.
    read: bool,
    by_sentence: bool,
}

/// Writes each text's paragraphs, each followed by its sentences if those are wanted.
pub fn export(model: &Model, folder: &Path) -> Result<()> {
    let texts: Vec<Text> = serde_json::from_slice(&fs::read(folder.join("texts.json"))?)?;
    let (mut arrays, mut units, mut read) = (Arrays::default(), Vec::new(), 0);
    for (index, text) in texts.iter().enumerate() {
        for paragraph in text.paragraphs.iter().map(|paragraph| fold(paragraph)) {
            let sentences = if text.by_sentence { sentence_units(&paragraph) } else { Vec::new() };
            for (number, range) in std::iter::once(0..paragraph.len()).chain(sentences).enumerate() {
                arrays.push("text", index as i32);
                arrays.push("sentence", number as i32);
                units.push(paragraph[range].to_owned());
            }
        }
        read = if text.read { units.len() } else { read };
    }

    let batches = batches(units[..read].iter().map(String::as_str), 2000);
    let states: Vec<_> =
        batches.par_iter().progress().flat_map_iter(|texts| model.pooled_states(texts)).collect();
    let mut file = BufWriter::new(File::create(folder.join("states.f32"))?);
    states.into_iter().try_for_each(|states| file.write_all(bytemuck::cast_slice(&states)))?;
    file.flush()?;

    let mut holders = vec![0.0f32; SLOTS];
    for units in units.chunks(8192) {
        for features in units.par_iter().map(|unit| Features::of(unit)).collect::<Vec<_>>() {
            features.grams.iter().for_each(|gram| holders[gram.slot()] += 1.0);
            let grams = features.grams.iter().filter(|gram| VIEWS.contains(&gram.view()));
            arrays.push("grams", grams.clone().count() as i32);
            arrays.extend("gram", grams.map(|gram| (gram.slot() << 8) as i32 | gram.count.min(255) as i32));
            arrays.push("words", features.words);
            arrays.extend("habits", features.rates[1..].iter().map(|root| root * root * features.words));
        }
    }
    arrays.extend(
        "rarity",
        holders.iter().map(|count| (16.0 * (units.len() as f32 / (count + 1.0)).ln()) as u8),
    );
    arrays.push("schema", of_features());
    fs::write(folder.join("units.json"), serde_json::to_vec(&units[..read])?)?;
    arrays.write(&folder.join("units.safetensors"))
}
