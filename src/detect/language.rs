//! Whether a text is in the one language that the models know.

use crate::style::{is_common, words};

/// A sample with few of the commonest English words may still be English, and a short one is taken to be.
pub fn is_english(sample: &str) -> bool {
    let words = words(sample);
    let alphabetic = words.iter().filter(|word| word.is_alphabetic());
    let english = alphabetic.clone().filter(|word| word.lower.len() > 1 && is_common(&word.lower)).count();
    let is_foreign = || whatlang::detect(sample).is_some_and(|found| found.lang() != whatlang::Lang::Eng);
    sample.len() <= 100 || 4 * english >= alphabetic.count() || !is_foreign()
}
