//! The features and embeddings of training units. Embeddings are kept on disk between steps.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::DiskCache;
use super::examples::{Examples, Origin, Place};
use crate::detect::Profile;
use crate::model::EncodedUnit;
use crate::model::training::{Cache, Encoder, ScorerInput, Scorers, Window};
use crate::stylometry::Features;

/// Encodes `texts`, or reads what an earlier step encoded.
pub fn embeddings(texts: &[&str], encoder: &Encoder, work: &Path) -> Result<Vec<EncodedUnit>> {
    // The cache file is named after the embedding of a probe text, so each encoder gets its own.
    let numbers = |text: &&str| bytemuck::pod_collect_to_vec(&Into::<ByteBuf>::into(encoder.encode(text)));
    let probe: Vec<f32> = numbers(&"Who wrote this?");
    let cache =
        DiskCache::open(&work.join(format!("encoder-{:016x}.cache", xxh3_64(bytemuck::cast_slice(&probe)))))?;
    let all = texts
        .chunks(8192)
        .flat_map(|texts| cache.get("", texts, &|new| new.par_iter().map(numbers).collect()));
    Ok(all.map(|numbers| ByteBuf::from(bytemuck::cast_slice(&numbers)).into()).collect())
}

/// The features and the embedding of each of some texts.
pub struct EncodedTexts<'a> {
    profile: Profile,
    scorers: &'a Scorers,
    features: Vec<Features>,
    embeddings: Vec<EncodedUnit>,
}

impl<'a> EncodedTexts<'a> {
    /// A text that only [`Origin::Learned`] examples have is not encoded, since the networks never see its scores.
    pub fn new(profile: Profile, examples: &Examples, scorers: &'a Scorers, work: &Path) -> Result<Self> {
        let mut wanted = vec![""; examples.texts.len()];
        let unseen = examples.all.iter().filter(|example| example.origin != Origin::Learned);
        for place in unseen.flat_map(|example| &example.places) {
            wanted[place.text] = &examples.texts[place.text];
        }
        let features = examples.texts.par_iter().map(|text| Features::of(text)).collect();
        Ok(Self { profile, scorers, features, embeddings: embeddings(&wanted, scorers.encoder(), work)? })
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
