//! The loaded model, and the few operations that the rest of the crate can ask of it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::encoder::{EncodedUnit, Kernel};
use super::manifest::Manifest;
use super::network::{Logits, Network};
use super::profile::Profile;
use super::schema::document_hash;
use super::scorers::{ScorerInput, Scorers, stamp, stamp_key};
use super::settings::{ProfileModel, Settings};
use super::weights::{Files, ModelError};
use super::window::LARGEST_WINDOW;
use crate::stylometry::Features;

/// A block of a document, as the model reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// The index of the block in its document.
    pub block: usize,
    pub text: String,
    /// It is in the same paragraph as the unit before.
    pub continues: bool,
}

pub struct Model {
    scorers: Scorers,
    profiles: FxHashMap<&'static str, ProfileModel>,
}

impl Model {
    /// The name and the size in bytes of each file that [`Self::load`] reads.
    pub fn files() -> impl Iterator<Item = (&'static str, usize)> {
        let files = Manifest::built_in().files.iter().map(|(name, file)| (name.as_str(), file.size));
        files.filter(|(name, _)| name.ends_with(".safetensors"))
    }

    /// Checks a downloaded file against the size and hash in the manifest.
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn verify_file(name: &str, bytes: &[u8]) -> Result<(), ModelError> {
        Manifest::built_in().verify(name, bytes)
    }

    /// # Errors
    /// If a file is missing or damaged, or the files do not belong together or to this code.
    pub fn load(files: &Files, kernel: Kernel) -> Result<Self, ModelError> {
        let scorers = Scorers::load(files, kernel)?;
        // Most profiles share their scorers, whose files are large, so each stamp is computed once.
        let (mut stamps, mut profiles) = (FxHashMap::default(), FxHashMap::default());
        for profile in Profile::all() {
            let key = stamp_key(profile);
            let expected = stamps.get(&key).map_or_else(|| stamp(profile, files), |&known| Ok(known))?;
            stamps.insert(key, expected);
            profiles.insert(profile.id(), ProfileModel::load(profile, files.get(profile.file())?, expected)?);
        }
        Ok(Self { scorers, profiles })
    }

    /// The costly step, which depends on no other unit. Its result can be cached by the text.
    pub fn encode(&self, text: &str) -> EncodedUnit {
        self.scorers.encoder.encode(text)
    }

    /// Runs a profile's networks on a window of at least two units.
    pub fn score_window(&self, profile: Profile, units: &[Unit], encoded: &[EncodedUnit]) -> Logits {
        let features: Vec<_> = units.iter().map(|unit| features_of(&unit.text)).collect();
        let inputs = units.iter().zip(&features).zip(encoded);
        let inputs: Vec<_> = inputs
            .map(|((unit, features), encoded)| ScorerInput { features, encoded, continues: unit.continues })
            .collect();
        Network::mean(&self.profiles[profile.id()].networks, &self.scorers.window_for(profile, &inputs))
    }

    /// How a profile's logits are calibrated and decoded.
    pub fn settings(&self, profile: Profile) -> &Settings {
        &self.profiles[profile.id()].settings
    }

    /// The manifest's `verification` scores for each of the [`pairs`](crate::numeric::pairs) of `passages`.
    pub fn pair_scores(&self, passages: &[(&str, &EncodedUnit)]) -> Vec<Vec<f32>> {
        let features: Vec<_> = passages.iter().map(|(text, _)| features_of(text)).collect();
        let inputs = features.iter().zip(passages);
        let inputs: Vec<_> = inputs
            .map(|(features, (_, encoded))| ScorerInput { features, encoded, continues: false })
            .collect();
        let pairs = self.scorers.window(&Manifest::built_in().inputs["verification"], None, &inputs).pairs;
        pairs.values.chunks(pairs.columns.len()).map(<[f32]>::to_vec).collect()
    }

    /// Whether the document with these blocks was in the training data.
    pub fn was_trained_on<'a>(&self, blocks: impl IntoIterator<Item = &'a str>) -> bool {
        self.scorers.features.has_seen(document_hash(blocks))
    }

    #[cfg(feature = "lab")]
    pub fn scorers(&self) -> &Scorers {
        &self.scorers
    }
}

/// A unit's features. Recent ones are kept, since windows overlap and an edit changes few units.
fn features_of(text: &str) -> Rc<Features> {
    thread_local! {
        static RECENT: RefCell<FxHashMap<u128, Rc<Features>>> = RefCell::default();
    }
    RECENT.with_borrow_mut(|recent| {
        if recent.len() > 8 * LARGEST_WINDOW {
            recent.clear();
        }
        let key = xxhash_rust::xxh3::xxh3_128(text.as_bytes());
        Rc::clone(recent.entry(key).or_insert_with(|| Rc::new(Features::of(text))))
    })
}
