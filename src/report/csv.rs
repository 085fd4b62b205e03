//! Analyses as rows of a spreadsheet.

use serde::{Deserialize, Serialize};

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
}

impl Summary {
    pub fn of(analysis: &Analysis) -> Self {
        Self {
            verdict: analysis.verdict,
            probability: analysis.probability.filter(|_| analysis.reason.is_none()),
            authors: analysis.author_count(),
            profile: analysis.options.profile,
            sentence: analysis.sentence(),
        }
    }
}

/// A row for each block. The first also has the verdict and the caveats.
pub fn paragraphs_csv(document: &Document, analysis: &Analysis) -> String {
    let row = |(index, block): (usize, &crate::document::Block)| {
        let before = index.checked_sub(1);
        [
            (index + 1).to_string(),
            analysis.paragraph_authors[index].to_string(),
            block.role.name().to_owned(),
            before.map(|b| u8::from(analysis.changes_at(b)).to_string()).unwrap_or_default(),
            before.map(|b| format!("{:.3}", analysis.change_probabilities[b])).unwrap_or_default(),
            block.text.clone(),
            if index == 0 { format!("{} {}", analysis.sentence(), CAVEATS.join(" ")) } else { String::new() },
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
            format!("{} {}", summary.sentence, CAVEATS.join(" ")),
        ],
        Err(reason) => [file, "Not read", "", "", "", reason].map(String::from),
    };
    csv(
        ["file", "verdict", "probability of several authors", "authors", "profile", "note"],
        files.into_iter().map(row),
    )
}

fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    Table::new("", &header, rows.map(|row| row.map(Cell::Text).into())).to_csv()
}
