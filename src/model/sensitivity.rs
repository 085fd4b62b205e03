//! The three sensitivities, and values that have one entry for each.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// How much evidence a verdict of several authors needs.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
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

/// A value for each [`Sensitivity`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BySensitivity<T> {
    pub cautious: T,
    pub standard: T,
    pub sensitive: T,
}

impl<T> BySensitivity<T> {
    pub(crate) fn from_fn(value: impl Fn(Sensitivity) -> T) -> Self {
        Self {
            cautious: value(Sensitivity::Cautious),
            standard: value(Sensitivity::Standard),
            sensitive: value(Sensitivity::Sensitive),
        }
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> BySensitivity<U> {
        BySensitivity::from_fn(|sensitivity| convert(&self[sensitivity]))
    }
}

impl<T> Index<Sensitivity> for BySensitivity<T> {
    type Output = T;

    fn index(&self, sensitivity: Sensitivity) -> &T {
        match sensitivity {
            Sensitivity::Cautious => &self.cautious,
            Sensitivity::Standard => &self.standard,
            Sensitivity::Sensitive => &self.sensitive,
        }
    }
}
