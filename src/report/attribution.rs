//! The words in which an attribution is shown.

use std::fmt;

use super::wording::percent;
use crate::attribute::{Consistency, Finding, LeaveOneOut, Method, Study, Verification, Warning};
use crate::count;
use crate::detect::Reason;

/// What is said beside every attribution.
pub const ATTRIBUTION_CAVEAT: &str = "Similar style is not proof of authorship. A shared subject, genre or editor can make texts look alike, and a change of genre can make one writer’s texts look different.";

/// Below this probability, the best candidate is shown as uncertain.
const CLEAR: f64 = 0.7;

impl Study {
    /// A candidate's name, or the words for none of them.
    pub fn name_of(&self, candidate: Option<usize>) -> &str {
        candidate.map_or("None of these", |candidate| &self.candidates[candidate])
    }

    /// A number from a ranking: our probability, or another method's score.
    pub fn figure(&self, value: f64) -> String {
        if self.method == Method::Seamline { percent(value as f32) } else { format!("{value:.3}") }
    }

    /// The answer in a few words.
    pub fn answer(&self, finding: &Finding) -> String {
        if let Some(Verification { consistency, .. }) = finding.verification {
            return match consistency {
                Consistency::Consistent => format!("Consistent with {}", self.candidates[0]),
                Consistency::Inconsistent => format!("Inconsistent with {}", self.candidates[0]),
                Consistency::CantTell => "Can’t tell".to_owned(),
            };
        }
        let (best, share) = finding.ranking.0[0];
        let is_doubtful = self.method == Method::Seamline && best.is_some() && share < CLEAR;
        format!("{}{}", if is_doubtful { "Unclear, perhaps " } else { "" }, self.name_of(best))
    }

    /// The answer in a sentence.
    pub fn sentence(&self, finding: &Finding) -> String {
        if let Some(Verification { reason, rates, .. }) = finding.verification {
            let [own, other] = rates.map(percent);
            return match reason {
                Some(Reason::NotEnglish) => {
                    "Can’t tell: a single candidate can be checked only in English.".to_owned()
                }
                Some(Reason::TooLittleText) => "Can’t tell: each side needs about 300 words.".to_owned(),
                None => format!(
                    "{}. In tests within one genre, that was the answer for {own} of a writer’s own texts, and for {other} of other people’s.",
                    self.answer(finding)
                ),
            };
        }
        let (best, share) = finding.ranking.0[0];
        let (name, chance) = (self.name_of(best), self.figure(share));
        let is_closed = finding.ranking.0.iter().all(|(candidate, _)| candidate.is_some());
        match best {
            _ if self.method != Method::Seamline => {
                format!("{name} ranks first by {}, which gives no probability.", self.method.title())
            }
            None => format!("Most likely none of these wrote it, with a probability of {chance}."),
            _ if is_closed => format!(
                "If one of the candidates wrote it, {name} is the most likely, with a probability of {chance}."
            ),
            _ => format!("{name} is the most likely author, with a probability of {chance}."),
        }
    }
}

impl LeaveOneOut {
    /// The result in a sentence, for a study of this many `candidates`.
    pub fn sentence(&self, candidates: usize) -> String {
        if self.tested == 0 {
            return "No known text can be left out and tested: add a second text for each candidate."
                .to_owned();
        }
        format!(
            "Left out in turn, {} of {} were attributed to the right author by Seamline’s method. Guessing would give about {:.0}.{}",
            self.right,
            count(self.tested, "known text"),
            self.tested as f32 / candidates as f32,
            if self.has_untested { " A candidate’s only text cannot be left out." } else { "" }
        )
    }

    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn table(&self, candidates: &[String]) -> Option<super::table::Table> {
        self.confusion
            .table("Known texts, each left out in turn".to_owned(), |at| candidates[at as usize].clone())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length = |&characters: &usize| count(characters, "character");
        match self {
            Self::ShortCandidate { name, characters, needed } => write!(
                f,
                "{name} has too little text: {}. Add more, to at least {}.",
                length(characters),
                length(needed)
            ),
            Self::ShortText { name, needed } => {
                write!(
                    f,
                    "{name} has too little text for a reliable answer. It needs about {}.",
                    length(needed)
                )
            }
            Self::Copy { name, known, candidate } => write!(
                f,
                "{name} is also among the known texts, wholly or in part: {known}, by {candidate}. Its answer comes from that overlap, not from style."
            ),
        }
    }
}
