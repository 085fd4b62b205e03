//! The topic embedding: what a unit is about, as the mean embedding of its word pieces.
//!
//! Two units on one subject often share no word. This uses no layer of the encoder, so it does not
//! behave differently on the units that the encoder was trained on.

use super::encoder::{Encoder, WIDTH};
use super::window::Window;
use crate::numeric::{lanes, pairs};
use crate::stylometry::{COMMON_WORDS, Features};

/// A plain cosine, and one after subtracting the embedding of the commonest words.
const PAIR_COLUMNS: [&str; 2] = ["topic.cosine", "topic.centred_cosine"];

pub struct TopicEmbedding {
    common: Vec<f32>,
}

impl TopicEmbedding {
    pub fn new(encoder: &Encoder) -> Self {
        Self { common: mean_piece(encoder, COMMON_WORDS) }
    }

    /// Fills the `topic` columns.
    pub fn fill(&self, window: &mut Window, units: &[&Features], encoder: &Encoder) {
        let embed = |unit: &&Features| {
            let mean = mean_piece(encoder, &unit.text);
            let centred = mean.iter().zip(&self.common).map(|(mean, common)| mean - common).collect();
            [mean, centred].map(|mut vector: Vec<f32>| {
                lanes::to_unit_length(&mut vector);
                vector
            })
        };
        let topics: Vec<_> = units.iter().map(embed).collect();
        let cosines = |(a, b): (usize, usize)| [0, 1].map(|k| lanes::dot(&topics[a][k], &topics[b][k]));
        window.pairs.fill(PAIR_COLUMNS, pairs(units.len()).map(cosines));
    }
}

/// A piece counts for less each time that it recurs.
fn mean_piece(encoder: &Encoder, text: &str) -> Vec<f32> {
    let tokens = encoder.tokens(text);
    let mut pieces: Vec<_> = tokens[1..tokens.len() - 1].iter().map(|t| usize::from(t.piece)).collect();
    pieces.sort_unstable();
    let (mut sum, mut total) = (vec![0.0; WIDTH], 0.0f32);
    for same in pieces.chunk_by(|a, b| a == b) {
        let weight = 1.0 + libm::logf(same.len() as f32);
        sum.iter_mut().zip(encoder.piece(same[0])).for_each(|(sum, value)| *sum += weight * value);
        total += weight;
    }
    lanes::scale(&mut sum, 1.0 / total.max(1.0));
    sum
}
