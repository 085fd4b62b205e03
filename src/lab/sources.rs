//! The training sets of the data folder, read into one form and split in two.
//!
//! The *learning* part trains the encoder and the feature models. The *held* part, which those never
//! see, fits the networks that fuse them, and the thresholds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::copies::Barred;
use crate::detect::Profile;
use crate::document::{Split, fold};
use crate::style::document_hash;

/// The kind of text that a set holds. Training samples by kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pan21,
    /// Stack Exchange paragraphs, or sentences, whose writers have no ids.
    ForumParagraphs,
    ForumSentences,
    RedditParagraphs,
    RedditSentences,
    /// `prose/train.jsonl`.
    Prose,
    /// `prose/more.jsonl`.
    Technical,
}

const PAN_SETS: [(&str, Kind); 12] = [
    ("pan21", Kind::Pan21),
    ("pan22/dataset1", Kind::ForumParagraphs),
    ("pan18", Kind::ForumSentences),
    ("pan23/hard", Kind::RedditParagraphs),
    ("pan24/hard", Kind::RedditParagraphs),
    ("pan23/medium", Kind::RedditParagraphs),
    ("pan24/medium", Kind::RedditParagraphs),
    ("pan23/easy", Kind::RedditParagraphs),
    ("pan24/easy", Kind::RedditParagraphs),
    ("pan25/hard", Kind::RedditSentences),
    ("pan25/medium", Kind::RedditSentences),
    ("pan25/easy", Kind::RedditSentences),
];

/// The domain whose texts all have one writer, whatever their `author` says.
pub const MACHINE_DOMAIN: &str = "llm-essays";

/// A paragraph or a sentence with its writer.
#[derive(Clone)]
pub struct Unit {
    pub text: String,
    /// Names a person in `Pan21`, `Prose` and `Technical`; elsewhere it holds inside one document.
    pub writer: u64,
    /// It is in the same paragraph as the unit before.
    pub continues: bool,
    /// The unit before it was removed.
    pub after_gap: bool,
}

impl Unit {
    fn new(text: &str, writer: u64) -> Self {
        Self { text: text.trim().to_owned(), writer, continues: false, after_gap: false }
    }
}

/// A training document.
#[derive(Clone)]
pub struct Source {
    pub kind: Kind,
    /// Its folder or file under the data folder.
    pub set: &'static str,
    /// The prose domain, the forum, or else the set.
    pub domain: String,
    pub held: bool,
    /// The hash of the whole document, before any unit was removed.
    pub hash: u64,
    /// If false, `writer` counts runs of units, and only neighbouring runs are known to differ.
    pub complete: bool,
    pub units: Vec<Unit>,
}

#[derive(Deserialize)]
struct Truth {
    #[serde(default)]
    authors: u64,
    #[serde(default)]
    changes: serde_json::Value,
    #[serde(default, alias = "borders")]
    positions: Vec<usize>,
    #[serde(default)]
    structure: Vec<u64>,
    site: Option<String>,
}

#[derive(Deserialize)]
struct ProseText {
    domain: String,
    author: String,
    paragraphs: Vec<String>,
}

/// Every training document. No unit is left that shares a sentence with a validation set, and none in
/// the learning part that shares one with the held part.
pub fn read(data: &Path) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for (set, kind) in PAN_SETS {
        sources.extend(read_pan(data, set, "train", kind)?);
    }
    sources.extend(read_prose(data, "prose/train.jsonl", Kind::Prose, 2)?);
    sources.extend(read_prose(data, "prose/more.jsonl", Kind::Technical, 5)?);

    let (mut held, mut learning): (Vec<_>, Vec<_>) = sources.into_iter().partition(|s| s.held);
    let mut barred = barred(data)?;
    barred.remove_from(&mut held);
    barred.add(&held);
    barred.remove_from(&mut learning);
    learning.append(&mut held);
    Ok(learning)
}

/// What the validation sets bar from training.
pub fn barred(data: &Path) -> Result<Barred> {
    let mut barred = Barred::default();
    for (set, kind) in PAN_SETS {
        barred.add(&read_pan(data, set, "validation", kind)?);
    }
    Ok(barred)
}

/// The folder of a PAN profile's data.
pub fn set_of(profile: Profile) -> String {
    if profile == Profile::Pan22 { "pan22/dataset1".to_owned() } else { profile.id().replace('-', "/") }
}

/// Whether a document of PAN 2017, which has no validation set, is kept for measuring alone.
pub fn is_test_of_2017(number: u64) -> bool {
    number.is_multiple_of(3)
}

