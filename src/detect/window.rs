//! A window of units, and everything that is measured between each pair of them.

use crate::numeric::ModelError;
use crate::style::{
    ENCODER_SCORES, Embedding, Encoder, FEATURE_SCORES, FeatureModel, Features, Kernel, UNIT_SCORES,
};

/// The most units whose pairs are all scored together.
pub const WINDOW: usize = 40;

pub const UNIT_INPUTS: usize = UNIT_SCORES;
pub const PAIR_INPUTS: usize = FEATURE_SCORES + ENCODER_SCORES;

/// What a profile's networks read.
pub struct Window {
    /// For each unit: its scores, the first of which is its length.
    pub units: Vec<[f32; UNIT_INPUTS]>,
    /// In the order of [`pairs`](crate::style::pairs).
    pub pairs: Vec<[f32; PAIR_INPUTS]>,
}

/// The two models that all profiles share.
pub struct Scorers {
    pub encoder: Encoder,
    pub features: FeatureModel,
    /// Identifies these weights. A profile is stamped with the digest that it was fitted on.
    pub digest: u64,
}

impl Scorers {
    pub fn load(encoder: &[u8], features: &[u8], kernel: Kernel) -> Result<Self, ModelError> {
        use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
        Ok(Self {
            encoder: Encoder::load(encoder, kernel)?,
            features: FeatureModel::load(features)?,
            digest: xxh3_64_with_seed(encoder, xxh3_64(features) ^ (PAIR_INPUTS + UNIT_INPUTS) as u64),
        })
    }

    pub fn window(&self, features: &[&Features], embeddings: &[&Embedding]) -> Window {
        let neural =
            (1..embeddings.len()).flat_map(|i| self.encoder.compare(embeddings[i], &embeddings[..i]));
        let join = |(counted, neural): ([f32; FEATURE_SCORES], [f32; ENCODER_SCORES])| {
            let mut inputs = [0.0; PAIR_INPUTS];
            inputs[..FEATURE_SCORES].copy_from_slice(&counted);
            inputs[FEATURE_SCORES..].copy_from_slice(&neural);
            inputs
        };
        let (units, counted) = self.features.compare(features);
        Window { units, pairs: counted.into_iter().zip(neural).map(join).collect() }
    }
}
