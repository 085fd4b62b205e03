//! A learned vector for each of the commonest n-grams.

use rustc_hash::FxHashMap;

use super::weights::{ModelError, Weights};
use crate::numeric::lanes;

/// The length of each vector.
pub const BAG_WIDTH: usize = 48;

pub struct Bag {
    /// For each slot that has one, its row in `table`.
    rows: FxHashMap<usize, usize>,
    table: Vec<f32>,
}

impl Bag {
    pub fn load(file: &Weights, name: &str) -> Result<Self, ModelError> {
        let slots: Vec<u32> = file.list(&format!("{name}.slots"))?;
        Ok(Self {
            table: file.matrix(&format!("{name}.bag"), slots.len(), BAG_WIDTH)?,
            rows: slots.into_iter().map(|slot| slot as usize).zip(0..).collect(),
        })
    }

    /// Adds the vectors of one view's `slots` to `summary`, over the square root of their number.
    pub fn add(&self, summary: &mut [f32], slots: impl ExactSizeIterator<Item = usize>) {
        let (mut sum, count) = ([0.0; BAG_WIDTH], slots.len().max(1));
        for row in slots.filter_map(|slot| self.rows.get(&slot)) {
            lanes::add(&mut sum, &self.table[row * BAG_WIDTH..][..BAG_WIDTH]);
        }
        lanes::scale(&mut sum, 1.0 / (count as f32).sqrt());
        lanes::add(&mut summary[..BAG_WIDTH], &sum);
    }
}
