//! What can be counted in a text without a trained model: words, habits, n-grams and topics.

mod common;
mod features;
mod grams;
mod habits;
mod spelling;
mod stream;
mod tally;
mod topic;
mod words;

#[cfg(feature = "lab")]
pub use common::is_moderation_word;
pub use common::{COMMON_WORDS, is_common, is_function_word};
pub use features::{Features, RATES};
pub use grams::{Gram, SLOTS, SUBJECT_VIEWS, VIEWS, each_gram, edges, gram_hashes, grams, mix};
pub use habits::{HABITS, SENTENCES, Scan};
pub use stream::{Mask, Stream};
pub use tally::Tally;
pub use topic::{Topics, content_stem};
pub use words::{Word, words};
