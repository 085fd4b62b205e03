//! A pass over a sample in full precision, which prepares the weights for quantising.
//!
//! Where a channel's inputs are large and its weights small, or the reverse, a factor evens them out, as in
//! SmoothQuant (Xiao et al. 2023). The factor goes into the layer before, so it costs nothing at run time.

use std::cell::RefCell;

use super::attention::{Positions, QUERIES};
use super::kernel::Kernel;
use super::layer::{Buffers, INNER, Layer, QKV, WIDTH};
use super::linear::{Projection, Scratch};
use super::tile::{Row, gather};
use super::tokenizer::Token;
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{Strided, add_product};

/// Written for this purpose, in several registers. Changing it changes the packed files.
pub const SAMPLE: &str = "The council voted 7 to 2 on Tuesday to close the Harbour Road bridge, which engineers \
    said would cost $4.5 million to repair. \"We had no choice,\" Mayor Ines Okafor told reporters. I think that \
    students should choose there own classes, because its not fair when you don't like the subject and you can't \
    change it! However, these results do not establish causation; the sample was small (n = 38), and participants \
    were not randomly assigned. She stood a long while at the window, and when at last he spoke, she did not turn. \
    To install the package, open a terminal and run the setup script as an ordinary user. Why does that matter? \
    In short, history is seldom as tidy as those who write it would have us believe.";

/// A matrix in full precision, which records how large its inputs are.
pub struct Exact {
    pub weights: Vec<f32>,
    pub inputs: usize,
    /// For each channel, the sum of its shares of the tokens' squared lengths.
    shares: RefCell<Vec<f32>>,
}

impl Exact {
    pub fn new(weights: Vec<f32>, inputs: usize) -> Self {
        Self { weights, inputs, shares: RefCell::new(vec![0.0; inputs]) }
    }

    /// What to multiply each channel's inputs by, and to divide its weights by.
    fn factors(&self) -> Vec<f32> {
        let mut of_weights = vec![0.0; self.inputs];
        self.weights.chunks(self.inputs).for_each(|row| add_shares(&mut of_weights, row));
        let of_inputs = self.shares.borrow();
        // A channel that the sample leaves idle may be busy in another text.
        let floor = 0.1 * of_inputs.iter().sum::<f32>() / self.inputs as f32;
        of_weights
            .iter()
            .zip(&*of_inputs)
            .map(|(weights, inputs)| ((weights + 1e-6) / (inputs + floor)).sqrt().sqrt())
            .collect()
    }

    /// Divides the weights by their [`Self::factors`], and gives those.
    fn smooth(&mut self) -> Vec<f32> {
        let factors = self.factors();
        divide_columns(&mut self.weights, &factors);
        factors
    }
}

fn add_shares(shares: &mut [f32], vector: &[f32]) {
    let total = lanes::dot(vector, vector).max(f32::MIN_POSITIVE);
    shares.iter_mut().zip(vector).for_each(|(share, x)| *share += x * x / total);
}

pub fn divide_columns(weights: &mut [f32], factors: &[f32]) {
    weights.iter_mut().zip(factors.iter().cycle()).for_each(|(weight, factor)| *weight /= factor);
}

impl Projection for Exact {
    fn apply(
        &self,
        tiles: usize,
        mut fill: impl FnMut(usize, &mut [Row]),
        _: &mut Scratch,
        out: &mut Vec<Row>,
    ) {
        let (outputs, mut tile) = (self.weights.len() / self.inputs, vec![[0.0; LANES]; self.inputs]);
        *out = vec![[0.0; LANES]; tiles * outputs];
        for (index, out) in out.chunks_mut(outputs).enumerate() {
            fill(index, &mut tile);
            for lane in 0..LANES {
                add_shares(&mut self.shares.borrow_mut(), &Vec::from_iter(tile.iter().map(|row| row[lane])));
            }
            let weights = Strided { values: &self.weights, stride: self.inputs };
            let inputs = Strided { values: tile.as_flattened(), stride: LANES };
            add_product(out.as_flattened_mut(), LANES, weights, inputs, [outputs, self.inputs, LANES]);
        }
    }
}

/// The token that starts every text, as a text of its own; then the sample.
pub struct ExactPass {
    x: Vec<Row>,
    positions: Vec<Positions>,
    buffers: Buffers,
}

impl ExactPass {
    pub fn new(sample: &[Token], embeddings: &[f32]) -> Self {
        let ids: Vec<_> = [0].into_iter().chain(sample.iter().map(|token| usize::from(token.id))).collect();
        let ids = ids.as_chunks::<LANES>().0;
        let embedding = |&id: &usize| embeddings[id * WIDTH..][..WIDTH].iter().copied();
        Self {
            x: ids.iter().flat_map(|ids| gather(ids.iter().map(embedding), WIDTH)).collect(),
            positions: Positions::of(&[1, ids.len() * LANES - 1]),
            buffers: Buffers::new(ids.len(), Kernel::default()),
        }
    }

    /// Goes through the next layer, fills in its sink, and smooths its weights.
    pub fn calibrate(&mut self, layer: &mut Layer<Exact>) {
        self.buffers.project(&self.x[..WIDTH], &layer.attention_norm, &layer.qkv);
        layer.sink = self.buffers.wide[QUERIES..QKV].iter().map(|row| row[0]).collect();
        layer.apply(&mut self.x, &self.positions, &mut self.buffers);
        for (gains, matrix) in
            [(&mut layer.attention_norm, &mut layer.qkv), (&mut layer.mlp_norm, &mut layer.gate_up)]
        {
            gains.iter_mut().zip(matrix.smooth()).for_each(|(gain, factor)| *gain *= factor);
        }
        let up = layer.gate_up.weights.chunks_mut(WIDTH).skip(INNER);
        up.zip(layer.down.smooth()).for_each(|(row, factor)| lanes::scale(row, factor));
    }

    /// After the last layer: the factors for the output layer, which has these `weights`.
    pub fn output_factors(&mut self, gains: &[f32], weights: &[f32]) -> Vec<f32> {
        let output = Exact::new(weights.to_vec(), WIDTH);
        self.buffers.project(&self.x, gains, &output);
        output.factors()
    }
}
