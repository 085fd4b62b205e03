//! The stretches of a long text, the seams between them, and who wrote which.

use super::cluster::Hierarchy;
use super::compare::Comparison;
use super::pieces::Pieces;
use super::refine::first_paragraph;
use super::segment::Segmenter;
use super::text::LongText;
use crate::model::LongSettings;
use crate::numeric::{lanes, sigmoid, sorted_by};

/// Where one stretch ends and the next begins.
pub struct Seam {
    /// The first paragraph after it, as an index into [`LongText::blocks`].
    pub paragraph: usize,
    /// From 1 on, the style shifts there more than it usually does.
    pub strength: f32,
}

pub struct Survey {
    pub comparison: Comparison,
    /// One before each stretch but the first.
    pub seams: Vec<Seam>,
}

impl Survey {
    /// Cuts the text into at least `fewest` stretches.
    pub fn new(text: &LongText, pieces: &Pieces, fewest: usize) -> Self {
        let headings = text.after_headings().map(|paragraph| pieces.nearest(text.stream.starts[paragraph]));
        let segmenter = Segmenter::new(pieces.leading(), headings);
        let stretches = segmenter.stretches(fewest);
        let token = |piece: usize| pieces.starts.get(piece).copied().unwrap_or(text.stream.len());
        let seams = stretches.array_windows().map(|[before, after]| Seam {
            paragraph: first_paragraph(text, token(before.start)..token(after.end), token(after.start)),
            strength: segmenter.strength(before, after),
        });
        Self { seams: seams.collect(), comparison: Comparison::new(pieces, stretches) }
    }

    /// For each seam, what [`LongSettings::seam`] weighs.
    pub fn seam_terms(&self, hierarchy: &Hierarchy, link: f32) -> Vec<Vec<f32>> {
        let authors = hierarchy.authors(hierarchy.author_count(link));
        let terms = |(seam, after): (&Seam, usize)| {
            let is_change = f32::from(authors[after - 1] != authors[after]);
            let others = libm::logf(self.seams.len().min(40) as f32);
            vec![libm::logf(seam.strength.max(0.2)), hierarchy.before(after), is_change, others, 1.0]
        };
        self.seams.iter().zip(1..).map(terms).collect()
    }

    /// The paragraphs that follow a seam, the strongest first, each with the probability of a change there
    /// given several authors. Among very long paragraphs, seams can fall together or on the start of the text.
    pub fn ranked(&self, hierarchy: &Hierarchy, settings: &LongSettings) -> Vec<(usize, f32)> {
        let terms = self.seam_terms(hierarchy, settings.link);
        let mut seams: Vec<_> =
            self.seams.iter().zip(&terms).filter(|(seam, _)| seam.paragraph > 0).collect();
        seams.dedup_by_key(|(seam, _)| seam.paragraph);
        let seams = sorted_by(&seams, |a, b| b.0.strength.total_cmp(&a.0.strength));
        seams
            .iter()
            .map(|(seam, terms)| (seam.paragraph, sigmoid(lanes::dot(terms, &settings.seam))))
            .collect()
    }

    /// The author of each of a document's `blocks`, from the author of each stretch.
    pub fn by_block(&self, text: &LongText, authors: &[u32], blocks: usize) -> Vec<u32> {
        let mut by_block = vec![authors[0]; blocks];
        let starts: Vec<_> =
            self.seams.iter().map(|seam| text.blocks[seam.paragraph]).chain([blocks]).collect();
        for ([start, end], &author) in starts.array_windows().zip(&authors[1..]) {
            // What stands before the first paragraph goes with it.
            let start = if *start == text.blocks[0] { 0 } else { *start };
            by_block[start..start.max(*end)].fill(author);
        }
        by_block
    }
}
