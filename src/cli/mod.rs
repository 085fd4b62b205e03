//! The `seamline` command. Results go to standard output, and all else to standard error.

mod dataset;
mod detect;
mod score;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

/// Finds where the author of a text changes, and scores PAN style change runs.
#[derive(Parser)]
#[command(name = "seamline", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the authors of a document, of each document in a folder, or of a PAN dataset
    Detect(detect::Arguments),
    /// Score runs by PAN's official measures
    Score(score::Arguments),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Detect(arguments) => detect::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
    };
    outcome.map_or_else(
        |error| {
            notice(&format!("seamline: {error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Users' text without the control characters that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn notice(text: &str) {
    // If nobody is listening, there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}

/// Writes a result. A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Shown only on a terminal.
fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
