//! An analysis as one JSON object.

use serde_json::{Value, json};

use super::{CAVEATS, chatbot_note, warnings};
use crate::detect::{Analysis, Overview, RollingPoint, Section};
use crate::document::Document;
use crate::pan::{Answers, Format};

/// PAN 2021's three answers, and the rest of the analysis.
pub fn json(document: &Document, analysis: &Analysis) -> Value {
    // Through its own shortest digits, so that 0.1 does not become 0.10000000149.
    let number = |probability: f32| probability.to_string().parse::<f64>().ok();
    let paragraph = |(block, compared): (&crate::document::Block, &bool)| json!({"text": block.text, "role": block.role, "compared": compared, "choice": block.choice, "continues": block.continues, "bytes": [block.span.start, block.span.end]});
    let overview = |overview: &Overview| {
        let section = |section: &Section| json!({"paragraphs": [section.blocks.start, section.blocks.end], "heading": section.heading, "words": section.words.len()});
        let point = |point: &RollingPoint| json!({"paragraph": point.block, "word": point.word, "style": number(point.style), "contrast": number(point.contrast)});
        let row = |row: &Vec<Option<f32>>| row.iter().map(|same| same.and_then(number)).collect::<Vec<_>>();
        json!({
            "language": overview.language,
            "narrative": overview.is_narrative,
            "words-read-closely": overview.words_read_closely,
            "sections": overview.sections.iter().map(section).collect::<Vec<_>>(),
            "same-author": analysis.heat_map.same.iter().map(row).collect::<Vec<_>>(),
            "rolling": overview.rolling.iter().map(point).collect::<Vec<_>>(),
        })
    };
    let mut object = json!({
        "long-text": analysis.overview.as_ref().map(overview),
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
