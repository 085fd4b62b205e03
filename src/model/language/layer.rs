//! One transformer layer, as in Llama.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::attention::{KEYS, Memory, Positions, QUERIES, attend};
use super::kernel::Kernel;
use super::linear::{Linear, Projection, Scratch};
use super::tile::{Row, normalise};
use crate::model::weights::{ModelError, Weights};
use crate::numeric::lanes::{self, exp, load};
use crate::numeric::vectorised;

pub const WIDTH: usize = 576;
pub const INNER: usize = 1536;
/// Tiles that go through a layer together: enough to pay for reading its weights, and few enough for
/// their inputs to stay in the processor's cache.
pub const BATCH: usize = 8;

pub const QKV: usize = QUERIES + 2 * KEYS;

pub struct Layer<P = Linear> {
    pub attention_norm: Vec<f32>,
    pub qkv: P,
    /// The keys and values of the token that starts every text. Most attention rests on it, and its
    /// activations are too large to quantise, so they are computed once, in full precision.
    pub sink: Vec<f32>,
    pub output: P,
    pub mlp_norm: Vec<f32>,
    pub gate_up: P,
    pub down: P,
}

/// Working memory for one pass.
pub struct Buffers {
    pub scratch: Scratch,
    pub wide: Vec<Row>,
    narrow: Vec<Row>,
    memory: Memory,
}

impl Buffers {
    pub fn new(tiles: usize, kernel: Kernel) -> Self {
        Self {
            scratch: Scratch::new(kernel),
            wide: Vec::new(),
            narrow: Vec::new(),
            memory: Memory::new(tiles),
        }
    }

    /// Normalises the tiles `x`, and projects them into [`Self::wide`].
    pub fn project(&mut self, x: &[Row], gains: &[f32], projection: &impl Projection) {
        let fill = |index: usize, tile: &mut [Row]| normalise(&x[index * WIDTH..][..WIDTH], gains, tile);
        projection.apply(x.len() / WIDTH, fill, &mut self.scratch, &mut self.wide);
    }
}

impl Layer {
    pub fn load(file: &Weights, index: usize) -> Result<Self, ModelError> {
        let linear = |name, inputs, outputs| Linear::load(file, &format!("{index}.{name}"), inputs, outputs);
        Ok(Self {
            attention_norm: file.array(&format!("{index}.attention_norm"), WIDTH)?,
            qkv: linear("qkv", WIDTH, QKV)?,
            sink: file.array(&format!("{index}.sink"), 2 * KEYS)?,
            output: linear("output", QUERIES, WIDTH)?,
            mlp_norm: file.array(&format!("{index}.mlp_norm"), WIDTH)?,
            gate_up: linear("gate_up", WIDTH, 2 * INNER)?,
            down: linear("down", INNER, WIDTH)?,
        })
    }
}

impl<P: Projection> Layer<P> {
    /// Transforms all tiles of a pass in place.
    pub fn apply(&self, x: &mut [Row], positions: &[Positions], buffers: &mut Buffers) {
        let batch = positions.len().div_ceil(positions.len().div_ceil(BATCH).max(1)).max(1);
        for (x, positions) in x.chunks_mut(batch * WIDTH).zip(positions.chunks(batch)) {
            buffers.project(x, &self.attention_norm, &self.qkv);
            let Buffers { scratch, wide, narrow, memory } = buffers;
            let attended = |index: usize, tile: &mut [Row]| {
                attend(&mut wide[index * QKV..][..QKV], &self.sink, &positions[index], memory, tile);
            };
            self.output.apply(positions.len(), attended, scratch, narrow);
            add(x, narrow);

            buffers.project(x, &self.mlp_norm, &self.gate_up);
            let Buffers { scratch, wide, narrow, .. } = buffers;
            let activated = |index: usize, tile: &mut [Row]| swiglu(&wide[index * 2 * INNER..], tile);
            self.down.apply(positions.len(), activated, scratch, narrow);
            add(x, narrow);
        }
    }
}

vectorised! {
    fn swiglu(simd, gate_up: &[Row], out: &mut [Row]) {
        for ((row, gate), up) in out.iter_mut().zip(gate_up).zip(&gate_up[INNER..]) {
            let x = load(simd, gate);
            let power = exp(simd, -x.abs());
            let sigmoid = x.simd_lt(0.0).select(power, f32x16::splat(simd, 1.0)) / (power + 1.0);
            (x * sigmoid * load(simd, up)).store_slice(row);
        }
    }

    fn add(_simd, to: &mut [Row], rows: &[Row]) {
        lanes::add(to.as_flattened_mut(), rows.as_flattened());
    }
}
