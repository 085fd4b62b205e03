//! `models/manifest.json`: every profile, the input columns of its networks, and every model file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::sensitivity::BySensitivity;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub default_profile: String,
    pub profiles: Vec<ProfileEntry>,
    pub inputs: BTreeMap<String, Inputs>,
    pub files: BTreeMap<String, FileEntry>,
    pub language_model: LanguageModelEntry,
}

impl Manifest {
    /// The manifest that this program was built with.
    pub fn built_in() -> &'static Self {
        static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../models/manifest.json")).expect("a test reads this file")
        });
        &MANIFEST
    }

    pub fn file(&self, name: &str) -> Option<&FileEntry> {
        self.files.get(name).or(self.language_model.packed.get(name))
    }

    /// Checks that `bytes` are the contents of the file called `name`.
    pub fn verify(&self, name: &str, bytes: &[u8]) -> Result<(), super::ModelError> {
        match self.file(name) {
            Some(entry) if *entry == FileEntry::of(bytes) => Ok(()),
            _ => {
                Err(super::ModelError::new(name, "it is damaged, or belongs to another version of Seamline"))
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProfileEntry {
    pub id: String,
    pub title: String,
    pub units: UnitKind,
    pub compares: Compared,
    /// All its training documents have several authors, so it cannot recognise a single one.
    pub presumes_several: bool,
    /// The most units whose pairs are all scored together.
    pub window: usize,
    /// Which outputs of the boundary model it reads, if any.
    pub boundary_head: Option<usize>,
    /// The id of the most similar profile for the other kind of unit.
    pub counterpart: String,
    /// If it reads the language model: the id of the same profile without it.
    pub light: Option<String>,
    pub pan: Option<PanUse>,
    /// A key of [`Manifest::inputs`].
    pub inputs: String,
    /// The files of the scorers that fill its input columns.
    pub scorer_files: Vec<String>,
    /// The file of its networks and settings. Profiles that share one have the same inputs and scorers.
    pub file: String,
    pub measured: Option<Measured>,
}

/// What a profile compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UnitKind {
    Paragraphs,
    Sentences,
}

/// Which blocks of a document are compared.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compared {
    /// Body text only, with its typography normalised.
    RunningText,
    /// Every block, unchanged.
    AllBlocks,
}

/// The PAN datasets that get a profile by default. Only `pan` interprets the names.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PanUse {
    pub fitted_on: PanSet,
    pub nearest_for: Vec<PanSet>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PanSet {
    pub edition: String,
    pub level: Option<String>,
}

/// The columns that a network reads, in order. Each is named `scorer.score`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inputs {
    pub pair: Vec<String>,
    pub unit: Vec<String>,
}

impl Inputs {
    /// Whether any column is named `scorer.…`.
    pub fn reads(&self, scorer: &str) -> bool {
        self.unit.iter().chain(&self.pair).any(|name| name.split('.').next() == Some(scorer))
    }
}

/// Where the language model is published. Its weights are not in `models/`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageModelEntry {
    pub repository: String,
    pub revision: String,
    pub published: BTreeMap<String, PublishedFile>,
    /// What Seamline makes of those files. They are loaded in the order of their names.
    pub packed: BTreeMap<String, FileEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PublishedFile {
    pub size: usize,
    pub sha256: String,
}

/// A profile's error rates, as `lab accuracy` measured them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measured {
    /// The hash of the profile's file at the time. That file holds a hash of its scorers' files.
    pub file_hash: String,
    pub rates: BySensitivity<Rates>,
}

/// The shares of test documents that got the verdict "several authors".
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rates {
    /// Among documents by one author.
    pub false_alarms: f32,
    /// Among documents by several authors on one subject.
    pub found: f32,
    /// Only for the prose profiles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writing: Option<WritingRates>,
}

/// Further shares of test documents, for real writing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WritingRates {
    /// Flagged, among those by one author on several subjects, and among essays by learners of English.
    pub subjects: f32,
    pub learners: f32,
    /// Said to have a passage like a chatbot's: among those wholly by people, and among those with such a passage.
    pub chatbot_false_alarms: f32,
    pub chatbot_found: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileEntry {
    pub size: usize,
    /// XXH3-128, in hexadecimal.
    pub hash: String,
}

impl FileEntry {
    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len(), hash: format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes)) }
    }
}
