//! The features and embeddings of training units. Embeddings are kept on disk between steps.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::examples::Place;
use crate::detect::Profile;
use crate::model::EncodedUnit;
use crate::model::training::{Encoder, ScorerInput, Scorers, Window};
use crate::stylometry::Features;

/// Encodes `texts`, or reads what an earlier step encoded.
pub fn embeddings(texts: &[&str], encoder: &Encoder, work: &Path) -> Result<Vec<EncodedUnit>> {
    // The cache file is named after the embedding of a probe text, so each encoder gets its own.
    let bytes = |text: &str| Into::<ByteBuf>::into(encoder.encode(text)).into_vec();
    let probe = bytes("Who wrote this?");
    let file = work.join(format!("{:016x}.embeddings", xxh3_64(&probe)));
    let key = |text: &str| xxh3_128(text.as_bytes()).to_le_bytes();
    let record = |text: &&str| [key(text).to_vec(), bytes(text)].concat();
    let (mut stored, size) = (fs::read(&file).unwrap_or_default(), 16 + probe.len());
    stored.truncate(stored.len() / size * size);

    let mut known: FxHashSet<_> = stored.chunks(size).map(|record| record[..16].to_vec()).collect();
    let new: Vec<_> = texts.iter().copied().filter(|text| known.insert(key(text).to_vec())).collect();
    let mut out = OpenOptions::new().create(true).append(true).open(&file)?;
    out.set_len(stored.len() as u64)?;
    for texts in new.chunks(8192) {
        let records = texts.par_iter().map(record).collect::<Vec<_>>().concat();
        out.write_all(&records)?;
        stored.extend(records);
    }
    let index: FxHashMap<_, _> = stored.chunks(size).map(|record| record.split_at(16)).collect();
    Ok(texts.iter().map(|text| ByteBuf::from(index[&key(text)[..]]).into()).collect())
}

/// The features and the embedding of each of some texts.
pub struct EncodedTexts<'a> {
    profile: Profile,
    scorers: &'a Scorers,
    features: Vec<Features>,
    embeddings: Vec<EncodedUnit>,
}

impl<'a> EncodedTexts<'a> {
    pub fn new(profile: Profile, texts: &[String], scorers: &'a Scorers, work: &Path) -> Result<Self> {
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let embeddings = embeddings(&texts, &scorers.encoder, work)?;
        Ok(Self { profile, scorers, features: texts.into_par_iter().map(Features::of).collect(), embeddings })
    }

    pub fn window(&self, places: &[Place]) -> Window {
        let measured = |&Place { text, continues, .. }| ScorerInput {
            features: &self.features[text],
            encoded: &self.embeddings[text],
            continues,
        };
        self.scorers.window_for(self.profile, &places.iter().map(measured).collect::<Vec<_>>())
    }
}
