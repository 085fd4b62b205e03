//! The writers whom attribution is fitted and measured on, by source.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::attribute::cohort::{Cohort, Outsiders};
use crate::attribute::profile::TextProfile;
use crate::attribute::running_text;
use crate::document::decode;
use crate::lab::read;
use crate::lab::source::MACHINE_DOMAIN;
use crate::model::Weights;
use crate::pan::{Lineup, disk};

/// Bytes of the shortest text that is used.
const SHORTEST: usize = 1000;

#[derive(Default)]
pub struct Writer {
    pub name: String,
    pub texts: Vec<String>,
    /// Texts that serve only as unknown ones. If there are none, any of the others may.
    pub unknown: Vec<String>,
}

/// Writers of one genre.
pub struct Source {
    pub name: String,
    pub writers: Vec<Writer>,
}

impl Source {
    /// Its weight in training. Sources that are like users' texts count most.
    pub fn weight(&self) -> f32 {
        match self.name.as_str() {
            "essays" | "catholic-encyclopedia" => 4.0,
            "columns" | "news" => 3.0,
            "opensource-com" | "closed-stacks" | "novels" | "web-essays" => 1.5,
            _ => 0.3,
        }
    }

    /// Its writers who have at least this many `texts`.
    pub fn with(&self, texts: usize) -> Vec<&Writer> {
        self.writers.iter().filter(|writer| writer.texts.len() + writer.unknown.len() >= texts).collect()
    }
}

/// The sources in some JSON Lines. One that is in two files is taken from the first, since its writers have other ids in each.
pub fn of_files(files: &[impl AsRef<Path>]) -> Result<Vec<Source>> {
    #[derive(Deserialize)]
    struct Line {
        domain: String,
        author: String,
        paragraphs: Vec<String>,
    }
    let mut sources = BTreeMap::new();
    for file in files {
        let mut own: BTreeMap<String, BTreeMap<String, Vec<String>>> = BTreeMap::new();
        for line in serde_json::Deserializer::from_slice(&read(file.as_ref())?).into_iter() {
            let Line { domain, author, paragraphs } = line?;
            let text = paragraphs.join("\n\n");
            if text.len() >= SHORTEST && domain != MACHINE_DOMAIN {
                own.entry(domain).or_default().entry(author).or_default().push(text);
            }
        }
        own.into_iter().for_each(|(name, writers)| _ = sources.entry(name).or_insert(writers));
    }
    Ok(sources.into_iter().map(|(name, writers)| source(name, writers)).collect())
}

fn source(name: String, writers: BTreeMap<String, Vec<String>>) -> Source {
    let writer = |(name, texts)| Writer { name, texts, unknown: Vec::new() };
    Source { name, writers: writers.into_iter().map(writer).collect() }
}

/// The files of a folder, in order.
pub fn files(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

pub fn training(data: &Path) -> Result<Vec<Source>> {
    of_files(
        &[
            files(&data.join("writers"))?,
            ["train", "more"].map(|name| data.join(format!("prose/{name}.jsonl"))).into(),
        ]
        .concat(),
    )
}

/// The novels of a folder, which are named `Author_Title.txt`.
pub fn books(folder: &Path) -> Result<Source> {
    let mut writers: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in files(folder)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if let Some(Some(author)) = crate::attribute::owners(&[&name]).pop() {
            writers.entry(author).or_default().push(running_text(&decode(&read(&file)?)));
        }
    }
    Ok(source("novels".to_owned(), writers))
}

/// The writers of each problem of a PAN collection that has six. Their unknown texts are from another fandom.
pub fn collection(folder: &Path) -> Result<Vec<Source>> {
    let workspace = disk::workspace(folder)?;
    let dataset = workspace.dataset().with_context(|| folder.display().to_string())?;
    let [texts, truth, info] = [&dataset.texts, &dataset.truth, &dataset.info].map(|files| disk::load(files));
    let read = |file: &crate::files::Contents| Some(decode(file.as_ref().ok()?).into_owned());
    let source = |lineup: &Lineup| {
        let verdicts = lineup.truth(&truth).unwrap_or_default();
        let writer = |name: &String| Writer {
            name: name.clone(),
            texts: lineup.known(name, &texts).filter_map(|(_, file)| read(file)).collect(),
            unknown: verdicts
                .iter()
                .filter(|v| v.author == *name)
                .filter_map(|v| read(texts.get(&lineup.unknown_id(&v.text))?))
                .collect(),
        };
        let writers = lineup.candidates.iter().map(writer).filter(|writer| !writer.unknown.is_empty());
        Source { name: "fan-fiction".to_owned(), writers: writers.collect() }
    };
    let lineups = Lineup::all(&info).map_err(anyhow::Error::msg)?;
    Ok(lineups.iter().map(source).filter(|source| source.writers.len() > 5).collect())
}

/// The number by which the cohort's file knows a writer: the upper half is for their source.
pub fn id(source: &Source, writer: &Writer) -> u32 {
    let [source, writer] =
        [&source.name, &writer.name].map(|name| xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u16);
    u32::from(source) << 16 | u32::from(writer)
}

/// The cohort as training has left it, and the profiles of texts that outlive it.
pub struct Profiles {
    cohort: Cohort,
    ids: Vec<u32>,
    by_place: Mutex<FxHashMap<(usize, usize), Arc<TextProfile>>>,
}

impl Profiles {
    pub fn new(models: &Path) -> Result<Self> {
        let bytes = read(&models.join(Cohort::FILE))?;
        let ids = Weights::read(Cohort::FILE, &bytes)?.list("writers")?;
        Ok(Self { cohort: Cohort::load(&bytes)?, ids, by_place: Mutex::default() })
    }

    pub fn of(&self, text: &str) -> Arc<TextProfile> {
        let (place, kept) =
            ((text.as_ptr().addr(), text.len()), || self.by_place.lock().expect("no thread panics"));
        let found = kept().get(&place).cloned();
        let profile = found.unwrap_or_else(|| Arc::new(TextProfile::new(text, &self.cohort)));
        kept().insert(place, Arc::clone(&profile));
        profile
    }

    /// The outsiders but for some writers or, as for a genre that the cohort lacks, for their whole sources.
    pub fn outsiders_without(&self, writers: &[u32], whole_sources: bool) -> Outsiders {
        let shift = if whole_sources { 16 } else { 0 };
        let is_kept = |&member: &usize| writers.iter().all(|id| id >> shift != self.ids[member] >> shift);
        Outsiders(
            self.cohort.outsiders.0.select_columns(&Vec::from_iter((0..self.ids.len()).filter(is_kept))),
        )
    }
}
