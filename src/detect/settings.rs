//! What is fitted for a profile: its networks, calibration, thresholds and decoding.

use serde::{Deserialize, Serialize};

use super::Profile;
use super::network::{Network, Odds};
use crate::numeric::{ModelError, Weights};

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
    /// Times the logarithm of the units' length, and of their number.
    pub per_length: f32,
    pub per_units: f32,
    /// With at most [`Self::FEW`] units.
    pub few: f32,
}

impl Margin {
    pub const FEW: usize = 4;

    /// For windows of `units` units each, with these `odds`.
    pub fn of(self, units: usize, odds: &[Odds]) -> f32 {
        let length = odds.iter().map(|odds| odds.length).sum::<f32>() / odds.len() as f32;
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

impl Settings {
    /// The calibrated log-odds of the strongest of some windows.
    pub fn strongest(&self, odds: &[Odds]) -> f32 {
        self.verdict.apply(odds.iter().map(|odds| odds.several).fold(f32::MIN, f32::max))
    }

    /// The log-odds of several authors in a document of `units` units, from its windows of `size`.
    pub fn several(&self, units: usize, size: usize, odds: &[Odds]) -> f32 {
        self.strongest(odds) - self.length_cost * libm::logf((units as f32 / size as f32).max(1.0))
    }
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
