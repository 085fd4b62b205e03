//! The kernel for any processor: plain 16-bit products, a lane for each token.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16};

use super::{Kernel, Line, OFFSET, Panel, STRIP, Sums};
use crate::model::language::tile::BLOCK;
use crate::numeric::lanes::LANES;
use crate::numeric::vectorised;

pub const KERNEL: Kernel = Kernel { arrange, multiply };

/// Outputs whose sums are kept in registers together.
const OUTPUTS: usize = 4;

vectorised! {
    fn arrange(simd, levels: &[[i32; LANES]], lines: &mut Vec<Line>) {
        for [first, second] in levels.as_chunks().0 {
            let both = i32x16::from_slice(simd, first).saturating_narrow(i32x16::from_slice(simd, second));
            lines.push(bytemuck::cast(both.to_array()));
        }
    }

    fn multiply(simd, strip: &[Panel], lines: &[Line], sums: &mut [Sums]) {
        let tiles = cast_slice::<_, [[[i16; LANES]; BLOCK]; 2]>(lines);
        let mut weights = [[[[0; BLOCK]; 2]; OUTPUTS]; STRIP / OUTPUTS];
        sums.fill([[0; LANES]; STRIP]);
        for (index, panel) in strip.iter().enumerate() {
            widen(panel, weights.as_flattened_mut());
            for (blocks, sums) in tiles[index..].iter().step_by(strip.len()).zip(&mut *sums) {
                for (rows, sums) in weights.iter().zip(sums.as_chunks_mut::<OUTPUTS>().0) {
                    for (block, inputs) in blocks.iter().enumerate() {
                        let mut partial = [i16x16::splat(simd, 0); OUTPUTS];
                        for (channel, inputs) in inputs.iter().enumerate() {
                            let inputs = i16x16::from_slice(simd, inputs);
                            for (sum, row) in partial.iter_mut().zip(rows) {
                                *sum += inputs * splat_word(simd, row[block][channel]);
                            }
                        }
                        for (sums, partial) in sums.iter_mut().zip(partial) {
                            let (low, high) = partial.widen();
                            (i32x16::from_slice(simd, sums) + low.combine(high)).store_slice(sums);
                        }
                    }
                }
            }
        }
    }
}

/// A word is quicker to load into every lane than half of one.
#[inline(always)]
fn splat_word<S: Simd>(simd: S, word: i32) -> i16x16<S> {
    fearless_simd::i32x8::splat(simd, word).bitcast()
}

/// For each output, block and channel: the weight twice, in the halves of a word. It walks a [`Panel`] in order,
/// where `place` would give the same weights, but without vector instructions.
#[inline(always)]
fn widen(panel: &Panel, outputs: &mut [[[i32; BLOCK]; 2]]) {
    for (words, blocks) in panel.iter().zip(outputs) {
        for (block, weights) in blocks.iter_mut().enumerate() {
            for (word, pair) in words.iter().zip(weights.as_chunks_mut::<2>().0) {
                let levels = u32::from_le_bytes(*word) >> (16 * block);
                let twice = |level: u32| {
                    (((level & 0xff).wrapping_sub(OFFSET.into()) & 0xffff) * 0x1_0001).cast_signed()
                };
                *pair = [twice(levels), twice(levels >> 8)];
            }
        }
    }
}
