//! How much of a document is compared.

use serde::{Deserialize, Serialize};

use super::scripts::count_words;
use super::{Block, Document};

/// The words of a document that are compared, and those that are set aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub compared: usize,
    pub set_aside: usize,
}

impl Coverage {
    /// The share of the words that are compared, from 0 to 1.
    pub fn share(self) -> f64 {
        self.compared as f64 / (self.compared + self.set_aside).max(1) as f64
    }

    /// Whether a fifth or more of the words are set aside, which the reader of a verdict must be told.
    pub fn is_low(self) -> bool {
        4 * self.set_aside >= self.compared
    }
}

impl Document {
    /// Counts the words of the blocks that are compared, and of the others. `is_compared` gets each
    /// block with its index.
    pub fn coverage(&self, is_compared: impl Fn(usize, &Block) -> bool) -> Coverage {
        let mut coverage = Coverage::default();
        for (index, block) in self.blocks.iter().enumerate() {
            let total =
                if is_compared(index, block) { &mut coverage.compared } else { &mut coverage.set_aside };
            *total += count_words(&block.text);
        }
        coverage
    }
}
