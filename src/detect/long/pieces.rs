//! A long text as pieces of one size, each with a vector in several views.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use crate::model::PieceProjection;
use crate::numeric::lanes;
use crate::stylometry::{Gram, Mask, Stream};

/// The tokens in a piece: about 210 words of English.
pub const PIECE: usize = 256;
/// A text with more has only so many read, evenly spread.
const MOST_PIECES: usize = 4096;

/// The views of style that need no English.
const HABITS: [(Mask, RangeInclusive<usize>); 4] =
    [(Mask::Words, 1..=1), (Mask::Shapes, 1..=3), (Mask::Short, 2..=2), (Mask::Endings, 1..=1)];
/// They hold the n-grams that are in this share of the text's pieces.
const COMMON: f32 = 0.15;
/// Added to an n-gram's variance, so that one which hardly varies is not blown up.
const LEAST_VARIANCE: f32 = 0.05;
/// The stems are hashed into a vector of this length.
const SUBJECT_WIDTH: usize = 2048;

/// A vector for each piece.
pub type View = Vec<Vec<f32>>;

pub struct Pieces {
    /// The position of each piece's first token.
    pub starts: Vec<usize>,
    pub habits: [View; HABITS.len()],
    pub subject: View,
    /// Only in English.
    pub style: Option<View>,
}

impl Pieces {
    /// There are at least two, even if they overlap.
    pub fn new(stream: &Stream, projection: Option<&PieceProjection>) -> Self {
        let count = (stream.len() / PIECE).clamp(2, MOST_PIECES);
        let spare = stream.len().saturating_sub(PIECE) as u64;
        let starts: Vec<_> =
            (0..count as u64).map(|piece| (piece * spare / (count as u64 - 1)) as usize).collect();
        let ranges = || starts.iter().map(|&start| start..stream.len().min(start + PIECE));
        let habit = |(mask, lengths): (Mask, RangeInclusive<usize>)| {
            standardised(
                &ranges().map(|range| stream.grams(range, mask, lengths.clone())).collect::<Vec<_>>(),
            )
        };
        let style = |projection: &PieceProjection| {
            ranges().map(|range| projection.style(&masked_grams(stream, range))).collect()
        };
        Self {
            habits: HABITS.map(habit),
            subject: ranges().map(|range| hashed(&stream.grams(range, Mask::Stems, 1..=1))).collect(),
            style: projection.map(style),
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The piece that starts nearest to a token, or their number at the end of the text.
    pub fn nearest(&self, token: usize) -> usize {
        let step = self.starts[1] - self.starts[0];
        self.starts.partition_point(|&start| start + step / 2 < token)
    }

    /// The views in which changes are looked for.
    pub fn leading(&self) -> &[View] {
        self.style.as_ref().map_or(&self.habits, std::slice::from_ref)
    }
}

/// What a [`PieceProjection`] reads.
pub fn masked_grams(stream: &Stream, range: Range<usize>) -> Vec<Gram> {
    stream.grams(range, Mask::Common, 1..=3)
}

/// The sum of some vectors of one view.
pub fn sum(vectors: &[Vec<f32>]) -> Vec<f32> {
    let mut sum = vec![0.0; vectors.first().map_or(0, Vec::len)];
    vectors.iter().for_each(|vector| lanes::add(&mut sum, vector));
    sum
}

/// The z-scores of the square roots of the text's own common n-grams, as in Burrows' Delta.
fn standardised(pieces: &[Vec<Gram>]) -> View {
    // For each n-gram: the pieces that have it, the sum of the roots, and the sum of their squares.
    let mut totals: FxHashMap<u32, [f32; 3]> = FxHashMap::default();
    for gram in pieces.iter().flatten() {
        let count = gram.count as f32;
        lanes::add(totals.entry(gram.id).or_default(), &[1.0, count.sqrt(), count]);
    }
    let count = pieces.len() as f32;
    let mut common: Vec<_> =
        totals.into_iter().filter(|(_, [have, ..])| *have >= (COMMON * count).max(3.0)).collect();
    common.sort_unstable_by_key(|(id, _)| *id);
    let scaling = |(id, [_, roots, squares]): &(u32, [f32; 3])| {
        let mean = roots / count;
        (*id, mean, 1.0 / ((squares / count - mean * mean + LEAST_VARIANCE) * common.len() as f32).sqrt())
    };
    let common: Vec<_> = common.iter().map(scaling).collect();
    let vector = |grams: &Vec<Gram>| {
        let count = |id| grams.binary_search_by_key(id, |gram| gram.id).map_or(0, |at| grams[at].count);
        common.iter().map(|(id, mean, scale)| ((count(id) as f32).sqrt() - mean) * scale).collect()
    };
    pieces.iter().map(vector).collect()
}

/// Feature hashing, with a sign so that collisions cancel.
fn hashed(grams: &[Gram]) -> Vec<f32> {
    let mut vector = vec![0.0; SUBJECT_WIDTH];
    for gram in grams {
        let sign = if gram.id & 1 == 0 { 1.0 } else { -1.0 };
        vector[(gram.id >> 1) as usize % SUBJECT_WIDTH] += sign * (gram.count as f32).sqrt();
    }
    lanes::to_unit_length(&mut vector);
    vector
}
