//! The measured error rates of a profile, in sentences.

use super::wording::percent;
use crate::detect::Options;

const PRESUMED: &str = "This profile assumes that there are several authors, so it divides every document.";

/// How often the profile and sensitivity in `options` were wrong and right in tests.
pub fn rates_sentence(options: Options) -> String {
    let Some(rates) = options.profile.rates(options.sensitivity) else { return PRESUMED.to_owned() };
    format!(
        "In tests, this setting wrongly flagged {} of single-author documents, and found {} of those by several authors on one subject.",
        percent(rates.false_alarms),
        percent(rates.found)
    )
}

/// How many false alarms to expect in a batch of `documents`.
pub fn expected_false_alarms(options: Options, documents: usize) -> String {
    let Some(rates) = options.profile.rates(options.sensitivity) else { return PRESUMED.to_owned() };
    let flags = rates.false_alarms * documents as f32;
    let digits = usize::from(flags < 10.0) + usize::from(flags < 0.1);
    format!(
        "If each of these {documents} documents had one author, expect about {flags:.digits$} false flags among them."
    )
}
