//! `seamline attribute`, on a PAN collection or on the user's own texts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::iter::Either;
use rayon::prelude::*;
use serde_json::json;

use super::corpus::CorpusReader;
use super::{all, notice, print, printable, progress};
use crate::attribute::{Case, Finding, Method, Sample, Study, Trial};
use crate::count;
use crate::document::Record;
use crate::files::Entry;
use crate::files::FileError;
use crate::files::disk::{FileSource, list};
use crate::files::output::OutputFolder;
use crate::pan::{
    Attribution, Dataset, FileKind, Layout, Lineup, NONE_OF_THEM, Workspace, answer_lineup, disk, is_input,
};
use crate::report::table::Table;
use crate::report::{ATTRIBUTION_CAVEAT, MOST_APART, StudyFiles};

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
    /// Split each of your own files into works at its headings. A byline gives a work's author
    #[arg(long)]
    split: bool,
    /// For your own texts: write a report, the answers and distances as CSV, and a tree and a map as SVG
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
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
    ensure!(
        !arguments.split && arguments.export.is_none(),
        "--split and --export are for your own texts, and this is a PAN collection"
    );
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
    let bar = progress(100);
    Ok(case.study(&|percent, _| bar.set_position(percent as u64))?)
}

fn own_texts(files: &[Entry<FileSource>], arguments: &Arguments) -> Result<()> {
    let mut reader = CorpusReader::default();
    let samples_of = |records: Vec<Record>| {
        let works = |sample: Sample| {
            arguments.split.then(|| sample.works()).flatten().unwrap_or_else(|| vec![sample])
        };
        records.into_iter().map(Sample::from).flat_map(works)
    };
    let mut samples: Vec<_> = samples_of(reader.read_listed(files)).collect();
    ensure!(
        samples.iter().any(|sample| sample.owner.is_some()),
        "{}: it holds no collection-info.json, no folder of texts for each author, no Author_Title.txt files, and no table of authors and texts. For works with bylines in one file, add --split",
        arguments.input.display()
    );
    for path in &arguments.unknown {
        samples.extend(samples_of(reader.read(path)?).map(|sample| Sample { owner: None, ..sample }));
    }
    let (case, bar) =
        (Case { samples, method: arguments.method, open_set: !arguments.closed_set }, progress(100));
    let (study, resemblance) = case.review(&|percent, _| bar.set_position(percent as u64))?;
    bar.finish_and_clear();
    let export = |folder: &PathBuf| {
        let files = StudyFiles::new(&study, resemblance.as_ref()).all();
        OutputFolder::claim(folder, OutputFolder::TABLES, files.iter().map(|file| file.0.clone()))?
            .write(&files)
    };
    study.warnings.iter().for_each(|warning| notice(&warning.to_string()));
    all([
        print(&if arguments.json { object(&study).to_string() } else { printable(&outline(&study)) }),
        arguments.output.iter().try_for_each(|output| save(&study, output)),
        arguments.export.iter().try_for_each(export),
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
            "words": finding.words,
            "answer": study.answer(finding),
            "author": finding.author().map(|candidate| &study.candidates[candidate]),
            "summary": study.sentence(finding),
            "ranking": ranked.collect::<Vec<_>>(),
            "consistency": finding.verification.map(|verification| verification.consistency),
            "clues": finding.clues.iter().map(|clue| clue.what.name()).collect::<Vec<_>>(),
        })
    };
    let left_out = |trial: &Trial| {
        let of_candidate = |candidate: i64| {
            let given = |answer| trial.confusion.count(candidate, answer);
            let none = study.candidates.len() as i64;
            json!({"tested": (0..=none).map(given).sum::<usize>(), "right": given(candidate), "none": given(none)})
        };
        json!({
            "candidates": (0..study.candidates.len() as i64).map(of_candidate).collect::<Vec<_>>(),
            "as-strangers": trial.strangers.map(|[none, tested]| json!({"tested": tested, "none": none})),
        })
    };
    json!({
        "candidates": study.candidates,
        "texts": study.findings.iter().map(finding).collect::<Vec<_>>(),
        "amounts": study.amounts,
        "coverage": study.coverage(),
        "known-texts": study.trial.as_ref().map(|trial| trial.sentence(&study.candidates)),
        "left-out": study.trial.as_ref().map(left_out),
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
    let row = |finding: &Finding| {
        [finding.name.clone(), study.answer(finding), study.best_figure(finding), study.runner_up(finding)]
            .map(Into::into)
            .into()
    };
    let mut parts = vec![format!("{} {}", study.understood(), study.coverage())];
    match study.findings.len() {
        0 => parts.push(
            "There are no unknown texts. Give some with --unknown, or in a sub-folder called unknown."
                .to_owned(),
        ),
        // A single candidate's answers each have their error rates.
        texts if texts <= MOST_APART || study.candidates.len() == 1 => {
            parts.extend(study.findings.iter().map(finding))
        }
        _ => {
            let header = ["Text", "Answer", study.figure_name(), "Next"];
            parts.push(Table::new("Answers", &header, study.findings.iter().map(row)).to_text());
        }
    }
    parts.extend(study.trial.iter().map(|trial| trial.sentence(&study.candidates)));
    parts.push(ATTRIBUTION_CAVEAT.to_owned());
    parts.join("\n\n")
}
