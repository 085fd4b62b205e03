//! The encoder's training corpus: a pruned vocabulary, and every training unit as tokens.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::arrays::Arrays;
use super::source::{Kind, Source};
use crate::model::training::{self, Token, Vocabulary};
use crate::stylometry::{Topics, words};

/// Pieces kept of the pretrained vocabulary: as many as fit the encoder's 12 MB.
const PIECES: usize = 15_500;
/// Texts listed for each prose text as nearest in subject.
const NEIGHBOURS: usize = 6;

/// Writes `vocabulary.txt` and `corpus.safetensors` into `out`.
pub fn export(sources: &[Source], pretrained_vocabulary: &str, out: &Path) -> Result<()> {
    let pieces = prune(sources, pretrained_vocabulary);
    fs::write(out.join("vocabulary.txt"), pieces.join("\n"))?;
    let vocabulary = Vocabulary::new(pieces);
    let neighbours = neighbours(sources);
    let mut arrays = Arrays::default();
    arrays.push("schema", training::of_tokens());
    for (index, source) in sources.iter().enumerate() {
        arrays.push("kind", source.kind as u8);
        arrays.push("domain", xxh3_64(source.domain.as_bytes()) as i64);
        arrays.push("held", u8::from(source.held));
        arrays.push("complete", u8::from(source.complete));
        arrays.push("units", source.units.len() as i32);
        let near = neighbours.get(&index).into_iter().flatten().map(|&n| n as i32);
        arrays.extend("neighbours", near.chain(std::iter::repeat(-1)).take(NEIGHBOURS));
        for (unit, tokens) in source.units.iter().zip(tokens(source, &vocabulary)) {
            arrays.push("writer", unit.writer as i64);
            arrays.push_tokens(&tokens);
        }
    }
    arrays.write(&out.join("corpus.safetensors"))
}

fn tokens(source: &Source, vocabulary: &Vocabulary) -> Vec<Vec<Token>> {
    source.units.par_iter().map(|unit| vocabulary.tokens(&words(&unit.text))).collect()
}

/// The special pieces, then those that spell any ASCII word, then the most used, in that order.
fn prune<'a>(sources: &[Source], pretrained: &'a str) -> Vec<&'a str> {
    let ordinary = pretrained.lines().filter(|p| p.len() == 1 || !p.starts_with('['));
    let pieces: Vec<_> = Vocabulary::SPECIAL.into_iter().chain(ordinary).collect();
    let vocabulary = Vocabulary::new(pieces.iter().copied());
    let mut uses = vec![0u64; pieces.len()];
    for source in sources.iter().filter(|s| !s.held) {
        // Forums are most of the data, but prose is most of the use.
        let weight = if matches!(source.kind, Kind::Prose | Kind::Technical) { 3 } else { 1 };
        for token in tokens(source, &vocabulary).iter().flatten() {
            uses[usize::from(token.piece)] += weight;
        }
    }
    let mut order: Vec<_> = (Vocabulary::SPECIAL.len()..pieces.len()).collect();
    let spells = |i: usize| pieces[i].strip_prefix("##").unwrap_or(pieces[i]).len() == 1;
    order.sort_by_key(|&i| std::cmp::Reverse((spells(i), uses[i])));
    let kept = Vocabulary::SPECIAL.into_iter().chain(order.into_iter().map(|i| pieces[i]));
    kept.take(PIECES).collect()
}

/// For each prose text, the nearest ones by other writers in its domain and its part of the split.
fn neighbours(sources: &[Source]) -> BTreeMap<usize, Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, source) in sources.iter().enumerate() {
        if matches!(source.kind, Kind::Prose | Kind::Technical) {
            groups.entry((&source.domain, source.held)).or_default().push(index);
        }
    }
    let mut found = BTreeMap::new();
    for group in groups.values() {
        let text = |&i: &usize| sources[i].units.iter().map(|u| u.text.clone() + "\n").collect();
        let topics = Topics::new(group.iter().map(text));
        let writer = |member: usize| sources[group[member]].units[0].writer;
        for (member, &index) in group.iter().enumerate() {
            let nearest = topics.nearest(member, NEIGHBOURS, |other| writer(other) != writer(member));
            found.insert(index, nearest.into_iter().map(|other| group[other]).collect());
        }
    }
    found
}
