//! `seamline detect -i DATASET -o RUN`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::choose::{self, Stated};
use super::{notice, progress, write};
use crate::baselines::{Baseline, Method, Solver};
use crate::count;
use crate::detect::{Detector, Options, Profile};
use crate::pan::disk::{self, Source};
use crate::pan::{Edition, Format, Id, Kind, Problem, guess, level_of};

/// Marks a folder of `problem-X.truth` files as a run of ours, which may be written over.
const MARK: &str = ".seamline-run";

pub struct Job<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub stated: Stated,
    pub profile: Option<Profile>,
    pub baseline: Baseline,
    pub options: Options,
}

pub fn run(Job { input, output, stated, profile, baseline, options }: Job) -> Result<()> {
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
    let levels: BTreeSet<_> = dataset.texts.keys().map(Id::level).collect();
    let own_format = profile.map(Format::of);
    let format =
        stated.over(own_format.or(shown.map(|shown| shown.format)).unwrap_or(Format::PAN_2021), None);
    // A level's folder is made only where the path that was given does not stand for that level.
    let is_flat = levels.len() == 1 && (format.level.is_none() || level_of(&disk::name(input)?).0.is_some());
    let format_at = |level| {
        if levels.len() == 1 && (stated.level.is_some() || profile.is_some()) {
            format
        } else {
            format.at(level)
        }
    };
    let profile_at =
        |level| profile.or(shown.and_then(|shown| shown.profile)).unwrap_or(format_at(level).profile());
    if format.edition.is_early() {
        claim(output)?;
    }
    let detector = (baseline.method == Method::Seamline).then(Detector::built_in).transpose()?;

    // Gives whether the models were trained on the document.
    let solve = |(id, source): (&Id, &Source)| -> Result<bool> {
        let (format, path) = (format_at(id.level()), id.at(id.level().filter(|_| !is_flat)));
        let profile = baseline.method.profile(format, profile_at(id.level()));
        let problem = source.read().and_then(|bytes| {
            Problem::new(&bytes, format, Options { profile, ..options }).map_err(|error| error.to_string())
        });
        let problem =
            problem.map_err(|reason| anyhow!("{}: {reason}", Kind::Text.path(&path, format.edition)))?;
        let answers = detector.as_ref().map_or_else(|| baseline.solve(&problem), |ours| ours.solve(&problem));
        write(&output.join(Kind::Solution.path(&path, format.edition)), answers.to_json(format))?;
        Ok(detector.as_ref().is_some_and(|detector| detector.trained_on(&problem.prepared.document)))
    };
    let outcomes: Vec<_> =
        dataset.texts.par_iter().progress_with(progress(dataset.texts.len())).map(solve).collect();
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        notice(&format!("{error:#}"));
    }
    let (solved, seen) =
        (outcomes.iter().flatten().count(), outcomes.iter().flatten().filter(|&&seen| seen).count());
    let profiles: BTreeSet<_> = levels.iter().map(|&level| profile_at(level).id()).collect();
    let by = if detector.is_some() {
        format!("profile {}", Vec::from_iter(profiles).join(", "))
    } else {
        baseline.method.title().to_owned()
    };
    notice(&format!(
        "Wrote {} to {} in the format of {} ({by}).",
        count(solved, "solution"),
        output.display(),
        format.edition.id()
    ));
    let unmeasured: BTreeSet<_> = levels.iter().filter_map(|&level| format_at(level).unmeasured()).collect();
    unmeasured.iter().filter(|_| detector.is_some()).for_each(|note| notice(note));
    if seen > 0 {
        notice(&format!(
            "Seamline was trained on {seen} of these documents, so this run will score too well."
        ));
    }
    ensure!(solved == outcomes.len(), "{} got no solution", count(outcomes.len() - solved, "document"));
    Ok(())
}

/// Makes sure that the `problem-X.truth` files in `output`, if any, are a run of ours.
fn claim(output: &Path) -> Result<()> {
    fs::create_dir_all(output).with_context(|| output.display().to_string())?;
    let folders = disk::layout(output)?.folders;
    let has = |kind: Kind| folders.values().any(|folder| !folder[kind as usize].is_empty());
    ensure!(
        !has(Kind::Either) || output.join(MARK).exists() && !has(Kind::Text),
        "{}: it holds problem-X.truth files that may be the truth, and solutions have the same names. Choose an empty folder",
        output.display()
    );
    write(&output.join(MARK), "")
}
