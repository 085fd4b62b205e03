//! The `lab` command: what training reads from the Rust side, and the measurements in the docs.

mod arrays;
mod attribution;
mod baselines;
mod bench;
mod books;
mod built;
mod cache;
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
mod profile_file;
mod prose;
mod selection;
mod source;
mod sources;
mod splices;
mod statistics;
mod tune;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use self::bench::Bench;
use self::cache::DiskCache;
use self::profile_file::ProfileFile;
use self::prose::splices::Splices;
use crate::detect::{Detector, Profile};
use crate::model::training::{Scorers, stamp};
use crate::model::{Files, Kernel, Model, download};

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
    /// A folder with the language model, in place of the cache
    #[arg(long)]
    model: Option<PathBuf>,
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
    /// Export pair scores for PAN's networks
    PanWindows,
    /// Fit the calibration, thresholds and decoding of PAN's profiles, and write their file
    PanTune,
    /// Export the units of the prose corpus, with the language model's hidden states
    ProseUnits,
    /// Export pair scores for prose profiles' networks
    ProseWindows { profiles: Vec<Profile> },
    /// Fit prose profiles' calibration, thresholds and decoding, and write their files
    ProseTune {
        profiles: Vec<Profile>,
        /// Fit a stage on the in-context gain of this many splices
        #[arg(long, default_value_t = 0)]
        readings: usize,
    },
    /// Export the n-grams of the pieces of long texts
    BookPieces,
    /// Fit the comparison of long texts' stretches
    BookTune,
    /// Print the accuracy tables of long texts, and write the error rates that the product shows
    BookAccuracy {
        profile: Profile,
        /// The most documents that are taken from each test folder
        #[arg(long, default_value_t = 100)]
        sample: usize,
    },
    /// Fit the reference methods for style change
    Baselines,
    /// Export the rates of common n-grams, for the cohort of attribution
    AttributionRates,
    /// Export the terms of lineups, for the networks of attribution
    AttributionLineups {
        #[arg(long, default_value_t = 1500)]
        draws: u64,
    },
    /// Export the terms of checks of a single candidate
    AttributionChecks,
    /// Print how attribution does on real cases: all tables, if none is named
    Attribution { parts: Vec<attribution::accuracy::Part> },
    /// Export the lines of a file, for reference outputs
    Sample { file: PathBuf },
    /// Print the accuracy tables, and write the error rates that the product shows
    Accuracy {
        /// All of them, if none is given
        profiles: Vec<Profile>,
        /// Encode with the unquantised checkpoint, through this Python, and write no rates
        #[arg(long, value_name = "PYTHON")]
        unquantised: Option<PathBuf>,
        /// The most documents that are taken from each test folder of real writing
        #[arg(long, default_value_t = 200)]
        sample: usize,
    },
    /// Print the tables of the reference methods, and of attribution
    Methods,
    /// Write the size and hash of every model file into the manifest
    Manifest,
    /// Print the least seconds in which the lines of a file are encoded, one after the other
    Speed {
        file: PathBuf,
        /// Time the language model, and not PAN's encoder
        #[arg(long)]
        language_model: bool,
    },
}

