//! Loads the detector, with the language model if it is needed; and `seamline model`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::{notice, progress};
use crate::detect::{Detector, Profile};
use crate::model::download;

#[derive(clap::Args)]
pub struct Source {
    /// Take the language model from this folder, and download nothing. It holds SmolLM2-135M's
    /// model.safetensors and tokenizer.json, or what `seamline model` wrote
    #[arg(long, value_name = "FOLDER")]
    model: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write the packed files into
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    source: Source,
}

/// Shows a download from its first bytes on.
fn download_progress() -> impl Fn(usize, usize) {
    let bar = std::cell::OnceCell::<ProgressBar>::new();
    move |done, total| {
        let start = || {
            notice(&format!(
                "Downloading the language model, once ({} MB). No text is sent.",
                total / 1_000_000
            ));
            progress(total)
        };
        bar.get_or_init(start).set_position(done as u64);
    }
}

fn in_folder(folder: Option<&Path>) -> String {
    folder.map_or("the language model is not available".to_owned(), |folder| {
        format!("{}: the language model cannot be read", folder.display())
    })
}

impl Source {
    /// The detector, and the profile that it will answer with. That is the light one if the language model
    /// cannot be downloaded. A folder that the user named must work.
    pub fn detector(&self, profile: Profile) -> Result<(Detector, Profile)> {
        let (mut detector, folder) = (Detector::without_language_model()?, self.model.as_deref());
        if profile.reads_language_model() {
            let added =
                detector.add_language_model(folder, &download_progress()).with_context(|| in_folder(folder));
            if let (Err(error), None) = (&added, folder) {
                notice(&format!(
                    "Answering with {}, which finds less, because {error:#}.",
                    profile.light().id()
                ));
                return Ok((detector, profile.light()));
            }
            added?;
        }
        Ok((detector, profile))
    }
}

pub fn run(Arguments { output, source }: &Arguments) -> Result<()> {
    let folder = source.model.as_deref();
    Ok(download::write(
        &download::get(folder, &download_progress()).with_context(|| in_folder(folder))?,
        output,
    )?)
}
