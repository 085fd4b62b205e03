//! What the comparison of paragraphs adds in a long text: passages that are too short to be a stretch.

use std::ops::Range;

use super::text::LongText;
use crate::detect::Analysis;
use crate::model::BySensitivity;
use crate::numeric::{logit, sigmoid};

/// A writer who has a passage of this many words is left to the stretches, which judge it on more evidence.
const LONGEST: usize = 1000;

/// The two readings of a long text's paragraphs.
#[derive(Clone, Copy)]
pub struct Readings<'a> {
    /// Of all of them, by the light profile.
    pub scan: &'a Analysis,
    /// Of those around its likeliest changes, by the language model. Without that, it is the scan.
    pub close: &'a Analysis,
}

/// Some blocks, with their author in the close reading.
pub type Insert = (Range<usize>, u32);

impl Readings<'_> {
    /// The probability of several authors, and its thresholds. The excerpts were picked for looking odd, so
    /// `length_cost` is paid for the text that was passed over.
    pub fn verdict(self, length_cost: f32) -> Option<(f32, BySensitivity<f32>)> {
        let passed_over = self.scan.coverage.compared as f32 / self.close.coverage.compared.max(1) as f32;
        let probability = match self.close.probability? {
            probability if passed_over > 1.0 => {
                sigmoid(logit(probability) - length_cost * libm::logf(passed_over))
            }
            probability => probability,
        };
        Some((probability, self.close.thresholds?))
    }

    /// For each block, whether the close reading had both it and the unit before it.
    fn read_across(self) -> Vec<bool> {
        let both = self.scan.compared.iter().zip(&self.close.compared);
        let across = both.scan(false, |had_last, (&is_unit, &is_read)| {
            Some(is_unit && std::mem::replace(had_last, is_read) && is_read)
        });
        across.collect()
    }

    /// For each boundary, the probability of a change by the closer reading that it had, if that of several
    /// authors is at most `most`.
    pub fn changes(self, most: f32) -> Vec<f32> {
        let change = |(boundary, &is_read): (usize, &bool)| {
            let reading = if is_read { self.close } else { self.scan };
            reading.change_probabilities[boundary] * (most / reading.probability.unwrap_or(1.0)).min(1.0)
        };
        self.read_across()[1..].iter().enumerate().map(change).collect()
    }

    /// The short passages by further authors. With `long_by_chatbot`, a chatbot's passages may have any length.
    pub fn inserts(self, text: &LongText, long_by_chatbot: bool) -> Vec<Insert> {
        let across = self.read_across();
        let is_seen = |block: usize| block == 0 || across.get(block).is_none_or(|&is_read| is_read);
        let is_exempt = |author: u32| long_by_chatbot && self.close.chatbot_authors.contains(&author);
        // Where two excerpts meet, the subject jumps, and the text between them was not read.
        let is_whole =
            |(blocks, author): &Insert| is_exempt(*author) || is_seen(blocks.start) && is_seen(blocks.end);
        let mut inserts = minor_passages(self.close, text, is_exempt);
        inserts.retain(is_whole);
        // A voice that the close reading confirms keeps its passages outside the excerpts.
        let scanned = minor_passages(self.scan, text, |_| false);
        let mut confirmed = vec![None; self.scan.author_count() as usize + 1];
        for (blocks, author) in &inserts {
            confirmed[self.scan.paragraph_authors[blocks.start] as usize] = Some(*author);
        }
        let unread =
            scanned.into_iter().filter(|(blocks, _)| !self.close.compared[blocks.clone()].contains(&true));
        inserts.extend(unread.filter_map(|(blocks, voice)| Some((blocks, confirmed[voice as usize]?))));
        inserts
    }

    /// Which of the final `authors` read like a chatbot in most of their units that were read closely.
    pub fn chatbot_authors(self, authors: &[u32]) -> Vec<u32> {
        let mut leads = vec![0; authors.iter().max().map_or(0, |&count| count as usize)];
        for block in (0..authors.len()).filter(|&block| self.close.compared[block]) {
            let is_chatbot = self.close.chatbot_authors.contains(&self.close.paragraph_authors[block]);
            leads[authors[block] as usize - 1] += if is_chatbot { 1 } else { -1 };
        }
        // It is only ever said in contrast with another author.
        (1..)
            .zip(&leads)
            .filter(|(_, lead)| **lead > 0 && leads.len() > 1)
            .map(|(author, _)| author)
            .collect()
    }
}

/// The passages of the authors who wrote only short ones or are exempt, but for the one who wrote most.
fn minor_passages(analysis: &Analysis, text: &LongText, is_exempt: impl Fn(u32) -> bool) -> Vec<Insert> {
    let runs = analysis.runs().into_iter();
    let mut runs: Vec<_> = runs.map(|run| (run.clone(), analysis.paragraph_authors[run.start])).collect();
    // For each author: all their words, and those of their longest passage.
    let mut sizes = vec![(0, 0); analysis.author_count() as usize + 1];
    for (blocks, author) in &runs {
        let (words, (all, longest)) = (text.words_in(blocks), &mut sizes[*author as usize]);
        (*all, *longest) = (*all + words, words.max(*longest));
    }
    let host = (1..sizes.len()).max_by_key(|&author| sizes[author].0);
    runs.retain(|&(_, author)| {
        host != Some(author as usize) && (sizes[author as usize].1 < LONGEST || is_exempt(author))
    });
    runs
}
