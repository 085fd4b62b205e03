//! PAN 2018's recipe: up to four segments on one topic, by up to three authors.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::sources::{Text, by_group};
use super::{BuiltDocument, Maker};
use crate::document::sentence_units;

const TOKENS: std::ops::RangeInclusive<usize> = 300..=1000;

/// The orders of the overview's Table 7. Its A2-A1-A3-A1 is the last here, numbered by appearance.
const ORDERS: [&[usize]; 7] =
    [&[0, 1], &[0, 1, 0], &[0, 1, 0, 1], &[0, 1, 2], &[0, 1, 0, 2], &[0, 1, 2, 0], &[0, 1, 2, 1]];

pub fn tokens(text: &str) -> usize {
    text.split_whitespace().count()
}

#[derive(Clone, Copy)]
struct Sentence<'a> {
    text: &'a str,
    starts_paragraph: bool,
    source: &'a Text,
}

/// For each topic, each author's sentences.
pub struct SegmentMaker<'a>(Vec<Vec<Vec<Sentence<'a>>>>);

impl<'a> SegmentMaker<'a> {
    pub fn new(texts: &'a [Text]) -> Self {
        let sentences = |source: &'a Text| {
            source.paragraphs.iter().flat_map(move |paragraph| {
                let ranges = sentence_units(paragraph).into_iter();
                ranges.map(move |at| Sentence {
                    starts_paragraph: at.start == 0,
                    text: &paragraph[at],
                    source,
                })
            })
        };
        let of_author = |texts: Vec<&'a Text>| texts.into_iter().flat_map(sentences).collect();
        Self(
            by_group(texts).into_iter().map(|authors| authors.into_iter().map(of_author).collect()).collect(),
        )
    }
}

impl Maker for SegmentMaker<'_> {
    fn round(&self) -> usize {
        2
    }

    fn draw(&mut self, place: usize, rng: &mut Pcg64) -> Option<BuiltDocument> {
        let order = if place == 0 { &[0] } else { *ORDERS.choose(rng)? };
        let count = order.iter().max()? + 1;
        let topic = self.0.choose(rng).filter(|authors| authors.len() >= count)?;
        let from_anywhere = |own: &'_ Vec<Sentence<'_>>, rng: &mut Pcg64| rng.random_range(0..own.len());
        let cast: Vec<_> = topic.sample(rng, count).collect();
        let mut left: Vec<_> = cast.into_iter().map(|own| &own[from_anywhere(own, rng)..]).collect();

        let (total, is_equal) = (rng.random_range(TOKENS) as f32, rng.random::<bool>());
        let shares: Vec<f32> =
            order.iter().map(|_| if is_equal { 1.0 } else { rng.random_range(0.4..1.6) }).collect();
        // Changes fall all at paragraph ends, all inside paragraphs, or by turns.
        let (kind, phase) = (rng.random_range(0..3), rng.random_range(0..2));
        let at_end = |change: usize| [true, false, change % 2 == phase][kind];
        let mut draft = BuiltDocument::default();
        for (segment, (&author, share)) in order.iter().zip(&shares).enumerate() {
            let (opens, closes) =
                (segment == 0 || at_end(segment), segment + 1 == order.len() || at_end(segment + 1));
            let own = left[author];
            let own = &own[own.iter().position(|sentence| sentence.starts_paragraph || !opens)?..];
            let (wanted, mut size) = ((total * share / shares.iter().sum::<f32>()) as usize, 0);
            let last = (0..own.len()).find(|&at| {
                size += tokens(own[at].text);
                size >= wanted && (!closes || own.get(at + 1).is_none_or(|next| next.starts_paragraph))
            })?;
            let unit = |(at, s): (usize, &Sentence)| {
                (s.text.to_owned(), s.source.author, if at == 0 { opens } else { s.starts_paragraph })
            };
            draft.units.extend(own[..=last].iter().enumerate().map(unit));
            (draft.site, left[author]) = (own[0].source.topic.clone(), &own[last + 1..]);
        }
        TOKENS.contains(&draft.units.iter().map(|unit| tokens(&unit.0)).sum()).then_some(draft)
    }
}
