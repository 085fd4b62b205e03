//! The training writers who wrote enough for a long text, and their work in parts of equal length.

use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::languages::fan_writers;
use crate::detect::long::pieces::{PIECE, masked_grams};
use crate::detect::long::text::is_read;
use crate::document::{Document, Split, count_words};
use crate::lab::arrays::Arrays;
use crate::model::training::of_stream;
use crate::stylometry::Stream;

pub const FOLDS: usize = 3;
pub const GENRES: [&str; 7] =
    ["novels", "columns", "essays", "news", "catholic-encyclopedia", "technical", FANS];
/// No projection sees fan fiction, so that the weights also learn from a genre that is new to it.
pub const FANS: &str = "fan fiction";
/// The words in a part; a writer's last one may have fewer.
const PART: RangeInclusive<usize> = 1800..=2500;
/// The most parts of one writer, but for novelists.
const MOST_PARTS: usize = 12;

pub struct Part {
    pub genre: &'static str,
    /// One person can have an id in two sources, so writers are told apart only inside one.
    pub source: usize,
    pub writer: usize,
    pub fold: usize,
    /// Which of the writer's texts it is from.
    pub texts: RangeInclusive<usize>,
    pub paragraphs: Vec<String>,
}

#[derive(Deserialize)]
struct Row {
    domain: String,
    author: String,
    paragraphs: Vec<String>,
}

/// The files of a folder whose names end so, in order.
pub fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.to_string_lossy().ends_with(ending));
    files.sort();
    Ok(files)
}

fn paragraphs(text: &str) -> Result<Vec<String>> {
    Ok(Document::new(text, Split::Auto)?.blocks.into_iter().filter(is_read).map(|block| block.text).collect())
}

/// The paragraphs of each of a writer's texts.
type Texts = Vec<Vec<String>>;

/// By source and writer.
fn writers(data: &Path) -> Result<BTreeMap<String, BTreeMap<String, Texts>>> {
    let mut sources = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    let mut add = |source: &str, writer: &str, text| {
        sources.entry(source.to_owned()).or_default().entry(writer.to_owned()).or_default().push(text)
    };
    for file in [files(&data.join("prose"), ".jsonl")?, files(&data.join("writers"), ".jsonl")?].concat() {
        for line in fs::read_to_string(&file)?.lines() {
            let Row { domain, author, paragraphs } = serde_json::from_str(line)?;
            // The novels are read whole below, and these posts are in two files.
            let is_elsewhere =
                domain == "novels" || domain == "opensource-com" && file.ends_with("more.jsonl");
            if !is_elsewhere && domain != "llm-essays" {
                add(&domain, &author, paragraphs);
            }
        }
    }
    for file in files(&data.join("books/train"), ".txt")? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        add("novels", name.split('_').next().unwrap_or_default(), paragraphs(&fs::read_to_string(&file)?)?);
    }
    for (writer, texts) in fan_writers(&data.join("attribution18"), "en")?.into_iter().flatten().enumerate() {
        texts
            .iter()
            .try_for_each(|text| paragraphs(text).map(|text| add(FANS, &writer.to_string(), text)))?;
    }
    Ok(sources)
}

/// A part of a novel is from one book. Other writers' short texts are joined.
fn cut(texts: Texts, joins: bool) -> Vec<(RangeInclusive<usize>, Vec<String>)> {
    let (mut parts, mut open, mut first, mut words) = (Vec::new(), Vec::new(), 0, 0);
    let count = texts.len();
    for (index, text) in texts.into_iter().enumerate() {
        let mut left: usize = text.iter().map(|paragraph| count_words(paragraph)).sum();
        for paragraph in text {
            let size = count_words(&paragraph);
            first = if open.is_empty() { index } else { first };
            (words, left) = (words + size, left - size);
            open.push(paragraph);
            if words >= *PART.end() {
                parts.push((first..=index, std::mem::take(&mut open)));
                words = 0;
                if left < *PART.start() {
                    break;
                }
            }
        }
        if !joins || index + 1 == count {
            let last = (first..=index, std::mem::take(&mut open));
            parts.extend((std::mem::take(&mut words) >= *PART.start()).then_some(last));
        }
    }
    parts
}

/// Each writer's parts follow one another, in the order of their text.
pub fn read(data: &Path) -> Result<Vec<Part>> {
    let (mut all, mut writer) = (Vec::new(), 0);
    for (source, (name, writers)) in writers(data)?.into_iter().enumerate() {
        let genre = GENRES.into_iter().find(|genre| *genre == name).unwrap_or("technical");
        let mut writers: Vec<_> = writers.into_iter().collect();
        writers.sort_by_key(|(name, _)| xxh3_64(name.as_bytes()));
        for (_, texts) in writers {
            let mut parts = cut(texts, genre != "novels");
            parts.truncate(if genre == "novels" { usize::MAX } else { MOST_PARTS });
            writer += usize::from(!parts.is_empty());
            let fold = if genre == FANS { 0 } else { writer % FOLDS };
            all.extend(parts.into_iter().map(|(texts, paragraphs)| Part {
                genre,
                source,
                writer,
                fold,
                texts,
                paragraphs,
            }));
        }
    }
    Ok(all)
}

/// Writes the masked n-grams of the parts' pieces, for `training/train_pieces.py`.
pub fn export(data: &Path, folder: &Path) -> Result<()> {
    let parts = read(data)?;
    // A few novelists wrote most of the words.
    let wanted =
        |(index, part): &(usize, &Part)| part.genre != FANS && (part.genre != "novels" || index % 3 == 0);
    let parts: Vec<_> = parts.iter().enumerate().filter(wanted).map(|(_, part)| part).collect();
    let pieces = |part: &&Part| {
        let stream = Stream::new(part.paragraphs.iter().map(String::as_str));
        (0..stream.len() / PIECE)
            .map(|piece| masked_grams(&stream, piece * PIECE..(piece + 1) * PIECE))
            .collect::<Vec<_>>()
    };
    let mut arrays = Arrays::default();
    for (part, pieces) in parts.iter().zip(parts.par_iter().map(pieces).collect::<Vec<_>>()) {
        let genre = GENRES.iter().position(|genre| *genre == part.genre).unwrap_or_default();
        arrays.extend(
            "part",
            [genre, part.source, part.writer, part.fold, pieces.len()].map(|value| value as i32),
        );
        for grams in pieces {
            arrays.push("grams", grams.len() as i32);
            arrays.extend("gram", grams.iter().map(|gram| (gram.id << 7 | gram.count.min(127)) as i32));
        }
    }
    arrays.push("schema", of_stream());
    fs::create_dir_all(folder)?;
    arrays.write(&folder.join("pieces.safetensors"))
}