/// The training documents of a PAN profile, with no unit removed.
pub fn whole(data: &Path, profile: Profile) -> Result<Vec<Source>> {
    let listed = PAN_SETS.into_iter().find(|(set, _)| *set == set_of(profile));
    let (set, kind) = listed.unwrap_or(("pan17", Kind::ForumSentences));
    read_pan(data, set, "train", kind)
}

fn read_pan(data: &Path, set: &'static str, part: &str, kind: Kind) -> Result<Vec<Source>> {
    let folder = data.join(set).join(part);
    let mut numbers = Vec::new();
    for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let number = name.strip_prefix("problem-").and_then(|n| n.strip_suffix(".txt"));
        numbers.extend(number.and_then(|n| n.parse::<u32>().ok()));
    }
    numbers.retain(|&number| set != "pan17" || !is_test_of_2017(number.into()));
    numbers.sort_unstable();
    let read = |number: u32| -> Result<Source> {
        let text = fs::read_to_string(folder.join(format!("problem-{number}.txt")))?;
        let truth = match kind {
            Kind::ForumSentences => format!("problem-{number}.truth"),
            _ => format!("truth-problem-{number}.json"),
        };
        let truth: Truth = serde_json::from_slice(&fs::read(folder.join(truth))?)?;
        let (mut units, mut complete) = runs(&text, &truth)?;
        let domain = truth.site.unwrap_or_else(|| set.to_owned());
        let run_count = units.last().map_or(0, |u| u.writer + 1);
        for unit in &mut units {
            if kind == Kind::Pan21 {
                let id = truth.structure.get(unit.writer as usize).context("`structure` is too short")?;
                unit.writer = xxh3_64(format!("{domain}/{id}").as_bytes());
            } else if truth.authors == 2 {
                unit.writer %= 2;
            }
        }
        complete |= kind == Kind::Pan21 || truth.authors == 2 || truth.authors == run_count;
        let held = matches!(number % 10, 1 | 2);
        Ok(Source { kind, set, domain, held, hash: document_hash([text.as_str()]), complete, units })
    };
    let context = |n| format!("{}: problem {n}", folder.display());
    numbers.into_par_iter().map(|n| read(n).with_context(|| context(n))).collect()
}

/// The trimmed units of a PAN document, numbered by run, and whether there are at most two runs.
fn runs(text: &str, truth: &Truth) -> Result<(Vec<Unit>, bool)> {
    let units: Vec<_> = match truth.changes.as_array() {
        Some(changes) => {
            let later = changes.iter().scan(0, |run, change| {
                *run += change.as_u64().unwrap_or(0);
                Some(*run)
            });
            let lines = text.trim_end_matches('\n').split('\n');
            lines.zip([0].into_iter().chain(later)).map(|(line, run)| Unit::new(line, run)).collect()
        }
        None => {
            let byte = |&position: &usize| text.char_indices().nth(position).map(|(at, _)| at);
            let borders: Vec<_> = truth.positions.iter().filter_map(byte).collect();
            let (document, profile) = Profile::Pan18.read(text, Split::Lines)?;
            let unit = |unit: crate::detect::Unit| {
                let span = &document.blocks[unit.block].span;
                let run = borders.partition_point(|&border| border <= span.start.midpoint(span.end));
                Unit { continues: unit.continues, ..Unit::new(&unit.text, run as u64) }
            };
            profile.units(&document).into_iter().map(unit).collect()
        }
    };
    let complete = units.last().is_some_and(|u| u.writer < 2);
    Ok((units, complete))
}

/// Holds one author in every `one_in` of each domain.
fn read_prose(data: &Path, set: &'static str, kind: Kind, one_in: usize) -> Result<Vec<Source>> {
    let file = data.join(set);
    let lines = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
    let texts: Vec<ProseText> = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let id = |text: &ProseText| xxh3_64(text.author.as_bytes());
    let authors: BTreeMap<_, _> = texts.iter().map(|t| ((t.domain.as_str(), id(t)), id(t))).collect();
    let held: FxHashMap<_, _> = authors.values().zip(0..).map(|(&a, i)| (a, i % one_in == 0)).collect();
    let source = |text: &ProseText| {
        let writer = if text.domain == MACHINE_DOMAIN { 0 } else { id(text) };
        let unit = |paragraph: &String| Unit::new(&fold(paragraph), writer);
        Source {
            kind,
            set,
            domain: text.domain.clone(),
            held: held[&id(text)],
            hash: document_hash(text.paragraphs.iter().map(String::as_str)),
            complete: true,
            units: text.paragraphs.iter().map(unit).collect(),
        }
    };
    Ok(texts.iter().map(source).collect())
}
