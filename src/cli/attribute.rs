//! `seamline attribute`, on a PAN collection or on the user's own texts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::iter::Either;
use rayon::prelude::*;
use serde_json::json;

use super::corpus::CorpusReader;
use super::{all, notice, print, printable, progress};
use crate::attribute::{Case, Finding, Method, Sample, Study, candidates_of};
use crate::count;
use crate::detect::Detector;
use crate::files::Entry;
use crate::files::FileError;
use crate::files::disk::{FileSource, list};
use crate::files::output::OutputFolder;
use crate::pan::{
    Attribution, Dataset, FileKind, Layout, Lineup, NONE_OF_THEM, Workspace, answer_lineup, disk, is_input,
};
use crate::report::ATTRIBUTION_CAVEAT;

/// The candidates that are printed for each text.
const SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PAN collection; a folder with a sub-folder for each author, or with files named Author_Title.txt; or CSV or JSON Lines with author and text
    #[arg(short, long, value_name = "FOLDER")]
    input: PathBuf,
    /// Unknown texts, besides any in a sub-folder called unknown
    #[arg(short, long, value_name = "FILE", num_args = 1..)]
    unknown: Vec<PathBuf>,
    /// The folder to write answers-*.json into, which a collection needs
    #[arg(short, long, value_name = "RUN")]
    output: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    method: Method,
    /// The answer may be none of the candidates. It is the default for your own texts
    #[arg(long)]
    open_set: bool,
    /// One of the candidates wrote each text. It is the default for a collection
    #[arg(long, conflicts_with = "open_set")]
    closed_set: bool,
    /// Print the result for your own texts as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.open_set && arguments.method != Method::Seamline {
        notice("This method always names a candidate, so --open-set changes nothing.");
    }
    let mut files = list(&arguments.input, is_input)?;
    let names = Layout::of(files.iter().map(|file| Entry { path: file.path.clone(), handle: () }).collect());
    if names.folders.values().all(|folder| folder.texts.is_empty() && folder.truth.is_empty()) {
        for file in files.iter_mut().filter(|file| FileKind::of(&file.path).is_some()) {
            file.handle = FileSource::Loaded(Err(FileError::OtherKind));
        }
        return own_texts(&files, arguments);
    }
    let mut workspace = Workspace::default();
    workspace.add(Layout::of(files).folders);
    collection(workspace.dataset().context("the collection has no texts")?, arguments)
}

fn collection(dataset: &Dataset<FileSource>, arguments: &Arguments) -> Result<()> {
    let lineups =
        Lineup::all(&disk::load(&dataset.info)).map_err(|reason| anyhow!("{}: {reason}", dataset.name))?;
    let output = arguments.output.as_ref().context("a collection needs a folder for its answers: -o RUN")?;
    let run = OutputFolder::claim(output, OutputFolder::RUN, lineups.iter().map(Lineup::answers_file))?;
    let texts = &*dataset.texts;
    let answer = |lineup: &Lineup| {
        let own = lineup.own(texts).map(|(id, source)| (id.clone(), source.clone())).collect();
        let answers = answer_lineup(lineup, &disk::load(&own), arguments.method, arguments.open_set);
        answers.map(|answers| (lineup.answers_file(), answers))
    };
    let outcomes = lineups.par_iter().progress_with(progress(lineups.len())).map(answer);
    let (files, failures): (Vec<_>, Vec<_>) =
        outcomes.partition_map(|outcome| outcome.map_or_else(Either::Right, Either::Left));
    failures.iter().for_each(|error| notice(&error.to_string()));
    run.write(&files)?;
    let kind = if arguments.open_set { "an open set" } else { "a closed set; --open-set allows <UNK>" };
    notice(&format!(
        "Wrote the answers to {} into {}, as {kind}.",
        count(lineups.len() - failures.len(), "problem"),
        output.display()
    ));
    ensure!(failures.is_empty(), "{} got no answers", count(failures.len(), "problem"));
    Ok(())
}

