//! Answers one problem of a PAN collection.

use super::collection::{Attribution, Lineup, NONE_OF_THEM};
use super::layout::{Id, Loaded};
use crate::attribute::{Known, MAX_CANDIDATES, MAX_TEXTS, Method, Ranking, attribute};
use crate::files::{Contents, PathError};

#[derive(Debug, thiserror::Error)]
pub enum LineupError {
    #[error(transparent)]
    Text(#[from] PathError),
    #[error(
        "{0}: it needs from 2 to {MAX_CANDIDATES} candidates with texts, and at most {MAX_TEXTS} known and unknown texts"
    )]
    Size(String),
}

/// The contents of a problem's answers file.
///
/// # Errors
/// If a text cannot be read, or there are too few or too many.
pub fn answer_lineup(
    lineup: &Lineup,
    texts: &Loaded,
    method: Method,
    open_set: bool,
) -> Result<String, LineupError> {
    let read = |(id, file): (&Id, &Contents)| match file {
        Ok(bytes) => Ok(lineup.text(bytes)),
        Err(error) => Err(error.clone().at(id)),
    };
    let (mut names, mut known) = (Vec::new(), Vec::new());
    for name in lineup.candidates.iter().filter(|name| lineup.known(name, texts).next().is_some()) {
        for text in lineup.known(name, texts).map(read) {
            known.push((names.len(), text?));
        }
        names.push(name.as_str());
    }
    let unknown: Vec<_> = lineup.unknown(texts).map(read).collect::<Result<_, _>>()?;
    if !(2..=MAX_CANDIDATES).contains(&names.len()) || known.len().max(unknown.len()) > MAX_TEXTS {
        return Err(LineupError::Size(lineup.name.clone()));
    }
    let known: Vec<_> = known.iter().map(|(candidate, text)| Known { candidate: *candidate, text }).collect();
    let unknown: Vec<_> = unknown.iter().map(String::as_str).collect();
    let verdict = |((id, _), ranking): ((&Id, _), Ranking)| Attribution {
        text: id.to_string().rsplit('/').next().unwrap_or_default().to_owned(),
        author: ranking.best().map_or(NONE_OF_THEM, |candidate| names[candidate]).to_owned(),
    };
    let rankings = attribute(method, &known, &unknown, open_set, &|_, _| ());
    let verdicts: Vec<_> = lineup.unknown(texts).zip(rankings).map(verdict).collect();
    Ok(serde_json::to_string_pretty(&verdicts).expect("strings can always be written as JSON"))
}
