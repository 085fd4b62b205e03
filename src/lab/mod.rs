//! The `lab` command: what training reads from the Rust side, and the measurements in the docs.

mod accuracy;
mod arrays;
mod attribution;
mod baselines;
mod bench;
mod copies;
mod corpus;
mod decoding;
mod editions;
mod examples;
mod export;
mod logistic;
mod measured;
mod notices;
mod sources;
mod splices;
mod thresholds;
mod tune;
mod verification;

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use self::bench::Bench;
use self::examples::{Examples, Purpose};
use crate::detect::window::Scorers;
use crate::detect::{Detector, Profile, Rates};
use crate::style::Kernel;
use crate::table::Table;

/// Steps of training and measuring. `scripts/train` and `bench/run` call them in order.
#[derive(Parser)]
struct Arguments {
    /// The folder of unpacked datasets
    #[arg(long)]
    data: PathBuf,
    /// The folder for intermediate files
    #[arg(long, default_value = "work")]
    work: PathBuf,
    /// The folder of weight files
    #[arg(long, default_value = "models")]
    models: PathBuf,
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Export tokens for the encoder, given the pretrained model's vocabulary file
    Corpus { vocabulary: PathBuf },
    /// Export n-grams and habits for the feature model
    Features,
    /// Export units and documents for the turn model
    Turns,
    /// Export pair scores for profiles' networks
    Windows { profiles: Vec<Profile> },
    /// Fit profiles' calibration, thresholds and decoding, and write their files
    Tune { profiles: Vec<Profile> },
    /// Fit the reference methods for style change
    Baselines,
    /// Fit the probabilities of attribution and the check of a single candidate, and print how they do
    Attribution,
    /// Export the lines of a file, for reference outputs
    Sample { file: PathBuf },
    /// Print the accuracy tables, and write the error rates that the product shows
    Accuracy {
        /// All of them, if none is given
        profiles: Vec<Profile>,
        /// Encode with the unquantised checkpoint, through this Python, and write no rates
        #[arg(long, value_name = "PYTHON")]
        unquantised: Option<PathBuf>,
    },
    /// Print the tables of the reference methods, and of attribution
    Methods,
    /// Print the names of the weight files, in the order in which they are loaded
    Weights,
    /// Print the least seconds in which the lines of a file are encoded, one after the other
    Speed { file: PathBuf },
}

/// Runs the step that the process was started with.
pub fn main() -> Result<()> {
    let Arguments { data, work, models, step } = Arguments::parse();
    fs::create_dir_all(&work)?;
    let files = |count: usize| {
        Detector::files().iter().take(count).map(|name| read(&models.join(name))).collect::<Result<Vec<_>>>()
    };
    let scorers = || -> Result<_> {
        let shared = files(Scorers::FILES.len())?;
        Ok(Scorers::load([0, 1, 2].map(|index| &shared[index][..]), Kernel::default())?)
    };
    let text = |file: &Path| -> Result<_> { Ok(String::from_utf8(read(file)?)?) };
    match step {
        Step::Corpus { vocabulary } => corpus::export(&sources::read(&data)?, &text(&vocabulary)?, &work),
        Step::Features => export::features(&sources::read(&data)?, &work.join("grams.safetensors")),
        Step::Turns => export::turns(&sources::read(&data)?, &work),
        Step::Windows { profiles } => {
            let (scorers, sources) = (scorers()?, sources::read(&data)?);
            profiles.into_iter().try_for_each(|profile| {
                export::windows(
                    profile,
                    &Examples::held(profile, &sources, &data, Purpose::Networks)?,
                    &scorers,
                    &work,
                )
            })
        }
        Step::Tune { profiles } => {
            let (scorers, sources) = (scorers()?, sources::read(&data)?);
            profiles.into_iter().try_for_each(|profile| {
                tune::tune(
                    profile,
                    &Examples::held(profile, &sources, &data, Purpose::Settings)?,
                    &scorers,
                    &work,
                    &models,
                )
            })
        }
        Step::Baselines => baselines::fit(&sources::read(&data)?, &data, &models),
        Step::Attribution => attribution::fit(&sources::read(&data)?, &scorers()?, &data, &work, &models),
        Step::Methods => editions::methods(&data),
        Step::Weights => {
            println!("{}", Detector::files().join("\n"));
            Ok(())
        }
        Step::Sample { file } => export::sample(
            &text(&file)?.lines().collect::<Vec<_>>(),
            &scorers()?,
            &work.join("sample.safetensors"),
        ),
        Step::Speed { file } => {
            let (text, encoder) = (text(&file)?, scorers()?.encoder);
            let seconds = |_| {
                let start = Instant::now();
                text.lines().for_each(|line| drop(black_box(encoder.encode(line))));
                start.elapsed().as_secs_f64()
            };
            println!("{}", (0..5).map(seconds).fold(f64::MAX, f64::min));
            Ok(())
        }
        Step::Accuracy { profiles, unquantised } => {
            let files = files(usize::MAX)?;
            let detector =
                Detector::load(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), Kernel::default())?;
            let encode = |units: &[&str]| match &unquantised {
                Some(python) => export::through_checkpoint(units, detector.encoder(), python, &work),
                None => measured::embeddings(units, detector.encoder(), &work),
            };
            let (bench, file) = (Bench { detector: &detector, encode: &encode }, models.join("rates.json"));
            let mut rates: BTreeMap<String, [Rates; 3]> = serde_json::from_slice(&read(&file)?)?;
            for profile in if profiles.is_empty() { Profile::ALL.into() } else { profiles } {
                println!("## {}\n", profile.id());
                let measured = match profile {
                    Profile::Prose | Profile::ProseSentences => {
                        Some(accuracy::report(&bench, profile, &data)?)
                    }
                    _ => editions::report(&bench, profile, &data)?,
                };
                rates.extend(measured.map(|measured| (profile.id().to_owned(), measured)));
            }
            if unquantised.is_none() {
                fs::write(file, serde_json::to_string_pretty(&rates)? + "\n")?;
            }
            Ok(())
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}

/// The share of `hits` that are true; NaN if there are none.
fn share(hits: impl IntoIterator<Item = bool>) -> f32 {
    let (yes, all) = hits.into_iter().fold((0, 0), |(yes, all), hit| (yes + usize::from(hit), all + 1));
    yes as f32 / all as f32
}

/// The mean gap between probability and outcome, over ten bins of equal width.
fn calibration_error(points: impl Iterator<Item = (f32, bool)>) -> f32 {
    let (mut gaps, mut count) = ([0.0f32; 10], 0.0);
    for (probability, outcome) in points {
        gaps[((10.0 * probability) as usize).min(9)] += probability - f32::from(outcome);
        count += 1.0;
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / count
}

fn print_table(table: &Table) {
    println!("{}", table.to_markdown());
}
