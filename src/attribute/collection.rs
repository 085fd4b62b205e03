//! Answers one problem of a PAN collection.

use super::{Known, MAX_CANDIDATES, MAX_TEXTS, Method, Ranking, attribute};
use crate::pan::{Contents, Id, Lineup, Loaded, NONE_OF_THEM, Verdict};

/// In a collection, the odds of none count this many times: macro F1 does better by a few more refusals.
const DOUBT: f64 = 1.3;

/// The contents of a problem's answers file.
///
/// # Errors
/// If a text cannot be read, or there are too few or too many.
pub fn answer_lineup(
    lineup: &Lineup,
    texts: &Loaded,
    method: Method,
    open_set: bool,
) -> Result<String, String> {
    let read = |(id, file): (&Id, &Contents)| match file {
        Ok(bytes) => Ok(lineup.text(bytes)),
        Err(reason) => Err(format!("{id}: {reason}")),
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
        return Err(format!(
            "{}: it needs from 2 to {MAX_CANDIDATES} candidates with texts, and at most {MAX_TEXTS} known and unknown texts",
            lineup.name
        ));
    }
    let known: Vec<_> = known.iter().map(|(candidate, text)| Known { candidate: *candidate, text }).collect();
    let unknown: Vec<_> = unknown.iter().map(String::as_str).collect();
    let verdict = |((id, _), ranking): ((&Id, _), Ranking)| {
        let doubted = ranking
            .0
            .into_iter()
            .map(|(who, share)| (who, if who.is_none() { share * DOUBT } else { share }));
        Verdict {
            text: id.to_string().rsplit('/').next().unwrap_or_default().to_owned(),
            author: Ranking::new(doubted)
                .best()
                .map_or(NONE_OF_THEM, |candidate| names[candidate])
                .to_owned(),
        }
    };
    let rankings = attribute(method, &known, &unknown, open_set, &|_, _| ());
    let verdicts: Vec<_> = lineup.unknown(texts).zip(rankings).map(verdict).collect();
    serde_json::to_string_pretty(&verdicts).map_err(|error| error.to_string())
}