/// Runs the step that the process was started with.
pub fn main() -> Result<()> {
    let Arguments { data, work, models, model, step } = Arguments::parse();
    let prose_work = work.join("prose");
    fs::create_dir_all(&prose_work)?;
    let mut contents = Vec::new();
    for file in fs::read_dir(&models)? {
        let file = file?;
        contents.push((file.file_name().to_string_lossy().into_owned(), read(&file.path())?));
    }
    let named = || contents.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    let files: Files = named().collect();
    // These are as training has left them, which the manifest need not know yet.
    let scorers = || -> Result<_> {
        let mut scorers = Scorers::default();
        named().try_for_each(|(name, bytes)| scorers.add(name, bytes, Kernel::default()).map(drop))?;
        Ok(scorers)
    };
    let trained = || -> Result<_> {
        let (mut model, mut weights) =
            (Model::default(), named().filter(|(name, _)| name.ends_with(".safetensors")));
        weights.try_for_each(|(name, bytes)| model.add_unchecked(name, bytes))?;
        Ok(model)
    };
    let packed = || download::get(model.as_deref(), &|_, _| {});
    let with_language_model = |mut model: Model| -> Result<_> {
        let packed = packed()?;
        let hash = Model::describe_file(packed[0].0).1;
        model.cache = Some(Box::new(DiskCache::open(&work.join(format!("language-{hash}.cache")))?));
        packed.into_iter().try_for_each(|(name, bytes)| model.add(name, &bytes))?;
        Ok(model)
    };
    let model_for = |language_model| if language_model { with_language_model(trained()?) } else { trained() };
    let text = |file: &Path| -> Result<_> { Ok(String::from_utf8(read(file)?)?) };
    let pan_profiles = || Profile::all().filter(|profile| profile.pan_use().is_some());
    match step {
        Step::Corpus { vocabulary } => corpus::export(&sources::read(&data)?, &text(&vocabulary)?, &work),
        Step::Features => export::features(&sources::read(&data)?, &work.join("grams.safetensors")),
        Step::Boundaries => export::boundaries(&sources::read(&data)?, &work),
        Step::PanWindows => {
            let (scorers, sources, leakage) = (scorers()?, sources::read(&data)?, sources::leakage(&data)?);
            pan_profiles().try_for_each(|profile| {
                let examples = selection::for_networks(profile, &sources, &leakage, &data)?;
                export::windows(profile, &examples, &scorers, &work)
            })
        }
        Step::PanTune => {
            let (scorers, any) = (scorers()?, pan_profiles().next().context("no profile is PAN's")?);
            let file = ProfileFile::read(any, stamp(any, &files)?, &work)?;
            let tune = |profile| {
                let examples = selection::for_settings(profile, &data)?;
                Ok((profile, tune::tune(profile, &examples, &scorers, &file.networks, &work)?))
            };
            file.write(&pan_profiles().map(tune).collect::<Result<Vec<_>>>()?, &models)
        }
        Step::ProseUnits => prose::units::export(&with_language_model(Model::default())?, &prose_work),
        Step::ProseWindows { profiles } => {
            let scorers = scorers()?;
            profiles.into_iter().try_for_each(|profile| {
                let file = work.join(format!("{}.windows.safetensors", profile.id()));
                Splices::read(profile, usize::MAX, &scorers, &prose_work)?.export(&file)
            })
        }
        Step::ProseTune { profiles, readings } => {
            let scorers = scorers()?;
            let model = if readings > 0 { with_language_model(Model::default())? } else { Model::default() };
            profiles.into_iter().try_for_each(|profile| {
                let file = ProfileFile::read(profile, stamp(profile, &files)?, &work)?;
                let splices = Splices::read(profile, prose::tune::SPLICES, &scorers, &prose_work)?;
                prose::tune::tune(profile, &splices, &model, readings, &file, &models)
            })
        }
        Step::BookPieces => books::export(&data, &work.join("books")),
        Step::BookTune => books::tune(&data, &work.join("books"), &models),
        Step::BookAccuracy { profile, sample } => {
            let model = model_for(profile.reads_language_model())?;
            books::report(&Detector { model }, profile, &data, sample, &models)
        }
        Step::Baselines => baselines::fit(&sources::read(&data)?, &data, &models),
        Step::AttributionRates => attribution::rates::export(&data, &work),
        Step::AttributionLineups { draws } => attribution::lineups::export(draws, &data, &work, &models),
        Step::AttributionChecks => attribution::checks::export(&data, &work, &models),
        Step::Attribution { parts } => attribution::accuracy::report(&parts, &data, &models),
        Step::Manifest => manifest::write_hashes(&models, &packed()?),
        Step::Methods => editions::methods(&data),
        Step::Sample { file } => export::sample(
            &text(&file)?.lines().collect::<Vec<_>>(),
            &scorers()?,
            &work.join("sample.safetensors"),
        ),
        Step::Speed { file, language_model } => {
            let (text, mut model) = (text(&file)?, model_for(language_model)?);
            model.cache = None;
            let read = |line| match language_model {
                true => drop(black_box(model.read(line))),
                false => drop(black_box(model.scorers().encoder().encode(line))),
            };
            let seconds = |_| {
                let start = Instant::now();
                text.lines().for_each(read);
                start.elapsed().as_secs_f64()
            };
            println!("{}", (0..5).map(seconds).fold(f64::MAX, f64::min));
            Ok(())
        }
        Step::Accuracy { profiles, unquantised, sample } => {
            let profiles = if profiles.is_empty() { Profile::all().collect() } else { profiles };
            let model = model_for(profiles.iter().any(|profile| profile.reads_language_model()))?;
            let detector = Detector { model };
            let encoder = detector.model.scorers().encoder();
            let encode = |units: &[&str]| match &unquantised {
                Some(python) => export::through_checkpoint(units, encoder, python, &work),
                None => encoding::embeddings(units, encoder, &work),
            };
            let bench = Bench { detector: &detector, encode: &encode };
            for profile in profiles {
                println!("## {}\n", profile.id());
                let rates = match profile.pan_use() {
                    None => Some(prose::accuracy::report(&detector, profile, &data, sample)?),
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
