//! Byte-level byte-pair encoding, as in GPT-2, with each digit on its own.

use rustc_hash::FxHashMap;

use crate::model::weights::{ModelError, Weights};
use crate::stylometry::is_common;

/// Marks a byte that the vocabulary lacks. Only control characters and bytes that UTF-8 seldom uses do.
pub const NO_TOKEN: u16 = u16::MAX;
/// Longer runs of letters are merged in parts, since merging takes quadratic time.
const LONGEST_PIECE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub id: u16,
    /// It is part of a common word or of punctuation, which say little about the subject.
    pub is_common: bool,
}

pub struct Tokenizer {
    of_byte: Vec<u16>,
    /// The token that two neighbours become. A lower one is merged first.
    merges: FxHashMap<[u16; 2], u16>,
}

impl Tokenizer {
    pub fn load(file: &Weights) -> Result<Self, ModelError> {
        let merges: Vec<u16> = file.list("merges")?;
        Ok(Self {
            of_byte: file.array("bytes", 256)?,
            merges: merges
                .as_chunks()
                .0
                .iter()
                .map(|&[left, right, merged]| ([left, right], merged))
                .collect(),
        })
    }

    pub fn tokens(&self, mut text: &str) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(text.len() / 4);
        while !text.is_empty() {
            let piece;
            (piece, text) = text.split_at(piece_length(text));
            let word = piece.trim_start_matches([' ', '\'']).to_lowercase();
            let is_common = !word.starts_with(char::is_alphanumeric) || is_common(&word);
            for bytes in piece.as_bytes().chunks(LONGEST_PIECE) {
                tokens.extend(self.merge(bytes).into_iter().map(|id| Token { id, is_common }));
            }
        }
        tokens
    }

    fn merge(&self, bytes: &[u8]) -> Vec<u16> {
        let ids = bytes.iter().map(|&byte| self.of_byte[usize::from(byte)]);
        let mut ids: Vec<_> = ids.filter(|&id| id != NO_TOKEN).collect();
        let first_merge = |ids: &[u16]| {
            ids.array_windows().enumerate().filter_map(|(at, pair)| Some((*self.merges.get(pair)?, at))).min()
        };
        while let Some((merged, at)) = first_merge(&ids) {
            ids.splice(at..at + 2, [merged]);
        }
        ids
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Space,
    Mark,
}

fn class(c: char) -> Class {
    match c {
        _ if c.is_numeric() => Class::Digit,
        _ if c.is_alphabetic() => Class::Letter,
        _ if c.is_whitespace() => Class::Space,
        _ => Class::Mark,
    }
}

/// The bytes in the first piece of `text`. No token spans two pieces.
fn piece_length(text: &str) -> usize {
    if let Some(ending) = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"].iter().find(|e| text.starts_with(**e))
    {
        return ending.len();
    }
    let run = |text: &str, of: Class| text.find(|c| class(c) != of).unwrap_or(text.len());
    let word = text.trim_prefix(' ');
    match word.chars().next().map(|first| (first, class(first))) {
        Some((_, of @ (Class::Letter | Class::Mark))) => text.len() - word.len() + run(word, of),
        Some((digit, Class::Digit)) if word.len() == text.len() => digit.len_utf8(),
        _ => {
            // The last of several spaces goes with the word after it.
            let (spaces, rest) = text.split_at(run(text, Class::Space));
            let last = spaces.floor_char_boundary(spaces.len() - 1);
            if last > 0 && rest.starts_with(|c| class(c) != Class::Digit) { last } else { spaces.len() }
        }
    }
}
