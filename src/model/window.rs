//! The inputs of a network for one window of units: a table of unit scores and a table of pair scores.

use super::manifest::Inputs;
use crate::numeric::pairs;

/// No profile's window has more units.
pub const LARGEST_WINDOW: usize = 64;

pub struct Window {
    /// The number of units.
    pub size: usize,
    /// The mean of the units' [`length`](crate::stylometry::Features::length).
    pub mean_length: f32,
    pub units: Scores,
    /// In the order of [`pairs`].
    pub pairs: Scores,
}

impl Window {
    /// A window of `size` units with the columns of `inputs`, all 0.
    pub fn new(inputs: &'static Inputs, size: usize) -> Self {
        Self {
            size,
            mean_length: 0.0,
            units: Scores::new(&inputs.unit, size),
            pairs: Scores::new(&inputs.pair, pairs(size).count()),
        }
    }
}

/// A table with named columns, stored row by row.
pub struct Scores {
    pub columns: &'static [String],
    pub values: Vec<f32>,
}

impl Scores {
    fn new(columns: &'static [String], rows: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns.len()] }
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns.len()..][..self.columns.len()]
    }

    /// Copies a scorer's `rows`, whose columns are called `names`. It skips those that this table lacks.
    pub fn fill<const N: usize>(&mut self, names: [&str; N], rows: impl IntoIterator<Item = [f32; N]>) {
        let places = names.map(|name| self.columns.iter().position(|column| column == name));
        for (index, row) in rows.into_iter().enumerate() {
            for (place, score) in places.iter().zip(row) {
                if let Some(place) = place {
                    self.values[index * self.columns.len() + place] = score;
                }
            }
        }
    }
}
