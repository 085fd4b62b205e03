//! What the kernels share whose instruction multiplies bytes and adds neighbouring products in 16 bits.

use bytemuck::{Pod, cast_mut, cast_ref, cast_slice};
use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::{Line, OFFSET, Panel, STRIP, Sums};
use crate::model::language::tile::BLOCK;
use crate::numeric::lanes::LANES;
use crate::numeric::vectorised;

/// The lines for one [`Panel`]: one for each of its words, then one that undoes the [`OFFSET`].
const LINES: usize = BLOCK / 2 + 1;

vectorised! {
    /// Gives each token a word of four levels, in the order of a [`Panel`].
    pub fn arrange(simd, levels: &[[i32; LANES]], lines: &mut Vec<Line>) {
        for [first, second] in levels.as_chunks::<BLOCK>().0.as_chunks().0 {
            let mut totals = [i32x16::splat(simd, 0); 2];
            for k in (0..BLOCK).step_by(2) {
                let (a, b) = (i32x16::from_slice(simd, &first[k]), i32x16::from_slice(simd, &first[k + 1]));
                let (c, d) = (i32x16::from_slice(simd, &second[k]), i32x16::from_slice(simd, &second[k + 1]));
                totals = [totals[0] + a + b, totals[1] + c + d];
                lines.push(Line(((a & 255) | (b & 255) << 8 | (c & 255) << 16 | d << 24).to_array()));
            }
            // These wrap around, as the sums that start from them do, and the result is still exact.
            let (low, high) = (totals[0] * -i32::from(OFFSET), totals[1] * -i32::from(OFFSET));
            lines.push(Line(((low & 0xffff) | high << 16).to_array()));
        }
    }
}

/// Works on `OUTPUTS` outputs and two vectors of tokens at a time, which must fit in the registers.
/// `add_products` takes 16-bit sums, weights and inputs. `add_pairs` takes 32-bit sums and 16-bit ones.
#[inline(always)]
pub fn multiply<V: Pod, const OUTPUTS: usize, const PARTS: usize>(
    strip: &[Panel],
    lines: &[Line],
    sums: &mut [Sums],
    splat: impl Fn(i32) -> V,
    add_products: impl Fn(V, V, V) -> V,
    add_pairs: impl Fn(V, V) -> V,
) {
    let tiles = cast_slice::<_, [[V; 2]; PARTS]>(lines).as_chunks::<LINES>().0.chunks_exact(strip.len());
    for (tile, sums) in tiles.zip(sums) {
        let mut totals = [Line([0; LANES]); STRIP];
        for (panel, lines) in strip.iter().zip(tile) {
            for (rows, totals) in
                panel.as_chunks::<OUTPUTS>().0.iter().zip(totals.as_chunks_mut::<OUTPUTS>().0)
            {
                for part in 0..PARTS {
                    let mut partial = [lines[LINES - 1][part]; OUTPUTS];
                    for word in 0..LINES - 1 {
                        let [left, right] = lines[word][part];
                        for (sums, row) in partial.iter_mut().zip(rows) {
                            let weights = splat(i32::from_le_bytes(row[word]));
                            *sums =
                                [add_products(sums[0], weights, left), add_products(sums[1], weights, right)];
                        }
                    }
                    for (total, [left, right]) in totals.iter_mut().zip(partial) {
                        let total = &mut cast_mut::<_, [[V; 2]; PARTS]>(total)[part];
                        *total = [add_pairs(total[0], left), add_pairs(total[1], right)];
                    }
                }
            }
        }
        *sums = *cast_ref(&totals);
    }
}
