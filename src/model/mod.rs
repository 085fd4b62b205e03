//! Everything that has weights. The rest of the crate sees opaque encoded units, and each window's logits.

mod bag;
mod boundary;
mod dense;
mod encoder;
mod engine;
mod features;
mod habit_network;
mod kernel;
mod language;
mod layout;
mod long;
mod manifest;
mod network;
mod overlap;
mod profile;
mod prose;
mod schema;
mod scorers;
mod sensitivity;
mod settings;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tokens;
mod topic;
mod unit;
mod weights;
mod window;

pub use engine::Model;
#[cfg(any(feature = "lab", all(feature = "web", target_arch = "wasm32")))]
pub use kernel::Kernel;
#[cfg(not(target_arch = "wasm32"))]
pub use language::download;
pub use long::{LongFit, LongRates, LongSettings, PieceProjection};
pub use manifest::{Compared, PanSet, Rates, UnitKind, WritingRates};
pub use network::Logits;
pub use profile::{Profile, UnknownProfile};
pub use prose::chatbot_score;
pub use prose::gain::{Pass, Stretch};
pub use schema::of_features as feature_schema;
pub use sensitivity::{BySensitivity, Sensitivity};
pub use settings::{ChatbotRule, Decoding, Settings};
pub use unit::{Centroid, EncodedUnit, Unit};
#[cfg(not(target_arch = "wasm32"))]
pub use weights::Files;
pub use weights::{ModelError, Weights};
pub use window::LARGEST_WINDOW;

/// The internals that training needs. Only `lab` uses them.
#[cfg(feature = "lab")]
pub mod training {
    pub use super::encoder::Encoder;
    pub use super::engine::Cache;
    pub use super::manifest::{FileEntry, Manifest, Measured};
    pub use super::network::Network;
    pub use super::prose::STYLE_WIDTH;
    pub use super::schema::{document_hash, of_boundaries, of_features, of_stream, of_tokens};
    pub use super::scorers::{ScorerInput, Scorers, stamp};
    pub use super::settings::{Calibration, GainStage, Margin};
    pub use super::tokens::{Token, Vocabulary};
    pub use super::weights::Weights;
    pub use super::window::Window;
}
