//! Chooses the two stretches of a doubtful document that the language model reads.

use super::decode::divide;
use super::probabilities::PairProbabilities;
use crate::model::{Decoding, EncodedUnit, Stretch, Unit};

/// The text of the two authors who would meet at the likeliest change, each from that change outwards.
pub fn at_likeliest_change(
    probabilities: &PairProbabilities,
    units: &[Unit],
    encoded: &[EncodedUnit],
) -> [Stretch; 2] {
    let authors = divide(probabilities, &Decoding::default());
    let changes = (0..units.len() - 1).filter(|&boundary| authors[boundary] != authors[boundary + 1]);
    let likeliest = changes.max_by(|&a, &b| probabilities.changes[a].total_cmp(&probabilities.changes[b]));
    let boundary = likeliest.unwrap_or_default();
    let (before, after) = ((0..=boundary).rev(), boundary + 1..units.len());
    let by = |unit: usize| {
        let authors = &authors;
        move |&other: &usize| authors[other] == authors[unit]
    };
    [
        Stretch::new(units, encoded, before.clone().chain(after.clone()).filter(by(boundary))),
        Stretch::new(units, encoded, after.chain(before).filter(by(boundary + 1))),
    ]
}
