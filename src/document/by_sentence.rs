//! A document of paragraphs, cut into a block for each sentence.

use std::ops::Range;

use super::sentences::{sentences, span_of, words_in};
use super::{Block, Document, MAX_BLOCKS, ReadError, Role};

/// A stretch of more words than this with no full stop is cut into equal parts.
const MOST_WORDS: usize = 120;

impl Document {
    /// Cuts each block that `cuts` into its sentences. `source` is the text that was split.
    ///
    /// # Errors
    /// Past [`MAX_BLOCKS`].
    pub fn by_sentence(self, source: &str, cuts: impl Fn(&Block) -> bool) -> Result<Self, ReadError> {
        let mut blocks = Vec::new();
        for block in self.blocks {
            if !cuts(&block) {
                blocks.push(block);
                continue;
            }
            let mut original = source[block.span.clone()].char_indices();
            for (index, range) in sentence_units(&block.text).into_iter().enumerate() {
                let text = &block.text[range];
                // Joining lines only drops characters and adds spaces, so the rest are found in order.
                let visible = text.chars().filter(|c| !c.is_whitespace());
                let mut found = visible.filter_map(|c| original.find(|&(_, other)| other == c));
                let first = found.next().unwrap_or_default();
                let (at, last) = found.last().unwrap_or(first);
                let end = (block.span.start + at + last.len_utf8()).min(block.span.end);
                let span = block.span.start + first.0..end;
                let (text, choice) = (text.to_owned(), block.choice);
                blocks.push(Block { text, role: Role::Body, span, continues: index > 0, choice });
            }
            if blocks.len() > MAX_BLOCKS {
                break;
            }
        }
        if blocks.len() > MAX_BLOCKS { Err(ReadError::TooManyBlocks) } else { Ok(Self { blocks, ..self }) }
    }
}

/// The [`sentences`] of a paragraph as units to compare. A very long one is cut into parts.
pub fn sentence_units(text: &str) -> Vec<Range<usize>> {
    sentences(text).into_iter().flat_map(|range| in_parts(text, range)).collect()
}

fn in_parts(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let words: Vec<_> = words_in(text, range.clone()).collect();
    if words.len() <= MOST_WORDS {
        return vec![range];
    }
    words.chunks(words.len().div_ceil(words.len().div_ceil(MOST_WORDS / 4))).map(span_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Split;

    #[test]
    fn a_text_without_full_stops_still_gives_units_of_a_usual_size() {
        assert_eq!(sentence_units(&"and on ".repeat(150)).len(), 10);
    }

    #[test]
    fn spans_point_into_the_wrapped_original() {
        let text = "Title\r\n\r\n  Él came in. She\r\nwent out. Done";
        let paragraphs = Document::new(text, Split::BlankLines).unwrap();
        let blocks = paragraphs.by_sentence(text, |_| true).unwrap().blocks;
        let found: Vec<_> = blocks.iter().map(|block| (&text[block.span.clone()], block.continues)).collect();
        assert_eq!(
            found,
            [("Title", false), ("Él came in.", false), ("She\r\nwent out.", true), ("Done", true)]
        );
    }
}
