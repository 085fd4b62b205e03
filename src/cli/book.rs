//! What `seamline detect` adds for a long text: rolling attribution, and the figures as files.

use std::path::Path;

use anyhow::{Context, Result};

use super::attribute;
use crate::attribute::{Case, Sample, Study};
use crate::detect::Analysis;
use crate::document::Document;
use crate::files::output::OutputFolder;
use crate::report::book::{Book, FIGURE_NAMES, attribution_figure};

/// The name of the list of Seamline's files, in a folder of figures.
const LIST: &str = ".seamline-figures";

/// Whose each window of a long text is. `None` if the text is not long.
pub fn rolling_attribution(
    samples: &[Sample],
    document: &Document,
    analysis: &Analysis,
) -> Result<Option<Study>> {
    let case = analysis
        .overview
        .as_ref()
        .map(|overview| Case::of_stretches(samples, overview.window_texts(document, analysis)));
    case.as_ref().map(attribute::study).transpose()
}

/// Writes each figure as SVG, and its numbers as CSV.
pub fn write_figures(folder: &Path, book: Option<Book>, rolling: Option<&Study>) -> Result<()> {
    let book = book.context("--figures is for long texts: from 4,000 words, and with a prose profile")?;
    let names = FIGURE_NAMES.iter().flat_map(|name| [format!("{name}.svg"), format!("{name}.csv")]);
    let figures = book.figures().into_iter().chain(rolling.map(|study| attribution_figure(book, study)));
    let files = figures.flat_map(|figure| {
        [(format!("{}.svg", figure.name), figure.svg), (format!("{}.csv", figure.name), figure.csv)]
    });
    OutputFolder::claim(folder, LIST, names)?.write(&files.collect::<Vec<_>>())
}
