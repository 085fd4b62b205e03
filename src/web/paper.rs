//! One document, with all that the user has chosen and noted for it, and its result.

use yew::AttrValue;

use super::Shared;
use super::analyse::Outcome;
use super::browser::stamp;
use super::draft::{Draft, Settings};
use crate::attribute::Sample;
use crate::report::{Attributions, Cover, Stamp, Summary};

#[derive(Clone, Default, PartialEq)]
pub struct Paper {
    pub draft: Draft,
    pub settings: Settings,
    pub notes: AttrValue,
    /// The author whom the others are to read like.
    pub kept_voice: Option<u32>,
    /// The last one, which may be of an earlier draft or other settings.
    pub result: Option<Shared<Analysed>>,
    pub voices: Option<Shared<Named>>,
}

/// A result, with what it was made from.
pub struct Analysed {
    pub draft: Draft,
    pub settings: Settings,
    pub outcome: Outcome,
    pub summary: Summary,
    pub made: Stamp,
    /// It comes from a case file.
    pub is_restored: bool,
}

/// The voices of a result against some candidates.
pub struct Named {
    pub result: Shared<Analysed>,
    pub samples: Shared<Vec<Sample>>,
    pub answers: Attributions,
}

impl Analysed {
    pub fn new(draft: Draft, settings: Settings, outcome: Outcome) -> Shared<Self> {
        let summary = Summary::of(&outcome.document, &outcome.analysis);
        Shared::new(Self { draft, settings, outcome, summary, made: stamp(), is_restored: false })
    }

    fn is_of(&self, paper: &Paper) -> bool {
        self.draft == paper.draft && self.settings == paper.settings
    }
}

impl Paper {
    pub fn name(&self) -> &str {
        self.draft.origin.name.as_deref().unwrap_or("Pasted text")
    }

    /// The result, if it is of the present draft and settings.
    pub fn current(&self) -> Option<&Shared<Analysed>> {
        self.result.as_ref().filter(|result| result.is_of(self))
    }

    /// Takes a result, unless the user has changed something since it was asked for.
    pub fn accept(&mut self, result: Shared<Analysed>) {
        if result.is_of(self) {
            self.result = Some(result);
        }
    }

    /// The names of the present result's voices among `samples`, if they are known.
    pub fn names(&self, samples: &Shared<Vec<Sample>>) -> Option<&Attributions> {
        let is_current =
            |named: &&Shared<Named>| Some(&named.result) == self.current() && named.samples == *samples;
        self.voices.as_ref().filter(is_current).map(|named| &named.answers)
    }

    /// The kept voice, if the result has it and another.
    pub fn voice_to_keep(&self) -> Option<u32> {
        let authors = self.result.as_ref()?.summary.authors;
        self.kept_voice.filter(|&kept| authors > 1 && (1..=authors).contains(&kept))
    }

    /// Whether losing it would lose something that the user made.
    pub fn has_work(&self) -> bool {
        !self.draft.is_blank() && !self.draft.is_example() || !self.notes.is_empty()
    }

    pub fn cover(&self, result: &Analysed, samples: &Shared<Vec<Sample>>) -> Cover {
        Cover {
            file: self.draft.origin.file.clone(),
            own_text: (!self.draft.is_as_read()).then(|| String::clone(&self.draft.text)),
            notes: self.notes.to_string(),
            voices: self.names(samples).cloned(),
            kept_voice: self.voice_to_keep(),
            ..Cover::new(self.name().to_owned(), result.summary.clone(), result.made.clone())
        }
    }
}
