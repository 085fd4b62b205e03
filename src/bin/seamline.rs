//! The `seamline` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    seamline::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
