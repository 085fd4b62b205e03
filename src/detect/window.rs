//! A window of units, and everything that is measured between each pair of them.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Profile;
use crate::numeric::ModelError;
use crate::style::{
    ENCODER_SCORES, Embedding, Encoder, FEATURE_SCORES, FeatureModel, Features, GIST_SCORES, Kernel,
    TURN_SCORES, TurnModel, UNIT_SCORES,
};

/// No profile's window has more units.
pub const LARGEST_WINDOW: usize = 64;

/// The feature model's scores, the turn model's, and whether the unit goes on with a paragraph.
pub const UNIT_INPUTS: usize = UNIT_SCORES + TURN_SCORES + 1;
/// The pair scores that all profiles read: the feature model's, then the encoder's.
pub const SHARED_SCORES: usize = FEATURE_SCORES + ENCODER_SCORES;
/// Those, the turn model's, and the gists'.
pub const PAIR_INPUTS: usize = SHARED_SCORES + 1 + GIST_SCORES;

/// What a profile's networks read. For one with no head in the turn model, its scores and the gists' are 0.
pub struct Window {
    /// For each unit: its scores, the first of which is its length.
    pub units: Vec<[f32; UNIT_INPUTS]>,
    /// In the order of [`pairs`](crate::style::pairs).
    pub pairs: Vec<[f32; PAIR_INPUTS]>,
}

/// What is known of one unit.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub features: &'a Features,
    pub embedding: &'a Embedding,
    pub continues: bool,
}

/// The models that all profiles share.
pub struct Scorers {
    pub encoder: Encoder,
    pub features: FeatureModel,
    turns: TurnModel,
    /// Identify the weights without and with the turn model's.
    digests: [u64; 2],
}

impl Scorers {
    /// The names of their files, in the order in which [`Self::load`] takes them.
    pub const FILES: [&str; 3] = [Encoder::FILE, FeatureModel::FILE, TurnModel::FILE];

    pub fn load([encoder, features, turns]: [&[u8]; 3], kernel: Kernel) -> Result<Self, ModelError> {
        let digest = xxh3_64_with_seed(encoder, xxh3_64(features) ^ (PAIR_INPUTS + UNIT_INPUTS) as u64);
        Ok(Self {
            encoder: Encoder::load(encoder, kernel)?,
            features: FeatureModel::load(features)?,
            turns: TurnModel::load(turns)?,
            digests: [digest, xxh3_64_with_seed(turns, digest)],
        })
    }

    /// Identifies the weights whose scores `profile` reads. Its file is stamped with this.
    pub fn digest(&self, profile: Profile) -> u64 {
        self.digests[usize::from(profile.head().is_some())]
    }

    pub fn window(&self, profile: Profile, units: &[Measured]) -> Window {
        let (features, embeddings): (Vec<_>, Vec<_>) =
            units.iter().map(|u| (u.features, u.embedding)).unzip();
        let (of_units, counted) = self.features.compare(&features);
        let texts: Vec<_> = features.iter().map(|unit| unit.text.as_str()).collect();
        let ((turns, same), gists) = match profile.head() {
            Some(head) => (self.turns.compare(head, &features), self.encoder.compare_gists(&texts)),
            None => (
                (vec![[0.0; TURN_SCORES]; units.len()], vec![0.0; counted.len()]),
                vec![[0.0; GIST_SCORES]; counted.len()],
            ),
        };
        let neural = (1..units.len()).flat_map(|i| self.encoder.compare(embeddings[i], &embeddings[..i]));
        let of_units = of_units.iter().zip(turns).zip(units);
        let of_pairs = counted.iter().zip(neural).zip(same.into_iter().zip(gists));
        Window {
            units: of_units
                .map(|((scores, turn), unit)| {
                    joined([scores, &turn.map(|x| x / 3.0), &[unit.continues.into()]])
                })
                .collect(),
            pairs: of_pairs
                .map(|((counted, neural), (same, [gist, own]))| {
                    joined([counted, &neural, &[same, gist, own]])
                })
                .collect(),
        }
    }
}

fn joined<const N: usize>([a, b, c]: [&[f32]; 3]) -> [f32; N] {
    let mut all = [0.0; N];
    all[..a.len()].copy_from_slice(a);
    all[a.len()..N - c.len()].copy_from_slice(b);
    all[N - c.len()..].copy_from_slice(c);
    all
}
