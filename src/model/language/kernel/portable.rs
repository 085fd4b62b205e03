//! The kernel for any processor: plain 16-bit products, a lane for each token.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16};

use super::{Kernel, Line, OFFSET, Panel, STRIP, Sums, place};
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
        let blocks = widen(strip);
        let tiles = cast_slice::<_, [i16; LANES]>(lines).as_chunks::<BLOCK>().0.chunks_exact(blocks.len());
        for (tile, sums) in tiles.zip(sums) {
            *sums = [[0; LANES]; STRIP];
            for (weights, inputs) in blocks.iter().zip(tile) {
                for (weights, sums) in weights.iter().zip(sums.as_chunks_mut::<OUTPUTS>().0) {
                    let mut partial = [i16x16::splat(simd, 0); OUTPUTS];
                    for (weights, inputs) in weights.iter().zip(inputs) {
                        let inputs = i16x16::from_slice(simd, inputs);
                        for (sum, &weight) in partial.iter_mut().zip(weights) {
                            *sum += inputs * splat_word(simd, weight);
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

/// A word is quicker to load into every lane than half of one.
#[inline(always)]
fn splat_word<S: Simd>(simd: S, word: i32) -> i16x16<S> {
    fearless_simd::i32x8::splat(simd, word).bitcast()
}

/// For each block, group of outputs and channel: each weight twice, in the halves of a word.
#[inline(always)]
fn widen(strip: &[Panel]) -> Vec<[[[i32; OUTPUTS]; BLOCK]; STRIP / OUTPUTS]> {
    let mut blocks = vec![[[[0; OUTPUTS]; BLOCK]; STRIP / OUTPUTS]; 2 * strip.len()];
    for (panel, blocks) in strip.iter().zip(blocks.as_chunks_mut::<2>().0) {
        for (output, words) in panel.iter().enumerate() {
            for channel in 0..2 * BLOCK {
                let (word, byte) = place(channel);
                let weight = u16::from(words[word][byte]).wrapping_sub(OFFSET.into());
                blocks[channel / BLOCK][output / OUTPUTS][channel % BLOCK][output % OUTPUTS] =
                    (u32::from(weight) * 0x1_0001).cast_signed();
            }
        }
    }
    blocks
}
