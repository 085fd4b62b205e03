//! Hashes of what the feature code does, so that weights fitted to other features are refused.

use xxhash_rust::xxh3::xxh3_64;

use super::tokens::Vocabulary;
use crate::stylometry::{COMMON_WORDS, Mask, Scan, Stream, edges, grams, words};

const PROBE: &str = "However, I don't think  Dr. Okafor's 12 colour-coded \"NOTES\" (see p. 3) were \
really analyzed; we can't tell - can you? It’s extraordinarily odd... but it is: café/iOS, e.g. 50%!";

/// The hash in the encoder's file.
pub fn of_tokens() -> u64 {
    let pieces = "[UNK] [CLS] [SEP] [MASK] how ##ever i dr notes cafe ios , ' 1 ##2 ’";
    let tokens = Vocabulary::new(pieces.split(' ')).tokens(&words(PROBE));
    let bytes: Vec<_> = tokens.iter().flat_map(|t| [t.piece as u8, t.shape]).collect();
    xxh3_64(&bytes)
}

/// The hash in the feature model's file.
pub fn of_features() -> u64 {
    let scan = Scan::new(PROBE);
    let grams = grams(PROBE, &scan.words);
    let numbers = grams.iter().flat_map(|g| [g.id, g.count]).chain(scan.counts());
    let bytes: Vec<_> = numbers.flat_map(u32::to_le_bytes).chain(COMMON_WORDS.bytes()).collect();
    xxh3_64(&bytes)
}

/// The hash in the boundary model's file.
pub fn of_boundaries() -> u64 {
    edges(&words(PROBE)).into_iter().fold(of_features(), |hash, slot| hash.rotate_left(5) ^ slot as u64)
}

/// The hash in the file for pieces of long texts.
pub fn of_stream() -> u64 {
    let stream = Stream::new([PROBE]);
    let numbers =
        stream.grams(0..stream.len(), Mask::Common, 1..=3).into_iter().flat_map(|g| [g.id, g.count]);
    xxh3_64(&numbers.flat_map(u32::to_le_bytes).chain(COMMON_WORDS.bytes()).collect::<Vec<_>>())
}

/// A hash of a document's letters and digits alone, so that it is the same in any file format.
pub fn document_hash<'a>(units: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = units.into_iter().flat_map(str::bytes).filter(u8::is_ascii_alphanumeric);
    xxh3_64(&bytes.collect::<Vec<_>>())
}
