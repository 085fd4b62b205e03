//! What is fitted for a profile: its networks, calibration, thresholds and decoding.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::network::{Logits, Network};
use super::profile::Profile;
use super::sensitivity::BySensitivity;
use super::weights::{ModelError, Weights};
use crate::numeric::lanes;

/// Platt scaling: a linear correction of log-odds.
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
    /// It does not apply if the user gives the number of authors.
    pub most_authors: Option<u32>,
}

impl Default for Decoding {
    /// The log-odds as they are, with no costs.
    fn default() -> Self {
        Self { pair_weight: 1.0, pair_cost: 0.0, change_cost: 0.0, author_cost: 0.0, most_authors: None }
    }
}

/// What is added to the thresholds for a document's shape. Without it, false alarms would fall mostly
/// on some kinds of document, and almost nothing would be found in others.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Margin {
    pub per_length: f32,
    pub per_units: f32,
    /// With at most [`Self::FEW`] units.
    pub few: f32,
}

impl Margin {
    pub const FEW: usize = 4;

    /// The logarithms of the length of a window's units and of their number, both about 0 in a usual essay;
    /// and whether they are few.
    pub fn shape(logits: &[Logits]) -> [f32; 3] {
        let length = logits.iter().map(|logits| logits.mean_length).sum::<f32>() / logits.len() as f32;
        let units = logits[0].changes.len() + 1;
        // Do not extrapolate beyond the lengths seen in training.
        [length.clamp(-1.5, 1.2), libm::logf(units as f32) - 2.0, f32::from(units <= Self::FEW)]
    }

    pub fn at(self, shape: [f32; 3]) -> f32 {
        lanes::dot(&[self.per_length, self.per_units, self.few], &shape)
    }
}

/// The last stage of a profile that reads the language model: logistic regression on the in-context gain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GainStage {
    /// It runs only when the networks' calibrated log-odds lie in this range. Elsewhere it would seldom
    /// change the verdict.
    pub doubtful: Range<f32>,
    /// On the gain's terms, then on those log-odds, then on 1.
    pub weights: Vec<f32>,
}

impl GainStage {
    /// The log-odds of several authors.
    pub fn apply(&self, terms: &[f32], log_odds: f32) -> f32 {
        lanes::dot(&self.weights, &[terms, &[log_odds, 1.0]].concat())
    }
}

/// When an author's part is said to read like a chatbot's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ChatbotRule {
    /// The least chatbot score of the part, and its least lead over the rest of the document.
    pub score: f32,
    pub lead: f32,
}

/// What is fitted after the networks, on writers whom they did not see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub verdict: Calibration,
    pub boundary: Calibration,
    /// Taken off the strongest window's log-odds, times the logarithm of the length in windows.
    pub length_cost: f32,
    /// The calibrated log-odds from which the verdict is several authors.
    pub thresholds: BySensitivity<f32>,
    pub margin: Margin,
    pub decoding: Decoding,
    pub gain: Option<GainStage>,
    pub chatbot: Option<ChatbotRule>,
}

impl Settings {
    /// The thresholds for a document with these windows. The margin never lowers one below 50%.
    pub fn thresholds_for(&self, logits: &[Logits]) -> BySensitivity<f32> {
        let margin = self.margin.at(Margin::shape(logits));
        self.thresholds.map(|threshold| (threshold + margin).max(threshold.min(0.0)))
    }

    /// The calibrated log-odds of the strongest of some windows.
    pub fn strongest(&self, logits: &[Logits]) -> f32 {
        self.verdict.apply(logits.iter().map(|logits| logits.several).fold(f32::MIN, f32::max))
    }

    /// The log-odds of several authors in a document of `units` units, from its windows of `size`.
    pub fn several(&self, units: usize, size: usize, logits: &[Logits]) -> f32 {
        self.strongest(logits) - self.length_cost * libm::logf((units as f32 / size as f32).max(1.0))
    }
}

/// The contents of a profile's file, which PAN's profiles share.
pub struct ProfileModel {
    pub networks: Vec<Network>,
    /// By the profile's id.
    pub settings: BTreeMap<String, Settings>,
}

impl ProfileModel {
    pub fn load(profile: Profile, bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::read(profile.file(), bytes)?;
        Ok(Self {
            networks: Network::load_all(&file, profile.inputs())?,
            settings: serde_json::from_str(&file.text("settings")?).map_err(|error| file.error(error))?,
        })
    }
}
