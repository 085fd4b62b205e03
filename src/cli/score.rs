//! `seamline score`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Map, Value, json};

use super::choose::{self, Stated};
use super::{Seed, all, notice, print, printable};
use crate::count;
use crate::files::disk::{FileSource, absolute_name, name_of};
use crate::files::output::{OutputFolder, write};
use crate::files::unique_name;
use crate::pan::metrics::{Assessment, Material, OutputFile, Resampling, Score, ScoredRun};
use crate::pan::{Edition, Format, Id, Loaded, Run, Workspace, disk, guess};
use crate::report::published;
use crate::report::table::{Export, Table};

/// The faults of each run that are printed, unless all are asked for as JSON.
const MOST_FAULTS: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder or zip with the truth
    #[arg(short, long)]
    truth: PathBuf,
    /// A folder or zip with solutions; repeat it for more runs
    #[arg(short, long, value_name = "RUN", required = true)]
    predictions: Vec<PathBuf>,
    /// The folder for PAN's output files, which are replaced or appended to as its scripts do
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    stated: Stated,
    /// The measure to rank, test and break down by [default: the one that PAN ranks by]
    #[arg(long, value_name = "KEY")]
    measure: Option<String>,
    /// Rounds of the bootstrap and of the randomisation tests; 0 for neither
    #[arg(long, default_value_t = Resampling::default().rounds, value_parser = clap::value_parser!(u32).range(0..=i64::from(Resampling::MAX_ROUNDS)))]
    rounds: u32,
    #[command(flatten)]
    seed: Seed,
    /// Also print breakdowns, confusion matrices, disagreements and published results
    #[arg(long)]
    details: bool,
    /// Write every table into this folder as CSV, Markdown and LaTeX, and each breakdown as SVG too
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// Print the result as JSON: an object for one run, and a list for several
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let dataset = choose::dataset(&arguments.truth, "truth files", |dataset| !dataset.truth.is_empty())?;
    let (truth, info) = (disk::load(&dataset.truth), disk::load(&dataset.info));
    let shown = guess(&dataset.name, &info, &truth);
    let Stated { edition, level } = arguments.stated;
    let format =
        Format::choose(edition, level, truth.keys().find_map(Id::level), shown.map(|shown| shown.format));
    let has_details = arguments.details || arguments.export.is_some();
    let texts =
        if has_details || format.edition.is_early() { disk::load(&dataset.texts) } else { Loaded::new() };
    let (mut runs, mut unopened) = (Vec::new(), 0);
    for path in &arguments.predictions {
        let (workspace, failures) = disk::open(path)?;
        failures.iter().for_each(|failure| notice(&failure.to_string()));
        unopened += failures.len();
        let found = runs_in(workspace, path, format.edition)?;
        runs.extend(found.into_iter().map(|run| (run.name, disk::load(&run.solutions))));
    }
    let assessment = Assessment::new(
        Material { format, truth: &truth, info: &info, texts: &texts },
        &runs.iter().map(|(name, files)| (name.as_str(), files)).collect::<Vec<_>>(),
        Resampling { rounds: arguments.rounds, seed: arguments.seed.seed },
    );
    let assessment = assessment.map_err(|reason| anyhow!("{}: {reason}", arguments.truth.display()))?;
    if arguments.stated.edition.is_none() {
        notice(&format!(
            "Scored as {}, guessed from the truth files. Choose another edition with --edition.",
            format.edition.id()
        ));
    }
    assessment.remarks.iter().for_each(|remark| notice(remark));
    for run in &assessment.runs {
        for fault in run.faults.iter().take(MOST_FAULTS) {
            notice(&format!("{}: {}: {}", run.name, fault.file, fault.fault));
        }
        if run.faults.len() > MOST_FAULTS {
            notice(&format!(
                "{}: and {} more, which --json lists.",
                run.name,
                run.faults.len() - MOST_FAULTS
            ));
        }
    }
    let save_run = |(index, run): (usize, &ScoredRun)| {
        let Some(output) = &arguments.output else { return Ok(()) };
        let folder = if runs.len() == 1 { output.clone() } else { output.join(format!("run-{}", index + 1)) };
        run.files.iter().try_for_each(|file| save(&folder, file))
    };
    all([
        show(&assessment, shown.is_some_and(|shown| shown.is_from_pan), arguments),
        assessment.runs.iter().enumerate().try_for_each(save_run),
    ])?;
    ensure!(unopened == 0, "{} could not be opened", count(unopened, "file"));
    let faults = assessment.runs.iter().flat_map(|run| &run.faults).filter(|fault| fault.stops).count();
    ensure!(
        faults == 0,
        "found {}, for which PAN's script would give no score, or misalign the answers",
        count(faults, "fault")
    );
    ensure!(
        assessment
            .runs
            .iter()
            .all(|run| run.scores.iter().any(|score| score.value.is_some() && score.scored > 0)),
        "a run answers none of the truth's tasks. Check --edition"
    );
    Ok(())
}

