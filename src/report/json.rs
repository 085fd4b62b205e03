//! An analysis as one JSON object.

use serde_json::{Value, json};

use super::{CAVEATS, chatbot_note, warnings};
use crate::detect::Analysis;
use crate::document::Document;
use crate::pan::{Answers, Format};

/// PAN 2021's three answers, and the rest of the analysis.
pub fn json(document: &Document, analysis: &Analysis) -> Value {
    // Through its own shortest digits, so that 0.1 does not become 0.10000000149.
    let number = |probability: f32| probability.to_string().parse::<f64>().ok();
    let paragraph = |(block, compared): (&crate::document::Block, &bool)| json!({"text": block.text, "role": block.role, "compared": compared, "choice": block.choice, "continues": block.continues, "bytes": [block.span.start, block.span.end]});
    let mut object = json!({
        "verdict": analysis.text_verdict(),
        "reason": analysis.reason,
        "summary": analysis.sentence(),
        "probability": analysis.probability.and_then(number),
        "threshold": analysis.thresholds.and_then(|all| number(all[analysis.options.sensitivity])),
        "authors": analysis.author_count(),
        "change-probabilities": analysis.change_probabilities.iter().map(|&p| number(p)).collect::<Vec<_>>(),
        "possible-changes": analysis.possible_changes(),
        "subject-changes": analysis.subject_changes,
        "chatbot-authors": analysis.chatbot_authors,
        "chatbot-note": chatbot_note(analysis),
        "paragraphs": document.blocks.iter().zip(&analysis.compared).map(paragraph).collect::<Vec<_>>(),
        "share-compared": analysis.coverage.share(),
        "warnings": warnings(document, analysis),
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
