//! The features and embeddings of training units. Embeddings are kept on disk between steps.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::examples::Place;
use crate::detect::Profile;
use crate::detect::window::{Measured, Scorers, Window};
use crate::style::{Embedding, Encoder, Features};

/// Encodes `texts`, or reads what an earlier step encoded.
pub fn embeddings(texts: &[&str], encoder: &Encoder, work: &Path) -> Result<Vec<Embedding>> {
    // An encoder that makes anything else of this text has another file.
    let probe = encoder.encode("Who wrote this?");
    let file = work.join(format!("{:016x}.embeddings", xxh3_64(bytemuck::cast_slice(&probe.0))));
    let key = |text: &str| xxh3_128(text.as_bytes()).to_le_bytes();
    let record = |text: &&str| [&key(text), bytemuck::cast_slice(&encoder.encode(text).0)].concat();
    let (mut stored, size) = (fs::read(&file).unwrap_or_default(), 16 + size_of_val(&probe.0[..]));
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
    Ok(texts.iter().map(|text| Embedding(bytemuck::pod_collect_to_vec(index[&key(text)[..]]))).collect())
}

/// All that is measured of each of some texts.
pub struct Measures<'a> {
    profile: Profile,
    scorers: &'a Scorers,
    features: Vec<Features>,
    embeddings: Vec<Embedding>,
}

impl<'a> Measures<'a> {
    pub fn new(profile: Profile, texts: &[String], scorers: &'a Scorers, work: &Path) -> Result<Self> {
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        let embeddings = embeddings(&texts, &scorers.encoder, work)?;
        Ok(Self { profile, scorers, features: texts.into_par_iter().map(Features::of).collect(), embeddings })
    }

    pub fn window(&self, places: &[Place]) -> Window {
        let measured = |&Place { text, continues, .. }| Measured {
            features: &self.features[text],
            embedding: &self.embeddings[text],
            continues,
        };
        self.scorers.window(self.profile, &places.iter().map(measured).collect::<Vec<_>>())
    }
}
