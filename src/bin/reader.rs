//! The worker that opens files.

fn main() {
    #[cfg(target_arch = "wasm32")]
    seamline::web::worker::serve_reader();
}
