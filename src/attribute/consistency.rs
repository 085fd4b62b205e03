//! The three answers of verification, and the fitted model that chooses among them.

use serde::{Deserialize, Serialize};

use super::calibration::Network;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Consistency {
    Consistent,
    Inconsistent,
    CantTell,
}

#[derive(Serialize, Deserialize)]
pub struct Verifier {
    /// On `verify::terms`, for the log-odds of one author.
    pub network: Network,
    /// Below the first a text is inconsistent, and above the second consistent.
    pub thresholds: [f32; 2],
    /// A text that is this alike to the known ones is never inconsistent, however long both sides are. A writer
    /// who changes subject or genre can be no more alike than that.
    pub likeness: f32,
    /// The shares of test texts that were called consistent, inconsistent and undecided: first of the
    /// candidate's own texts, then of other people's. The two errors are those of the worst genre.
    pub rates: [[f32; 3]; 2],
}

impl Verifier {
    /// The first term is the mean cosine with the known texts.
    pub fn judge(&self, terms: &[f32]) -> Consistency {
        match self.network.log_odds(terms) {
            odds if odds < self.thresholds[0] && terms[0] < self.likeness => Consistency::Inconsistent,
            odds if odds > self.thresholds[1] => Consistency::Consistent,
            _ => Consistency::CantTell,
        }
    }

    /// How often `answer` was given in tests: for the candidate's own texts, and for other people's.
    pub fn rates_of(&self, answer: Consistency) -> [f32; 2] {
        self.rates.map(|[consistent, inconsistent, undecided]| match answer {
            Consistency::Consistent => consistent,
            Consistency::Inconsistent => inconsistent,
            Consistency::CantTell => undecided,
        })
    }
}
