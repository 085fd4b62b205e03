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
        // Each weight twice, in the halves of a word.
        let twice = |&level: &u8| ((u32::from(level).wrapping_sub(OFFSET.into()) & 0xffff) * 0x1_0001).cast_signed();
        let weights: Vec<_> = cast_slice(strip).iter().map(twice).collect();
        let panels = cast_slice::<_, [[[i32; 2 * BLOCK]; OUTPUTS]; STRIP / OUTPUTS]>(&weights);
        let tiles = cast_slice::<_, [[[i16; LANES]; BLOCK]; 2]>(lines).chunks_exact(strip.len());
        for (tile, sums) in tiles.zip(sums) {
            *sums = [[0; LANES]; STRIP];
            for (panel, blocks) in panels.iter().zip(tile) {
                for (rows, sums) in panel.iter().zip(sums.as_chunks_mut::<OUTPUTS>().0) {
                    for (block, inputs) in blocks.iter().enumerate() {
                        let mut partial = [i16x16::splat(simd, 0); OUTPUTS];
                        for pair in 0..BLOCK / 2 {
                            for channel in [2 * pair, 2 * pair + 1] {
                                let (inputs, (word, byte)) = (i16x16::from_slice(simd, &inputs[channel]), place(channel));
                                for (sum, row) in partial.iter_mut().zip(rows) {
                                    *sum += inputs * splat_word(simd, row[2 * block + 4 * word + byte]);
                                }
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
