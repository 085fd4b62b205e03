//! Integer matrix products: 8-bit weights times 7-bit inputs, exact on every target.
//!
//! Inputs stay in 0..=127 because wasm's relaxed dot product is exact only there.

cfg_select! {
    target_arch = "wasm32" => { mod wasm; }
    _ => { mod native; }
}

/// Input rows come in multiples of this.
pub(super) const ROW_GROUP: usize = 4;

/// A weight matrix in the layout of one kernel.
pub(super) trait Packed: Send + Sync {
    /// For each row of `inputs`, writes its dot product with each row of weights to `sums`.
    fn multiply(&self, inputs: &[u8], sums: &mut [i32]);
}

/// The code that the encoder's matrix products run on. All kernels give the same results.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// Packs rows of weights, each as long as the second argument.
    pub(super) pack: fn(&[i8], usize) -> Box<dyn Packed>,
}

impl Kernel {
    /// Whether the kernel agrees with the plain product, on a matrix that reaches both ends of
    /// both ranges.
    pub fn is_exact(self) -> bool {
        let (rows, depth, columns) = (2 * ROW_GROUP, 64, 96);
        let weight = |i: usize| {
            if i < depth { i8::MIN } else { (i * i / 3) as i8 }
        };
        let input = |i: usize| {
            if i < depth { 127 } else { (i * i / 5 % 128) as u8 }
        };
        let weights: Vec<_> = (0..columns * depth).map(weight).collect();
        let inputs: Vec<_> = (0..rows * depth).map(input).collect();
        let mut sums = vec![0; rows * columns];
        (self.pack)(&weights, depth).multiply(&inputs, &mut sums);
        let plain = inputs.chunks(depth).flat_map(|x| {
            let dot = |w: &[i8]| x.iter().zip(w).map(|(&x, &w)| i32::from(x) * i32::from(w)).sum::<i32>();
            weights.chunks(depth).map(dot)
        });
        plain.eq(sums)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_default_kernel_is_exact() {
        assert!(super::Kernel::default().is_exact());
    }
}
