//! Examples for the boundary model and for pretraining PAN's networks, spliced from the prose and from single writers' parts of PAN's threads.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashMap;

use super::examples::{Example, Examples, FOLDS, Place};
use super::source::{Kind, MACHINE_DOMAIN, Source};
use crate::detect::UnitKind;
use crate::document::{fold, sentence_units, sentences};
use crate::numeric::number_by_appearance;
use crate::pan::build::splice::{Length, Splicer, Text, Use};

/// The domains that splices start from, with their shares.
pub const DOMAINS: [(&str, u32); 9] = [
    ("columns", 15),
    ("essays", 15),
    ("news", 15),
    ("novels", 15),
    ("web-essays", 12),
    (MACHINE_DOMAIN, 2),
    ("technical", 16),
    ("forum", 7),
    ("reddit", 3),
];

/// A shorter paragraph is never compared in prose.
const SHORTEST: usize = 60;

/// The most paragraphs in a splice of usual length.
const USUAL: usize = 40;

/// Which splices to make: how many, and from which seed.
#[derive(Clone, Copy)]
pub struct Draw {
    pub count: usize,
    pub seed: u64,
}

/// The prose, and each writer's part of PAN 2021's threads and of some of Reddit's.
fn prose_texts<'a>(sources: impl Iterator<Item = &'a Source>) -> Vec<Text> {
    let mut rng = Pcg64::seed_from_u64(0);
    let mut texts = Vec::new();
    for (index, source) in sources.enumerate() {
        let (domain, usage) = match source.kind {
            Kind::Prose if source.domain == MACHINE_DOMAIN => (MACHINE_DOMAIN, Use::Machine),
            Kind::Prose => (source.domain.as_str(), Use::Freely),
            Kind::Technical => ("technical", Use::Freely),
            Kind::Pan21 => ("forum", Use::Freely),
            Kind::RedditParagraphs if index % 4 == 0 => ("reddit", Use::AcrossDomains),
            _ => continue,
        };
        let mut by_writer: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for unit in &source.units {
            let mut text = fold(&unit.text);
            // The sets have no paragraphs of one short sentence, and real documents do.
            if rng.random_bool(0.04) {
                let cut = sentences(&text).iter().map(|s| s.end).find(|&end| end >= SHORTEST);
                text.truncate(cut.unwrap_or(text.len()));
            }
            if text.len() >= SHORTEST {
                let writer = unit.writer + if domain == "reddit" { 1000 * index as u64 } else { 0 };
                by_writer.entry(writer).or_default().push(text);
            }
        }
        let text = |(writer, paragraphs)| Text { domain: domain.to_owned(), writer, usage, paragraphs };
        texts.extend(by_writer.into_iter().map(text));
    }
    texts
}

/// The share of paragraph breaks that an example by sentence loses, with how often it is drawn.
const BREAKS_LOST: [(f64, u32); 3] = [(1.0, 65), (0.3, 20), (0.0, 15)];

pub fn of<'a>(sources: impl Iterator<Item = &'a Source>, unit_kind: UnitKind, draw: Draw) -> Examples {
    let texts = prose_texts(sources);
    let mut examples = Examples::default();
    // For each text: the units of each paragraph, and its writer's fold.
    let (mut units, mut folds): (Vec<Vec<Range<usize>>>, Vec<usize>) = Default::default();
    let mut ranks: FxHashMap<&str, FxHashMap<u64, usize>> = FxHashMap::default();
    for (index, text) in texts.iter().enumerate() {
        let add = |paragraph: &String| {
            let start = examples.texts.len();
            match unit_kind {
                UnitKind::Paragraphs => examples.texts.push(paragraph.clone()),
                UnitKind::Sentences => {
                    examples
                        .texts
                        .extend(sentence_units(paragraph).into_iter().map(|s| paragraph[s].to_owned()));
                }
            }
            start..examples.texts.len()
        };
        units.push(text.paragraphs.iter().map(add).collect());
        let ranks = ranks.entry(&text.domain).or_default();
        let next = ranks.len();
        let rank = *ranks.entry(text.writer).or_insert(next);
        folds.push(if text.usage == Use::Machine { index } else { rank } % FOLDS);
    }
    let mut splicer = Splicer::new(&texts, draw.seed);
    let (mut rng, mut breaks) = (Pcg64::seed_from_u64(!draw.seed), Pcg64::seed_from_u64(draw.seed));
    let domains: Vec<_> = (0..DOMAINS.len()).collect();
    while examples.all.len() < draw.count {
        let domain = *domains.choose_weighted(&mut rng, |&d| DOMAINS[d].1).unwrap_or(&0);
        let length = match rng.random_range(0..100) {
            6..=22 => Length::Part(rng.random_range(2..=4)),
            // Few texts are long, so most of these draws come to nothing.
            23..=50 => Length::Part(rng.random_range(5..=USUAL)),
            _ => Length::Whole,
        };
        let splice = splicer.splice(DOMAINS[domain].0, length);
        let Some(splice) = splice.filter(|splice| splice.paragraphs.len() <= USUAL) else {
            continue;
        };
        let lost = BREAKS_LOST.choose_weighted(&mut breaks, |lost| lost.1).map_or(1.0, |lost| lost.0);
        let authors = number_by_appearance(splice.paragraphs.iter().map(|&(text, _)| texts[text].writer));
        let mut places = Vec::new();
        for (&(text, paragraph), author) in splice.paragraphs.iter().zip(authors) {
            let joined = unit_kind == UnitKind::Sentences && !places.is_empty() && breaks.random_bool(lost);
            let units = units[text][paragraph].clone().enumerate();
            places.extend(units.map(|(i, text)| Place {
                text,
                author,
                continues: joined || i > 0,
                after_gap: false,
            }));
        }
        examples.all.push(Example {
            recipe: splice.recipe,
            domain,
            fold: folds[splice.host],
            folds: splice.paragraphs.iter().fold(0, |bits, &(text, _)| bits | 1 << folds[text]),
            complete: true,
            places,
        });
    }
    examples
}
