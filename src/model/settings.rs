//! What is fitted for a profile: its networks, calibration, thresholds and decoding.

use serde::{Deserialize, Serialize};

use super::network::{Logits, Network};
use super::profile::Profile;
use super::sensitivity::BySensitivity;
use super::weights::{ModelError, Weights};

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

/// What is added to the thresholds for a document's shape. Without it, false alarms would fall mostly
/// on some kinds of document, and almost nothing would be found in others.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Margin {
    /// Times the logarithm of the units' length, and of their number.
    pub per_length: f32,
    pub per_units: f32,
    /// With at most [`Self::FEW`] units.
    pub few: f32,
}

impl Margin {
    pub const FEW: usize = 4;

    /// For windows of `units` units each, with these `logits`.
    pub fn of(self, units: usize, logits: &[Logits]) -> f32 {
        let length = logits.iter().map(|logits| logits.mean_length).sum::<f32>() / logits.len() as f32;
        // Do not extrapolate beyond the lengths seen in training.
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
    /// The calibrated log-odds from which the verdict is several authors.
    pub thresholds: BySensitivity<f32>,
    pub margin: Margin,
    pub decoding: Decoding,
}

impl Settings {
    /// The calibrated log-odds of the strongest of some windows.
    pub fn strongest(&self, logits: &[Logits]) -> f32 {
        self.verdict.apply(logits.iter().map(|logits| logits.several).fold(f32::MIN, f32::max))
    }

    /// The log-odds of several authors in a document of `units` units, from its windows of `size`.
    pub fn several(&self, units: usize, size: usize, logits: &[Logits]) -> f32 {
        self.strongest(logits) - self.length_cost * libm::logf((units as f32 / size as f32).max(1.0))
    }
}

/// The contents of a profile's file.
pub struct ProfileModel {
    pub networks: Vec<Network>,
    pub settings: Settings,
}

impl ProfileModel {
    pub fn load(profile: Profile, bytes: &[u8], stamp: u64) -> Result<Self, ModelError> {
        let file = Weights::open(profile.file(), bytes, stamp)?;
        Ok(Self {
            networks: Network::load_all(&file, profile.inputs())?,
            settings: serde_json::from_str(&file.text("settings")?).map_err(|error| file.error(error))?,
        })
    }
}
