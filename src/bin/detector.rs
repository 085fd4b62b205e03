//! The worker that detects, for any browser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    seamline::web::worker::serve_detector();
}
