//! Activations in tiles of sixteen tokens.
//!
//! A tile has a [`Row`] for each channel, with a lane for each token. Every operation then works on whole
//! rows, and what it gives for one token never depends on the others in the tile.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::numeric::lanes::{LANES, ROUND, exp, greater, load};
use crate::numeric::vectorised;

/// One channel of a tile.
pub type Row = [f32; LANES];

/// Channels whose products are summed in 16 bits.
pub const BLOCK: usize = 32;

/// Limits on the levels of a quantised vector.
#[derive(Clone, Copy)]
pub struct Limits {
    pub largest: f32,
    /// Of the Euclidean length of each [`BLOCK`], before rounding adds at most 2.9 to it.
    pub length: f32,
}

/// The two lengths multiply to less than 2^15. So by the Cauchy-Schwarz inequality, the dot product of a
/// block of weights and a block of inputs fits in 16 bits, in which processors multiply twice as fast.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub const WEIGHT_LIMITS: Limits = Limits { largest: 63.0, length: 133.0 };
pub const INPUT_LIMITS: Limits = Limits { largest: 127.0, length: 237.0 };

/// A tile in whole numbers.
#[derive(Clone, Default)]
pub struct Quantised {
    pub levels: Vec<[i32; LANES]>,
    /// What a level of 1 stands for.
    pub steps: Row,
}

vectorised! {
    /// Root mean square normalisation, then a gain for each channel.
    pub fn normalise(simd, tile: &[Row], gains: &[f32], out: &mut [Row]) {
        let mut squares = f32x16::splat(simd, 0.0);
        for row in tile {
            squares += load(simd, row) * load(simd, row);
        }
        let factor = f32x16::splat(simd, 1.0) / (squares / tile.len() as f32 + 1e-5).sqrt();
        for ((row, &gain), out) in tile.iter().zip(gains).zip(out) {
            (load(simd, row) * factor * gain).store_slice(out);
        }
    }

    /// Mixes the channels by an orthogonal matrix that is its own inverse. The model has a few channels far
    /// larger than the rest, and spread over all channels they no longer take up the range of the levels.
    /// Weights are mixed in the same way, which leaves every dot product as it was.
    pub fn rotate(simd, tile: &mut [Row]) {
        let mut stride = 1;
        while tile.len().is_multiple_of(4 * stride) {
            reflect::<S, 4>(simd, tile, stride);
            stride *= 4;
        }
        while tile.len().is_multiple_of(3 * stride) {
            reflect::<S, 3>(simd, tile, stride);
            stride *= 3;
        }
    }

    /// Rounds each token's vector to the finest levels that `limits` allow.
    pub fn quantise(simd, tile: &[Row], limits: Limits, out: &mut Quantised) {
        let zero = f32x16::splat(simd, 0.0);
        let (mut largest, mut longest) = (zero, zero);
        for block in tile.chunks(BLOCK) {
            let mut squares = zero;
            for row in block {
                let square = load(simd, row) * load(simd, row);
                (largest, squares) = (greater(largest, square), squares + square);
            }
            longest = greater(longest, squares);
        }
        let steps = greater(largest.sqrt() / limits.largest, longest.sqrt() / limits.length) + 1e-20;
        let factor = f32x16::splat(simd, 1.0) / steps;
        steps.store_slice(&mut out.steps);
        out.levels.resize(tile.len(), [0; LANES]);
        for (row, levels) in tile.iter().zip(&mut out.levels) {
            ((load(simd, row) * factor + ROUND).to_bits() - ROUND.to_bits()).cast_signed().store_slice(levels);
        }
    }

    /// For each token, the logarithm of the sum of the exponentials of its channels.
    pub fn log_sum_exp(simd, tile: &[Row], out: &mut Row) {
        let (mut top, mut total) = (load(simd, &tile[0]), f32x16::splat(simd, 0.0));
        for row in tile {
            top = greater(top, load(simd, row));
        }
        for row in tile {
            total += exp(simd, load(simd, row) - top);
        }
        (top + load(simd, &total.to_array().map(libm::logf))).store_slice(out);
    }
}

/// A Householder reflection of each `N` channels that lie `stride` apart. For 4, it is a Hadamard matrix.
#[inline(always)]
fn reflect<S: Simd, const N: usize>(simd: S, tile: &mut [Row], stride: usize) {
    for part in tile.chunks_exact_mut(N * stride) {
        for first in 0..stride {
            let mut rows = [f32x16::splat(simd, 0.0); N];
            for (i, row) in rows.iter_mut().enumerate() {
                *row = load(simd, &part[first + i * stride]);
            }
            let mut sum = rows[0];
            for &row in &rows[1..] {
                sum += row;
            }
            sum *= 2.0 / N as f32;
            for (i, &row) in rows.iter().enumerate() {
                (row - sum).store_slice(&mut part[first + i * stride]);
            }
        }
    }
}

/// At most [`LANES`] vectors of `width` numbers, as a tile.
pub fn gather(vectors: impl Iterator<Item = impl Iterator<Item = f32>>, width: usize) -> Vec<Row> {
    let mut tile = vec![[0.0; LANES]; width];
    for (lane, vector) in vectors.enumerate() {
        tile.iter_mut().zip(vector).for_each(|(row, value)| row[lane] = value);
    }
    tile
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotating_spreads_an_outlier_and_is_its_own_inverse() {
        for width in [576, 1536] {
            let tile = gather([(0..width).map(|i| if i == 77 { 100.0 } else { 0.0 })].into_iter(), width);
            let mut rotated = tile.clone();
            rotate(&mut rotated);
            assert!(rotated.iter().all(|row| row[0].abs() < 6.0));
            assert!((rotated.iter().map(|row| row[0] * row[0]).sum::<f32>() - 1e4).abs() < 1.0);
            rotate(&mut rotated);
            assert!(rotated.iter().zip(&tile).all(|(a, b)| (a[0] - b[0]).abs() < 1e-3));
        }
    }

    #[test]
    fn no_block_of_products_can_pass_sixteen_bits() {
        let rounding = 0.5 * (BLOCK as f32).sqrt();
        assert!((WEIGHT_LIMITS.length + rounding) * (INPUT_LIMITS.length + rounding) < f32::from(i16::MAX));
        let mut quantised = Quantised::default();
        quantise(&[[3.0; LANES]; 64], INPUT_LIMITS, &mut quantised);
        assert_eq!(quantised.levels, [[42; LANES]; 64]);
    }
}
