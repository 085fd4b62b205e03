//! Cosine Delta (Smith and Aldridge 2011): the z-scores of the commonest words' rates, compared by their angle.

use nalgebra::DVector;
use rustc_hash::FxHashMap;

use super::profile::TextProfile;

pub const MOST_WORDS: usize = 2000;

/// The commonest words of some texts, each with the mean and the variance of its rate.
pub struct Delta(Vec<(u64, f32, f32)>);

fn rate(text: &TextProfile, word: u64) -> f32 {
    text.counts.get(&word).map_or(0.0, |&count| count as f32 / text.words as f32)
}

impl Delta {
    /// With up to `most` words. They are ranked by the roots of their rates, which keeps one book's names out.
    pub fn new(texts: &[&TextProfile], most: usize) -> Self {
        let mut totals: FxHashMap<u64, f32> = FxHashMap::default();
        for text in texts {
            for (&word, &count) in &text.counts {
                *totals.entry(word).or_default() += (count as f32 / text.words as f32).sqrt();
            }
        }
        let mut commonest = Vec::from_iter(totals);
        commonest.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let moments = |&(word, _): &(u64, f32)| {
            let rates = DVector::from_iterator(texts.len(), texts.iter().map(|text| rate(text, word)));
            let mean = rates.mean();
            (word, mean, rates.add_scalar(-mean).norm_squared() / texts.len() as f32)
        };
        Self(commonest.iter().take(most).map(moments).collect())
    }

    /// For use on further texts. A few `texts` can agree on a rate by chance, so each variance gets a share of
    /// what sampling alone would give.
    #[must_use]
    pub fn smoothed(mut self, texts: &[&TextProfile]) -> Self {
        let words: usize = texts.iter().map(|text| text.words).sum();
        self.0.iter_mut().for_each(|(_, mean, variance)| *variance += 4.0 * *mean / words.max(1) as f32);
        self
    }

    pub fn z_scores(&self, text: &TextProfile) -> DVector<f32> {
        let score =
            |&(word, mean, variance): &(u64, f32, f32)| (rate(text, word) - mean) / variance.sqrt().max(1e-7);
        DVector::from_iterator(self.0.len(), self.0.iter().map(score))
    }
}
