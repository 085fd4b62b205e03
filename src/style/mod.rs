//! A unit of text to what is compared: named habits, n-gram views and the encoder's vectors.

mod bag;
mod common;
mod encoder;
mod features;
mod grams;
mod habit_network;
mod habits;
pub(crate) mod schema;
mod spelling;
mod tokens;
mod topic;
mod turns;
mod words;

pub(crate) use common::is_common;
#[cfg(feature = "lab")]
pub(crate) use common::is_housekeeping;
pub(crate) use encoder::{ENCODER_SCORES, GIST_SCORES};
pub use encoder::{Embedding, Encoder, Kernel};
pub(crate) use features::{FEATURE_SCORES, FeatureModel, Features, UNIT_SCORES, pair_index, pairs};
pub(crate) use habits::{HABITS, SENTENCES, Scan};
pub use tokens::{Token, Vocabulary};
pub(crate) use topic::{Topics, content_stem};
pub(crate) use turns::{TURN_SCORES, TurnModel};
pub(crate) use words::words;

/// A hash of a document's letters and digits alone, so that it survives being saved another way.
pub fn document_hash<'a>(units: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = units.into_iter().flat_map(str::bytes).filter(u8::is_ascii_alphanumeric);
    xxhash_rust::xxh3::xxh3_64(&bytes.collect::<Vec<_>>())
}
