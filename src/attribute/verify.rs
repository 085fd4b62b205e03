//! Authorship verification: whether a text is consistent with a single candidate's writing. English only.

use serde::{Deserialize, Serialize};

use super::calibration::fitted;
use super::centroids::Centroid;
use super::cohort::{COHORT, Outsiders};
use super::consistency::Consistency;
use super::lineup::{Counted, log};
use super::profile::TextProfile;
use super::texts::LITTLE;
use crate::detect::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub consistency: Consistency,
    /// What ruled out an answer, if anything did.
    pub reason: Option<Reason>,
    /// How often this answer was given in tests: for the candidate's own texts, and for other people's.
    pub rates: [f32; 2],
}

/// What is read of each unknown text: its likeness to the known ones, theirs to each other, that of both
/// sides to the nearest outsiders, and the amounts.
pub fn terms(known: &[&TextProfile], unknown: &[&TextProfile], outsiders: &Outsiders) -> Vec<Vec<f32>> {
    let Centroid { mean, within, .. } =
        Centroid::new(&Vec::from_iter(known.iter().map(|text| text.weighted())));
    let words = known.iter().map(|text| text.words).sum();
    let of_known = [log(words), log(known.len()), within.unwrap_or(0.0), within.is_some().into()];
    let standing = outsiders.standing(&mean, known);
    let terms = |text: &&TextProfile| {
        let product = mean.dot(&text.style);
        let of_text = [product, product / mean.norm().max(1e-6), log(text.words)];
        [&of_text[..], &of_known, &standing, &outsiders.standing(&text.style, &[text])].concat()
    };
    unknown.iter().map(terms).collect()
}

pub fn verify(known: &[Counted], unknown: &[Counted]) -> Vec<Verification> {
    let [own, others] = [known, unknown].map(|side| Vec::from_iter(side.iter().map(|text| text.profile)));
    let (fitted, is_english) = (&fitted().light_check, TextProfile::are_english(&own));
    let characters: usize = known.iter().map(|text| text.text.chars().count()).sum();
    let one = |(text, terms): (&Counted, Vec<f32>)| {
        let reason = if is_english && text.profile.is_english {
            (characters.min(text.text.chars().count()) < LITTLE).then_some(Reason::TooLittleText)
        } else {
            Some(Reason::NotEnglish)
        };
        let consistency = if reason.is_some() { Consistency::CantTell } else { fitted.judge(&terms) };
        Verification { consistency, reason, rates: fitted.rates_of(consistency) }
    };
    unknown.iter().zip(terms(&own, &others, &COHORT.outsiders)).map(one).collect()
}
