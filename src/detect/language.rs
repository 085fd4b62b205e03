//! Whether a text is in the one language that the models know.

use crate::stylometry::{is_common, words};

/// A sample counts as English if it is short, has many common English words, or is not identified as
/// another language.
pub fn is_english(sample: &str) -> bool {
    let words = words(sample);
    let alphabetic = words.iter().filter(|word| word.is_alphabetic());
    let english = alphabetic.clone().filter(|word| word.lower.len() > 1 && is_common(&word.lower)).count();
    let is_foreign = || whatlang::detect(sample).is_some_and(|found| found.lang() != whatlang::Lang::Eng);
    sample.len() <= 100 || 4 * english >= alphabetic.count() || !is_foreign()
}
