//! The `seamline` command.

fn main() -> std::process::ExitCode {
    seamline::cli::main()
}
