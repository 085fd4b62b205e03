//! Prepares a user's texts, warns of problems with them, and tests the known ones against each other.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::model::RidgeModel;
use super::ranking::Ranking;
use crate::document::{Document, Role, Split, fold};
use crate::numeric::Confusion;

/// With fewer characters than these, a candidate and an unknown text get a warning.
const LITTLE: (usize, usize) = (4000, 1200);
/// The length in bytes of the passages that are matched to find copies.
const SHINGLE: usize = 64;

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
}

/// How the known texts are attributed when each is left out in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LeaveOneOut {
    pub right: usize,
    pub tested: usize,
    /// Some text was not tested, because it is its candidate's only one.
    pub has_untested: bool,
    pub confusion: Confusion,
}

/// The samples of a case, as they are compared.
pub struct Texts<'a> {
    pub candidates: Vec<String>,
    /// Each with its name and its candidate.
    pub known: Vec<(&'a str, usize, String)>,
    pub unknown: Vec<(&'a str, String)>,
}

impl Texts<'_> {
    pub fn warnings(&self) -> Vec<Warning> {
        let mut sizes = vec![0; self.candidates.len()];
        let mut passages = FxHashMap::default();
        for (index, (_, candidate, text)) in self.known.iter().enumerate() {
            sizes[*candidate] += text.chars().count();
            passages.extend(
                letters(text).as_chunks::<SHINGLE>().0.iter().map(|passage| (xxh3_64(passage), index)),
            );
        }
        let little = self.candidates.iter().zip(sizes).filter(|(_, size)| *size < LITTLE.0);
        let mut warnings: Vec<_> = little
            .map(|(name, characters)| Warning::ShortCandidate {
                name: name.clone(),
                characters,
                needed: LITTLE.0,
            })
            .collect();
        for (name, text) in &self.unknown {
            if text.chars().count() < LITTLE.1 {
                warnings.push(Warning::ShortText { name: (*name).to_owned(), needed: LITTLE.1 });
            }
            let (letters, mut shared) = (letters(text), vec![0; self.known.len()]);
            letters
                .windows(SHINGLE)
                .filter_map(|passage| passages.get(&xxh3_64(passage)))
                .for_each(|&text| shared[text] += SHINGLE);
            let is_copy = |(known, shared): &(&(_, _, String), usize)| {
                known.2 == *text || *shared > 0 && 4 * shared > letters.len().min(known.2.len())
            };
            for ((other, candidate, _), _) in self.known.iter().zip(shared).filter(is_copy) {
                let candidate = self.candidates[*candidate].clone();
                warnings.push(Warning::Copy {
                    name: (*name).to_owned(),
                    known: (*other).to_owned(),
                    candidate,
                });
            }
        }
        warnings
    }
}

impl LeaveOneOut {
    pub fn of(model: &RidgeModel) -> Self {
        let mut result = Self::default();
        for (owner, scores) in model.left_out() {
            let given = Ranking::new((0..).map(Some).zip(scores)).best().unwrap_or(0);
            result.confusion.add(&[owner as i64], &[given as i64]);
            result.right += usize::from(given == owner);
            result.tested += 1;
        }
        Self { has_untested: result.tested < model.texts(true).count(), ..result }
    }
}

fn letters(text: &str) -> Vec<u8> {
    text.bytes()
        .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
        .map(|byte| byte.to_ascii_lowercase())
        .collect()
}
