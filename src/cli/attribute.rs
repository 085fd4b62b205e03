//! `seamline attribute`, on a PAN collection or on the user's own texts.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;

use super::{notice, print, printable, progress, texts};
use crate::attribute::{Case, Finding, Method, Sample, Study, candidates_of, owners};
use crate::count;
use crate::detect::Detector;
use crate::files::Entry;
use crate::files::disk::{FileSource, write};
use crate::pan::{Attribution, Dataset, Lineup, NONE_OF_THEM, Workspace, answer_lineup, disk};
use crate::report::ATTRIBUTION_CAVEAT;

/// The candidates that are printed for each text.
const SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PAN collection; or a folder with a sub-folder for each author, or with files named Author_Title.txt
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
    let layout = disk::layout(&arguments.input)?;
    let mut workspace = Workspace::default();
    workspace.add(layout.folders);
    match workspace.dataset() {
        Some(dataset) => collection(dataset, arguments),
        None => own_texts(layout.documents, arguments),
    }
}

fn collection(dataset: &Dataset<FileSource>, arguments: &Arguments) -> Result<()> {
    let lineups =
        Lineup::all(&disk::load(&dataset.info)).map_err(|reason| anyhow!("{}: {reason}", dataset.name))?;
    let output = arguments.output.as_ref().context("a collection needs a folder for its answers: -o RUN")?;
    let texts = &*dataset.texts;
    let answer = |lineup: &Lineup| {
        let own = lineup.own(texts).map(|(id, source)| (id.clone(), source.clone())).collect();
        let answers = answer_lineup(lineup, &disk::load(&own), arguments.method, arguments.open_set);
        write(&output.join(lineup.answers_file()), answers?)
    };
    let failures: Vec<_> = lineups
        .par_iter()
        .progress_with(progress(lineups.len()))
        .map(answer)
        .filter_map(Result::err)
        .collect();
    failures.iter().for_each(|error| notice(&format!("{error:#}")));
    let kind = if arguments.open_set { "an open set" } else { "a closed set; --open-set allows <UNK>" };
    notice(&format!(
        "Wrote the answers to {} into {}, as {kind}.",
        count(lineups.len() - failures.len(), "problem"),
        output.display()
    ));
    ensure!(failures.is_empty(), "{} got no answers", count(failures.len(), "problem"));
    Ok(())
}

/// The texts of `files`, each with the owner that its path shows. One that cannot be read is an error.
pub fn samples(files: &[Entry<FileSource>]) -> Result<Vec<Sample>> {
    let owners = owners(&files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
    let sample = |((file, text), owner): ((&Entry<_>, _), _)| Sample {
        name: file.path.clone(),
        owner,
        text: Rc::new(text),
    };
    Ok(files.iter().zip(texts(files)?).zip(owners).map(sample).collect())
}

/// Studies a case, with a progress bar.
pub fn study(case: &Case) -> Result<Study> {
    let (detector, bar) =
        ((candidates_of(&case.samples).len() == 1).then(Detector::built_in).transpose()?, progress(100));
    let study = case.study(detector.as_ref(), &|done, all| bar.set_position((100 * done / all) as u64));
    Ok(study?)
}

fn own_texts(files: Vec<Entry<FileSource>>, arguments: &Arguments) -> Result<()> {
    let mut samples = samples(&files)?;
    ensure!(
        samples.iter().any(|sample| sample.owner.is_some()),
        "{}: it holds no collection-info.json, no folder of texts for each author, and no Author_Title.txt files",
        arguments.input.display()
    );
    for path in &arguments.unknown {
        let layout = disk::layout(path)?;
        let files = if path.is_dir() {
            layout.documents
        } else {
            vec![Entry { path: path.display().to_string(), handle: FileSource::Disk(path.clone()) }]
        };
        samples.extend(self::samples(&files)?.into_iter().map(|sample| Sample { owner: None, ..sample }));
    }
    let study = study(&Case { samples, method: arguments.method, open_set: !arguments.closed_set })?;
    study.warnings.iter().for_each(|warning| notice(&warning.to_string()));
    if let Some(output) = &arguments.output {
        save(&study, output)?;
    }
    print(&if arguments.json { object(&study).to_string() } else { printable(&outline(&study)) })
}

fn save(study: &Study, output: &Path) -> Result<()> {
    let verdict = |finding: &Finding| Attribution {
        text: finding.name.rsplit('/').next().unwrap_or_default().to_owned(),
        author: finding.author().map_or(NONE_OF_THEM, |candidate| &study.candidates[candidate]).to_owned(),
    };
    write(
        &output.join("answers-texts.json"),
        serde_json::to_string_pretty(&study.findings.iter().map(verdict).collect::<Vec<_>>())?,
    )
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
