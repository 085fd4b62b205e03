//! A piece of text as n-grams, in views that hide its subject in different ways.

use rustc_hash::FxHashMap;
use unicode_normalization::char::decompose_canonical;

use crate::stylometry::{mix, words};

/// The symbols for a name, and for any other masked word with and without a capital.
const NAME: u64 = 0x11_0000;
const CAPITAL: u64 = NAME + 1;
const SMALL: u64 = NAME + 2;
const SPACE: u64 = ' ' as u64;

/// A word, a run of whitespace, or one other character.
pub struct Token<'a> {
    pub text: &'a str,
    exact: u64,
    pub lower: u64,
    is_word: bool,
    is_capital: bool,
    /// Of a word, by the number of known pieces that have it, from 0.
    rank: u32,
    pub is_name: bool,
}

/// The [`words`] of `text`, and the whitespace between them.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut end) = (Vec::with_capacity(text.len() / 2), 0);
    for word in words(text) {
        found.extend(Token::new(&text[end..word.start]));
        found.extend(Token::new(word.text));
        end = word.span().end;
    }
    found.extend(Token::new(&text[end..]));
    found
}

impl<'a> Token<'a> {
    /// `None` for an empty text.
    fn new(text: &'a str) -> Option<Self> {
        let small = |c: char| {
            if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
        };
        let first = text.chars().next()?;
        Some(Self {
            text,
            exact: text.chars().map(u64::from).reduce(|hash, c| mix(hash, &c))?,
            lower: text.chars().map(|c| u64::from(small(c))).reduce(|hash, c| mix(hash, &c))?,
            is_word: first.is_alphanumeric(),
            is_capital: first.is_uppercase(),
            rank: 0,
            is_name: false,
        })
    }
}

/// How the known pieces use a word.
#[derive(Clone, Copy, Default)]
struct Usage {
    small: u32,
    capital: u32,
    pieces: u32,
    last_piece: usize,
    rank: u32,
}

/// Ranks the words of all `pieces`, and marks their names, by the first `known` alone.
pub fn annotate(pieces: &mut [Vec<Token>], known: usize) {
    let mut lexicon: FxHashMap<u64, Usage> = FxHashMap::default();
    for (piece, tokens) in (1..).zip(&pieces[..known]) {
        for token in tokens.iter().filter(|token| token.is_word) {
            let usage = lexicon.entry(token.lower).or_default();
            *(if token.is_capital { &mut usage.capital } else { &mut usage.small }) += 1;
            usage.pieces += u32::from(std::mem::replace(&mut usage.last_piece, piece) != piece);
        }
    }
    let mut order: Vec<_> = lexicon.iter_mut().collect();
    order.sort_unstable_by_key(|(word, usage)| {
        std::cmp::Reverse((usage.pieces, usage.small + usage.capital, **word))
    });
    order.into_iter().zip(0..).for_each(|((_, usage), rank)| usage.rank = rank);
    for token in pieces.iter_mut().flatten().filter(|token| token.is_word) {
        let usage =
            lexicon.get(&token.lower).copied().unwrap_or(Usage { rank: u32::MAX, ..Usage::default() });
        // A word that is nearly always capitalised and is in most pieces is one like "I".
        let is_local = 10 * (usage.pieces as usize) < 3 * known.max(12);
        token.rank = usage.rank;
        token.is_name = token.is_capital
            && token.text.chars().nth(1).is_some()
            && 10 * usage.small <= usage.capital
            && is_local;
    }
}

#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub enum View {
    ShortCharacters,
    FiveCharacters,
    Words,
    WordPairs,
    /// Characters, with letters hidden unless they carry an accent.
    Distorted,
    /// Tokens, with words hidden but for their case.
    Shapes,
    /// Marks, with all that stands between two of them as one symbol.
    Punctuation,
    /// Words, and characters, with all but the commonest words hidden.
    MaskedWords,
    MaskedCharacters,
}

impl View {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The shortest and the longest of its n-grams.
    fn sizes(self) -> (usize, usize) {
        match self {
            Self::ShortCharacters => (2, 4),
            Self::FiveCharacters => (5, 5),
            Self::Words => (1, 1),
            Self::WordPairs => (1, 2),
            Self::Distorted | Self::Shapes | Self::Punctuation => (1, 5),
            Self::MaskedWords => (1, 3),
            Self::MaskedCharacters => (3, 5),
        }
    }

    fn symbols(self, tokens: &[Token], out: &mut Vec<u64>) {
        let shape = |token: &Token| if token.is_capital { CAPITAL } else { SMALL };
        for token in tokens {
            let characters = token.text.chars().map(u64::from);
            match self {
                Self::Distorted => {
                    out.extend(token.text.chars().map(|c| if is_bare_letter(c) { SMALL } else { c.into() }))
                }
                Self::Shapes => out.push(if token.is_word { shape(token) } else { token.exact }),
                Self::Punctuation if token.is_word => {
                    if out.ends_with(&[SMALL, SPACE]) {
                        _ = out.pop()
                    } else {
                        out.push(SMALL)
                    }
                }
                Self::Punctuation => out.push(token.exact),
                _ if token.is_name => out.push(NAME),
                Self::Words | Self::WordPairs | Self::MaskedWords if token.exact == SPACE => {}
                Self::Words | Self::WordPairs => out.push(token.lower),
                Self::MaskedWords => out.push(if token.rank < 150 { token.exact } else { shape(token) }),
                Self::MaskedCharacters if token.rank >= 300 => out.push(shape(token)),
                _ => out.extend(characters),
            }
        }
    }

    /// Calls `each` with the hash of each n-gram of `tokens`. `buffers` are reused between calls.
    pub fn grams(
        self,
        tokens: &[Token],
        [symbols, hashes]: &mut [Vec<u64>; 2],
        mut each: impl FnMut(&[u64]),
    ) {
        symbols.clear();
        self.symbols(tokens, symbols);
        hashes.clear();
        hashes.resize(symbols.len(), 0);
        let (shortest, longest) = self.sizes();
        for size in 1..=longest.min(symbols.len()) {
            hashes.truncate(symbols.len() + 1 - size);
            hashes.iter_mut().zip(&symbols[size - 1..]).for_each(|(hash, symbol)| *hash = mix(*hash, symbol));
            if size >= shortest {
                each(hashes);
            }
        }
    }
}

fn is_bare_letter(c: char) -> bool {
    let mut parts = 0;
    c.is_ascii_alphabetic()
        || !c.is_ascii() && c.is_alphabetic() && {
            decompose_canonical(c, |_| parts += 1);
            parts == 1
        }
}
