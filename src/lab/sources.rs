//! The training sets of the data folder, read into one form and split in two.
//!
//! The *learning* part trains the encoder and the feature models. The *held* part, which those never
//! see, fits the networks that fuse them, and the thresholds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::leakage::LeakageFilter;
use super::source::{Kind, MACHINE_DOMAIN, Source, Unit};
use crate::detect::Profile;
use crate::document::fold;
use crate::model::training::document_hash;
use crate::pan::{Answers, Format, Id, Problem, Task, disk};

/// The id of each profile whose training set the shared scorers learn from.
const PAN_SETS: [(&str, Kind); 12] = [
    ("pan21", Kind::Pan21),
    ("pan22", Kind::ForumParagraphs),
    ("pan18", Kind::ForumSentences),
    ("pan23-hard", Kind::RedditParagraphs),
    ("pan24-hard", Kind::RedditParagraphs),
    ("pan23-medium", Kind::RedditParagraphs),
    ("pan24-medium", Kind::RedditParagraphs),
    ("pan23-easy", Kind::RedditParagraphs),
    ("pan24-easy", Kind::RedditParagraphs),
    ("pan25-hard", Kind::RedditSentences),
    ("pan25-medium", Kind::RedditSentences),
    ("pan25-easy", Kind::RedditSentences),
];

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
        sources.extend(read_pan(data, set.parse()?, "train", kind)?);
    }
    sources.extend(read_prose(data, "prose/train.jsonl", Kind::Prose, 2)?);
    sources.extend(read_prose(data, "prose/more.jsonl", Kind::Technical, 5)?);

    let (mut held, mut learning): (Vec<_>, Vec<_>) = sources.into_iter().partition(|s| s.held);
    let mut leakage = leakage(data)?;
    leakage.remove_from(&mut held);
    leakage.add(&held);
    leakage.remove_from(&mut learning);
    learning.append(&mut held);
    Ok(learning)
}

/// The filter for text that also occurs in a validation set.
pub fn leakage(data: &Path) -> Result<LeakageFilter> {
    let mut leakage = LeakageFilter::default();
    for (set, kind) in PAN_SETS {
        leakage.add(&read_pan(data, set.parse()?, "validation", kind)?);
    }
    Ok(leakage)
}

/// The folder of a PAN profile's data, under the data folder.
pub fn folder_of(profile: Profile) -> String {
    let Format { edition, level } = Format::of(profile);
    let year = edition.id().trim_prefix("20");
    level.map_or_else(|| format!("pan{year}"), |level| format!("pan{year}/{}", edition.folder(level)))
}

/// Whether a document of PAN 2017, which has no validation set, is kept for measuring alone.
pub fn is_test_of_2017(number: u64) -> bool {
    number.is_multiple_of(3)
}

/// The training documents of a PAN profile, with no unit removed.
pub fn whole(data: &Path, profile: Profile) -> Result<Vec<Source>> {
    let listed = PAN_SETS.into_iter().find(|(set, _)| *set == profile.id());
    read_pan(data, profile, "train", listed.map_or(Kind::ForumSentences, |(_, kind)| kind))
}

fn read_pan(data: &Path, profile: Profile, part: &str, kind: Kind) -> Result<Vec<Source>> {
    let (folder, format) = (data.join(folder_of(profile)).join(part), Format::of(profile));
    let workspace = disk::workspace(&folder)?;
    let dataset = workspace.dataset().with_context(|| folder.display().to_string())?;
    let (texts, truths) = (&*dataset.texts, &*dataset.truth);
    let read = |id: &Id, number: u64| -> Result<Source> {
        let problem = Problem::new(&texts[id].read().map_err(Error::msg)?, format, profile)?;
        let truth = truths.get(id).context("it has no truth file")?.read().map_err(Error::msg)?;
        let truth = Answers::parse(&truth, format.edition).map_err(Error::msg)?;
        let mut units = units_by_run(&problem, &truth);
        let authors = truth.labels(Task::AuthorCount).map_or(0, |count| count[0] as u64);
        let runs = units.last().map_or(0, |unit| unit.writer + 1);
        let domain = truth.site.unwrap_or_else(|| folder_of(profile));
        for unit in &mut units {
            if kind == Kind::Pan21 {
                let id = truth.structure.get(unit.writer as usize).context("`structure` is too short")?;
                unit.writer = xxh3_64(format!("{domain}/{id}").as_bytes());
            } else if authors == 2 {
                unit.writer %= 2;
            }
        }
        let complete = matches!(runs, 1 | 2) || kind == Kind::Pan21 || authors == 2 || authors == runs;
        // No scorer learns from 2017's set.
        let held = matches!(number % 10, 1 | 2) || profile.id() == "pan17";
        let hash = document_hash([problem.text.as_str()]);
        Ok(Source { kind, set: profile.id(), domain, held, hash, complete, units })
    };
    let numbered = dataset.texts.keys().filter_map(|id| match *id {
        Id::Problem { number, .. } if profile.id() != "pan17" || !is_test_of_2017(number) => {
            Some((id, number))
        }
        _ => None,
    });
    let context = |number| format!("{}: problem {number}", folder.display());
    numbered
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|(id, n)| read(id, n).with_context(|| context(n)))
        .collect()
}

/// The units of a problem. Each has as its `writer` the number of changes before it.
fn units_by_run(problem: &Problem, truth: &Answers) -> Vec<Unit> {
    // The byte at which each new writer starts.
    let borders: Vec<_> = match truth.labels(Task::Changes) {
        Some(changes) => {
            let line_ends = problem.text.match_indices('\n').zip(changes);
            line_ends.filter(|(_, change)| **change == 1).map(|((at, _), _)| at).collect()
        }
        None => {
            let byte = |&position: &i64| Some(problem.text.char_indices().nth(position as usize)?.0);
            truth.labels(Task::Borders).unwrap_or_default().iter().filter_map(byte).collect()
        }
    };
    let units = problem.prepared.units.iter().map(|unit| {
        let span = &problem.blocks()[unit.block].span;
        let run = borders.partition_point(|&border| border <= span.start.midpoint(span.end));
        Unit { continues: unit.continues, ..Unit::new(&unit.text, run as u64) }
    });
    units.collect()
}

/// One in every `one_in` authors of each domain goes into the held part.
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
