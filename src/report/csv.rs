//! Analyses as rows of a spreadsheet.

use serde::{Deserialize, Serialize};

use super::rates::chatbot_note;
use super::reading::{block_note, usual_coverage, warnings};
use super::wording::CAVEATS;
use crate::detect::{Analysis, Profile, Verdict};
use crate::document::Document;
use crate::report::table::{Cell, Table};

/// One document's row in a table of verdicts.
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
}

impl Summary {
    pub fn of(document: &Document, analysis: &Analysis) -> Self {
        Self {
            verdict: analysis.text_verdict(),
            probability: analysis.probability,
            authors: analysis.author_count(),
            profile: analysis.options.profile,
            sentence: analysis.sentence(),
            share_compared: analysis.coverage.share(),
            warnings: warnings(document, analysis),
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

/// A row for each file, with its verdict and the caveats, or with what is wrong with it.
pub fn summaries_csv<'a>(files: impl IntoIterator<Item = (&'a str, &'a Result<Summary, String>)>) -> String {
    let row = |(file, outcome): (&str, &Result<Summary, String>)| match outcome {
        Ok(summary) => [
            file.to_owned(),
            summary.verdict.title().to_owned(),
            summary.probability.map(|p| format!("{p:.3}")).unwrap_or_default(),
            summary.authors.to_string(),
            summary.profile.id().to_owned(),
            [&summary.sentence]
                .into_iter()
                .chain(&summary.warnings)
                .map(String::as_str)
                .chain(CAVEATS)
                .collect::<Vec<_>>()
                .join(" "),
            format!("{:.2}", summary.share_compared),
        ],
        Err(reason) => [file, "Not read", "", "", "", reason, ""].map(String::from),
    };
    csv(
        ["file", "verdict", "probability of several authors", "authors", "profile", "note", "share compared"],
        files.into_iter().map(row),
    )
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
