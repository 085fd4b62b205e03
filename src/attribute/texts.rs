//! A user's texts as they are compared, and what is wrong with them or can be learned from them alone.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::model::Model;
use super::{Ranking, Trial};
use crate::count;
use crate::document::{Document, Role, Split, fold};
use crate::measure::Confusion;

/// With fewer characters than these, a candidate and an unknown text get a warning.
const LITTLE: (usize, usize) = (4000, 1200);
/// The bytes of a passage by which a copy is known.
const SHINGLE: usize = 64;

/// The writer's own words with their typography folded, so that the program that saved them does not show.
pub fn running_text(text: &str) -> String {
    let blocks = Document::new(text, Split::Auto).map(|document| document.blocks).unwrap_or_default();
    let is_own = |role: Role| matches!(role, Role::Body | Role::Short);
    let has_body = blocks.iter().any(|block| block.role == Role::Body);
    let own = blocks.iter().filter(|block| !has_body || is_own(block.role));
    own.map(|block| fold(&block.text)).collect::<Vec<_>>().join("\n\n")
}

/// The samples of a [`Case`](super::Case), as they are compared.
pub struct Texts<'a> {
    pub candidates: Vec<String>,
    /// Each with its name and its candidate.
    pub known: Vec<(&'a str, usize, String)>,
    pub unknown: Vec<(&'a str, String)>,
}

impl Texts<'_> {
    pub fn warnings(&self) -> Vec<String> {
        let characters = |number: usize| count(number, "character");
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
            .map(|(name, size)| {
                format!(
                    "{name} has too little text: {}. Add more, to at least {}.",
                    characters(size),
                    characters(LITTLE.0)
                )
            })
            .collect();
        for (name, text) in &self.unknown {
            if text.chars().count() < LITTLE.1 {
                warnings.push(format!(
                    "{name} has too little text to rely on. It takes about {}.",
                    characters(LITTLE.1)
                ));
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
                warnings.push(format!(
                    "{name} is also among the known texts, wholly or in part: {other}, by {}. Its answer says nothing of style.",
                    self.candidates[*candidate]
                ));
            }
        }
        warnings
    }

    pub fn trial(&self, model: &Model) -> Trial {
        let (mut confusion, mut right, mut tried) = (Confusion::default(), 0, 0);
        for (owner, scores) in model.left_out() {
            let given = Ranking::new((0..).map(Some).zip(scores)).best().unwrap_or(0);
            confusion.add(&[owner as i64], &[given as i64]);
            (right, tried) = (right + usize::from(given == owner), tried + 1);
        }
        let mut sentence = match tried {
            0 => "No known text can be left out and tested: add a second text for each candidate.".to_owned(),
            _ => format!(
                "Left out in turn, {right} of {} went to their own author by Seamline’s method. Guessing would give about {:.0}.",
                count(tried, "known text"),
                tried as f32 / self.candidates.len() as f32
            ),
        };
        if (1..model.texts(true).count()).contains(&tried) {
            sentence += " A candidate’s only text cannot be left out.";
        }
        let name = |candidate: i64| self.candidates[candidate as usize].clone();
        Trial { sentence, confusion: confusion.table("Known texts, each left out in turn".to_owned(), name) }
    }
}

fn letters(text: &str) -> Vec<u8> {
    text.bytes()
        .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
        .map(|byte| byte.to_ascii_lowercase())
        .collect()
}
