//! The paragraphs that the user has set aside or brought back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Block, Document};

/// What the user decided about a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Compare,
    SetAside,
}

/// The user's choices. A paragraph is known by its text, so a choice lasts while other paragraphs are
/// edited, and holds for every copy of the paragraph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices(pub(crate) BTreeMap<String, Choice>);

impl Choices {
    /// Records a choice for the paragraph that holds block `index`. `None` takes it back.
    pub fn set(&mut self, document: &Document, index: usize, choice: Option<Choice>) {
        let mut end = 0;
        let found = document.blocks.chunk_by(is_same_paragraph).find(|paragraph| {
            end += paragraph.len();
            index < end
        });
        match (found, choice) {
            (Some(paragraph), Some(choice)) => self.0.insert(key(paragraph), choice),
            (Some(paragraph), None) => self.0.remove(&key(paragraph)),
            (None, _) => None,
        };
    }
}

impl Document {
    /// Marks the blocks that `choices` are about. Do this before [`Self::by_sentence`], so that a
    /// paragraph that was brought back is cut too.
    #[must_use]
    pub fn with_choices(mut self, choices: &Choices) -> Self {
        for paragraph in self.blocks.chunk_by_mut(is_same_paragraph) {
            let choice = choices.0.get(&key(paragraph)).copied();
            paragraph.iter_mut().for_each(|block| block.choice = choice);
        }
        self
    }
}

fn is_same_paragraph(_: &Block, next: &Block) -> bool {
    next.continues
}

/// Its text without whitespace, which is the same for a paragraph and for its sentences. Case files hold these.
fn key(paragraph: &[Block]) -> String {
    paragraph.iter().flat_map(|block| block.text.split_whitespace()).collect()
}
