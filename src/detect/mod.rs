//! Finds where the author of a document changes, and the evidence for each change.

mod analysis;
pub(crate) mod chatbot;
pub(crate) mod decode;
mod detector;
mod evidence;
mod language;
mod link;
pub(crate) mod long;
mod prepared;
pub(crate) mod probabilities;
pub(crate) mod stretches;

pub use analysis::{Analysis, HeatMap, Mark, Options, Reason, Verdict};
pub use detector::Detector;
#[cfg(any(feature = "lab", all(feature = "web", target_arch = "wasm32")))]
pub(crate) use detector::batches;
pub use evidence::{Difference, Evidence, Example, Focus, Marker, Subject};
pub(crate) use language::is_english;
pub use long::{Language, Overview, RollingPoint, Section};
pub use prepared::PreparedDocument;

#[cfg(not(target_arch = "wasm32"))]
pub use crate::model::download::DownloadError;
pub use crate::model::{
    BySensitivity, LongRates, Profile, Rates, Sensitivity, UnitKind, UnknownProfile, WritingRates,
};
