//! Matrix products in single precision, for attention and for the small networks.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::lanes::{LANES, load};
use super::vectorised;

/// A matrix whose rows start `stride` numbers apart.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub values: &'a [f32],
    pub stride: usize,
}

/// Rows computed together: as many as the target has registers for.
const ROWS: usize = if cfg!(target_arch = "wasm32") { 2 } else { 4 };

vectorised! {
    /// Adds `a` times `b` to `out`, whose rows are `stride` apart. `size` is the rows, the depth and
    /// the columns, which are a multiple of [`LANES`].
    pub fn add_product(simd, out: &mut [f32], stride: usize, a: Strided, b: Strided, size: [usize; 3]) {
        let [rows, depth, columns] = size;
        let whole = rows - rows % ROWS;
        for column in (0..columns).step_by(LANES) {
            let b = Strided { values: &b.values[column..], ..b };
            for row in (0..whole).step_by(ROWS) {
                tile::<S, ROWS>(simd, &mut out[column..], stride, a, b, row, depth);
            }
            for row in whole..rows {
                tile::<S, 1>(simd, &mut out[column..], stride, a, b, row, depth);
            }
        }
    }
}

#[inline(always)]
fn tile<S: Simd, const R: usize>(
    simd: S,
    out: &mut [f32],
    stride: usize,
    a: Strided,
    b: Strided,
    first: usize,
    depth: usize,
) {
    let mut sums = [f32x16::splat(simd, 0.0); R];
    let mut rows = [a.values; R];
    for r in 0..R {
        sums[r] = load(simd, &out[(first + r) * stride..]);
        rows[r] = &a.values[(first + r) * a.stride..][..depth];
    }
    // With lines that follow each other, the loop needs no bounds checks.
    if b.stride == LANES {
        for (k, line) in b.values.as_chunks::<LANES>().0[..depth].iter().enumerate() {
            add_line(&mut sums, &rows, k, load(simd, line));
        }
    } else {
        for k in 0..depth {
            add_line(&mut sums, &rows, k, load(simd, &b.values[k * b.stride..]));
        }
    }
    for (r, sum) in sums.iter().enumerate() {
        sum.store_slice(&mut out[(first + r) * stride..][..LANES]);
    }
}

/// Not a closure, which would be compiled without the processor's vector instructions.
#[inline(always)]
fn add_line<S: Simd, const R: usize>(
    sums: &mut [f32x16<S>; R],
    rows: &[&[f32]; R],
    k: usize,
    line: f32x16<S>,
) {
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum += line * row[k];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_plain_product_bit_for_bit() {
        let (rows, depth, columns) = (7, 5, 32);
        let a: Vec<_> = (0..rows * 6).map(|i| (i as f32).sin()).collect();
        let b: Vec<_> = (0..depth * 40).map(|i| (i as f32).cos()).collect();
        let mut out = vec![1.0; rows * 33];
        let (left, right) = (Strided { values: &a, stride: 6 }, Strided { values: &b, stride: 40 });
        add_product(&mut out, 33, left, right, [rows, depth, columns]);
        for (at, found) in out.into_iter().enumerate() {
            let (r, c) = (at / 33, at % 33);
            let terms = (0..depth).filter(|_| c < columns).map(|k| a[r * 6 + k] * b[k * 40 + c]);
            assert_eq!(found, terms.fold(1.0, |sum, term| sum + term));
        }
    }
}
