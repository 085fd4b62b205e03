//! The `seamline` command. Results go to standard output, and all else to standard error.

mod attribute;
mod book;
mod build;
mod choose;
mod class;
mod corpus;
mod dataset;
mod detect;
mod model;
mod one_voice;
mod score;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

/// Finds where the author of a text changes, attributes texts to known authors, and scores PAN's runs.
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
    /// Say which of some known authors wrote each unknown text
    Attribute(attribute::Arguments),
    /// Score and compare runs by PAN's official measures
    Score(score::Arguments),
    /// Build a dataset in PAN's format from texts of known authors
    Build(build::Arguments),
    /// Write the language model into a folder, for a machine with no network or for a web server
    Model(model::Arguments),
}

#[derive(Clone, Copy, clap::Args)]
struct Seed {
    /// The seed for random draws: a number, or `random`
    #[arg(long, default_value = "0", value_parser = parse_seed)]
    seed: u64,
}

fn parse_seed(text: &str) -> Result<u64> {
    Ok(if text == "random" { getrandom::u32().map_err(anyhow::Error::msg)?.into() } else { text.parse()? })
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Detect(arguments) => detect::run(&arguments),
        Command::Attribute(arguments) => attribute::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
        Command::Build(arguments) => build::run(&arguments),
        Command::Model(arguments) => model::run(&arguments),
    };
    outcome.map_or_else(
        |error| {
            notice(&format!("seamline: {error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Reports each failure among steps that do not depend on each other. It fails with the last.
fn all(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| notice(&format!("seamline: {error:#}")));
    last.map_or(Ok(()), Err)
}

/// Users' text without the control characters that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn notice(text: &str) {
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}

/// Writes a result. A closed pipe, as after `head`, is not an error.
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
