//! The `lab` command: what training reads from the Rust side, and the measurements in the docs.

mod accuracy;
mod arrays;
mod attribution;
mod baselines;
mod bench;
mod case;
mod corpus;
mod decoding;
mod editions;
mod encoding;
mod examples;
mod export;
mod leakage;
mod logistic;
mod manifest;
mod notices;
mod selection;
mod source;
mod sources;
mod splices;
mod statistics;
mod thresholds;
mod tune;
mod verification;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use self::bench::Bench;
use self::selection::{Purpose, examples_for};
use crate::detect::{Detector, Profile};
use crate::model::training::{Scorers, stamp};
use crate::model::{Files, Kernel};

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
    /// Export units and documents for the boundary model
    Boundaries,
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
    /// Write the size and hash of every model file into the manifest
    Manifest,
    /// Print the names of the weight files, in the order in which they are loaded
    Weights,
    /// Print the least seconds in which the lines of a file are encoded, one after the other
    Speed { file: PathBuf },
}

/// Runs the step that the process was started with.
pub fn main() -> Result<()> {
    let Arguments { data, work, models, step } = Arguments::parse();
    fs::create_dir_all(&work)?;
    // A file that is not trained yet is reported when a step asks for it.
    let contents: Vec<_> =
        Detector::files().filter_map(|name| Some((name, read(&models.join(name)).ok()?))).collect();
    let named = || contents.iter().map(|(name, bytes)| (*name, bytes.as_slice()));
    let files: Files = named().collect();
    let (scorers, detector) = (|| Scorers::load(&files, Kernel::default()), || Detector::load(named()));
    let text = |file: &Path| -> Result<_> { Ok(String::from_utf8(read(file)?)?) };
    match step {
        Step::Corpus { vocabulary } => corpus::export(&sources::read(&data)?, &text(&vocabulary)?, &work),
        Step::Features => export::features(&sources::read(&data)?, &work.join("grams.safetensors")),
        Step::Boundaries => export::boundaries(&sources::read(&data)?, &work),
        Step::Windows { profiles } => {
            let (scorers, sources) = (scorers()?, sources::read(&data)?);
            profiles.into_iter().try_for_each(|profile| {
                export::windows(
                    profile,
                    &examples_for(profile, &sources, &data, Purpose::Networks)?,
                    &scorers,
                    stamp(profile, &files)?,
                    &work,
                )
            })
        }
        Step::Tune { profiles } => {
            let (scorers, sources) = (scorers()?, sources::read(&data)?);
            profiles.into_iter().try_for_each(|profile| {
                tune::tune(
                    profile,
                    &examples_for(profile, &sources, &data, Purpose::Settings)?,
                    &scorers,
                    stamp(profile, &files)?,
                    &work,
                    &models,
                )
            })
        }
        Step::Baselines => baselines::fit(&sources::read(&data)?, &data, &models),
        Step::Attribution => {
            attribution::fit(&sources::read(&data)?, &detector()?.model, &data, &work, &models)
        }
        Step::Manifest => manifest::write_hashes(&models),
        Step::Methods => editions::methods(&data),
        Step::Weights => {
            println!("{}", Detector::files().collect::<Vec<_>>().join("\n"));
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
            let detector = detector()?;
            let encoder = &detector.model.scorers().encoder;
            let encode = |units: &[&str]| match &unquantised {
                Some(python) => export::through_checkpoint(units, encoder, python, &work),
                None => encoding::embeddings(units, encoder, &work),
            };
            let bench = Bench { detector: &detector, encode: &encode };
            for profile in if profiles.is_empty() { Profile::all().collect() } else { profiles } {
                println!("## {}\n", profile.id());
                let rates = match profile.pan_use() {
                    None => Some(accuracy::report(&bench, profile, &data)?),
                    Some(_) => editions::report(&bench, profile, &data)?,
                };
                if let Some(rates) = rates.filter(|_| unquantised.is_none()) {
                    manifest::write_rates(&models, profile, rates)?;
                }
            }
            Ok(())
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}