fn runs_in(workspace: Workspace<FileSource>, path: &Path, edition: Edition) -> Result<Vec<Run<FileSource>>> {
    let mut runs = [workspace.runs, workspace.undecided].concat();
    if runs.is_empty() && edition.is_early() {
        // Such a run looks like a dataset if it holds copies of the texts.
        let with_texts = workspace.datasets.into_iter().filter(|dataset| !dataset.truth.is_empty());
        runs.extend(with_texts.map(|dataset| Run { name: dataset.name, solutions: dataset.truth }));
    }
    ensure!(!runs.is_empty(), "{}: it holds no solution files", path.display());
    // The path as it was given, for readers.
    let (whole, given) = (absolute_name(path)?, name_of(path));
    runs.iter_mut().for_each(|run| run.name = run.name.replacen(&whole, given.trim_end_matches('/'), 1));
    Ok(runs)
}

fn save(folder: &Path, file: &OutputFile) -> Result<()> {
    let path = folder.join(&file.path);
    let old = if file.appends && path.is_file() {
        std::fs::read(&path).with_context(|| name_of(&path))?
    } else {
        Vec::new()
    };
    write(&path, [&old, file.contents.as_bytes()].concat(), OutputFile::is_start)
}

fn show(assessment: &Assessment, is_from_pan: bool, arguments: &Arguments) -> Result<()> {
    let keys: Vec<_> = assessment.measures.iter().map(|about| about.full_key()).collect();
    let find = |key: &String| {
        keys.iter()
            .position(|own| own == key)
            .with_context(|| format!("--measure must be one of: {}", keys.join(", ")))
    };
    let chosen = arguments.measure.as_ref().map(find).transpose()?;
    let (ranked_by, runs) = (chosen.unwrap_or(assessment.ranked_by()), assessment.runs.len());
    let compared: Vec<_> =
        [assessment.leaderboard(ranked_by)].into_iter().chain(assessment.significance(ranked_by)).collect();
    let breakdowns = assessment.breakdowns.iter();
    let charts: Vec<_> = breakdowns
        .map(|b| assessment.breakdown_table(b, chosen.unwrap_or(assessment.broken_down_by())))
        .collect();
    let others = || {
        let classes = assessment.runs.iter().flat_map(|run| run.classes.clone());
        let published = published(assessment.format.edition).into_iter().filter(|_| is_from_pan);
        classes
            .chain((1..runs).map(|run| assessment.disagreements(0, run)))
            .chain(published)
            .collect::<Vec<_>>()
    };
    let export = |folder: &PathBuf| {
        let others = others();
        let tables = compared.iter().chain(&charts).chain(&others);
        let tables = tables.flat_map(|table| Export::TABLES.map(|export| table.export(export)));
        let mut files: Vec<_> = tables.chain(charts.iter().map(|chart| chart.export(Export::Svg))).collect();
        // Two runs' names can differ only in characters that a file's name leaves out.
        let mut names = BTreeSet::new();
        for (name, _) in &mut files {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
            *name =
                format!("{}.{ending}", unique_name(stem, |stem| names.contains(&format!("{stem}.{ending}"))));
            names.insert(name.clone());
        }
        OutputFolder::claim(folder, OutputFolder::TABLES, names)?.write(&files)
    };
    let export = || arguments.export.iter().try_for_each(export);
    if arguments.json {
        let mut objects: Vec<_> = (0..runs).map(|run| object(assessment, run)).collect();
        print(&if runs == 1 { objects.remove(0) } else { objects.into() }.to_string())?;
        return export();
    }
    let mut parts: Vec<_> = (0..runs).map(|run| summary(assessment, run)).collect();
    parts.extend(compared.iter().filter(|_| runs > 1).map(Table::to_text));
    if arguments.details {
        parts.extend(charts.iter().chain(&others()).map(Table::to_text));
    }
    print(&printable(&parts.join("\n\n")))?;
    export()
}

