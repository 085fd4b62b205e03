//! A long text as one stream of tokens, whose n-grams can be counted over any range and under several masks.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::grams::{Gram, counted, mask, mix};
use super::words::{Case, Word, words};
use crate::document::{fold, is_unspaced};

/// The bits of an n-gram's id that hold its hash. Its length is in those above.
const HASH_BITS: u32 = 22;
/// A run of more letters than this is not a word, but a clause in a script that has no spaces.
const LONGEST_WORD: usize = 40;

/// What is kept of each token. Only [`Mask::Common`] needs English.
#[derive(Clone, Copy)]
pub enum Mask {
    /// Common English words and marks. Any other word shows only its case.
    Common,
    /// All words but names.
    Words,
    /// Marks, each word's case, and the spaces between them.
    Shapes,
    /// Words of up to three letters.
    Short,
    /// Each word's last two letters.
    Endings,
    /// The first letters of long words and of names, which show the subject. Other tokens are left out.
    Stems,
}

const MASKS: usize = Mask::Stems as usize + 1;
const LEFT_OUT: u64 = u64::MAX;

pub struct Stream {
    /// For each distinct token, its hash under each mask.
    forms: Vec<[u64; MASKS]>,
    tokens: Vec<u32>,
    /// The position of each text's first token.
    pub starts: Vec<usize>,
}

impl Stream {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        // Those with no space before them, and those with one.
        let mut known: [FxHashMap<String, u32>; 2] = Default::default();
        let (mut distinct, mut tokens, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for text in texts {
            starts.push(tokens.len());
            for (token, is_spaced) in split(&fold(text)) {
                let known = &mut known[usize::from(is_spaced)];
                tokens.push(known.get(token).copied().unwrap_or_else(|| {
                    known.insert(token.to_owned(), distinct.len() as u32);
                    distinct.push((token.to_owned(), is_spaced));
                    distinct.len() as u32 - 1
                }));
            }
        }
        let seen: FxHashSet<_> = distinct.iter().map(|(text, _)| text.as_str()).collect();
        let forms = distinct.iter().map(|(text, is_spaced)| {
            let word = Word { text, lower: text.to_lowercase(), start: 0, spaces: usize::from(*is_spaced) };
            forms(&word, !seen.contains(word.lower.as_str()))
        });
        Self { forms: forms.collect(), tokens, starts }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The distinct n-grams of these `lengths`, up to 3, in a `range` of tokens, in order of id.
    pub fn grams(&self, range: Range<usize>, mask: Mask, lengths: RangeInclusive<usize>) -> Vec<Gram> {
        let forms = self.tokens[range].iter().map(|&token| self.forms[token as usize][mask as usize]);
        let forms: Vec<_> = forms.filter(|&form| form != LEFT_OUT).collect();
        let id = |gram: &[u64]| {
            (gram.len() as u32) << HASH_BITS | (gram.iter().fold(1, mix) >> (64 - HASH_BITS)) as u32
        };
        counted(lengths.flat_map(|length| forms.windows(length)).map(id).collect())
    }
}

/// The tokens of a folded text, and whether each follows a space. Editions differ in their quotation marks,
/// so single ones become double. In a script without spaces, each character is a token.
fn split(text: &str) -> Vec<(&str, bool)> {
    let mut tokens = Vec::new();
    for word in words(text) {
        let is_spaced = word.spaces > 0 || word.start == 0;
        let is_inside_word = || {
            text[..word.start].ends_with(char::is_alphanumeric)
                && text[word.span().end..].starts_with(char::is_alphanumeric)
        };
        if word.text.contains(is_unspaced) || word.text.chars().nth(LONGEST_WORD).is_some() {
            tokens.extend(word.text.split_inclusive(|_| true).map(|character| (character, false)));
        } else {
            tokens.push((if word.text == "'" && !is_inside_word() { "\"" } else { word.text }, is_spaced));
        }
    }
    tokens
}

/// In the order of [`Mask`]. A name is a word that the text never has in lower case.
fn forms(word: &Word, is_name: bool) -> [u64; MASKS] {
    let hash = |text: &str| xxh3_64(text.as_bytes());
    let (own, lower) = (hash(word.text), word.lower.as_str());
    let common = mask(word, own);
    if !word.is_alphabetic() {
        return [common, common, mix(common, &(word.spaces as u64)), common, common, LEFT_OUT];
    }
    let (shape, letters) = (word.case() as u64, lower.chars().count());
    let at = |letter: usize| lower.char_indices().nth(letter).map_or(lower.len(), |(at, _)| at);
    [
        common,
        if is_name { shape } else { hash(lower) },
        shape + 8 * word.spaces as u64,
        if is_name || letters > 3 { shape } else { hash(lower) },
        if word.case() == Case::Lower { hash(&lower[at(letters.saturating_sub(2))..]) } else { shape },
        if letters > 5 || is_name && letters > 2 { hash(&lower[..at(5)]) } else { LEFT_OUT },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(text: &str, mask: Mask) -> Vec<(u32, u32)> {
        let stream = Stream::new([text]);
        stream.grams(0..stream.len(), mask, 1..=3).iter().map(|gram| (gram.id, gram.count)).collect()
    }

    #[test]
    fn only_stems_see_names_and_no_mask_sees_the_kind_of_quotation_mark() {
        let (first, second) = ("'I don't know,' said Marta.", "“I don’t know,” said Ingrid.");
        for mask in [Mask::Common, Mask::Words, Mask::Shapes, Mask::Short, Mask::Endings] {
            assert_eq!(counts(first, mask), counts(second, mask));
            assert_ne!(counts(first, mask), counts("'I do not know,' Marta said.", mask));
        }
        assert_ne!(counts(first, Mask::Stems), counts(second, Mask::Stems));
    }

    #[test]
    fn a_script_without_spaces_is_read_by_character() {
        let stream = Stream::new(["今日は晴れ。", "", "Fine."]);
        assert_eq!((stream.len(), stream.starts), (8, vec![0, 6, 6]));
    }
}
