//! What texts are about, as TF-IDF over the stems of their content words.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::common::is_common;
use super::words::{Word, words};

/// The first five letters of a word that carries subject, or `None` for any other word.
pub fn content_stem<'a>(word: &'a Word) -> Option<&'a str> {
    let lower = word.lower.as_str();
    let end = lower.char_indices().nth(5).map_or(lower.len(), |(at, _)| at);
    (word.is_alphabetic() && lower.len() > 2 && !is_common(lower)).then(|| &lower[..end])
}

/// An index of texts by subject.
pub struct Topics {
    /// For each text, its stems with weights of unit length.
    vectors: Vec<Vec<(u64, f32)>>,
    /// For each stem, the texts that have it.
    postings: FxHashMap<u64, Vec<(usize, f32)>>,
}

impl Topics {
    pub fn new(texts: impl IntoIterator<Item = String>) -> Self {
        let mut texts_with: FxHashMap<u64, f32> = FxHashMap::default();
        let mut vectors = Vec::new();
        for text in texts {
            let mut counts: FxHashMap<u64, f32> = FxHashMap::default();
            for stem in words(&text).iter().filter_map(content_stem) {
                *counts.entry(xxh3_64(stem.as_bytes())).or_default() += 1.0;
            }
            for &stem in counts.keys() {
                *texts_with.entry(stem).or_default() += 1.0;
            }
            vectors.push(counts.into_iter().collect::<Vec<_>>());
        }
        let total = vectors.len() as f32 + 1.0;
        let mut postings: FxHashMap<u64, Vec<_>> = FxHashMap::default();
        for (text, vector) in vectors.iter_mut().enumerate() {
            for (stem, weight) in vector.iter_mut() {
                *weight = (1.0 + weight.ln()) * (total / texts_with[stem]).ln();
            }
            let length = vector.iter().map(|(_, w)| w * w).sum::<f32>().sqrt();
            for (stem, weight) in vector {
                *weight /= length;
                postings.entry(*stem).or_default().push((text, *weight));
            }
        }
        Self { vectors, postings }
    }

    /// How near each text is in subject to `text`.
    pub fn cosines(&self, text: usize) -> Vec<f32> {
        let mut cosines = vec![0.0; self.vectors.len()];
        for (stem, weight) in &self.vectors[text] {
            for &(other, other_weight) in &self.postings[stem] {
                cosines[other] += weight * other_weight;
            }
        }
        cosines
    }

    /// The `count` texts nearest in subject to `text`, nearest first, among those that are `allowed`.
    pub fn nearest(&self, text: usize, count: usize, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let cosines = self.cosines(text);
        let mut order: Vec<_> = (0..cosines.len()).filter(|&t| t != text && allowed(t)).collect();
        order.sort_by(|&a, &b| f32::total_cmp(&cosines[b], &cosines[a]));
        order.truncate(count);
        order
    }
}

#[cfg(test)]
mod tests {
    use super::Topics;

    #[test]
    fn the_nearest_text_shares_content_words_not_function_words() {
        let texts = [
            "the gardens of the city and the roses",
            "the trains of the north and the rails",
            "gardening with roses",
        ];
        let topics = Topics::new(texts.map(String::from));
        assert_eq!(topics.nearest(0, 2, |_| true), [2, 1]);
        assert_eq!(topics.nearest(0, 2, |t| t != 2), [1]);
    }
}
