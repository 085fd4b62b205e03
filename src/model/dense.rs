//! A linear layer in single precision.

use super::weights::{ModelError, Weights};
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{Strided, add_product};

/// A linear layer. Its output rows are padded with zeros to a multiple of [`LANES`].
pub struct Dense {
    /// Inputs by padded outputs.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Dense {
    /// Reads `name.weight`, of outputs by inputs, and `name.bias`.
    pub fn load(file: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, ModelError> {
        let stored = file.matrix(name, outputs, inputs)?;
        let mut bias: Vec<f32> = file.array(&format!("{name}.bias"), outputs)?;
        bias.resize(outputs.next_multiple_of(LANES), 0.0);
        let mut weights = vec![0.0; inputs * bias.len()];
        for (at, weight) in stored.into_iter().enumerate() {
            weights[at % inputs * bias.len() + at / inputs] = weight;
        }
        Ok(Self { weights, bias })
    }

    /// Applies the layer to each row of `x`.
    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        let columns = self.bias.len();
        let depth = self.weights.len() / columns;
        let rows = x.len() / depth;
        let mut out = self.bias.repeat(rows);
        let a = Strided { values: x, stride: depth };
        let b = Strided { values: &self.weights, stride: columns };
        add_product(&mut out, columns, a, b, [rows, depth, columns]);
        out
    }

    /// [`Self::apply`], then ReLU.
    pub fn rectified(&self, x: &[f32]) -> Vec<f32> {
        let mut out = self.apply(x);
        lanes::relu(&mut out);
        out
    }
}
