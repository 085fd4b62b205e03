//! Finds where the author of a document changes, and the evidence for each change.

mod analysis;
pub(crate) mod decode;
mod detector;
mod evidence;
mod language;
mod link;
mod prepared;
pub(crate) mod probabilities;

pub use analysis::{Analysis, HeatMap, Options, Reason, Verdict};
pub use detector::Detector;
pub use evidence::{Difference, Evidence, Focus, Marker, Subject};
pub(crate) use language::is_english;
pub use prepared::PreparedDocument;

pub use crate::model::{BySensitivity, Profile, Rates, Sensitivity, UnitKind, UnknownProfile};
