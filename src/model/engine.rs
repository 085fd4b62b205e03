//! The loaded model, and the few operations that the rest of the crate can ask of it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::features::FeatureModel;
use super::kernel::Kernel;
use super::language::LanguageModel;
use super::manifest::Manifest;
use super::network::{Logits, Network};
use super::profile::Profile;
use super::prose::gain::{self, Pass, Stretch};
use super::schema::document_hash;
use super::scorers::{ScorerInput, Scorers, loaded};
use super::settings::{ProfileModel, Settings};
use super::unit::{EncodedUnit, Unit};
use super::weights::ModelError;
use super::window::LARGEST_WINDOW;
use crate::stylometry::Features;

/// Keeps the language model's outputs, so that training and measuring compute each only once.
pub trait Cache: Send + Sync {
    /// The output of this `kind` for each text. `compute` gives those that are not known yet.
    fn get(&self, kind: &str, texts: &[&str], compute: &dyn Fn(&[&str]) -> Vec<Vec<f32>>) -> Vec<Vec<f32>>;
}

/// The files that have been loaded so far. A profile can be used once all of its [`Profile::files`] are.
#[derive(Default)]
pub struct Model {
    kernel: Kernel,
    files: FxHashSet<String>,
    scorers: Scorers,
    language: Option<LanguageModel>,
    /// By file name.
    profiles: FxHashMap<&'static str, ProfileModel>,
    pub cache: Option<Box<dyn Cache>>,
}

impl Model {
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, ..Self::default() }
    }

    /// The size in bytes of one of the files, and a hash of its contents.
    #[cfg(any(
        feature = "lab",
        all(feature = "web", target_arch = "wasm32"),
        all(test, not(target_arch = "wasm32"))
    ))]
    pub fn describe_file(name: &str) -> (usize, &'static str) {
        Manifest::built_in().file(name).map_or((0, ""), |entry| (entry.size, &entry.hash))
    }

    /// It changes with any file of any model.
    pub fn fingerprint() -> u32 {
        let manifest = Manifest::built_in();
        let files = manifest.files.values().chain(manifest.language_model.packed.values());
        xxhash_rust::const_xxh3::xxh3_64(files.map(|file| file.hash.as_str()).collect::<String>().as_bytes())
            as u32
    }

    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn is_language_model_file(name: &str) -> bool {
        Manifest::built_in().language_model.packed.contains_key(name)
    }

    /// Loads a file, unless it is loaded already.
    ///
    /// # Errors
    /// If it is not the file that the manifest lists under this name.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ModelError> {
        if self.files.contains(name) {
            return Ok(());
        }
        Manifest::built_in().verify(name, bytes)?;
        self.add_unchecked(name, bytes)
    }

    /// As [`Self::add`], for a file that training has written and the manifest need not list yet.
    pub fn add_unchecked(&mut self, name: &str, bytes: &[u8]) -> Result<(), ModelError> {
        if let Some(profile) = Profile::all().find(|profile| profile.file() == name) {
            self.profiles.insert(profile.file(), ProfileModel::load(profile, bytes)?);
        } else if !self.scorers.add(name, bytes, self.kernel)? {
            match &mut self.language {
                Some(language) => language.add(name, bytes)?,
                None => self.language = Some(LanguageModel::new(name, bytes, self.kernel.language)?),
            }
        }
        self.files.insert(name.to_owned());
        Ok(())
    }

    pub fn has(&self, profile: Profile) -> bool {
        profile.files().all(|name| self.files.contains(name))
    }

    /// The costly step. What it gives for a text depends on no other, so it can be cached by the text and
    /// the profile's scorers.
    pub fn encode_units(&self, profile: Profile, texts: &[&str]) -> Vec<EncodedUnit> {
        if profile.inputs().reads("encoder") {
            return texts.iter().map(|text| self.scorers.encoder().encode(text)).collect();
        }
        let mut styles = vec![Vec::new(); texts.len()];
        if profile.reads_language_model() {
            styles =
                self.pooled_states(texts).iter().map(|states| self.scorers.states().style(states)).collect();
        }
        let with_grams = |(mut style, text): (Vec<f32>, &&str)| {
            style.extend(self.scorers.grams().style(&features_of(text)));
            EncodedUnit(style)
        };
        styles.into_iter().zip(texts).map(with_grams).collect()
    }

    pub fn pooled_states(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        self.cached("states", texts, &|texts| self.language().pooled_states(texts))
    }

    /// The language model's pass over [`Stretch::followed_by`].
    pub fn read(&self, text: &str) -> Pass {
        let read = |text: &&str| self.language().log_probabilities(&self.language().tokens(text));
        Pass(self.cached("pass", &[text], &|texts| texts.iter().map(read).collect()).concat())
    }

    /// What [`GainStage`](super::settings::GainStage) reads, from the passes over two stretches in their
    /// order and in reverse.
    pub fn gain_terms(&self, stretches: &[Stretch; 2], passes: &[Pass; 2]) -> Vec<f32> {
        gain::terms(self.language(), stretches, passes)
    }

    fn language(&self) -> &LanguageModel {
        loaded(self.language.as_ref())
    }

    fn cached(
        &self,
        kind: &str,
        texts: &[&str],
        compute: &dyn Fn(&[&str]) -> Vec<Vec<f32>>,
    ) -> Vec<Vec<f32>> {
        self.cache.as_ref().map_or_else(|| compute(texts), |cache| cache.get(kind, texts, compute))
    }

    /// Runs a profile's networks on a window of at least two units.
    pub fn score_window(&self, profile: Profile, units: &[Unit], encoded: &[EncodedUnit]) -> Logits {
        let features: Vec<_> = units.iter().map(|unit| features_of(&unit.text)).collect();
        let inputs = units.iter().zip(&features).zip(encoded);
        let inputs: Vec<_> = inputs
            .map(|((unit, features), encoded)| ScorerInput { features, encoded, continues: unit.continues })
            .collect();
        let networks = &loaded(self.profiles.get(profile.file())).networks;
        Network::mean(networks, &self.scorers.window_for(profile, &inputs))
    }

    /// The style of the pieces of a long English text.
    pub fn pieces(&self) -> &super::PieceProjection {
        self.scorers.pieces()
    }

    /// How a profile's logits are calibrated and decoded.
    pub fn settings(&self, profile: Profile) -> &Settings {
        loaded(loaded(self.profiles.get(profile.file())).settings.get(profile.id()))
    }

    /// Whether the document with these blocks was in the training data of PAN's profiles. It is false
    /// while none of those is loaded.
    pub fn was_trained_on<'a>(&self, blocks: impl IntoIterator<Item = &'a str>) -> bool {
        self.files.contains(FeatureModel::FILE) && self.scorers.features().has_seen(document_hash(blocks))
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
