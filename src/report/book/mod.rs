//! The figures of a long text, each with its numbers.

mod attribution;
mod rolling;
mod sections;
mod timeline;

use serde::{Deserialize, Serialize};

pub use self::attribution::attribution_figure;
#[cfg(not(target_arch = "wasm32"))]
pub use self::attribution::{attribution_json, attribution_lines};
use crate::detect::{Analysis, Overview, Section};
use crate::document::Document;

/// The names of the figures' files, without their endings.
pub const FIGURE_NAMES: [&str; 4] =
    ["style-along-the-text", "section-heat-map", "section-tree", "rolling-attribution"];
/// Characters of a heading that are shown in a figure.
const LONGEST_LABEL: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// One of [`FIGURE_NAMES`].
    pub name: String,
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub svg: String,
    pub csv: String,
    /// The block that each part stands for, by the number in its `data-item`.
    pub blocks: Vec<usize>,
}

/// A long text with its analysis.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    document: &'a Document,
    analysis: &'a Analysis,
    overview: &'a Overview,
}

impl<'a> Book<'a> {
    /// `None` if the text is not long.
    pub fn new(document: &'a Document, analysis: &'a Analysis) -> Option<Self> {
        Some(Self { document, analysis, overview: analysis.overview.as_ref()? })
    }

    /// Those that need no candidates.
    pub fn figures(self) -> Vec<Figure> {
        let mut figures = vec![rolling::figure(self)];
        if self.overview.sections.len() > 1 {
            figures.extend([sections::heat_map(self), sections::tree(self)]);
        }
        figures
    }

    /// Each section's first block, and its name.
    pub fn contents(self) -> Vec<(usize, String)> {
        self.overview.sections.iter().map(|section| (start(section), self.label(section))).collect()
    }

    /// A section's heading, or else the number of its first block.
    fn name(self, section: &Section) -> String {
        match section.heading {
            Some(heading) => {
                self.document.blocks[heading].unmarked().split_whitespace().collect::<Vec<_>>().join(" ")
            }
            None => self.place(section.blocks.start),
        }
    }

    fn place(self, block: usize) -> String {
        format!("{}{}", self.analysis.options.profile.unit_kind().mark(), block + 1)
    }

    /// The start of [`Self::name`].
    fn label(self, section: &Section) -> String {
        let name = self.name(section);
        match name.char_indices().nth(LONGEST_LABEL) {
            Some((at, _)) => format!("{}…", &name[..at]),
            None => name,
        }
    }

    /// The index, from 0, of the author who wrote most of a section's blocks.
    fn author(self, section: &Section) -> usize {
        let mut blocks = vec![0; self.analysis.author_count() as usize];
        self.analysis.paragraph_authors[section.blocks.clone()]
            .iter()
            .for_each(|&author| blocks[author as usize - 1] += 1);
        (0..blocks.len()).max_by_key(|&author| blocks[author]).unwrap_or(0)
    }
}

/// Where a click on a section leads.
fn start(section: &Section) -> usize {
    section.heading.unwrap_or(section.blocks.start)
}
