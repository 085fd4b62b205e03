//! The kernel for x86-64 processors with AVX2.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16,
    _mm256_set1_epi32,
};

use fearless_simd::Level;

use super::{Kernel, Line, Panel, Sums, bytewise};

pub const KERNEL: Kernel = Kernel {
    arrange: bytewise::arrange,
    multiply: |strip, lines, sums| {
        multiply(Level::new().as_avx2().expect("this kernel is chosen only with AVX2"), strip, lines, sums);
    },
};

fearless_simd::kernel!(
    fn multiply(_avx2: Avx2, strip: &[Panel], lines: &[Line], sums: &mut [Sums]) {
        bytewise::multiply::<__m256i, 6, 1>(
            strip,
            lines,
            sums,
            |word| _mm256_set1_epi32(word),
            |sums, weights, inputs| _mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, inputs)),
            |totals, sums| _mm256_add_epi32(totals, _mm256_madd_epi16(sums, _mm256_set1_epi16(1))),
        );
    }
);
