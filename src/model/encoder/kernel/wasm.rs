//! The kernels in the browser: simd128, and relaxed SIMD where the browser has it.
//!
//! Both work on tiles of [`ROW_GROUP`] rows by [`COLUMNS`] columns. A vector of weights holds four
//! columns, each with as many steps of depth as fit in 32 bits; the matching inputs are one 32-bit
//! word, repeated across the vector.

use std::arch::wasm32::{
    i32x4_add, i32x4_dot_i16x8, i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat, u32x4_splat, v128,
};

use bytemuck::{Pod, cast, cast_slice_mut, pod_collect_to_vec};

use super::{Kernel, Packed, ROW_GROUP};

const VECTORS: usize = 2;
const COLUMNS: usize = 4 * VECTORS;

/// For each strip of columns, its vectors in order of depth.
struct Strips {
    vectors: Vec<[v128; VECTORS]>,
    /// 32-bit words in a row of inputs.
    words: usize,
}

impl Strips {
    fn new<T: Pod + From<i8>>(weights: &[i8], depth: usize) -> Self {
        let step = 4 / size_of::<T>();
        let mut vectors = vec![[i32x4_splat(0); VECTORS]; weights.len() / (COLUMNS * step)];
        let strips = cast_slice_mut::<_, T>(&mut vectors).chunks_mut(COLUMNS * depth);
        for (packed, strip) in strips.zip(weights.chunks(COLUMNS * depth)) {
            for (column, row) in strip.chunks(depth).enumerate() {
                for (k, &weight) in row.iter().enumerate() {
                    packed[(k / step * COLUMNS + column) * step + k % step] = weight.into();
                }
            }
        }
        Self { vectors, words: depth / step }
    }

    #[inline(always)]
    fn multiply(&self, inputs: &[u32], sums: &mut [i32], add_dot: impl Fn(v128, v128, v128) -> v128) {
        let columns = self.vectors.len() / self.words * COLUMNS;
        // The rows of a group side by side, so that the inner loop reads one stream.
        let mut woven = Vec::with_capacity(inputs.len() / ROW_GROUP);
        for group in inputs.chunks_exact(ROW_GROUP * self.words) {
            woven.extend(
                (0..self.words)
                    .map(|k| std::array::from_fn::<_, ROW_GROUP, _>(|r| group[r * self.words + k])),
            );
        }
        for (s, strip) in self.vectors.chunks_exact(self.words).enumerate() {
            for (group, out) in woven.chunks_exact(self.words).zip(sums.chunks_exact_mut(ROW_GROUP * columns))
            {
                let mut tile = [[i32x4_splat(0); VECTORS]; ROW_GROUP];
                // A larger tile, or this loop unrolled, makes V8 spill registers and halves the speed.
                for (weights, words) in strip.iter().zip(group) {
                    for (row, &word) in tile.iter_mut().zip(words) {
                        for (sum, &weights) in row.iter_mut().zip(weights) {
                            *sum = add_dot(weights, u32x4_splat(word), *sum);
                        }
                    }
                }
                for (r, row) in tile.into_iter().enumerate() {
                    out[r * columns + s * COLUMNS..][..COLUMNS]
                        .copy_from_slice(&cast::<_, [i32; COLUMNS]>(row));
                }
            }
        }
    }
}

struct Simd128(Strips);

impl Packed for Simd128 {
    fn multiply(&self, inputs: &[u8], sums: &mut [i32]) {
        let wide: Vec<u16> = inputs.iter().map(|&x| x.into()).collect();
        let add_dot = |weights, inputs, sum| i32x4_add(sum, i32x4_dot_i16x8(weights, inputs));
        self.0.multiply(&pod_collect_to_vec(&wide), sums, add_dot);
    }
}

struct Relaxed(Strips);

impl Packed for Relaxed {
    fn multiply(&self, inputs: &[u8], sums: &mut [i32]) {
        #[target_feature(enable = "relaxed-simd")]
        fn relaxed(strips: &Strips, inputs: &[u32], sums: &mut [i32]) {
            strips.multiply(inputs, sums, |weights, inputs, sum| {
                i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, sum)
            });
        }
        relaxed(&self.0, &pod_collect_to_vec(inputs), sums);
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self { pack: |weights, depth| Box::new(Simd128(Strips::new::<i16>(weights, depth))) }
    }
}

impl Kernel {
    /// The kernel on relaxed SIMD. A browser without it rejects any module that calls this.
    pub fn relaxed() -> Self {
        Self { pack: |weights, depth| Box::new(Relaxed(Strips::new::<i8>(weights, depth))) }
    }
}
