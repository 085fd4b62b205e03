//! One transformer layer, as in BERT.

use super::kernel::Kernel;
use super::linear::{Linear, Scratch};
use crate::model::weights::{ModelError, Weights};
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{Strided, add_product, vectorised};

pub const WIDTH: usize = 384;
const HEAD: usize = 32;
const INNER: usize = 1536;

pub struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    pub fn load(file: &Weights, name: &str) -> Result<Self, ModelError> {
        Ok(Self {
            gain: file.array(&format!("{name}.weight"), WIDTH)?,
            bias: file.array(&format!("{name}.bias"), WIDTH)?,
        })
    }
}

pub struct Layer {
    qkv: Linear,
    mix: Linear,
    mix_norm: Norm,
    up: Linear,
    down: Linear,
    down_norm: Norm,
}

/// Working memory for chunks of up to a given number of tokens.
pub struct Buffers {
    wide: Vec<f32>,
    narrow: Vec<f32>,
    scratch: Scratch,
}

impl Buffers {
    pub fn new(tokens: usize) -> Self {
        Self {
            wide: vec![0.0; tokens * INNER],
            narrow: vec![0.0; tokens * WIDTH],
            scratch: Scratch::default(),
        }
    }
}

impl Layer {
    pub fn load(file: &Weights, name: &str, kernel: Kernel) -> Result<Self, ModelError> {
        let linear = |part, size| Linear::load(file, &format!("{name}.{part}"), size, kernel);
        Ok(Self {
            qkv: linear("qkv", [WIDTH, 3 * WIDTH])?,
            mix: linear("mix", [WIDTH, WIDTH])?,
            mix_norm: Norm::load(file, &format!("{name}.mix_norm"))?,
            up: linear("up", [WIDTH, INNER])?,
            down: linear("down", [INNER, WIDTH])?,
            down_norm: Norm::load(file, &format!("{name}.down_norm"))?,
        })
    }

    /// Transforms `x`, the rows of one chunk's tokens, in place.
    pub fn apply(&self, x: &mut [f32], buffers: &mut Buffers) {
        let tokens = x.len() / WIDTH;
        let Buffers { wide, narrow, scratch } = buffers;
        let (wide, narrow) = (&mut wide[..tokens * INNER], &mut narrow[..x.len()]);
        let (qkv, attended) = wide.split_at_mut(3 * x.len());
        self.qkv.apply(x, qkv, scratch);
        attend(qkv, attended);
        self.mix.apply(attended, narrow, scratch);
        add_and_normalise(x, narrow, &self.mix_norm);
        self.up.apply(x, wide, scratch);
        activate(wide);
        self.down.apply(wide, narrow, scratch);
        add_and_normalise(x, narrow, &self.down_norm);
    }
}

vectorised! {
    /// Self-attention. The queries' usual scale is already in their weights.
    fn attend(simd, qkv: &[f32], out: &mut [f32]) {
        let tokens = out.len() / WIDTH;
        let padded = tokens.next_multiple_of(LANES);
        let (mut keys, mut scores) = (vec![0.0; HEAD * padded], vec![0.0; tokens * padded]);
        out.fill(0.0);
        for head in (0..WIDTH).step_by(HEAD) {
            let part = |index: usize| Strided { values: &qkv[index * WIDTH + head..], stride: 3 * WIDTH };
            for (token, row) in qkv.as_chunks::<{ 3 * WIDTH }>().0.iter().enumerate() {
                for (line, &key) in keys.chunks_exact_mut(padded).zip(&row[WIDTH + head..]) {
                    line[token] = key;
                }
            }
            scores.fill(0.0);
            let keys = Strided { values: &keys, stride: padded };
            add_product(&mut scores, padded, part(0), keys, [tokens, HEAD, padded]);
            for row in scores.chunks_exact_mut(padded) {
                lanes::softmax(simd, row, tokens);
            }
            let scores = Strided { values: &scores, stride: padded };
            add_product(&mut out[head..], WIDTH, scores, part(2), [tokens, tokens, HEAD]);
        }
    }

    pub fn add_and_normalise(simd, x: &mut [f32], added: &[f32], norm: &Norm) {
        for (row, added) in x.as_chunks_mut::<WIDTH>().0.iter_mut().zip(added.as_chunks::<WIDTH>().0) {
            lanes::add(row, added);
            lanes::normalise(simd, row, &norm.gain, &norm.bias);
        }
    }

    fn activate(simd, x: &mut [f32]) {
        lanes::gelu(simd, x);
    }
}
