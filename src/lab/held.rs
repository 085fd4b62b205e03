//! Labelled documents from the held part, on which a profile's networks and settings are fitted.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::arrays::embeddings_from;
use super::sources::{Kind, MACHINE_DOMAIN, Source};
use crate::detect::Profile;
use crate::detect::window::{Scorers, WINDOW, Window};
use crate::document::{fold, sentences};
use crate::pan::splice::{Length, Recipe, Splicer, Text, Use};
use crate::style::{Embedding, Features};

/// Network `i` of a profile is fitted without the writers of fold `i % FOLDS`.
pub const FOLDS: usize = 3;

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

/// Thresholds are set on this many of the first [`DOMAINS`], which are the real writing.
pub const REAL_DOMAINS: usize = 5;

/// A shorter paragraph is never compared in prose.
const SHORTEST: usize = 60;

pub struct Example {
    pub recipe: Recipe,
    pub length: Length,
    /// An index into [`DOMAINS`].
    pub domain: usize,
    /// The fold of its first writer, and a bit for the fold of each writer.
    pub fold: usize,
    pub folds: u8,
    /// Indices into [`Held::units`].
    pub units: Vec<usize>,
    /// From 1, by first appearance.
    pub authors: Vec<u32>,
}

pub struct Unit {
    pub features: Features,
    pub embedding: Embedding,
}

pub struct Held {
    pub units: Vec<Unit>,
    pub examples: Vec<Example>,
}

/// Which splices to make: how many, and whether some are longer than a window.
#[derive(Clone, Copy)]
pub struct Draw {
    pub count: usize,
    pub long: bool,
    pub seed: u64,
}

impl Held {
    pub fn new(
        profile: Profile,
        sources: &[Source],
        draw: Draw,
        scorers: &Scorers,
        work: &Path,
    ) -> Result<Self> {
        let held = sources.iter().filter(|source| source.held);
        let (texts, examples) = match profile {
            Profile::Pan21 => threads(held),
            Profile::Prose => splices(&prose_texts(held), draw),
        };
        let cache = work.join(format!("{}.embeddings", profile.id()));
        let embeddings = embeddings(&texts, scorers, &cache)?;
        let unit = |(text, embedding): (String, _)| Unit { features: Features::of(&text), embedding };
        Ok(Self { units: texts.into_par_iter().zip(embeddings).map(unit).collect(), examples })
    }

    pub fn window(&self, units: &[usize], scorers: &Scorers) -> Window {
        let features: Vec<_> = units.iter().map(|&u| &self.units[u].features).collect();
        let embeddings: Vec<_> = units.iter().map(|&u| &self.units[u].embedding).collect();
        scorers.window(&features, &embeddings)
    }
}

/// Encodes `texts`, or reads what an earlier step encoded.
fn embeddings(texts: &[String], scorers: &Scorers, cache: &Path) -> Result<Vec<Embedding>> {
    // Other texts, or an encoder that makes anything else of one of them, give another stamp.
    let first = scorers.encoder.encode(&texts[0]);
    let stamp =
        [&xxh3_64(texts.join("\n").as_bytes()).to_le_bytes(), bytemuck::cast_slice(&first.0)].concat();
    if let Some(bytes) = fs::read(cache).unwrap_or_default().strip_prefix(&stamp[..]) {
        return Ok(embeddings_from(bytes, texts.len()));
    }
    let embeddings: Vec<_> = texts.par_iter().map(|text| scorers.encoder.encode(text)).collect();
    let bytes = embeddings.iter().flat_map(|e| bytemuck::cast_slice::<_, u8>(&e.0));
    fs::write(cache, stamp.iter().chain(bytes).copied().collect::<Vec<_>>())?;
    Ok(embeddings)
}

/// PAN 2021's documents as they are.
fn threads<'a>(held: impl Iterator<Item = &'a Source>) -> (Vec<String>, Vec<Example>) {
    let (mut texts, mut examples) = (Vec::new(), Vec::new());
    for source in held.filter(|s| s.kind == Kind::Pan21 && s.units.len() <= WINDOW) {
        let authors = crate::detect::number_by_appearance(source.units.iter().map(|u| u.writer));
        let fold = examples.len() % FOLDS;
        examples.push(Example {
            recipe: if authors.contains(&2) { Recipe::Mixed } else { Recipe::Single },
            length: Length::Whole,
            domain: 0,
            fold,
            folds: 1 << fold,
            units: (texts.len()..texts.len() + authors.len()).collect(),
            authors,
        });
        texts.extend(source.units.iter().map(|u| u.text.clone()));
    }
    (texts, examples)
}

/// The prose, and each writer's part of PAN 2021's threads and of some of Reddit's.
fn prose_texts<'a>(held: impl Iterator<Item = &'a Source>) -> Vec<Text> {
    let mut rng = Pcg64::seed_from_u64(0);
    let mut texts = Vec::new();
    for (index, source) in held.enumerate() {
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

fn splices(texts: &[Text], draw: Draw) -> (Vec<String>, Vec<Example>) {
    let (mut paragraphs, mut firsts, mut folds) = (Vec::new(), Vec::new(), Vec::new());
    let mut ranks: FxHashMap<&str, FxHashMap<u64, usize>> = FxHashMap::default();
    for (index, text) in texts.iter().enumerate() {
        firsts.push(paragraphs.len());
        paragraphs.extend(text.paragraphs.iter().cloned());
        let ranks = ranks.entry(&text.domain).or_default();
        let next = ranks.len();
        let rank = *ranks.entry(text.writer).or_insert(next);
        folds.push(if text.usage == Use::Machine { index } else { rank } % FOLDS);
    }
    let mut splicer = Splicer::new(texts, draw.seed);
    let mut rng = Pcg64::seed_from_u64(!draw.seed);
    let domains: Vec<_> = (0..DOMAINS.len()).collect();
    let mut examples = Vec::new();
    while examples.len() < draw.count {
        let domain = *domains.choose_weighted(&mut rng, |&d| DOMAINS[d].1).unwrap_or(&0);
        let length = match rng.random_range(0..100) {
            0..=3 if draw.long => Length::Joined(rng.random_range(WINDOW / 2..=300)),
            4..=5 if draw.long => Length::Joined(rng.random_range(WINDOW / 2..=WINDOW)),
            6..=22 => Length::Part(rng.random_range(2..=4)),
            // Few texts are long, so most of these draws come to nothing.
            23..=50 => Length::Part(rng.random_range(5..=WINDOW)),
            _ => Length::Whole,
        };
        let Some(splice) = splicer.splice(DOMAINS[domain].0, length) else {
            continue;
        };
        let places = &splice.paragraphs;
        if draw.long || places.len() <= WINDOW {
            examples.push(Example {
                recipe: splice.recipe,
                length,
                domain,
                fold: folds[splice.host],
                folds: places.iter().fold(0, |bits, &(text, _)| bits | 1 << folds[text]),
                units: places.iter().map(|&(text, paragraph)| firsts[text] + paragraph).collect(),
                authors: crate::detect::number_by_appearance(places.iter().map(|&(t, _)| texts[t].writer)),
            });
        }
    }
    (paragraphs, examples)
}
