//! A user's own candidates and unknown texts.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::method::Method;
use super::owners::Owner;
use crate::detect::Analysis;
use crate::document::{Document, Role};

pub const MAX_CANDIDATES: usize = 200;
/// Known and unknown together.
pub const MAX_TEXTS: usize = 5000;

/// A text and whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub name: String,
    pub owner: Owner,
    pub text: Rc<String>,
}

/// What to attribute, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub samples: Vec<Sample>,
    pub method: Method,
    /// "None of these" may be the answer.
    pub open_set: bool,
}

/// What each author of an analysis wrote, as unknown texts.
pub fn voices(document: &Document, analysis: &Analysis) -> Vec<Sample> {
    let mut texts = vec![String::new(); analysis.author_count() as usize];
    for (block, &author) in document.blocks.iter().zip(&analysis.paragraph_authors) {
        if block.role == Role::Short && block.choice.is_none() || analysis.options.profile.compares(block) {
            let text = &mut texts[author as usize - 1];
            *text += if block.continues { " " } else { "\n\n" };
            *text += &block.text;
        }
    }
    let voice =
        |(text, author)| Sample { name: format!("Author {author}"), owner: None, text: Rc::new(text) };
    texts.into_iter().zip(1..).map(voice).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("attribution needs from 1 to {MAX_CANDIDATES} candidates, and at most {MAX_TEXTS} texts")]
    Size,
    #[error("{0} has no text")]
    Blank(String),
}

/// The names of the owners of `samples`, in alphabetical order.
pub fn candidates_of(samples: &[Sample]) -> Vec<String> {
    let owners: std::collections::BTreeSet<_> =
        samples.iter().filter_map(|sample| sample.owner.as_ref()).collect();
    owners.into_iter().cloned().collect()
}

impl Case {
    /// Whose each of `stretches` is, among the owners of `samples`. The findings come in the order of the stretches.
    pub fn of_stretches(samples: &[Sample], stretches: impl IntoIterator<Item = String>) -> Self {
        let stretch =
            |(text, number)| Sample { name: format!("Stretch {number}"), owner: None, text: Rc::new(text) };
        let known = samples.iter().filter(|sample| sample.owner.is_some()).cloned();
        let samples = known.chain(stretches.into_iter().zip(1..).map(stretch)).collect();
        Self { samples, method: Method::Seamline, open_set: true }
    }
}
