//! Operations on rows of numbers, written sixteen lanes at a time for the compiler to vectorise.
//!
//! They are inlined into their callers, which choose the instruction set.

use wide::f32x4;

/// Rows are a multiple of this long.
pub const LANES: usize = 16;

/// Adding this to a small number leaves it, rounded, in the low bits.
pub const ROUND: f32 = 12_582_912.0;

/// Folds each of the sixteen lanes down the row, and then the lanes into one number.
#[inline(always)]
fn reduce(row: &[f32], start: f32, term: impl Fn(f32x4) -> f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> [f32; 4] {
    let mut lanes = [f32x4::splat(start); 4];
    for chunk in row.as_chunks::<4>().0.as_chunks::<4>().0 {
        for (lane, &values) in lanes.iter_mut().zip(chunk) {
            *lane = join(*lane, term(values.into()));
        }
    }
    join(join(lanes[0], lanes[1]), join(lanes[2], lanes[3])).to_array()
}

#[inline(always)]
fn total(row: &[f32], term: impl Fn(f32x4) -> f32x4) -> f32 {
    let [a, b, c, d] = reduce(row, 0.0, term, |a, b| a + b);
    (a + b) + (c + d)
}

#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
pub fn greatest(row: &[f32]) -> f32 {
    let [a, b, c, d] = reduce(row, f32::MIN, |x| x, f32x4::fast_max);
    greater(greater(a, b), greater(c, d))
}

#[inline(always)]
pub fn least(row: &[f32]) -> f32 {
    let [a, b, c, d] = reduce(row, f32::MAX, |x| x, f32x4::fast_min);
    lesser(lesser(a, b), lesser(c, d))
}

/// The dot product of two short rows of any length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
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
pub fn relu(row: &mut [f32]) {
    row.iter_mut().for_each(|x| *x = greater(*x, 0.0));
}

/// `e` to a power of at most 0, to about five digits. It never falls to a subnormal, which is slow.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let power = greater(x, -40.0) * std::f32::consts::LOG2_E;
    let whole = power + ROUND;
    let f = power - (whole - ROUND);
    let fraction = 1.0 + f * (0.693_124_2 + f * (0.240_240_99 + f * (0.055_906_425 + f * 0.009_582_853)));
    f32::from_bits(fraction.to_bits().wrapping_add(whole.to_bits() << 23))
}

/// Softmax over the first `used` numbers of the row. The others become next to nothing.
#[inline(always)]
pub fn softmax(row: &mut [f32], used: usize) {
    row[used..].fill(f32::MIN);
    let top = greatest(row);
    row.iter_mut().for_each(|x| *x = exp(*x - top));
    scale(row, 1.0 / total(row, |x| x));
}

/// Layer normalisation.
#[inline(always)]
pub fn normalise(row: &mut [f32], gain: &[f32], bias: &[f32]) {
    let length = row.len() as f32;
    let mean = total(row, |x| x) / length;
    let variance = total(row, |x| (x - mean) * (x - mean)) / length;
    let factor = 1.0 / (variance + 1e-12).sqrt();
    for ((x, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
        *x = (*x - mean) * factor * gain + bias;
    }
}

/// GELU, with the normal distribution function as a polynomial.
#[inline(always)]
pub fn gelu(row: &mut [f32]) {
    const ODD: [f32; 6] = [-6.611181e-7, 3.3010096e-5, -6.9783215e-4, 8.319157e-3, -6.376429e-2, 3.9740342e-1];
    for x in row {
        let t = lesser(greater(*x, -3.5), 3.5);
        let series = ODD[1..].iter().fold(ODD[0], |sum, c| sum * (t * t) + c);
        *x *= 0.5 + t * series;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ramp() -> Vec<f32> {
        (0..320).map(|i| i as f32 / 20.0 - 8.0).collect()
    }

    #[test]
    fn gelu_is_near_its_definition() {
        let mut row = ramp();
        gelu(&mut row);
        for (x, found) in ramp().into_iter().zip(row) {
            let exact = x * 0.5 * (1.0 + libm::erff(x / 2f32.sqrt()));
            assert!((found - exact).abs() < 1e-3, "gelu({x}) = {found}, not {exact}");
        }
    }

    #[test]
    fn softmax_is_near_its_definition_and_skips_padding() {
        let mut row = ramp();
        softmax(&mut row, 310);
        let sum: f32 = ramp()[..310].iter().map(|x| x.exp()).sum();
        for (x, found) in ramp().into_iter().zip(&row[..310]) {
            assert!((found / (x.exp() / sum) - 1.0).abs() < 1e-4);
        }
        assert!(row[310..].iter().all(|&p| p < 1e-15));
    }

    #[test]
    fn a_normalised_row_has_the_gain_and_bias_as_spread_and_mean() {
        let mut row = ramp();
        normalise(&mut row, &[2.0; 320], &[1.0; 320]);
        assert!((total(&row, |x| x) / 320.0 - 1.0).abs() < 1e-5);
        assert!((total(&row, |x| (x - 1.0) * (x - 1.0)) / 320.0 - 4.0).abs() < 1e-4);
        assert_eq!((least(&row), greatest(&row)), (row[0], row[319]));
    }
}
