//! Finds where the author of a text changes, attributes texts to known authors, and scores PAN’s runs.
//!
//! ```
//! use seamline::detect::{Detector, Options, Verdict};
//! use seamline::document::{Document, Split};
//!
//! let text = "The Tenant shall indemnify the Landlord against all claims, losses and costs arising \
//!     from any breach of this Agreement, save to the extent that the same are caused by the Landlord.\n\
//!     omg ok so i totally forgot we had that thing tonight lol, can u grab some snacks on the way?? \
//!     i'll pay u back i promise, i'm just sooo broke rn";
//! let document = Document::new(text, Split::Auto)?;
//! let analysis = Detector::built_in()?.analyse(&document, Options::default());
//! assert_eq!(analysis.verdict, Verdict::SeveralAuthors);
//! assert_eq!(analysis.paragraph_authors, [1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod attribute;
mod case;
mod class;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
pub mod detect;
pub mod document;
mod files;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod model;
mod numeric;
pub mod pan;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod properties;
mod report;
mod stylometry;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod web;

pub use model::ModelError;

/// Scores runs by PAN's official measures.
pub mod measure {
    pub use crate::pan::metrics::{AssessError, Assessment, Material, Resampling};
}

/// `1,200`.
pub(crate) fn grouped(number: usize) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// `1 file`, `2 files`, `1,200 files`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
