//! Everything that is counted in one unit of text.

use super::common::is_moderation_word;
use super::grams::{Gram, edges, grams};
use super::habits::{HABITS, Scan};

/// How many numbers describe a unit's habits: its length, then a rate for each habit.
pub const RATES: usize = 1 + HABITS.len();

/// A unit, and what is counted in it.
pub struct Features {
    pub text: String,
    /// At least 1.
    pub words: f32,
    pub grams: Vec<Gram>,
    /// The slots of its first and last words.
    pub edges: Vec<usize>,
    pub rates: Vec<f32>,
    pub quoted_share: f32,
    /// The share of its words that are typical of forum moderators.
    pub moderation_share: f32,
}

impl Features {
    pub fn of(text: &str) -> Self {
        let scan = Scan::new(text);
        let words = scan.word_count().max(1);
        let rates = scan.counts().map(|count| (count as f32 / words as f32).sqrt());
        Self {
            text: text.to_owned(),
            words: words as f32,
            grams: grams(text, &scan.words),
            edges: edges(&scan.words),
            rates: [libm::logf(words as f32)].into_iter().chain(rates).collect(),
            moderation_share: scan.words.iter().filter(|word| is_moderation_word(&word.lower)).count() as f32
                / words as f32,
            quoted_share: scan.quoted_share(),
        }
    }

    /// The logarithm of its number of words, about 0 for a usual paragraph.
    pub fn length(&self) -> f32 {
        self.rates[0] - 4.0
    }
}
