//! The scorers of the prose profiles.
//!
//! Two linear maps, one of a unit's n-grams and one of the language model's hidden states, each give a style
//! vector. It has three parts: an author vector, in which the ways that one writer's texts differ count for
//! little; a text vector, in which the ways that one text's paragraphs differ do; and the log-odds that a
//! chatbot wrote the unit.

mod columns;
pub mod gain;
mod grams;

pub use self::columns::{chatbot_score, fill};
pub use self::grams::GramProjection;
use super::dense::Dense;
use super::language::POOLED_WIDTH;
use super::schema;
use super::unit::AUTHOR_WIDTH;
use super::weights::{ModelError, Weights};

const TEXT_WIDTH: usize = 64;
/// The length of a style vector.
pub const STYLE_WIDTH: usize = AUTHOR_WIDTH + TEXT_WIDTH + 1;

/// From pooled hidden states to a style vector.
pub struct StateProjection(Dense);

impl StateProjection {
    pub const FILE: &str = "prose-states.safetensors";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_features())?;
        Ok(Self(Dense::load(&file, "style", POOLED_WIDTH, STYLE_WIDTH)?))
    }

    pub fn style(&self, states: &[f32]) -> Vec<f32> {
        let mut style = self.0.apply(states);
        style.truncate(STYLE_WIDTH);
        style
    }
}
