//! `seamline detect --keep-voice`.

use std::fmt::Write;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::printable;
use crate::detect::{Analysis, Evidence, Focus};
use crate::document::Document;

/// How each other author differs from the `kept` one, as text and as JSON.
pub fn advise(document: &Document, analysis: &Analysis, kept: u32) -> Result<(String, Value)> {
    let authors = analysis.author_count();
    ensure!(
        kept <= authors && authors > 1,
        "--keep-voice {kept}: the text was divided among {}. If you know their number, give it with --authors",
        crate::count(authors as usize, "author")
    );
    let (mut text, mut habits, mark) =
        (String::new(), Vec::new(), analysis.options.profile.unit_kind().mark());
    for author in (1..=authors).filter(|&author| author != kept) {
        let evidence = Evidence::new(document, analysis, Focus::Voice { author, kept });
        write!(text, "\n\nTo make author {author} read like author {kept}:")?;
        if evidence.differences.is_empty() {
            write!(text, "\n  {}", Evidence::NO_DIFFERENCE)?;
        }
        for difference in &evidence.differences {
            let (advice, [own, theirs]) = (evidence.advice(difference), evidence.figures(difference));
            write!(text, "\n  {advice}: {} {}, against {}", own.rate, difference.unit(), theirs.rate)?;
            for example in &difference.examples {
                write!(text, "\n    {mark}{}  {}", example.block + 1, printable(example.text(document)))?;
            }
            let rates =
                [0, 1].map(|side| difference.what.rate(difference.counts[side], evidence.words[side]));
            let sentences =
                difference.examples.iter().map(|one| json!({"unit": one.block, "text": one.text(document)}));
            habits.push(json!({"author": author, "habit": difference.what.rate_name(), "advice": advice, "rates": rates, "effect": difference.effect, "sentences": sentences.collect::<Vec<_>>()}));
        }
    }
    Ok((text, habits.into()))
}
