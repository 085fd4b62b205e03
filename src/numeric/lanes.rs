//! Operations on rows of numbers, sixteen lanes at a time on every target.
//!
//! Those that take a `simd` token are inlined into a `vectorised!` caller.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

/// Rows are a multiple of this long.
pub const LANES: usize = 16;

/// Adding this to a small number leaves it, rounded, in the low bits.
pub const ROUND: f32 = 12_582_912.0;

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &[f32]) -> f32x16<S> {
    f32x16::from_slice(simd, &lanes[..LANES])
}

/// The sum of the lanes, in one order everywhere.
#[inline(always)]
fn total<S: Simd>(lanes: f32x16<S>) -> f32 {
    let (low, high) = lanes.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = (low + high).to_array();
    (a + b) + (c + d)
}

/// The least and the greatest number.
#[inline(always)]
pub fn range<S: Simd>(simd: S, row: &[f32]) -> (f32, f32) {
    let (mut low, mut high) = (load(simd, row), load(simd, row));
    for lanes in row.as_chunks::<LANES>().0 {
        (low, high) = (lesser(low, load(simd, lanes)), greater(high, load(simd, lanes)));
    }
    (low.reduce_min(), high.reduce_max())
}

// As selections, since wasm's own minimum and maximum spend several instructions on NaN.
#[inline(always)]
pub fn greater<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_lt(b).select(b, a)
}

#[inline(always)]
fn lesser<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    b.simd_lt(a).select(b, a)
}

/// The dot product of two short rows of any length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The dot product of two long rows of one length, with a sum for each lane.
pub fn long_dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + dot(a_rest, b_rest)
}

pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-12)
}

/// Adds `factor` times `row`.
#[inline(always)]
pub fn add_scaled(to: &mut [f32], row: &[f32], factor: f32) {
    to.iter_mut().zip(row).for_each(|(to, x)| *to += factor * x);
}

#[inline(always)]
pub fn add(to: &mut [f32], row: &[f32]) {
    to.iter_mut().zip(row).for_each(|(to, x)| *to += x);
}

#[inline(always)]
pub fn scale(row: &mut [f32], by: f32) {
    row.iter_mut().for_each(|x| *x *= by);
}

#[inline(always)]
pub fn to_unit_length(row: &mut [f32]) {
    scale(row, 1.0 / dot(row, row).sqrt().max(1e-12));
}

#[inline(always)]
pub fn relu(row: &mut [f32]) {
    row.iter_mut().for_each(|x| *x = if *x < 0.0 { 0.0 } else { *x });
}

/// `e` to a power of at most 0, to about five digits. It never falls to a subnormal, which is slow.
#[inline(always)]
pub fn exp<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    let power = greater(x, f32x16::splat(simd, -40.0)) * std::f32::consts::LOG2_E;
    let whole = power + ROUND;
    let f = power - (whole - ROUND);
    let fraction = (((f * 0.009_582_853 + 0.055_906_425) * f + 0.240_240_99) * f + 0.693_124_2) * f + 1.0;
    let bits: u32x16<S> = fraction.to_bits() + (whole.to_bits() << 23);
    f32x16::from_bits(bits)
}

/// Softmax over the first `used` numbers of the row. The others become next to nothing.
#[inline(always)]
pub fn softmax<S: Simd>(simd: S, row: &mut [f32], used: usize) {
    row[used..].fill(f32::MIN);
    let (_, top) = range(simd, row);
    let mut sum = f32x16::splat(simd, 0.0);
    for lanes in row.as_chunks_mut::<LANES>().0 {
        let power = exp(simd, load(simd, lanes) - top);
        power.store_slice(lanes);
        sum += power;
    }
    let factor = 1.0 / total(sum);
    for lanes in row.as_chunks_mut::<LANES>().0 {
        (load(simd, lanes) * factor).store_slice(lanes);
    }
}

/// Layer normalisation.
#[inline(always)]
pub fn normalise<S: Simd>(simd: S, row: &mut [f32], gain: &[f32], bias: &[f32]) {
    let (mut sum, mut squares) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
    for lanes in row.as_chunks::<LANES>().0 {
        sum += load(simd, lanes);
    }
    let mean = total(sum) / row.len() as f32;
    for lanes in row.as_chunks::<LANES>().0 {
        let centred = load(simd, lanes) - mean;
        squares += centred * centred;
    }
    let factor = 1.0 / (total(squares) / row.len() as f32 + 1e-12).sqrt();
    for ((x, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
        *x = (*x - mean) * factor * gain + bias;
    }
}

/// GELU, with the normal distribution function as a polynomial.
#[inline(always)]
pub fn gelu<S: Simd>(simd: S, row: &mut [f32]) {
    const ODD: [f32; 6] =
        [-6.611181e-7, 3.3010096e-5, -6.9783215e-4, 8.319157e-3, -6.376429e-2, 3.9740342e-1];
    let edge = f32x16::splat(simd, 3.5);
    for lanes in row.as_chunks_mut::<LANES>().0 {
        let x = load(simd, lanes);
        let t = lesser(greater(x, -edge), edge);
        let mut series = f32x16::splat(simd, ODD[0]);
        for &coefficient in &ODD[1..] {
            series = series * (t * t) + coefficient;
        }
        (x * (t * series + 0.5)).store_slice(lanes);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn ramp() -> Vec<f32> {
        (0..320).map(|i| i as f32 / 20.0 - 8.0).collect()
    }

    #[test]
    fn gelu_is_near_its_definition() {
        let mut row = ramp();
        dispatch!(Level::new(), simd => gelu(simd, &mut row));
        for (x, found) in ramp().into_iter().zip(row) {
            let exact = x * 0.5 * (1.0 + libm::erff(x / 2f32.sqrt()));
            assert!((found - exact).abs() < 1e-3, "gelu({x}) = {found}, not {exact}");
        }
    }

    #[test]
    fn softmax_is_near_its_definition_and_skips_padding() {
        let mut row = ramp();
        dispatch!(Level::new(), simd => softmax(simd, &mut row, 310));
        let sum: f32 = ramp()[..310].iter().map(|x| x.exp()).sum();
        for (x, found) in ramp().into_iter().zip(&row[..310]) {
            assert!((found / (x.exp() / sum) - 1.0).abs() < 1e-4);
        }
        assert!(row[310..].iter().all(|&p| p < 1e-15));
    }

    #[test]
    fn a_normalised_row_has_the_gain_and_bias_as_spread_and_mean() {
        let mut row = ramp();
        dispatch!(Level::new(), simd => normalise(simd, &mut row, &[2.0; 320], &[1.0; 320]));
        assert!((row.iter().sum::<f32>() / 320.0 - 1.0).abs() < 1e-4);
        assert!((row.iter().map(|x| (x - 1.0) * (x - 1.0)).sum::<f32>() / 320.0 - 4.0).abs() < 1e-4);
        assert_eq!(dispatch!(Level::new(), simd => range(simd, &row)), (row[0], row[319]));
    }
}