/// Studies a case, with a progress bar.
pub fn study(case: &Case) -> Result<Study> {
    let (detector, bar) = (
        (candidates_of(&case.samples).len() == 1).then(Detector::without_language_model).transpose()?,
        progress(100),
    );
    let study = case.study(detector.as_ref(), &|done, total| bar.set_position((100 * done / total) as u64));
    Ok(study?)
}

fn own_texts(files: &[Entry<FileSource>], arguments: &Arguments) -> Result<()> {
    let mut reader = CorpusReader::default();
    let mut samples: Vec<_> = reader.read_listed(files).into_iter().map(Sample::from).collect();
    ensure!(
        samples.iter().any(|sample| sample.owner.is_some()),
        "{}: it holds no collection-info.json, no folder of texts for each author, no Author_Title.txt files, and no table of authors and texts",
        arguments.input.display()
    );
    for path in &arguments.unknown {
        samples.extend(reader.read(path)?.into_iter().map(|record| Sample { owner: None, ..record.into() }));
    }
    let study = study(&Case { samples, method: arguments.method, open_set: !arguments.closed_set })?;
    study.warnings.iter().for_each(|warning| notice(&warning.to_string()));
    all([
        print(&if arguments.json { object(&study).to_string() } else { printable(&outline(&study)) }),
        arguments.output.iter().try_for_each(|output| save(&study, output)),
        reader.finish(),
    ])
}

fn save(study: &Study, output: &Path) -> Result<()> {
    let verdict = |finding: &Finding| Attribution {
        text: finding.name.rsplit('/').next().unwrap_or_default().to_owned(),
        author: finding.author().map_or(NONE_OF_THEM, |candidate| &study.candidates[candidate]).to_owned(),
    };
    let answers = serde_json::to_string_pretty(&study.findings.iter().map(verdict).collect::<Vec<_>>())?;
    let name = "answers-texts.json".to_owned();
    OutputFolder::claim(output, OutputFolder::RUN, [name.clone()])?.write(&[(name, answers)])
}

fn object(study: &Study) -> serde_json::Value {
    let figure = if study.method == Method::Seamline { "probability" } else { "score" };
    let finding = |finding: &Finding| {
        let ranked = finding
            .ranking
            .0
            .iter()
            .map(|&(who, value)| json!({"author": who.map(|c| &study.candidates[c]), figure: value}));
        json!({
            "file": finding.name,
            "author": finding.author().map(|candidate| &study.candidates[candidate]),
            "summary": study.sentence(finding),
            "ranking": ranked.collect::<Vec<_>>(),
            "consistency": finding.verification.map(|verification| verification.consistency),
            "clues": finding.clues.iter().map(|clue| clue.what.name()).collect::<Vec<_>>(),
        })
    };
    json!({
        "candidates": study.candidates,
        "texts": study.findings.iter().map(finding).collect::<Vec<_>>(),
        "known-texts": study.leave_one_out.as_ref().map(|trial| trial.sentence(study.candidates.len())),
        "warnings": study.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "caveat": ATTRIBUTION_CAVEAT,
    })
}

fn outline(study: &Study) -> String {
    let finding = |finding: &Finding| {
        let ranked = finding
            .ranking
            .0
            .iter()
            .take(SHOWN)
            .map(|&(who, value)| format!("\n  {:>8}  {}", study.figure(value), study.name_of(who)));
        format!("{}: {}{}", finding.name, study.sentence(finding), ranked.collect::<String>())
    };
    let mut parts: Vec<_> = study.findings.iter().map(finding).collect();
    if parts.is_empty() {
        parts.push(
            "There are no unknown texts. Give some with --unknown, or in a sub-folder called unknown."
                .to_owned(),
        );
    }
    parts.extend(study.leave_one_out.iter().map(|trial| trial.sentence(study.candidates.len())));
    parts.push(ATTRIBUTION_CAVEAT.to_owned());
    parts.join("\n\n")
}
