//! Analyses as rows of a spreadsheet.

use serde::{Deserialize, Serialize};

use crate::detect::{Analysis, CAVEATS, Verdict};
use crate::document::Document;

/// One document's row in a table of verdicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub verdict: Verdict,
    /// `None` where there is no verdict.
    pub probability: Option<f32>,
    pub authors: u32,
    pub paragraphs: usize,
    pub sentence: String,
}

impl Summary {
    pub fn of(analysis: &Analysis) -> Self {
        Self {
            verdict: analysis.verdict,
            probability: analysis.probability.filter(|_| analysis.reason.is_none()),
            authors: analysis.author_count(),
            paragraphs: analysis.paragraph_authors.len(),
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
    let header =
        ["paragraph", "author", "role", "change before", "probability of a change before", "text", "note"];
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
            summary.paragraphs.to_string(),
            format!("{} {}", summary.sentence, CAVEATS.join(" ")),
        ],
        Err(reason) => [file, "Not read", "", "", "", reason].map(String::from),
    };
    csv(
        ["file", "verdict", "probability of several authors", "authors", "paragraphs", "note"],
        files.into_iter().map(row),
    )
}

/// With a byte order mark, by which Excel knows UTF-8.
fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    // A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in std::iter::once(header.map(String::from)).chain(rows) {
        writer.write_record(row.map(as_text)).expect("rows of one length can be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
