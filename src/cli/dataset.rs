//! `seamline detect -i DATASET -o RUN`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::{notice, progress};
use crate::count;
use crate::detect::{Detector, Options, Profile};
use crate::pan::disk::{self, Source};
use crate::pan::{Answers, Dataset, Id, Kind, problem};

/// The dataset at or under `root` that has what `has` asks for, which is called `what`.
pub fn choose(root: &Path, what: &str, has: impl Fn(&Dataset<Source>) -> bool) -> Result<Dataset<Source>> {
    let workspace = disk::workspace(root)?;
    let mut fitting = workspace.datasets.iter().filter(|dataset| has(dataset));
    let others = fitting.clone().count() > 1;
    let chosen = workspace.dataset().filter(|dataset| has(dataset)).or(fitting.next());
    let chosen = chosen.with_context(|| format!("{}: it holds no {what}", root.display()))?;
    if others {
        notice(&format!("{} holds several datasets. Using {}.", root.display(), chosen.name));
    }
    Ok(chosen.clone())
}

pub fn run(input: &Path, output: &Path, profile: Option<Profile>, options: Options) -> Result<()> {
    let dataset = choose(input, "problem-X.txt files", |dataset| !dataset.texts.is_empty())?;
    if profile.is_none() && dataset.truth.is_empty() {
        notice("No truth files show the edition, so the profile is pan21. Choose another with --profile.");
    }
    let options = Options { profile: profile.unwrap_or(Profile::Pan21), ..options };
    let detector = Detector::built_in()?;
    fs::create_dir_all(output).with_context(|| output.display().to_string())?;

    // Gives whether the models were trained on the document.
    let solve = |(id, source): (&Id, &Source)| -> Result<bool> {
        let document = source.read().and_then(|bytes| problem(&bytes).map_err(|error| error.to_string()));
        let document = document.map_err(|reason| anyhow!("{}: {reason}", Kind::Text.file_name(id)))?;
        let answers = Answers::from_authors(&detector.analyse(&document, options).paragraph_authors);
        let file = output.join(Kind::Solution.file_name(id));
        fs::write(&file, answers.to_json()).with_context(|| file.display().to_string())?;
        Ok(detector.trained_on(&document))
    };
    let outcomes: Vec<_> =
        dataset.texts.par_iter().progress_with(progress(dataset.texts.len())).map(solve).collect();
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        notice(&format!("{error:#}"));
    }
    let (solved, seen) =
        (outcomes.iter().flatten().count(), outcomes.iter().flatten().filter(|&&seen| seen).count());
    notice(&format!(
        "Wrote {} to {} (profile {}).",
        count(solved, "solution"),
        output.display(),
        options.profile.id()
    ));
    if seen > 0 {
        notice(&format!(
            "Seamline was trained on {seen} of these documents, so this run will score too well."
        ));
    }
    ensure!(solved == outcomes.len(), "{} got no solution", count(outcomes.len() - solved, "document"));
    Ok(())
}
