//! Moves a cut between two pieces to the paragraph at which the text most likely turns.

use std::ops::{Range, RangeInclusive};

use super::pieces::PIECE;
use super::text::LongText;
use crate::stylometry::{Gram, Mask};

/// A cut moves by at most this many tokens, unless no paragraph starts so near.
const REACH: usize = 2 * PIECE;
/// The tokens beyond that, on each side, from which the side's rates are taken.
const SIDE: usize = 12 * PIECE;
/// Each side's rates are drawn towards those of both, as if by this many tokens.
const SMOOTHING: f32 = 2000.0;
/// The subject counts here: that there is a seam is settled, and only its place is open.
const VIEWS: [(Mask, RangeInclusive<usize>); 3] =
    [(Mask::Words, 1..=1), (Mask::Shapes, 2..=2), (Mask::Stems, 1..=1)];
/// Words are not independent, so their evidence counts for only this much.
const TRUST: f32 = 0.4;
/// The log-odds in favour of a paragraph that follows a heading.
const HEADING: f32 = 4.0;

/// The paragraph, as an index into [`LongText::blocks`], that starts the second of two stretches. They span
/// the tokens in `both`, and meet near `cut`. It is found by naive Bayes.
pub fn first_paragraph(text: &LongText, both: Range<usize>, cut: usize) -> usize {
    let starts = &text.stream.starts;
    let reach = REACH.min((cut - both.start).min(both.end - cut) / 2);
    let near = starts.partition_point(|&start| start < cut - reach)
        ..starts.partition_point(|&start| start <= cut + reach);
    if near.is_empty() {
        let around = near.start.saturating_sub(1)..starts.len().min(near.start + 1);
        return around.min_by_key(|&paragraph| starts[paragraph].abs_diff(cut)).unwrap_or(0);
    }
    let sides = [
        both.start.max((cut - reach).saturating_sub(SIDE))..cut - reach,
        cut + reach..both.end.min(cut + reach + SIDE),
    ];
    let sizes = [0, 1].map(|side| sides[side].len() as f32);
    let known =
        VIEWS.map(|(mask, lengths)| sides.clone().map(|side| text.stream.grams(side, mask, lengths.clone())));
    let for_first_side = |range: Range<usize>| -> f32 {
        let of_view = |((mask, lengths), known): ((Mask, RangeInclusive<usize>), &[Vec<Gram>; 2])| {
            let grams = text.stream.grams(range.clone(), mask, lengths);
            grams
                .iter()
                .map(|gram| (gram.count as f32).sqrt() * log_ratio(gram.id, known, sizes))
                .sum::<f32>()
        };
        VIEWS.into_iter().zip(&known).map(of_view).sum()
    };
    let (mut evidence, mut best) = (0.0, (f32::NEG_INFINITY, near.start));
    for paragraph in near.clone() {
        if paragraph > near.start {
            evidence += TRUST * for_first_side(starts[paragraph - 1]..starts[paragraph]);
        }
        let distance = starts[paragraph].abs_diff(cut) as f32 / PIECE as f32;
        let score = evidence - distance + if text.headings[paragraph].is_some() { HEADING } else { 0.0 };
        if score > best.0 {
            best = (score, paragraph);
        }
    }
    best.1
}

/// The logarithm of how much likelier an n-gram is on the first side than on the second.
fn log_ratio(id: u32, known: &[Vec<Gram>; 2], sizes: [f32; 2]) -> f32 {
    let count =
        |grams: &Vec<Gram>| grams.binary_search_by_key(&id, |gram| gram.id).map_or(0, |at| grams[at].count);
    let counts = known.each_ref().map(|grams| count(grams) as f32);
    if counts == [0.0; 2] {
        return 0.0;
    }
    let usual = (counts[0] + counts[1]) / (sizes[0] + sizes[1]);
    let [first, second] = [0, 1].map(|side| (counts[side] + SMOOTHING * usual) / (sizes[side] + SMOOTHING));
    libm::logf(first / second)
}
