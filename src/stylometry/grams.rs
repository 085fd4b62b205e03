//! A unit as bags of hashed n-grams, in eight views.

use xxhash_rust::xxh3::xxh3_64;

use super::common::is_common;
use super::topic::content_stem;
use super::words::{Case, Word};

#[derive(Clone, Copy)]
enum View {
    Words,
    CasedWords,
    WordPairs,
    ContentStems,
    /// Capitalised words that are not common ones.
    Names,
    /// Characters, singly and in pairs.
    Characters,
    FourCharacters,
    /// One to three words, with all but the commonest replaced by their shape.
    Masked,
}

pub const VIEWS: usize = View::Masked as usize + 1;

/// The views in which a shared n-gram suggests a shared subject.
pub const SUBJECT_VIEWS: [usize; 2] = [View::ContentStems as usize, View::Names as usize];

const SLOT_BITS: u32 = 16;
const HASH_BITS: u32 = 29;

/// The size of a table that has an entry for each [`Gram::slot`].
pub const SLOTS: usize = VIEWS << SLOT_BITS;

/// An n-gram of a unit.
#[derive(Clone, Copy, Debug)]
pub struct Gram {
    /// The view in the top three bits, then a hash.
    pub id: u32,
    pub count: u32,
}

impl Gram {
    pub fn view(self) -> usize {
        (self.id >> HASH_BITS) as usize
    }

    /// Its entry in the tables of weights, which rare n-grams share with others.
    pub fn slot(self) -> usize {
        (self.id >> (HASH_BITS - SLOT_BITS)) as usize
    }
}

/// Adds an item to the hash of an n-gram. Every n-gram in the crate is hashed by this.
pub fn mix(hash: u64, item: &u64) -> u64 {
    (hash.rotate_left(23) ^ item).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The hash of each run of `n` items.
pub fn gram_hashes(items: &[u64], n: usize) -> impl Iterator<Item = u64> {
    items.windows(n).map(move |gram| gram.iter().fold(n as u64, mix))
}

/// The hash of a common word or a mark, or else the word's shape.
pub(super) fn mask(word: &Word, hash: u64) -> u64 {
    match word {
        _ if word.is_number() => 4,
        _ if word.is_alphabetic() && !is_common(&word.lower) => word.case() as u64,
        _ => hash,
    }
}

/// The slots of a unit's first and last one, two and three words, both plain and masked. They are numbered
/// after the slots of the views.
pub fn edges(words: &[Word]) -> Vec<usize> {
    let mut slots = Vec::new();
    let ends: [Vec<_>; 2] = [words.iter().take(3).collect(), words.iter().rev().take(3).collect()];
    for (side, words) in (1..).zip(ends) {
        let mut hashes = [side, side + 2];
        for word in words {
            let hash = xxh3_64(word.text.as_bytes());
            hashes = [mix(hashes[0], &hash), mix(hashes[1], &mask(word, hash))];
            slots.extend(hashes.map(|hash| SLOTS + (hash >> (64 - SLOT_BITS)) as usize));
        }
    }
    slots
}

/// Calls `each` with the [`Gram::id`] of every n-gram of `text`, as often as it occurs.
pub fn each_gram(text: &str, words: &[Word], mut each: impl FnMut(u32)) {
    let mut add = |view: View, items: &[u64], n: usize| {
        gram_hashes(items, n)
            .for_each(|hash| each((view as u32) << HASH_BITS | (hash >> (64 - HASH_BITS)) as u32));
    };
    let hash = |text: &str| xxh3_64(text.as_bytes());
    let lower: Vec<_> = words.iter().map(|w| hash(&w.lower)).collect();
    let cased: Vec<_> = words.iter().map(|w| hash(w.text)).collect();
    let stems: Vec<_> = words.iter().filter_map(content_stem).map(hash).collect();
    let is_name = |word: &&Word| word.case() != Case::Lower && !is_common(&word.lower);
    let names: Vec<_> = words.iter().filter(is_name).map(|w| hash(w.text)).collect();
    let characters: Vec<_> = text.chars().map(u64::from).collect();
    let masked: Vec<_> = words.iter().zip(&cased).map(|(word, &cased)| mask(word, cased)).collect();
    add(View::Words, &lower, 1);
    add(View::CasedWords, &cased, 1);
    add(View::WordPairs, &lower, 2);
    add(View::ContentStems, &stems, 1);
    add(View::Names, &names, 1);
    (1..=2).for_each(|n| add(View::Characters, &characters, n));
    add(View::FourCharacters, &characters, 4);
    (1..=3).for_each(|n| add(View::Masked, &masked, n));
}

/// The distinct n-grams of `text`, in order of id.
pub fn grams(text: &str, words: &[Word]) -> Vec<Gram> {
    let mut ids = Vec::with_capacity(4 * text.len());
    each_gram(text, words, |id| ids.push(id));
    counted(ids)
}

/// The distinct `ids` in order, with their counts.
pub(super) fn counted(mut ids: Vec<u32>) -> Vec<Gram> {
    ids.sort_unstable();
    let gram = |same: &[u32]| Gram { id: same[0], count: same.len() as u32 };
    ids.chunk_by(|a, b| a == b).map(gram).collect()
}
