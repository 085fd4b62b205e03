//! The words in which an attribution is shown.

use std::fmt;

use super::table::Table;
use super::wording::percent;
use crate::attribute::{Amount, Clue, Consistency, Finding, Method, Study, Trial, Verification, Warning};
use crate::count;
use crate::detect::Reason;

/// What is said beside every attribution.
pub const ATTRIBUTION_CAVEAT: &str = "Similar style is not proof of authorship. A shared subject, genre or editor can make texts look alike, and a change of genre can make one writer’s texts look different.";

/// More unknown texts than this are shown as one table.
pub const MOST_APART: usize = 3;

/// Below this probability, the best answer is shown as uncertain.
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
        match (self.method == Method::Seamline && share < CLEAR, best) {
            (true, None) => "Unclear, perhaps none of these".to_owned(),
            (true, _) => format!("Unclear, perhaps {}", self.name_of(best)),
            (false, _) => self.name_of(best).to_owned(),
        }
    }

    /// The [`Self::figure`] of the answer, if it has one.
    pub fn best_figure(&self, finding: &Finding) -> String {
        finding.ranking.0.first().map(|best| self.figure(best.1)).unwrap_or_default()
    }

    /// The second of the ranking, with their figure.
    pub fn runner_up(&self, finding: &Finding) -> String {
        let second = finding.ranking.0.get(1);
        second
            .map(|&(who, value)| format!("{}, {}", self.name_of(who), self.figure(value)))
            .unwrap_or_default()
    }

    /// What such figures are.
    pub fn figure_name(&self) -> &'static str {
        if self.method == Method::Seamline { "Probability" } else { "Score" }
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
                    "{}. In tests, that was the answer for {own} of a writer’s own texts, and for {other} of other people’s of the same kind.",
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
            None => {
                let (nearest, other) = finding.ranking.0[1];
                format!(
                    "{} none of these wrote it, with a probability of {chance}. The nearest is {}, with {}.",
                    if share < CLEAR { "Perhaps" } else { "Most likely" },
                    self.name_of(nearest),
                    self.figure(other)
                )
            }
            _ if is_closed => format!(
                "If one of the candidates wrote it, {name} is the most likely, with a probability of {chance}."
            ),
            _ => format!("{name} is the most likely author, with a probability of {chance}."),
        }
    }

    /// The candidates, with how much each has written.
    pub fn understood(&self) -> String {
        let candidate = |(name, Amount { texts, words }): (&String, &Amount)| {
            format!("{name} ({}, {})", count(*texts, "text"), count(*words, "word"))
        };
        let all: Vec<_> = self.candidates.iter().zip(&self.amounts).map(candidate).collect();
        format!("{}: {}.", count(all.len(), "candidate"), all.join(", "))
    }

    /// How much of the texts was read.
    pub fn coverage(&self) -> String {
        let known = self.amounts.iter().map(|amount| amount.words);
        let words = count(known.chain(self.findings.iter().map(|finding| finding.words)).sum(), "word");
        match self.sampled {
            _ if self.method == Method::Halvani => {
                "Of each text and each candidate, up to 60 KB were compared.".to_owned()
            }
            None => format!("All {words} of running text were read."),
            Some(share) => format!(
                "All {words} of running text were read for common words and habits. Rarer n-grams, and the rates behind each answer, are from evenly spread passages: {} of the text.",
                percent(share)
            ),
        }
    }

    /// The heads of the columns of a finding's clues.
    pub fn clue_header(&self, finding: &Finding) -> [&str; 4] {
        [
            "Per 100 words",
            "This text",
            self.name_of(finding.ranking.nearest().map(|nearest| nearest.0)),
            "The others",
        ]
    }

    /// How to read a finding's clues.
    pub fn clue_note(&self, finding: &Finding) -> String {
        match finding.author() {
            Some(_) => "These are the clearest of many weak signals, with names left out.".to_owned(),
            None => format!(
                "This is where the text differs most from {}, the nearest candidate. A new subject can do that too.",
                self.clue_header(finding)[2]
            ),
        }
    }
}

impl Clue {
    /// What is counted, for a table that has [`Study::clue_header`].
    pub fn name(&self) -> String {
        self.what.rate_name().replace(" per 100 words", "")
    }
}

impl Trial {
    /// The result in a few sentences.
    pub fn sentence(&self, candidates: &[String]) -> String {
        let Self { tested, right, refused, folds, largest, .. } = *self;
        let mut said = match tested {
            0 => "No known text can be left out and tested: add a second text for each candidate.".to_owned(),
            _ => format!(
                "Left out in turn{}, {right} of {} were attributed to the right author by Seamline’s method{}. Always naming {} would get {} right.{}",
                if folds < tested { format!(" in {folds} groups") } else { String::new() },
                count(tested, "known text"),
                match refused {
                    0 => String::new(),
                    _ => format!(", {} to another, and {refused} to none of these", tested - right - refused),
                },
                candidates[largest.0],
                largest.1,
                if self.has_untested { " A candidate’s only text cannot be left out." } else { "" }
            ),
        };
        match self.strangers {
            Some([_, 0]) => said += " Testing “none of these” takes three candidates.",
            Some([refused, all]) => {
                said += &format!(
                    " With their author taken out of the lineup, {refused} of {} rightly got “none of these”, and {} a wrong name.",
                    count(all, "text"),
                    all - refused
                );
            }
            None => {}
        }
        said
    }

    pub fn table(&self, study: &Study) -> Option<Table> {
        let name = |class: i64| {
            study.name_of(Some(class as usize).filter(|&c| c < study.candidates.len())).to_owned()
        };
        let mut table = self.confusion.table("Known texts, each left out in turn".to_owned(), name)?;
        // No known text is by none of the candidates.
        table.rows.truncate(table.rows.len() - usize::from(self.refused > 0));
        Some(table)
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
            Self::Repeat { name, original, owners: None } => {
                write!(f, "{name} is a copy of {original}, wholly or mostly, so it was counted once.")
            }
            Self::Repeat { name, original, owners: Some([own, other]) } => write!(
                f,
                "{name}, by {own}, is a copy of {original}, by {other}, wholly or mostly. It was counted once, for {other}: check whose it is."
            ),
        }
    }
}
