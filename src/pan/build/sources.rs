//! The texts that a dataset is built from, and their division among the splits.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::DatasetRecipe;
use crate::document::{Document, Record, Role, Split};

/// A text of a known author.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    pub author: String,
    pub thread: Option<String>,
    pub topic: Option<String>,
    pub text: String,
}

impl Source {
    /// The records that have an author. Each of the others gets a line in `notes`.
    pub fn all(records: Vec<Record>, notes: &mut Vec<String>) -> Vec<Self> {
        let source = |Record { author, thread, topic, text, name, .. }| {
            if author.is_none() {
                notes.push(format!("{}: it is left out, since it has no author.", name.unwrap_or_default()));
            }
            Some(Self { author: author?, thread, topic, text })
        };
        records.into_iter().filter_map(source).collect()
    }
}

/// A source as the recipes read it.
pub struct Text {
    pub author: usize,
    /// What keeps a document to one subject: its thread or its topic, whichever the recipe prefers.
    pub group: Option<String>,
    pub topic: Option<String>,
    /// Its running text, each paragraph on one line.
    pub paragraphs: Vec<String>,
}

/// Gives each text to one split, by the recipe's shares. A thread stays whole, and a paragraph that
/// recurs is kept only once, so that no split has any of another's text.
pub fn split(mut sources: Vec<Source>, recipe: DatasetRecipe, rng: &mut Pcg64) -> [Vec<Text>; 3] {
    sources.sort();
    let authors = crate::numeric::number_by_appearance(sources.iter().map(|source| source.author.clone()));
    let mut seen = rustc_hash::FxHashSet::default();
    let mut lots: BTreeMap<_, Vec<Text>> = BTreeMap::new();
    for (index, (Source { thread, topic, text, .. }, author)) in sources.into_iter().zip(authors).enumerate()
    {
        let blocks = Document::new(&text, Split::Auto).map(|document| document.blocks).unwrap_or_default();
        let running = blocks.iter().filter(|block| block.role == Role::Body);
        let lines = running.map(|block| block.text.split_whitespace().collect::<Vec<_>>().join(" "));
        let paragraphs: Vec<_> =
            lines.filter(|line| seen.insert(xxhash_rust::xxh3::xxh3_64(line.as_bytes()))).collect();
        let group = if recipe == DatasetRecipe::Pan21 {
            thread.clone().or(topic.clone())
        } else {
            topic.clone().or(thread.clone())
        };
        // Without threads, each author's texts on each topic are dealt out, so that every split has them.
        let lot = if thread.is_some() { (None, 0, thread, 0) } else { (topic.clone(), author, None, index) };
        if !paragraphs.is_empty() {
            lots.entry(lot).or_default().push(Text { author: author as usize, group, topic, paragraphs });
        }
    }
    let mut lots = Vec::from_iter(lots);
    let mut splits: [Vec<Text>; 3] = Default::default();
    for same in lots.chunk_by_mut(|a, b| (&a.0.0, a.0.1) == (&b.0.0, b.0.1)) {
        same.shuffle(rng);
        let (mut own, has_enough) = ([0; 3], same.len() >= 3);
        for (_, texts) in same {
            let filled = |&split: &usize| {
                (has_enough && own[split] > 0, 1000 * splits[split].len() / recipe.shares()[split])
            };
            let split = (0..3).min_by_key(filled).unwrap_or(0);
            own[split] += 1;
            splits[split].append(texts);
        }
    }
    splits
}

/// The texts of each author in each group.
pub fn by_group(texts: &[Text]) -> Vec<Vec<Vec<&Text>>> {
    let mut groups: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    texts
        .iter()
        .for_each(|text| groups.entry(&text.group).or_default().entry(text.author).or_default().push(text));
    groups.into_values().map(|authors| authors.into_values().collect()).collect()
}
