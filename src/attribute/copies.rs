//! Finds texts that are copies of each other, wholly or in part, however they were saved.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

/// Letters in a passage: the number of bits that the rolling hash shifts a letter through.
const PASSAGE: usize = u64::BITS as usize;
/// One passage in this many is kept. The choice depends on the passage alone, so copies keep the same ones.
const SAMPLING: u64 = 16;

/// Hashes of some of a text's passages, and of the whole.
pub struct Fingerprints(FxHashSet<u64>);

impl Fingerprints {
    pub fn new(text: &str) -> Self {
        let of_byte: [u64; 256] = std::array::from_fn(|byte| xxh3_64(&[(byte as u8).to_ascii_lowercase()]));
        let letters = text.bytes().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let (mut hash, mut kept) = (0u64, FxHashSet::default());
        for (index, letter) in letters.enumerate() {
            hash = (hash << 1).wrapping_add(of_byte[usize::from(letter)]);
            kept.extend((index >= PASSAGE && hash < u64::MAX / SAMPLING).then_some(hash));
        }
        kept.extend(kept.is_empty().then(|| xxh3_64(text.as_bytes())));
        Self(kept)
    }
}

/// Some texts, numbered in the order in which they were added.
#[derive(Default)]
pub struct Originals {
    /// The first text that had each passage.
    texts: FxHashMap<u64, usize>,
    sizes: Vec<usize>,
}

/// What a text shares with the [`Originals`].
pub struct Overlap {
    /// The one that it shares most with.
    pub original: usize,
    /// The share of the text that is in any of them, and the share of that original that is in the text.
    pub of_text: f32,
    pub of_original: f32,
}

impl Originals {
    pub fn add(&mut self, text: &Fingerprints) {
        text.0.iter().for_each(|&passage| _ = self.texts.entry(passage).or_insert(self.sizes.len()));
        self.sizes.push(text.0.len());
    }

    pub fn overlap(&self, text: &Fingerprints) -> Option<Overlap> {
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        text.0
            .iter()
            .filter_map(|passage| self.texts.get(passage))
            .for_each(|&at| *shared.entry(at).or_default() += 1);
        let (&original, &most) = shared.iter().max_by_key(|&(&at, &count)| (count, std::cmp::Reverse(at)))?;
        Some(Overlap {
            original,
            of_text: shared.values().sum::<usize>() as f32 / text.0.len() as f32,
            of_original: most as f32 / self.sizes[original] as f32,
        })
    }
}
