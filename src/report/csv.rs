//! Analyses as rows of a spreadsheet.

use serde::{Deserialize, Serialize};

use super::rates::{chatbot_note, measured_rates};
use super::reading::{block_note, usual_coverage, warnings};
use super::wording::CAVEATS;
use crate::detect::{Analysis, Profile, Verdict};
use crate::document::Document;
use crate::report::table::{Cell, Table};

/// What is said of one document's result. A case file keeps these words, so that they stay as they were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    /// `None` where there is no verdict.
    pub probability: Option<f32>,
    pub authors: u32,
    /// The one that was asked for or, for a text with no paragraph breaks, its twin by sentence.
    pub profile: Profile,
    pub sentence: String,
    pub share_compared: f64,
    pub warnings: Vec<String>,
    pub chatbot_note: Option<String>,
    /// The settings, their error rates, and how much was compared.
    pub about: String,
}

impl Summary {
    pub fn of(document: &Document, analysis: &Analysis) -> Self {
        let options = analysis.options;
        let settings = format!("Profile: {}. Sensitivity: {}.", options.profile.title(), options.sensitivity);
        let about = [settings, measured_rates(analysis)].into_iter().chain(usual_coverage(analysis));
        Self {
            verdict: analysis.text_verdict(),
            probability: analysis.probability,
            authors: analysis.author_count(),
            profile: analysis.options.profile,
            sentence: analysis.sentence(),
            share_compared: analysis.coverage.share(),
            warnings: warnings(document, analysis),
            chatbot_note: chatbot_note(analysis),
            about: about.collect::<Vec<_>>().join(" "),
        }
    }
}

/// A row for each block. The first also has the verdict and the caveats.
pub fn paragraphs_csv(document: &Document, analysis: &Analysis) -> String {
    let profile = format!("Profile: {}.", analysis.options.profile.id());
    let note = [analysis.sentence()]
        .into_iter()
        .chain(warnings(document, analysis))
        .chain(usual_coverage(analysis))
        .chain(chatbot_note(analysis))
        .chain([CAVEATS.join(" "), profile]);
    let note = note.collect::<Vec<_>>().join(" ");
    let row = |(index, block): (usize, &crate::document::Block)| {
        let before = index.checked_sub(1);
        [
            (index + 1).to_string(),
            analysis.paragraph_authors[index].to_string(),
            block.role.name().to_owned(),
            before.map(|b| u8::from(analysis.changes_at(b)).to_string()).unwrap_or_default(),
            before
                .filter(|_| analysis.reason.is_none())
                .map(|b| format!("{:.3}", analysis.change_probabilities[b]))
                .unwrap_or_default(),
            block.text.clone(),
            if index == 0 { note.clone() } else { String::new() },
            block_note(block, analysis.compared[index]).unwrap_or_else(|| "compared".to_owned()),
        ]
    };
    let header = [
        analysis.options.profile.unit_kind().noun(),
        "author",
        "role",
        "change before",
        "probability of a change before",
        "text",
        "note",
        "use",
    ];
    csv(header, document.blocks.iter().enumerate().map(row))
}

/// Whether a file that starts like this is one of these tables.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_csv_start(text: &str) -> bool {
    let header = text.strip_prefix('\u{feff}').and_then(|text| text.split_once(','));
    header.is_some_and(|(_, rest)| {
        ["author,role,change before,", "verdict,probability of several authors,"]
            .iter()
            .any(|start| rest.starts_with(start))
    })
}

fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    Table::new("", &header, rows.map(|row| row.map(Cell::Text).into())).to_csv()
}
