//! Chooses the n-grams of the style vectors, and exports the training texts' rates of them.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::writers::{self, Source};
use crate::attribute::cohort::Vocabulary;
use crate::attribute::profile::each_chunk;
use crate::attribute::sample;
use crate::lab::arrays::Arrays;
use crate::model::feature_schema;
use crate::stylometry::{Gram, grams};

/// The n-grams of each view: of words, of one and two characters, of four, and of masked words.
const SIZES: [(usize, usize); 4] = [(0, 1700), (5, 620), (6, 1400), (7, 1400)];
/// For each unit of a source's weight: the writers who are exported, and the texts that choose the n-grams.
const WRITERS: f32 = 150.0;
const VOTERS: f32 = 60.0;
/// Of each writer: the most texts, and the most bytes of each.
const TEXTS: usize = 12;
const BYTES: usize = 16_000;

/// The n-grams that the most texts have.
fn commonest(sources: &[Source]) -> Vec<u32> {
    let mut holders: FxHashMap<u32, u32> = FxHashMap::default();
    for source in sources {
        let texts = source.writers.iter().flat_map(|writer| &writer.texts).collect();
        for text in sample(texts, (VOTERS * source.weight()) as usize) {
            each_chunk(&text[..text.floor_char_boundary(4000)], |chunk, words| {
                grams(chunk, words).iter().for_each(|gram| *holders.entry(gram.id).or_default() += 1);
            });
        }
    }
    let mut all: Vec<_> = holders.into_iter().map(|(id, count)| Gram { id, count }).collect();
    all.sort_by_key(|gram| (std::cmp::Reverse(gram.count), gram.id));
    let of_view =
        |(view, size)| all.iter().filter(move |gram| gram.view() == view).take(size).map(|gram| gram.id);
    SIZES.into_iter().flat_map(of_view).collect()
}

pub fn export(data: &Path, work: &Path) -> Result<()> {
    let sources = writers::training(data)?;
    let (ids, mut arrays) = (commonest(&sources), Arrays::default());
    let vocabulary = Vocabulary::new(&ids);
    let roots = |text: &String| {
        let mut rates = vocabulary.rates();
        each_chunk(&text[..text.floor_char_boundary(BYTES)], |chunk, words| rates.add(chunk, words));
        rates.roots()
    };
    for source in &sources {
        let mut writers = source.with(1);
        writers.sort_by_key(|writer| std::cmp::Reverse(writer.texts.len()));
        for writer in writers.into_iter().take((WRITERS * source.weight()) as usize) {
            let texts: Vec<_> =
                sample(writer.texts.iter().collect(), TEXTS).into_par_iter().map(roots).collect();
            arrays.push("writer", i64::from(writers::id(source, writer)));
            arrays.push("texts", texts.len() as i32);
            arrays.extend("roots", texts.iter().flatten().copied());
        }
    }
    arrays.extend("ids", ids.into_iter().map(u32::cast_signed));
    arrays.push("schema", feature_schema());
    arrays.write(&work.join("attribution-rates.safetensors"))
}
