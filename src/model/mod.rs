//! Everything that has weights. The rest of the crate sees opaque encoded units, and each window's logits.

mod bag;
mod boundary;
mod dense;
mod encoder;
mod engine;
mod features;
mod habit_network;
mod manifest;
mod network;
mod profile;
mod schema;
mod scorers;
mod sensitivity;
mod settings;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tokens;
mod topic;
mod weights;
mod window;

pub use encoder::{Centroid, EncodedUnit, Kernel};
pub use engine::{Model, Unit};
pub use manifest::{Compared, PanSet, Rates, UnitKind};
pub use network::Logits;
pub use profile::{Profile, UnknownProfile};
pub use sensitivity::{BySensitivity, Sensitivity};
pub use settings::{Decoding, Settings};
pub use weights::{Files, ModelError};
pub use window::LARGEST_WINDOW;

/// The internals that training needs. Only `lab` uses them.
#[cfg(feature = "lab")]
pub mod training {
    pub use super::encoder::Encoder;
    pub use super::manifest::{FileEntry, Manifest, Measured};
    pub use super::network::Network;
    pub use super::schema::{document_hash, of_boundaries, of_features, of_tokens};
    pub use super::scorers::{ScorerInput, Scorers, stamp};
    pub use super::settings::{Calibration, Margin};
    pub use super::tokens::{Token, Vocabulary};
    pub use super::weights::Weights;
    pub use super::window::Window;
}
