//! The attribution methods.

use serde::{Deserialize, Serialize};

use super::cohort::COHORT;
use super::lineup::{Counted, Lineup};
use super::profile::TextProfile;
use super::ranking::{Known, Progress, Ranking};
use super::reference;

/// An attribution method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(const_into_str)]
pub enum Method {
    /// Ours, the only one with probabilities and with "none of these"
    #[default]
    Seamline,
    /// PAN 2018's official baseline
    #[strum(serialize = "PAN 2018 baseline")]
    Baseline,
    /// Our reimplementation of Custódio and Paraboni 2018
    #[strum(serialize = "Custódio and Paraboni (reimplemented)")]
    Custodio,
    /// Our reimplementation of Halvani and Graner 2018
    #[strum(serialize = "Halvani and Graner (reimplemented)")]
    Halvani,
    /// Burrows' Delta
    #[strum(serialize = "Burrows’ Delta")]
    Delta,
}

impl Method {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.into_str()
    }
}

/// Ranks two or more candidates for each of `unknown`. With `open_set`, our method ranks "none" too.
pub fn attribute(
    method: Method,
    known: &[Known],
    unknown: &[&str],
    open_set: bool,
    progress: Progress,
) -> Vec<Ranking> {
    let scores = match method {
        Method::Seamline => return seamline(known, unknown, open_set, progress),
        Method::Baseline => reference::baseline(known, unknown),
        Method::Custodio => reference::custodio(known, unknown),
        Method::Halvani => reference::halvani(known, unknown, progress),
        Method::Delta => reference::delta(known, unknown),
    };
    scores.row_iter().map(|row| Ranking::new((0..).map(Some).zip(row.iter().copied()))).collect()
}

fn seamline(known: &[Known], unknown: &[&str], open_set: bool, progress: Progress) -> Vec<Ranking> {
    let texts = || known.iter().map(|text| text.text).chain(unknown.iter().copied());
    let profiles: Vec<_> = texts().map(|text| TextProfile::new(text, &COHORT)).collect();
    let mut counted = texts().zip(&profiles).map(|(text, profile)| Counted { text, profile });
    let known: Vec<_> = known.iter().map(|text| text.candidate).zip(&mut counted).collect();
    let lineup = Lineup::new(&known, &Vec::from_iter(counted), &COHORT.outsiders, progress);
    lineup.terms.iter().map(|terms| terms.ranking(open_set)).collect()
}
