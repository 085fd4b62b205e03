//! An analysis as one JSON object.

use serde_json::{Value, json};

use super::CAVEATS;
use crate::detect::Analysis;
use crate::document::Document;
use crate::pan::{Answers, Format};

/// PAN 2021's three answers, and the rest of the analysis.
pub fn json(document: &Document, analysis: &Analysis) -> Value {
    // Through its own shortest digits, so that 0.1 does not become 0.10000000149.
    let number = |probability: f32| probability.to_string().parse::<f64>().ok();
    let paragraph = |block: &crate::document::Block| {
        let compared = analysis.options.profile.compares(block);
        json!({"text": block.text, "role": block.role, "compared": compared, "continues": block.continues, "bytes": [block.span.start, block.span.end]})
    };
    let mut object = json!({
        "verdict": analysis.verdict,
        "reason": analysis.reason,
        "summary": analysis.sentence(),
        "probability": analysis.probability.and_then(number),
        "threshold": analysis.thresholds.and_then(|all| number(all[analysis.options.sensitivity])),
        "authors": analysis.author_count(),
        "change-probabilities": analysis.change_probabilities.iter().map(|&p| number(p)).collect::<Vec<_>>(),
        "possible-changes": analysis.possible_changes(),
        "paragraphs": document.blocks.iter().map(paragraph).collect::<Vec<_>>(),
        "breaks-guessed": document.guessed,
        "profile": analysis.options.profile,
        "units": analysis.options.profile.unit_kind(),
        "sensitivity": analysis.options.sensitivity,
        "authors-given": analysis.options.authors,
        "caveats": CAVEATS,
    });
    let answers = Answers::from_authors(&analysis.paragraph_authors);
    for (key, value) in answers.values(Format::PAN_2021.tasks(), Format::PAN_2021.edition) {
        object[key] = value;
    }
    object
}
