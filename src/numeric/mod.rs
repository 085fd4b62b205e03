//! Arithmetic and weight files, shared by the encoder and the detector's networks.
//!
//! Every sum has one fixed order and nothing is fused, so all targets compute the same bits.

mod dense;
pub(crate) mod lanes;
mod weights;

pub(crate) use dense::{Dense, Strided, add_product};
pub use weights::ModelError;
pub(crate) use weights::Weights;

/// Log-odds to probability.
pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Probability to log-odds, kept finite.
pub(crate) fn logit(probability: f32) -> f32 {
    let p = probability.clamp(1e-5, 1.0 - 1e-5);
    libm::logf(p / (1.0 - p))
}

/// Compiles the functions inside once for each width of vector, and picks one at run time.
macro_rules! vectorised {
    ($($function:item)*) => {$(
        #[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
        $function
    )*};
}
pub(crate) use vectorised;
