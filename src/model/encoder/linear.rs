//! A linear layer with 8-bit weights, whose inputs are quantised to 7 bits row by row.

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Packed, ROW_GROUP};
use crate::model::weights::{ModelError, Weights};
use crate::numeric::lanes::{LANES, ROUND, load, range};
use crate::numeric::vectorised;

pub struct Linear {
    weights: Box<dyn Packed>,
    inputs: usize,
    /// For each output: the step of its weights, their sum, and its bias.
    steps: Vec<f32>,
    totals: Vec<f32>,
    bias: Vec<f32>,
}

/// Buffers that the layers of one pass share.
#[derive(Default)]
pub struct Scratch {
    levels: Vec<u8>,
    /// For each row, its least value and the step between its levels.
    ranges: Vec<(f32, f32)>,
    sums: Vec<i32>,
}

impl Linear {
    pub fn load(file: &Weights, name: &str, size: [usize; 2], kernel: Kernel) -> Result<Self, ModelError> {
        let [inputs, outputs] = size;
        let weights: Vec<i8> = file.array(&format!("{name}.weight"), inputs * outputs)?;
        let steps: Vec<f32> = file.array(&format!("{name}.step"), outputs)?;
        let total = |(row, step): (&[i8], &f32)| row.iter().map(|&w| i32::from(w)).sum::<i32>() as f32 * step;
        Ok(Self {
            totals: weights.chunks(inputs).zip(&steps).map(total).collect(),
            weights: (kernel.pack)(&weights, inputs),
            inputs,
            steps,
            bias: file.array(&format!("{name}.bias"), outputs)?,
        })
    }

    /// Applies the layer to each row of `x`, into `out`.
    pub fn apply(&self, x: &[f32], out: &mut [f32], scratch: &mut Scratch) {
        let rows = (x.len() / self.inputs).next_multiple_of(ROW_GROUP);
        let levels = at_least(&mut scratch.levels, rows * self.inputs);
        let sums = at_least(&mut scratch.sums, rows * self.bias.len());
        quantise(x, self.inputs, levels, &mut scratch.ranges);
        self.weights.multiply(levels, sums);
        restore(self, sums, &scratch.ranges, out);
    }
}

/// The first `length` items of a buffer that only ever grows.
fn at_least<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    buffer.resize(length.max(buffer.len()), T::default());
    &mut buffer[..length]
}

vectorised! {
    fn quantise(simd, x: &[f32], width: usize, levels: &mut [u8], ranges: &mut Vec<(f32, f32)>) {
        ranges.clear();
        for (row, levels) in x.chunks_exact(width).zip(levels.chunks_exact_mut(width)) {
            let (low, high) = range(simd, row);
            let step = (high - low).max(1e-6) / 127.0;
            let factor = 1.0 / step;
            for (levels, lanes) in levels.as_chunks_mut::<{ 4 * LANES }>().0.iter_mut().zip(row.as_chunks::<{ 4 * LANES }>().0) {
                let mut parts = [fearless_simd::i32x16::splat(simd, 0); 4];
                for (part, lanes) in parts.iter_mut().zip(lanes.as_chunks::<LANES>().0) {
                    let bits = ((load(simd, lanes) - low) * factor + ROUND).to_bits();
                    *part = (bits & 127).cast_signed();
                }
                let [a, b, c, d] = parts;
                let bytes = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
                bytes.cast_unsigned().store_slice(levels);
            }
            ranges.push((low, step));
        }
    }

    fn restore(_simd, layer: &Linear, sums: &[i32], ranges: &[(f32, f32)], out: &mut [f32]) {
        let width = layer.bias.len();
        let (steps, totals, bias) = (&layer.steps[..width], &layer.totals[..width], &layer.bias[..width]);
        let rows = out.chunks_exact_mut(width).zip(sums.chunks_exact(width));
        for ((out, sums), &(low, step)) in rows.zip(ranges) {
            for i in 0..width {
                out[i] = sums[i] as f32 * (steps[i] * step) + (totals[i] * low + bias[i]);
            }
        }
    }
}
