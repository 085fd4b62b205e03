//! Further documents for the networks, which the dataset builder makes from Stack Exchange answers.
//!
//! No scorer has seen these answers, so the networks learn from them how far to trust each score.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::Deserialize;

use super::examples::{Examples, Origin};
use super::leakage::LeakageFilter;
use super::source::Unit;
use crate::numeric::number_by_appearance;
use crate::pan::build::{BuiltDocument, DatasetRecipe, Plan, Text, documents};

const FILES: [&str; 2] = ["writers/closed-stacks.jsonl", "writers/stack-dumps.jsonl"];
const THREADS: usize = 5000;
/// How often the answers are shuffled anew for 2018's recipe, and the documents that are kept each time.
const SHUFFLES: usize = 10;
const KEPT: usize = 1200;
/// In 2018's set, a writer's part is drawn from a few answers, and no segment has fewer words than this.
const POOLED_ANSWERS: usize = 6;
const SHORTEST_SEGMENT: usize = 150;
/// The builder draws each topic equally often, so a site is divided into topics of about this many writers.
const WRITERS_IN_TOPIC: usize = 40;
/// Each document of 2018 loses one of these shares of its paragraph breaks.
const BREAKS_LOST: [f64; 3] = [0.0, 0.4, 1.0];

#[derive(Deserialize)]
struct Answer {
    author: String,
    /// The site, a hyphen and the number of the thread.
    topic: String,
    paragraphs: Vec<String>,
}

/// The answers that share no sentence with a validation set. Each has its thread as its group.
pub fn answers(data: &Path, leakage: &LeakageFilter) -> Result<Vec<Text>> {
    let mut answers: Vec<Answer> = Vec::new();
    for file in FILES.map(|file| data.join(file)) {
        for line in fs::read_to_string(&file).with_context(|| file.display().to_string())?.lines() {
            answers.push(serde_json::from_str(line)?);
        }
    }
    answers.retain(|answer| !answer.paragraphs.iter().any(|paragraph| leakage.has(paragraph)));
    let authors = number_by_appearance(answers.iter().map(|answer| answer.author.clone()));
    let text = |(Answer { topic, paragraphs, .. }, author): (Answer, u32)| Text {
        author: author as usize,
        topic: topic.rsplit_once('-').map(|(site, _)| site.to_owned()),
        group: Some(topic),
        paragraphs,
    };
    Ok(answers.into_iter().zip(authors).map(text).collect())
}

/// By 2021's recipe.
pub fn threads(answers: &[Text]) -> Examples {
    let rng = &mut Pcg64::seed_from_u64(0);
    let mut examples = Examples::default();
    for document in build(answers, DatasetRecipe::Pan21, THREADS, rng) {
        examples.push(&units(&document, 0.0, rng), Origin::Built, true);
    }
    examples
}

/// By 2018's recipe, half of them with one writer.
pub fn segments(answers: &[Text]) -> Examples {
    let rng = &mut Pcg64::seed_from_u64(0);
    let mut examples = Examples::default();
    for _ in 0..SHUFFLES {
        let built = build(&pools(answers, rng), DatasetRecipe::Pan18, 3 * KEPT, rng);
        let (single, mixed): (Vec<_>, Vec<_>) = built
            .iter()
            .filter(|document| segment_lengths(document).all(|words| words >= SHORTEST_SEGMENT))
            .partition(|document| segment_lengths(document).count() == 1);
        for document in single.into_iter().zip(mixed).flat_map(<[_; 2]>::from).take(KEPT) {
            let lost = *BREAKS_LOST.choose(rng).unwrap_or(&0.0);
            examples.push(&units(document, lost, rng), Origin::Built, true);
        }
    }
    examples
}

fn build(texts: &[Text], recipe: DatasetRecipe, count: usize, rng: &mut Pcg64) -> Vec<BuiltDocument> {
    documents(texts, Plan { recipe, documents: count, seed: 0 }, &mut |_| true, rng)
}

fn segment_lengths(document: &BuiltDocument) -> impl Iterator<Item = usize> {
    let segments = document.units.chunk_by(|a, b| a.1 == b.1);
    segments.map(|units| units.iter().map(|unit| unit.0.split_whitespace().count()).sum())
}

fn units(document: &BuiltDocument, breaks_lost: f64, rng: &mut Pcg64) -> Vec<Unit> {
    let unit = |(index, (text, author, starts_paragraph)): (usize, &(String, usize, bool))| Unit {
        continues: index > 0 && (!starts_paragraph || rng.random_bool(breaks_lost)),
        ..Unit::new(text, *author as u64)
    };
    document.units.iter().enumerate().map(unit).collect()
}

/// For each writer at each site, the paragraphs of a few answers, shuffled as 2018's are.
fn pools(answers: &[Text], rng: &mut Pcg64) -> Vec<Text> {
    let mut sites: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    for answer in answers {
        sites.entry(&answer.topic).or_default().entry(answer.author).or_default().push(answer);
    }
    let mut pools = Vec::new();
    for (site, writers) in sites.into_values().enumerate() {
        let topics = writers.len().div_ceil(WRITERS_IN_TOPIC);
        for (author, mut own) in writers {
            own.shuffle(rng);
            let first = rng.random_range(0..topics);
            for (turn, answers) in own.chunks(POOLED_ANSWERS).take(topics).enumerate() {
                let mut paragraphs: Vec<_> =
                    answers.iter().flat_map(|text| text.paragraphs.clone()).collect();
                paragraphs.shuffle(rng);
                let group = Some(format!("{site}/{}", (first + turn) % topics));
                pools.push(Text { author, group, topic: None, paragraphs });
            }
        }
    }
    pools
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::source::{Kind, Source};

    #[test]
    fn an_answer_with_a_sentence_of_a_validation_set_is_left_out() {
        let leaked = "The harbour master's ledger went missing in the spring of that year.";
        let data = tempfile::tempdir().unwrap();
        fs::create_dir(data.path().join("writers")).unwrap();
        for (file, text) in FILES.into_iter().zip([leaked, "Nobody in the village had asked to see it."]) {
            let row =
                serde_json::json!({"author": file, "topic": "old-ships-7", "paragraphs": ["Yes.", text]});
            fs::write(data.path().join(file), row.to_string()).unwrap();
        }
        let mut leakage = LeakageFilter::default();
        let units = vec![Unit::new(leaked, 0)];
        let domain = String::new();
        leakage.add(&[Source {
            kind: Kind::Pan21,
            set: "",
            domain,
            held: false,
            hash: 0,
            complete: true,
            units,
        }]);
        let kept = answers(data.path(), &leakage).unwrap();
        assert_eq!(kept.len(), 1);
        assert_eq!((kept[0].topic.as_deref(), kept[0].paragraphs[1].len()), (Some("old-ships"), 42));
    }
}