fn object(assessment: &Assessment, index: usize) -> Value {
    let run = &assessment.runs[index];
    let by_key = |value: &dyn Fn(usize, bool, &Score) -> Option<Value>| -> Map<_, _> {
        let scores = assessment.measures.iter().zip(&run.scores).enumerate();
        scores
            .filter_map(|(at, (about, score))| Some((about.full_key(), value(at, about.is_official, score)?)))
            .collect()
    };
    let whole = |wanted: bool| {
        by_key(&|_, is_official, score| {
            Some(score.value.filter(|_| score.is_complete && is_official == wanted)?.into())
        })
    };
    let p_values = |other: usize| json!({"against": assessment.runs[other].name, "p": by_key(&|at, _, _| Some(assessment.p_values[at][index][other]?.into()))});
    let problems = run
        .files
        .iter()
        .find(|file| file.path == "out.json")
        .and_then(|file| serde_json::from_str::<Value>(&file.contents).ok());
    json!({
        "run": run.name,
        "edition": assessment.format.edition.id(),
        "documents": assessment.documents.len(),
        "complete": run.is_complete(),
        "measures": whole(true),
        "further": whole(false),
        "partial": by_key(&|_, _, score| Some(json!({"value": score.value.filter(|_| !score.is_complete)?, "scored": score.scored}))),
        "coverage": by_key(&|_, _, score| Some(json!({"scored": score.scored, "problems": score.problems}))),
        "absent": by_key(&|_, _, score| score.is_absent.then_some(Value::Null)).keys().collect::<Vec<_>>(),
        "intervals": by_key(&|_, _, score| Some(json!(score.interval?))),
        "tests": (0..assessment.runs.len()).filter(|&other| other != index).map(p_values).collect::<Vec<_>>(),
        "seed": assessment.resampling.seed,
        "problems": problems.map(|mut out| out["problems"].take()),
        "remarks": assessment.remarks,
        "faults": run.faults,
    })
}

fn summary(assessment: &Assessment, index: usize) -> String {
    let run = &assessment.runs[index];
    let width = assessment.measures.iter().map(|about| about.full_key().len()).max().unwrap_or(0);
    let line = |(about, score): (&crate::pan::metrics::MeasureInfo, &Score)| {
        let interval =
            score.interval.map(|[low, high]| format!("  [{low:.4}, {high:.4}]")).unwrap_or_default();
        let value = score.shortfall().unwrap_or_else(|| {
            format!("{:.4}{interval}{}", score.value.unwrap_or_default(), score.coverage())
        });
        format!(
            "\n  {:width$}  {value}{}",
            about.full_key(),
            if about.is_official { "" } else { "  (unofficial)" }
        )
    };
    let lines: String = assessment.measures.iter().zip(&run.scores).map(line).collect();
    format!("{} ({}){lines}", run.name, count(assessment.documents.len(), "document"))
}
