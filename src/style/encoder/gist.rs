//! What a unit is about, as the mean of its word pieces' embeddings.
//!
//! Two units on one subject often share no word. No layer of the encoder has a part in this, so unlike
//! its other scores these mean the same for the units that it was trained on.

use super::Encoder;
use super::layer::WIDTH;
use crate::numeric::lanes;
use crate::style::pairs;

/// The scores of a pair: a cosine as it is, and one with what the commonest words share taken out.
pub const GIST_SCORES: usize = 2;

impl Encoder {
    /// The scores of each of the [`pairs`] of `texts`.
    pub fn compare_gists(&self, texts: &[&str]) -> Vec<[f32; GIST_SCORES]> {
        let gist = |text: &&str| {
            let mean = self.mean_piece(text);
            let own = mean.iter().zip(&self.common).map(|(mean, common)| mean - common).collect();
            [mean, own].map(|mut vector: Vec<f32>| {
                lanes::to_unit_length(&mut vector);
                vector
            })
        };
        let gists: Vec<_> = texts.iter().map(gist).collect();
        pairs(texts.len()).map(|(a, b)| [0, 1].map(|k| lanes::dot(&gists[a][k], &gists[b][k]))).collect()
    }

    /// A piece counts for less each time that it recurs.
    pub(super) fn mean_piece(&self, text: &str) -> Vec<f32> {
        let tokens = self.tokens(text);
        let mut pieces: Vec<_> = tokens[1..tokens.len() - 1].iter().map(|t| usize::from(t.piece)).collect();
        pieces.sort_unstable();
        let (mut sum, mut total) = (vec![0.0; WIDTH], 0.0f32);
        for same in pieces.chunk_by(|a, b| a == b) {
            let weight = 1.0 + libm::logf(same.len() as f32);
            sum.iter_mut().zip(self.piece(same[0])).for_each(|(sum, value)| *sum += weight * value);
            total += weight;
        }
        lanes::scale(&mut sum, 1.0 / total.max(1.0));
        sum
    }
}
