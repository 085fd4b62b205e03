//! What is counted in the whole of a text, however long it is.

use nalgebra::DVector;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::centroids::Weighted;
use super::cohort::{Cohort, unit};
use super::pieces::{parts, sample};
use crate::detect::is_english;
use crate::stylometry::{Word, words};

/// Characters whose n-grams are counted together. A burst of one word then counts for little in a book.
const CHUNK: usize = 4000;

pub struct TextProfile {
    pub words: usize,
    /// How often each word occurs, by the hash of its lower case.
    pub counts: FxHashMap<u64, u32>,
    pub is_english: bool,
    /// The direction of its [`Cohort::style`], and the logarithm of that vector's length.
    pub style: DVector<f32>,
    pub oddness: f32,
}

/// Calls `each` with every chunk of `text`, on one line, and its words and marks.
pub fn each_chunk(text: &str, mut each: impl FnMut(&str, &[Word])) {
    for chunk in parts(text, CHUNK) {
        let chunk = chunk.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        each(&chunk, &words(&chunk));
    }
}

/// Whether `c` is of a script that has no spaces between words: Thai, Lao, kana or Han.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}')
}

impl TextProfile {
    pub fn new(text: &str, cohort: &Cohort) -> Self {
        let (mut counts, mut rates) = (FxHashMap::default(), cohort.vocabulary.rates());
        each_chunk(text, |chunk, words| {
            rates.add(chunk, words);
            let words = words.iter().filter(|word| word.is_alphabetic());
            for word in words.flat_map(|word| word.lower.split_inclusive(is_unspaced)) {
                *counts.entry(xxh3_64(word.as_bytes())).or_default() += 1;
            }
        });
        let style = cohort.style(rates.roots());
        Self {
            words: counts.values().map(|&count| count as usize).sum(),
            counts,
            is_english: is_english(&sample(parts(text, 500).collect(), 8).concat()),
            oddness: libm::logf(style.norm().max(1e-6)),
            style: unit(style),
        }
    }

    pub fn weighted(&self) -> Weighted<'_> {
        (self.words, &self.style)
    }

    /// Whether English's cohort suits the known texts.
    pub fn are_english(known: &[&Self]) -> bool {
        10 * known.iter().filter(|text| text.is_english).count() >= 9 * known.len()
    }
}
