//! The task worker, for all work that needs no model.

fn main() {
    #[cfg(target_arch = "wasm32")]
    seamline::web::worker::serve_tasks();
}
