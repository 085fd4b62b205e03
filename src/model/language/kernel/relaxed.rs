//! The kernel for browsers with relaxed SIMD. Its dot product is exact, since the weights have 7 bits.

use std::arch::wasm32::{
    i16x8_add, i16x8_relaxed_dot_i8x16_i7x16, i32x4_add, i32x4_extadd_pairwise_i16x8, i32x4_splat, v128,
};

use super::{Kernel, Line, Panel, Sums, bytewise};

impl Kernel {
    /// A browser without relaxed SIMD rejects any module that calls this.
    pub fn relaxed() -> Self {
        Self { arrange: bytewise::arrange, multiply }
    }
}

#[target_feature(enable = "relaxed-simd")]
fn multiply_relaxed(strip: &[Panel], lines: &[Line], sums: &mut [Sums]) {
    bytewise::multiply::<v128, 4, 2>(
        strip,
        lines,
        sums,
        |word| i32x4_splat(word),
        |sums, weights, inputs| i16x8_add(sums, i16x8_relaxed_dot_i8x16_i7x16(inputs, weights)),
        |totals, sums| i32x4_add(totals, i32x4_extadd_pairwise_i16x8(sums)),
    );
}

fn multiply(strip: &[Panel], lines: &[Line], sums: &mut [Sums]) {
    multiply_relaxed(strip, lines, sums);
}
