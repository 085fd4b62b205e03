//! Profiles: what kind of text this is, and the networks and settings fitted for it.

use serde::{Deserialize, Serialize};

use super::network::Network;
use crate::document::{Block, Document, Role, fold};
use crate::numeric::{ModelError, Weights};

/// A kind of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Profile {
    /// Essays, articles, reports and fiction
    #[default]
    Prose,
    /// PAN 2021: forum posts with their paragraphs shuffled, by up to four authors
    Pan21,
}

struct About {
    id: &'static str,
    title: &'static str,
    /// Typography is folded, and only running text is compared.
    real_documents: bool,
}

impl Profile {
    pub const ALL: [Self; 2] = [Self::Prose, Self::Pan21];

    fn about(self) -> About {
        let (id, title, real_documents) = match self {
            Self::Prose => ("prose", "Essay, article or report", true),
            Self::Pan21 => ("pan21", "Forum posts (PAN 2021)", false),
        };
        About { id, title, real_documents }
    }

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        self.about().id
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.about().title
    }

    /// The name of its weight file.
    pub fn file(self) -> String {
        format!("{}.safetensors", self.id())
    }

    /// Whether `block` is compared with the others, and not set aside.
    pub fn compares(self, block: &Block) -> bool {
        !self.about().real_documents || block.role == Role::Body
    }

    /// The texts that are compared, as the models read them.
    pub fn units(self, document: &Document) -> Vec<String> {
        let prepare = if self.about().real_documents { fold } else { str::to_owned };
        document
            .blocks
            .iter()
            .filter(|block| self.compares(block))
            .map(|block| prepare(&block.text))
            .collect()
    }
}

/// How much evidence a verdict of several authors needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Sensitivity {
    /// The fewest false alarms
    Cautious,
    /// Few false alarms
    #[default]
    Standard,
    /// Finds the most, with many more false alarms
    Sensitive,
}

impl Sensitivity {
    pub const ALL: [Self; 3] = [Self::Cautious, Self::Standard, Self::Sensitive];

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        ["Cautious", "Standard", "Sensitive"][self as usize]
    }
}

/// A straight line, which calibrates log-odds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Calibration {
    pub slope: f32,
    pub offset: f32,
}

impl Calibration {
    pub fn apply(self, log_odds: f32) -> f32 {
        self.slope * log_odds + self.offset
    }
}

/// The weights in the score of a partition, beside the log-odds of its changes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Decoding {
    pub pair_weight: f32,
    pub pair_cost: f32,
    pub change_cost: f32,
    pub author_cost: f32,
    /// Unless the user gives the number.
    pub most_authors: Option<u32>,
}

/// What is added to the thresholds for a document's shape. Without it, false alarms would fall mostly
/// on some kinds of document, and next to nothing would be found in others.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Margin {
    /// Times the logarithm of the paragraphs' length, and of their number.
    pub per_length: f32,
    pub per_units: f32,
    /// With at most [`Self::FEW`] paragraphs.
    pub few: f32,
}

impl Margin {
    pub const FEW: usize = 4;

    /// For a window of `units` units, whose mean score for length is `length`.
    pub fn of(self, units: usize, length: f32) -> f32 {
        // Beyond the lengths that it was fitted on, it goes no further.
        self.per_length * length.clamp(-0.7, 1.2)
            + self.per_units * (libm::logf(units as f32) - 2.0)
            + if units <= Self::FEW { self.few } else { 0.0 }
    }
}

/// What is fitted after the networks, on writers whom they did not see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub verdict: Calibration,
    pub boundary: Calibration,
    /// Taken off the strongest window's log-odds, times the logarithm of the length in windows.
    pub length_cost: f32,
    /// For each [`Sensitivity`], the calibrated log-odds from which the verdict is several authors.
    pub thresholds: [f32; 3],
    pub margin: Margin,
    pub decoding: Decoding,
}

/// A profile's weight file.
pub struct Fitted {
    pub networks: Vec<Network>,
    pub settings: Settings,
}

impl Fitted {
    pub fn load(profile: Profile, bytes: &[u8], digest: u64) -> Result<Self, ModelError> {
        let name = profile.file();
        let file = Weights::open(&name, bytes, digest)?;
        Ok(Self {
            networks: Network::load_all(&file)?,
            settings: serde_json::from_str(&file.text("settings")?).map_err(|error| file.error(error))?,
        })
    }
}
