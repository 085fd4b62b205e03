//! What users read, on the page and on the command line: sentences, tables, charts and exports.

mod attribution;
pub mod book;
mod chart;
mod class;
mod confusion;
mod cover;
mod csv;
mod dendrogram;
mod evidence;
mod figure;
mod json;
mod page;
mod published;
mod rates;
mod reading;
mod scatter;
mod scores;
mod study;
pub mod table;
mod wording;

pub use self::chart::HeatMapShapes;
pub use self::class::{METADATA_CAVEAT, OVERLAP_CAVEAT, class_table, readable_date, unmatched_note};
pub use self::cover::{Attribution, Attributions, Cover, Stamp};
pub use self::csv::{Summary, paragraphs_csv};
pub use attribution::{ATTRIBUTION_CAVEAT, MOST_APART};
pub use json::json;
pub use page::page;
pub use published::published;
#[cfg(not(target_arch = "wasm32"))]
pub use rates::measured_rates;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use rates::rates_sentence;
pub use rates::{chatbot_note, expected_false_alarms};
#[cfg(not(target_arch = "wasm32"))]
pub use reading::coverage_sentence;
pub use reading::{block_note, warnings};
pub use study::StudyFiles;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use study::{Figure, StudyFile};
pub use wording::{CAVEATS, percent};
#[cfg(not(target_arch = "wasm32"))]
pub use {self::csv::is_csv_start, page::is_page_start};

/// The number of author colours in the style sheet, after which they repeat.
const COLOURS: u32 = 7;

/// The class that gives an element its author's colour.
pub fn author_class(author: u32) -> String {
    format!("author-{}", author.saturating_sub(1) % COLOURS + 1)
}
