//! The worker that detects, for browsers with relaxed SIMD.

fn main() {
    #[cfg(target_arch = "wasm32")]
    seamline::web::worker::serve_relaxed_detector();
}
