//! Words to the encoder's word pieces, with the case and spacing that WordPiece itself drops.

use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::stylometry::Word;

/// Longer words, such as hashes and encoded data, are one unknown piece.
const LONGEST_WORD: usize = 48;

/// One input position of the encoder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Line of the piece in the vocabulary.
    pub piece: u16,
    /// The word's case (0-3) plus 4 times the spaces before the piece (0-2).
    pub shape: u8,
}

/// A WordPiece vocabulary whose first three lines are `[UNK]`, `[CLS]` and `[SEP]`.
pub struct Vocabulary {
    first: FxHashMap<Box<str>, u16>,
    later: FxHashMap<Box<str>, u16>,
}

impl Vocabulary {
    /// The pieces that every vocabulary starts with. Training alone uses `[MASK]`.
    pub const SPECIAL: [&str; 4] = ["[UNK]", "[CLS]", "[SEP]", "[MASK]"];
    const UNKNOWN: u16 = 0;
    const START: Token = Token { piece: 1, shape: 0 };
    const END: Token = Token { piece: 2, shape: 0 };

    pub fn new<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut first, mut later) = (FxHashMap::default(), FxHashMap::default());
        for (piece, id) in pieces.into_iter().zip(0..u16::MAX) {
            match piece.strip_prefix("##") {
                Some(rest) => later.insert(rest.into(), id),
                None => first.insert(piece.into(), id),
            };
        }
        Self { first, later }
    }

    /// The tokens of one unit, between a start and an end token.
    pub fn tokens(&self, words: &[Word]) -> Vec<Token> {
        let mut tokens = vec![Self::START];
        for word in words {
            let pieces = if word.lower.is_ascii() {
                self.pieces(&word.lower)
            } else {
                let bare = word.lower.nfd().filter(|&c| !is_combining_mark(c));
                self.pieces(&bare.collect::<String>())
            };
            let mut spaces = word.spaces.min(2) as u8;
            for piece in pieces.unwrap_or_else(|| vec![Self::UNKNOWN]) {
                let shape = word.case() as u8 + 4 * std::mem::take(&mut spaces);
                tokens.push(Token { piece, shape });
            }
        }
        tokens.push(Self::END);
        tokens
    }

    /// Longest match first; `None` if some part of the word has no piece.
    fn pieces(&self, mut word: &str) -> Option<Vec<u16>> {
        if word.len() > LONGEST_WORD {
            return None;
        }
        let mut pieces = Vec::new();
        while !word.is_empty() {
            let table = if pieces.is_empty() { &self.first } else { &self.later };
            let (end, id) =
                (1..=word.len()).rev().find_map(|end| Some((end, *table.get(word.get(..end)?)?)))?;
            pieces.push(id);
            word = &word[end..];
        }
        Some(pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stylometry::words;

    #[test]
    fn splits_words_and_keeps_their_shape() {
        let pieces = ["cafe", "##s", "ca", "!"];
        let vocabulary = Vocabulary::new(Vocabulary::SPECIAL.into_iter().chain(pieces));
        let tokens = vocabulary.tokens(&words("ca  Cafés! zzz"));
        let found: Vec<_> = tokens.iter().map(|t| (t.piece, t.shape)).collect();
        assert_eq!(found, [(1, 0), (6, 0), (4, 9), (5, 1), (7, 0), (0, 4), (2, 0)]);
    }
}
