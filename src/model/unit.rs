//! A unit of text, before and after it is encoded.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::numeric::lanes;

/// The length of a vector that is similar across an author's texts.
pub(super) const AUTHOR_WIDTH: usize = 128;

/// A block of a document, as the model reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// The index of the block in its document.
    pub block: usize,
    pub text: String,
    /// It is in the same paragraph as the unit before.
    pub continues: bool,
}

/// A unit's embedding. Its layout depends on the profile, but it always starts with an author vector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "ByteBuf", into = "ByteBuf")]
pub struct EncodedUnit(pub(super) Vec<f32>);

// As bytes, an embedding crosses to a worker in one copy and not number by number.
impl From<ByteBuf> for EncodedUnit {
    fn from(bytes: ByteBuf) -> Self {
        Self(bytemuck::pod_collect_to_vec(&bytes))
    }
}

impl From<EncodedUnit> for ByteBuf {
    fn from(embedding: EncodedUnit) -> Self {
        Self::from(bytemuck::cast_slice(&embedding.0))
    }
}

impl EncodedUnit {
    pub(super) fn author(&self) -> &[f32] {
        &self.0[..AUTHOR_WIDTH]
    }
}

/// The mean style of one or more units.
#[derive(Clone)]
pub struct Centroid(Vec<f32>);

impl Centroid {
    pub fn of(unit: &EncodedUnit) -> Self {
        Self(unit.author().to_vec())
    }

    pub fn add(&mut self, other: &Self) {
        lanes::add(&mut self.0, &other.0);
    }

    /// The cosine of the two.
    pub fn similarity(&self, other: &Self) -> f32 {
        lanes::cosine(&self.0, &other.0)
    }
}
