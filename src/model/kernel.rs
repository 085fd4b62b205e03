//! The code that integer matrix products run on.

use super::{encoder, language};

/// A choice of instructions. Every choice gives the same results.
#[derive(Clone, Copy, Default)]
pub struct Kernel {
    pub(super) encoder: encoder::Kernel,
    pub(super) language: language::Kernel,
}

#[cfg(target_arch = "wasm32")]
impl Kernel {
    /// The kernel on relaxed SIMD. A browser without it rejects any module that calls this.
    pub fn relaxed() -> Self {
        Self { encoder: encoder::Kernel::relaxed(), language: language::Kernel::relaxed() }
    }
}
