//! The measured error rates of each profile and sensitivity, which the benchmark writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Options, percent};

const PRESUMED: &str = "This profile takes several authors as given, so it divides every document.";

/// Shares of test documents that were called the work of several authors.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rates {
    /// Of those by one author.
    pub false_alarms: f32,
    /// Of those by several authors on one subject.
    pub found: f32,
}

impl Rates {
    /// The rates of the profile and the sensitivity in `options`, unless the profile presumes several.
    pub fn of(options: Options) -> Option<Self> {
        static TABLE: LazyLock<BTreeMap<&str, [Rates; 3]>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../models/rates.json")).expect("a test reads this file")
        });
        Some(TABLE.get(options.profile.id())?[options.sensitivity as usize])
    }

    /// The rates of `options`, in a sentence.
    pub fn sentence(options: Options) -> String {
        let Some(rates) = Self::of(options) else { return PRESUMED.to_owned() };
        format!(
            "In tests, this setting wrongly flagged {} of single-author documents, and found {} of those by several authors on one subject.",
            percent(rates.false_alarms),
            percent(rates.found)
        )
    }

    /// What to expect of a pile of `documents`.
    pub fn expectation(options: Options, documents: usize) -> String {
        let Some(rates) = Self::of(options) else { return PRESUMED.to_owned() };
        let flags = rates.false_alarms * documents as f32;
        let digits = usize::from(flags < 10.0) + usize::from(flags < 0.1);
        format!(
            "If each of these {documents} documents had one author, expect about {flags:.digits$} false flags among them."
        )
    }
}
