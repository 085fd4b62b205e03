//! A document of paragraphs, cut into a block for each sentence.

use std::ops::Range;

use super::{Block, Document, MAX_BLOCKS, ReadError, Role, abbreviations, sentences};

/// A stretch of more words than this with no full stop is cut into equal parts.
const MOST_WORDS: usize = 120;
/// A quotation of up to this many characters is not cut.
const SHORT_QUOTATION: usize = 200;
/// Words that tie a quotation to its speaker.
const SAYING: [&str; 8] = ["said", "says", "asked", "asks", "cried", "replied", "shouted", "whispered"];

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

/// The [`sentences`] of a paragraph as units to compare: a quotation stays with its speaker, and
/// writers who use no capitals or no full stops still get units of a usual size.
pub fn sentence_units(text: &str) -> Vec<Range<usize>> {
    let mut joined: Vec<Range<usize>> = Vec::new();
    for sentence in sentences(text) {
        match joined.last_mut() {
            Some(last)
                if goes_on(&text[last.clone()], &text[sentence.clone()]) || is_quoted(text, last.end) =>
            {
                last.end = sentence.end
            }
            _ => joined.push(sentence),
        }
    }
    let uncapitalised = joined.into_iter().flat_map(|range| at_lower_case(text, range));
    uncapitalised.flat_map(|range| in_parts(text, range)).collect()
}

fn goes_on(before: &str, after: &str) -> bool {
    let closes = before.strip_suffix(['"', '”', '\'', '’', ')']).is_some_and(|s| s.ends_with(['!', '?']));
    let mut opening = after.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(3);
    let is_label = before.len() < 5 && before.starts_with(|c: char| c.is_ascii_digit());
    is_label
        || abbreviations::is_likely(before, after)
        || closes && (after.starts_with(char::is_lowercase) || opening.any(|w| SAYING.contains(&w)))
}

/// Whether the space at `at` lies inside a short quotation.
fn is_quoted(text: &str, at: usize) -> bool {
    let is_mark = |&(_, (_, c)): &(usize, (usize, char))| "\"“”".contains(c);
    // A straight mark does not show its side, but the letter after an opening one does.
    let opens = |mark: usize| text[mark..].chars().nth(1).is_some_and(char::is_alphanumeric);
    let before = text[..at].char_indices().rev().take(SHORT_QUOTATION).enumerate().find(is_mark);
    before.filter(|&(_, (mark, _))| opens(mark)).is_some_and(|(length, _)| {
        let after = text[at..].char_indices().take(SHORT_QUOTATION - length).enumerate().find(is_mark);
        after.is_some_and(|(_, (mark, _))| !opens(at + mark))
    })
}

/// The words of a range, as ranges.
fn words_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let pieces = text[range.clone()].split_inclusive(char::is_whitespace).scan(range.start, |at, piece| {
        Some(std::mem::replace(at, *at + piece.len())..*at - (piece.len() - piece.trim_end().len()))
    });
    pieces.filter(|word| !word.is_empty())
}

/// Unicode's rules take a full stop before a small letter for an abbreviation. In a sentence that itself
/// starts small, it ends a sentence.
fn at_lower_case(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    if !text[range.clone()].starts_with(char::is_lowercase) {
        return vec![range];
    }
    let ends = |word: &Range<usize>| {
        let stem = text[word.clone()].strip_suffix('.');
        stem.is_some_and(|stem| !stem.contains('.') && !["etc", "vs", "cf", "dr", "mr"].contains(&stem))
    };
    let words: Vec<_> = words_in(text, range).collect();
    words.split_inclusive(ends).map(span_of).collect()
}

fn in_parts(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let words: Vec<_> = words_in(text, range.clone()).collect();
    if words.len() <= MOST_WORDS {
        return vec![range];
    }
    words.chunks(words.len().div_ceil(words.len().div_ceil(MOST_WORDS / 4))).map(span_of).collect()
}

fn span_of(words: &[Range<usize>]) -> Range<usize> {
    words[0].start..words[words.len() - 1].end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Split;

    #[test]
    fn quotations_abbreviations_numbers_and_small_letters() {
        let cases: &[&[&str]] = &[
            &["\"Stop!\" he cried.", "“Why?” Mrs. Hale asked.", "Nobody knew."],
            &[
                "He said, \"Go home. Now.\"",
                "She went.",
                "“Is it true? It is,” I said.",
                "\"Never shut.",
                "\"Again.\"",
            ],
            &["'Mr.\u{a0}Dean read J.R.R. Tolkien—Dr. Hale did not—at No. 10 (p. 12).", "I said no.", "Ask."],
            &["The U.N. Council met on Sept. 11, 2001 in Washington, D.C.", "Then A. A. Milne spoke."],
            &["1. Pay 3.50 at https://example.org/a?B=1 first.", "Bring pens, ink etc. and wait."],
            &["i got there late.", "nobody cared, e.g. the boss.", "so i left"],
        ];
        for expected in cases {
            let text = expected.join(" ");
            let found: Vec<_> = sentence_units(&text).into_iter().map(|s| &text[s]).collect();
            assert_eq!(found, *expected);
        }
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
