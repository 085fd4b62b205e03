//! The kernel outside the browser: rten-gemm's, chosen for the processor at run time.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

use super::{Kernel, Packed};

thread_local! {
    static EXECUTOR: GemmExecutor<u8, i8, i32> = GemmExecutor::default();
}

struct Rten {
    weights: PackedBMatrix<i8>,
    depth: usize,
}

impl Default for Kernel {
    fn default() -> Self {
        Self {
            pack: |weights, depth| {
                let matrix = Matrix::from_data([weights.len() / depth, depth], weights);
                let weights = EXECUTOR.with(|executor| executor.prepack_b(matrix.transposed()));
                Box::new(Rten { weights, depth })
            },
        }
    }
}

impl Packed for Rten {
    fn multiply(&self, inputs: &[u8], sums: &mut [i32]) {
        let inputs = Matrix::from_data([inputs.len() / self.depth, self.depth], inputs);
        let (a, b) = (GemmInputA::Unpacked(inputs), GemmInputB::Packed(&self.weights));
        let done = EXECUTOR.with(|executor| executor.gemm(sums, a, b, GemmOptions::default()));
        done.expect("the sizes were checked when the weights were loaded");
    }
}
