//! Our own recipe: the splices that training uses.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::splice::{self, Length, Recipe, Splicer, Use};
use super::{BuiltDocument, Maker, sources};
use crate::document::fold;

/// A longer text gives a stretch of itself.
const MOST_PARAGRAPHS: usize = 40;

pub struct Splices<'a> {
    texts: &'a [splice::Text],
    splicer: Splicer<'a>,
}

/// Gives `work` a maker of splices of `texts`, whose topics are their domains.
pub fn with_splices<T>(texts: &[sources::Text], seed: u64, work: impl FnOnce(Splices) -> T) -> T {
    let text = |text: &sources::Text| splice::Text {
        domain: text.topic.clone().unwrap_or_default(),
        writer: text.author as u64,
        usage: Use::Freely,
        paragraphs: text.paragraphs.iter().map(|paragraph| fold(paragraph)).collect(),
    };
    let texts: Vec<_> = texts.iter().map(text).collect();
    work(Splices { texts: &texts, splicer: Splicer::new(&texts, seed) })
}

impl Maker for Splices<'_> {
    fn round(&self) -> usize {
        2
    }

    fn draw(&mut self, place: usize, rng: &mut Pcg64) -> Option<BuiltDocument> {
        let like = self.texts.choose(rng)?;
        let part = Length::Part(rng.random_range(2..=like.paragraphs.len().clamp(2, MOST_PARAGRAPHS)));
        let splice = self.splicer.splice(&like.domain, if rng.random() { part } else { Length::Whole })?;
        let unit = |&(text, paragraph): &splice::Place| {
            (self.texts[text].paragraphs[paragraph].clone(), self.texts[text].writer as usize, true)
        };
        let site = Some(like.domain.clone()).filter(|domain| !domain.is_empty());
        let fits = splice.paragraphs.len() <= MOST_PARAGRAPHS
            && (splice.recipe > Recipe::TopicShift) == (place == 1);
        fits.then(|| BuiltDocument { units: splice.paragraphs.iter().map(unit).collect(), site })
    }
}
