//! Which authors of a divided document read like a chatbot, in contrast with the rest of it.

use crate::model::{ChatbotRule, EncodedUnit, Unit, chatbot_score};

/// For each author: the mean chatbot score of their units, and its lead over that of all other units.
pub fn contrasts(authors: &[u32], units: &[Unit], encoded: &[EncodedUnit]) -> Vec<[f32; 2]> {
    let mut sums = vec![(0.0, 0.0); authors.iter().max().map_or(0, |&count| count as usize)];
    for ((&author, unit), encoded) in authors.iter().zip(units).zip(encoded) {
        let (sum, length) = &mut sums[author as usize - 1];
        *sum += chatbot_score(encoded) * unit.text.len() as f32;
        *length += unit.text.len() as f32;
    }
    let (all, total) =
        sums.iter().fold((0.0, 0.0), |(all, total), (sum, length)| (all + sum, total + length));
    let contrast = |&(sum, length): &(f32, f32)| {
        let own = sum / length.max(1.0);
        [own, if length < total { own - (all - sum) / (total - length) } else { 0.0 }]
    };
    sums.iter().map(contrast).collect()
}

pub fn authors(contrasts: &[[f32; 2]], rule: ChatbotRule) -> Vec<u32> {
    let passing =
        (1..).zip(contrasts).filter(|(_, [score, lead])| *score >= rule.score && *lead >= rule.lead);
    passing.map(|(author, _)| author).collect()
}
