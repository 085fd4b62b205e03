//! `seamline detect -i DATASET -o RUN`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::choose::{self, Stated};
use super::{model, notice, progress};
use crate::count;
use crate::detect::{Options, Profile};
use crate::files::disk::{FileSource, absolute_name, name_of};
use crate::files::output::OutputFolder;
use crate::pan::baselines::{Baseline, DetectionMethod};
use crate::pan::run::{RunPlan, Solution};
use crate::pan::{Edition, FileKind, Format, Id, disk, guess, level_of, only_level};

pub struct Job<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub stated: Stated,
    pub profile: Option<Profile>,
    pub baseline: Baseline,
    pub options: Options,
    pub model: &'a model::Source,
}

pub fn run(Job { input, output, stated, profile, baseline, options, model }: Job) -> Result<()> {
    let dataset = choose::dataset(input, "problem-X.txt files", |dataset| !dataset.texts.is_empty())?;
    let shown = guess(&dataset.name, &disk::load(&dataset.info), &disk::load(&dataset.truth));
    ensure!(
        ![shown.map(|shown| shown.format.edition), stated.edition]
            .into_iter()
            .flatten()
            .any(Edition::is_attribution),
        "{0}: it is an attribution collection. Use: seamline attribute -i {0} -o RUN",
        input.display()
    );
    if shown.is_none() && profile.is_none() && stated.edition.is_none() {
        notice(
            "No truth files show the edition, so the profile is pan21. Choose another with --profile or --edition.",
        );
    }
    let folder_level = only_level(&dataset.texts);
    let guessed = profile.map(Format::of).or(shown.map(|shown| shown.format));
    let format = Format::choose(stated.edition, stated.level, folder_level.flatten(), guessed);
    let profile = profile.or(shown.and_then(|shown| shown.profile));
    let is_ours = baseline.method == DetectionMethod::Seamline;
    let (detector, usable) =
        is_ours.then(|| model.detector(profile.unwrap_or(format.profile()))).transpose()?.unzip();
    let plan = RunPlan::new(&dataset.texts, format, baseline, profile.and(usable), options);
    // The run has no folder for its level if the input path already names that level.
    let is_flat =
        folder_level.is_some() && (format.level.is_none() || level_of(&absolute_name(input)?).is_some());
    if format.edition.is_early() {
        ensure_no_truth(output)?;
    }
    let path = |kind: FileKind, id: &Id| kind.path(&id.at(id.level().filter(|_| !is_flat)), format.edition);
    let names = || dataset.texts.keys().map(|id| path(FileKind::Solution, id));
    let run = OutputFolder::claim(output, OutputFolder::RUN, names())?;

    let solve = |(id, source): (&Id, &FileSource)| -> Result<Solution> {
        let job = plan.job(id.level());
        let solution = source.read().and_then(|text| match &detector {
            Some(detector) => Ok(job.detect(detector, &text)?),
            None => Ok(job.run_baseline(&text)?),
        });
        Ok(solution.map_err(|error| error.at(path(FileKind::Text, id)))?)
    };
    let outcomes: Vec<_> =
        dataset.texts.par_iter().progress_with(progress(dataset.texts.len())).map(solve).collect();
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        notice(&format!("{error:#}"));
    }
    let file =
        |(name, outcome): (String, &Result<Solution>)| Some((name, outcome.as_ref().ok()?.json.clone()));
    let files: Vec<_> = names().zip(&outcomes).filter_map(file).collect();
    run.write(&files)?;
    let solved = files.len();
    let profiles: BTreeSet<_> = plan.jobs().map(|job| job.options.profile.id()).collect();
    let by = match detector {
        Some(_) => format!("profile {}", Vec::from_iter(profiles).join(", ")),
        None => baseline.method.title().to_owned(),
    };
    notice(&format!(
        "Wrote {} to {} in the format of {} ({by}).",
        count(solved, "solution"),
        output.display(),
        format.edition.id()
    ));
    plan.notes(outcomes.iter().flatten()).iter().for_each(|note| notice(note));
    ensure!(solved == outcomes.len(), "{} got no solution", count(outcomes.len() - solved, "document"));
    Ok(())
}

/// Makes sure that the `problem-X.truth` files in `output`, if any, are a run of ours.
fn ensure_no_truth(output: &Path) -> Result<()> {
    let folders = if output.exists() { disk::layout(output)?.folders } else { Default::default() };
    let has_truth_names = folders.values().any(|folder| !folder.either.is_empty());
    let has_texts = folders.values().any(|folder| !folder.texts.is_empty());
    ensure!(
        !has_truth_names || output.join(OutputFolder::RUN).exists() && !has_texts,
        "{}: it holds problem-X.truth files that may be the truth, and solutions have the same names. Choose an empty folder",
        name_of(output)
    );
    Ok(())
}
