//! Long twins in other languages, from the known texts of PAN's attribution problems. They are only measured.

use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use crate::pan::Lineup;
use crate::pan::disk;
use crate::stylometry::Topics;

/// Their names, and their codes in PAN's collections.
pub const LANGUAGES: [(&str, &str); 4] =
    [("French", "fr"), ("Italian", "it"), ("Polish", "pl"), ("Spanish", "sp")];

/// For each problem in a `language`, each candidate's known texts. One who was in an earlier problem is left out.
pub fn fan_writers(folder: &Path, language: &str) -> Result<Vec<Vec<Vec<String>>>> {
    let workspace = disk::workspace(folder)?;
    let dataset = workspace.dataset().with_context(|| folder.display().to_string())?;
    let mut seen = FxHashSet::default();
    let writers = |lineup: &Lineup| {
        let texts = |name: &String| {
            let files = lineup.known(name, &dataset.texts);
            files.filter_map(|(_, file)| Some(lineup.text(&file.read().ok()?))).collect::<Vec<_>>()
        };
        lineup
            .candidates
            .iter()
            .map(texts)
            .filter(|texts| texts.iter().all(|text| seen.insert(text.clone())))
            .collect()
    };
    let lineups = Lineup::all(&disk::load(&dataset.info)).map_err(anyhow::Error::msg)?;
    Ok(lineups.iter().filter(|lineup| lineup.language == language).map(writers).collect())
}

/// For each candidate: all their texts; and the same first half, followed by the texts of that other candidate
/// of the problem whose subject is as near to it as their own second half's.
pub fn twins(data: &Path, language: &str) -> Result<Vec<[String; 2]>> {
    let mut twins = Vec::new();
    for collection in ["attribution18", "attribution19"] {
        for writers in
            fan_writers(&data.join(collection), language)?.into_iter().filter(|writers| writers.len() > 1)
        {
            let halves = |texts: &Vec<String>| {
                let (first, second) = texts.split_at(texts.len().div_ceil(2));
                [first, second].map(|texts| texts.join("\n\n"))
            };
            let halves: Vec<_> = writers.iter().flat_map(halves).collect();
            let topics = Topics::new(halves.iter().cloned());
            for first in (0..halves.len()).step_by(2) {
                let cosines = topics.cosines(first);
                let gap = |other: usize| (cosines[other] - cosines[first + 1]).abs();
                let others = (1..halves.len()).step_by(2).filter(|&other| other != first + 1);
                let stranger =
                    others.min_by(|&a, &b| gap(a).total_cmp(&gap(b))).context("a problem has one writer")?;
                twins.push(
                    [first + 1, stranger].map(|second| format!("{}\n\n{}", halves[first], halves[second])),
                );
            }
        }
    }
    Ok(twins)
}
