//! Whether a text is in the one language that the models know.

use crate::stylometry::{is_common, words};

/// Bytes of a document that are used to identify its language.
const SAMPLE: usize = 4000;

/// Whether the parts of a document are in English, by a sample that spans them.
pub fn are_english(texts: &[&str]) -> bool {
    let size: usize = texts.iter().map(|text| text.len()).sum();
    let spread = texts.iter().step_by(1 + size / (2 * SAMPLE));
    is_english(&spread.map(|text| &text[..text.floor_char_boundary(SAMPLE)]).collect::<Vec<_>>().join("\n"))
}

/// A sample counts as English if it is short, has many common English words, or is not identified as
/// another language.
pub fn is_english(sample: &str) -> bool {
    let words = words(sample);
    let alphabetic = words.iter().filter(|word| word.is_alphabetic());
    let english = alphabetic.clone().filter(|word| word.lower.len() > 1 && is_common(&word.lower)).count();
    let is_foreign = || whatlang::detect(sample).is_some_and(|found| found.lang() != whatlang::Lang::Eng);
    sample.len() <= 100 || 4 * english >= alphabetic.count() || !is_foreign()
}
