//! The words of a document as they are matched: in any letter case, and whatever the punctuation.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::document::{Document, Role, fold};
use crate::stylometry::{Tally, mix};

/// What explains a shared word, if anything does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Wording {
    /// It stands as the writer's own.
    Unquoted,
    /// It is inside quotation marks, a block quotation or a reference.
    Quoted,
    Prompt,
    /// Much of the class has it, as with a prompt that was not given or a set source.
    Common,
}

pub struct Token {
    pub hash: u64,
    pub block: u32,
    /// Its first byte in the text of its block.
    pub start: u32,
    pub wording: Wording,
    pub starts_sentence: bool,
}

/// Headings are left out, since a class shares its title.
pub fn tokens(document: &Document) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (index, block) in document.blocks.iter().enumerate().filter(|(_, block)| block.role != Role::Heading)
    {
        let is_cited = matches!(block.role, Role::Quotation | Role::Reference);
        let quotations = quotations(&block.text);
        let mut end = 0;
        tokens.extend(Tally::new(&block.text).words().map(|word| {
            let letters: String = fold(&word.lower).chars().filter(|c| c.is_alphanumeric()).collect();
            let next = quotations.get(quotations.partition_point(|quotation| quotation.end < word.start));
            let is_quoted = is_cited || next.is_some_and(|quotation| quotation.contains(&word.start));
            let wording = if is_quoted { Wording::Quoted } else { Wording::Unquoted };
            let before = std::mem::replace(&mut end, word.span().end);
            let starts_sentence = before == 0 || block.text[before..word.start].contains(['.', '!', '?']);
            Token {
                starts_sentence,
                hash: xxh3_64(letters.as_bytes()),
                block: index as u32,
                start: word.start as u32,
                wording,
            }
        }));
    }
    tokens.shrink_to_fit();
    tokens
}

/// The bytes between quotation marks, in order. A mark that is never closed quotes nothing.
fn quotations(text: &str) -> Vec<Range<usize>> {
    // Where an open double and an open single quotation start.
    let (mut found, mut open) = (Vec::<Range<usize>>::new(), [None, None]);
    for (at, mark) in text.match_indices(['"', '“', '”', '„', '«', '»', '\'', '‘', '’']) {
        let is_single = matches!(mark, "'" | "‘" | "’");
        let follows_word = text[..at].ends_with(char::is_alphanumeric);
        let precedes_word = text[at + mark.len()..].starts_with(char::is_alphanumeric);
        let own = &mut open[usize::from(is_single)];
        match *own {
            // An apostrophe.
            _ if is_single && follows_word && precedes_word => {}
            Some(start) if !is_single || !precedes_word => {
                *own = None;
                while found.pop_if(|inner| inner.start > start).is_some() {}
                found.push(start..at);
            }
            _ if follows_word && !precedes_word => {}
            _ => *own = Some(at),
        }
    }
    found
}

/// The hash of each run of `length` tokens.
pub fn shingles(tokens: &[Token], length: usize) -> impl Iterator<Item = u64> {
    tokens.windows(length).map(|run| run.iter().map(|token| &token.hash).fold(0, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_quotations_among_apostrophes() {
        for (text, expected) in [
            ("She said \"don't go\", and “stay” too.", &["\"don't go", "“stay"][..]),
            ("The boys' dog said 'it's \"fine\" here' twice.", &["'it's \"fine\" here"]),
            ("A 12\" record, and \"never closed.", &[]),
        ] {
            assert_eq!(super::quotations(text).into_iter().map(|at| &text[at]).collect::<Vec<_>>(), expected);
        }
    }
}
