//! Prepares a user's texts: takes their running text, counts a copy once, and warns of problems.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::case::{MAX_CANDIDATES, MAX_TEXTS, Sample, StudyError, candidates_of};
use super::cohort::COHORT;
use super::copies::{Fingerprints, Originals};
use super::lineup::Counted;
use super::profile::TextProfile;
use super::ranking::Progress;
use crate::document::{Document, Role, Split, fold};

/// With fewer characters than these, a candidate and an unknown text get a warning.
const LITTLE_KNOWN: usize = 4000;
pub const LITTLE: usize = 1200;
/// A known text is a copy if this much of it is in longer ones.
const COPY: f32 = 0.5;
/// An unknown text gets a warning if this much of it, or of a known one, is in both.
const OVERLAP: f32 = 0.25;

/// The writer's own words with their typography folded, so that the program that saved them does not show.
pub fn running_text(text: &str) -> String {
    let blocks = Document::new(text, Split::Auto).map(|document| document.blocks).unwrap_or_default();
    let is_own = |role: Role| matches!(role, Role::Body | Role::Short);
    let has_body = blocks.iter().any(|block| block.role == Role::Body);
    let own = blocks.iter().filter(|block| !has_body || is_own(block.role));
    own.map(|block| fold(&block.text)).collect::<Vec<_>>().join("\n\n")
}

/// Something that makes an answer less reliable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Warning {
    ShortCandidate {
        name: String,
        characters: usize,
        needed: usize,
    },
    ShortText {
        name: String,
        needed: usize,
    },
    /// An unknown text overlaps a known one.
    Copy {
        name: String,
        known: String,
        candidate: String,
    },
    /// A known text was left out, as a copy of another. If their owners differ, it has both.
    Repeat {
        name: String,
        original: String,
        owners: Option<[String; 2]>,
    },
}

/// A sample as it is compared.
pub struct Text<'a> {
    pub name: &'a str,
    pub text: String,
    pub profile: TextProfile,
}

impl Text<'_> {
    pub fn counted(&self) -> Counted<'_> {
        Counted { text: &self.text, profile: &self.profile }
    }
}

/// The samples of a case.
pub struct Texts<'a> {
    /// Those who have a text that is not a copy, in alphabetical order.
    pub candidates: Vec<String>,
    /// Each with its candidate, and in their order.
    pub known: Vec<(usize, Text<'a>)>,
    pub unknown: Vec<Text<'a>>,
    pub warnings: Vec<Warning>,
}

impl<'a> Texts<'a> {
    pub fn new(samples: &'a [Sample], progress: Progress) -> Result<Self, StudyError> {
        if !(1..=MAX_CANDIDATES).contains(&candidates_of(samples).len()) || samples.len() > MAX_TEXTS {
            return Err(StudyError::Size);
        }
        let (mut owned, mut unknown, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for (index, Sample { name, owner, text }) in samples.iter().enumerate() {
            progress(index, samples.len());
            let text = running_text(text);
            if text.is_empty() {
                return Err(StudyError::Blank(name.clone()));
            }
            let text = Text { name, profile: TextProfile::new(&text, &COHORT), text };
            match owner {
                Some(owner) => owned.push((owner, text)),
                None => unknown.push(text),
            }
        }
        // The order in which texts were added must not matter. Of two copies, `a (2)` goes and `a` stays.
        owned.sort_by_key(|(owner, text)| {
            (Reverse(text.text.len()), owner.len(), *owner, text.name.len(), text.name)
        });
        let (mut originals, mut kept) = (Originals::default(), Vec::<(&String, Text)>::new());
        for (owner, text) in owned {
            let fingerprints = Fingerprints::new(&text.text);
            if let Some(overlap) = originals.overlap(&fingerprints).filter(|overlap| overlap.of_text >= COPY)
            {
                let (other, original) = &kept[overlap.original];
                let owners = (owner != *other).then(|| [owner, other].map(String::clone));
                warnings.push(Warning::Repeat {
                    name: text.name.into(),
                    original: original.name.into(),
                    owners,
                });
            } else {
                originals.add(&fingerprints);
                kept.push((owner, text));
            }
        }
        for Text { name, text, .. } in &unknown {
            if text.chars().count() < LITTLE {
                warnings.push(Warning::ShortText { name: (*name).into(), needed: LITTLE });
            }
            let overlap = originals.overlap(&Fingerprints::new(text));
            if let Some(overlap) =
                overlap.filter(|overlap| overlap.of_text.max(overlap.of_original) > OVERLAP)
            {
                let (owner, known) = &kept[overlap.original];
                warnings.push(Warning::Copy {
                    name: (*name).into(),
                    known: known.name.into(),
                    candidate: (*owner).clone(),
                });
            }
        }
        kept.sort_by_key(|(owner, text)| (*owner, text.name));
        let mut candidates = Vec::new();
        for own in kept.chunk_by(|a, b| a.0 == b.0) {
            let (name, characters) =
                (own[0].0.clone(), own.iter().map(|(_, own)| own.text.chars().count()).sum());
            if characters < LITTLE_KNOWN {
                warnings.push(Warning::ShortCandidate {
                    name: name.clone(),
                    characters,
                    needed: LITTLE_KNOWN,
                });
            }
            candidates.push(name);
        }
        let numbered =
            |(owner, text): (&String, _)| (candidates.partition_point(|other| other < owner), text);
        Ok(Self { known: kept.into_iter().map(numbered).collect(), candidates, unknown, warnings })
    }

    pub fn counted_known(&self) -> Vec<(usize, Counted<'_>)> {
        self.known.iter().map(|(candidate, text)| (*candidate, text.counted())).collect()
    }

    /// The texts of each candidate.
    pub fn by_candidate(&self) -> impl Iterator<Item = &[(usize, Text<'a>)]> {
        self.known.chunk_by(|a, b| a.0 == b.0)
    }
}
