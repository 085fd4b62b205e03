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

/// Compiles each function once for each instruction set, and picks one at run time. The first
/// parameter names the `fearless_simd` token, which callers do not pass.
macro_rules! vectorised {
    ($($(#[$meta:meta])* $vis:vis fn $name:ident($simd:ident, $($arg:ident: $type:ty),*) $body:block)*) => {$(
        $(#[$meta])*
        $vis fn $name($($arg: $type),*) {
            #[inline(always)]
            fn generic<S: fearless_simd::Simd>($simd: S, $($arg: $type),*) $body
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => generic(simd, $($arg),*));
        }
    )*};
}
pub(crate) use vectorised;
