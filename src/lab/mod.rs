//! The `lab` command: what training reads from the Rust side, and the measurements in the docs.

mod accuracy;
mod arrays;
mod corpus;
mod export;
mod held;
mod sources;
mod tune;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use self::held::{Draw, Held};
use crate::detect::window::Scorers;
use crate::detect::{Detector, Profile};
use crate::style::Kernel;

/// Steps of training and measuring. `training/train.py` and `bench/run` call them in order.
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
    /// Export pair scores for a profile's networks
    Windows { profile: Profile },
    /// Fit a profile's calibration, thresholds and decoding, and write its file
    Tune { profile: Profile },
    /// Print the accuracy tables, and write the error rates that the product shows
    Accuracy { profiles: Vec<Profile> },
}

/// Runs the step that the process was started with.
pub fn main() -> Result<()> {
    let Arguments { data, work, models, step } = Arguments::parse();
    fs::create_dir_all(&work)?;
    let files = |count: usize| {
        Detector::files().iter().take(count).map(|name| read(&models.join(name))).collect::<Result<Vec<_>>>()
    };
    let held = |profile, draw| -> Result<_> {
        let shared = files(2)?;
        let scorers = Scorers::load(&shared[0], &shared[1], Kernel::default())?;
        Ok((Held::new(profile, &sources::read(&data)?, draw, &scorers, &work)?, scorers))
    };
    match step {
        Step::Corpus { vocabulary } => {
            corpus::export(&sources::read(&data)?, &String::from_utf8(read(&vocabulary)?)?, &work)
        }
        Step::Features => export::features(&sources::read(&data)?, &work.join("grams.safetensors")),
        Step::Windows { profile } => {
            let (held, scorers) = held(profile, Draw { count: 80_000, long: false, seed: 0 })?;
            export::windows(&held, &scorers, &work.join(format!("{}.windows.safetensors", profile.id())))
        }
        Step::Tune { profile } => {
            let (held, scorers) = held(profile, Draw { count: 30_000, long: true, seed: 1 })?;
            tune::tune(profile, &held, &scorers, &work, &models)
        }
        Step::Accuracy { profiles } => {
            let files = files(usize::MAX)?;
            let detector =
                Detector::load(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), Kernel::default())?;
            accuracy::report(&detector, &profiles, &data, &models.join("rates.json"))
        }
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}
