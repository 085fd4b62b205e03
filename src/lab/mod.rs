//! The `lab` command: what training reads from the Rust side, and the measurements in the docs.

mod accuracy;
mod arrays;
mod corpus;
mod export;
mod held;
mod sources;
mod thresholds;
mod tune;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use rayon::prelude::*;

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
    /// Export the lines of a file, for reference outputs
    Sample { file: PathBuf },
    /// Print the accuracy tables, and write the error rates that the product shows
    Accuracy {
        profiles: Vec<Profile>,
        /// Encode with the unquantised checkpoint, through this Python, and write no rates
        #[arg(long, value_name = "PYTHON")]
        unquantised: Option<PathBuf>,
    },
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
        let shared = files(2)?;
        Ok(Scorers::load(&shared[0], &shared[1], Kernel::default())?)
    };
    let held = |profile, draw| -> Result<_> {
        let scorers = scorers()?;
        Ok((Held::new(profile, &sources::read(&data)?, draw, &scorers, &work)?, scorers))
    };
    let text = |file: &Path| -> Result<_> { Ok(String::from_utf8(read(file)?)?) };
    match step {
        Step::Corpus { vocabulary } => corpus::export(&sources::read(&data)?, &text(&vocabulary)?, &work),
        Step::Features => export::features(&sources::read(&data)?, &work.join("grams.safetensors")),
        Step::Windows { profile } => {
            let (held, scorers) = held(profile, Draw { count: 80_000, long: false, seed: 0 })?;
            export::windows(&held, &scorers, &work.join(format!("{}.windows.safetensors", profile.id())))
        }
        Step::Tune { profile } => {
            let (held, scorers) = held(profile, Draw { count: 45_000, long: true, seed: 1 })?;
            tune::tune(profile, &held, &scorers, &work, &models)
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
            let encode = |units: &[String]| match &unquantised {
                Some(python) => export::through_checkpoint(units, detector.encoder(), python, &work),
                None => Ok(units.par_iter().map(|unit| detector.encoder().encode(unit)).collect()),
            };
            let rates = accuracy::report(&detector, &encode, &profiles, &data)?;
            if unquantised.is_none() { update_rates(&models.join("rates.json"), rates) } else { Ok(()) }
        }
    }
}

fn update_rates(file: &Path, mut measured: accuracy::RatesTable) -> Result<()> {
    let mut table: accuracy::RatesTable = serde_json::from_slice(&read(file)?)?;
    table.append(&mut measured);
    Ok(fs::write(file, serde_json::to_string_pretty(&table)? + "\n")?)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}

/// The share of `hits` that are true; NaN if there are none.
fn share(hits: impl IntoIterator<Item = bool>) -> f32 {
    let (yes, all) = hits.into_iter().fold((0, 0), |(yes, all), hit| (yes + usize::from(hit), all + 1));
    yes as f32 / all as f32
}
