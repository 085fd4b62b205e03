//! `seamline score`.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::{dataset, notice, print, printable};
use crate::count;
use crate::measure::Scores;
use crate::pan::{Task, disk};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder or zip with the truth-problem-X.json files
    #[arg(short, long)]
    truth: PathBuf,
    /// A folder or zip with solution-problem-X.json files; repeat it for more runs
    #[arg(short, long, value_name = "RUN", required = true)]
    predictions: Vec<PathBuf>,
    /// The folder for evaluation.txt, which is appended to, as PAN's script does
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The edition whose measures are used
    #[arg(long, value_parser = ["2021"], default_value = "2021")]
    edition: String,
    /// Print the result as JSON: an object for one run, and a list for several
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let dataset =
        dataset::choose(&arguments.truth, "truth-problem-X.json files", |dataset| !dataset.truth.is_empty())?;
    let truth = disk::sheets(&dataset.truth);
    let mut results = Vec::new();
    for path in &arguments.predictions {
        let runs = disk::workspace(path)?.runs;
        ensure!(!runs.is_empty(), "{}: it holds no solution-problem-X.json files", path.display());
        results.extend(
            runs.into_iter().map(|run| (run.name, Scores::new(&truth, &disk::sheets(&run.solutions)))),
        );
    }
    for (index, (name, scores)) in results.iter().enumerate() {
        for fault in &scores.faults {
            notice(&format!("{name}: {}: {}", fault.file, fault.fault));
        }
        if let Some(output) = &arguments.output {
            let folder =
                if results.len() == 1 { output.clone() } else { output.join(format!("run-{}", index + 1)) };
            write_evaluation(&folder, scores).with_context(|| folder.display().to_string())?;
        }
    }
    if arguments.json {
        let mut objects: Vec<_> =
            results.iter().map(|(name, scores)| object(name, &arguments.edition, scores)).collect();
        print(&if objects.len() == 1 { objects.remove(0) } else { objects.into() }.to_string())?;
    } else {
        print(&results.iter().map(|(name, scores)| table(name, scores)).collect::<Vec<_>>().join("\n\n"))?;
    }
    let faults: usize = results.iter().map(|(_, scores)| scores.faults.len()).sum();
    ensure!(
        faults == 0,
        "found {}, on which PAN's script would stop or score out of step",
        count(faults, "fault")
    );
    ensure!(
        results.iter().all(|(_, s)| s.absent.len() < Task::ALL.len()),
        "a run answers none of the truth's tasks"
    );
    Ok(())
}

fn write_evaluation(folder: &Path, scores: &Scores) -> std::io::Result<()> {
    let records = scores.evaluation_file();
    if records.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    OpenOptions::new()
        .create(true)
        .append(true)
        .open(folder.join("evaluation.txt"))?
        .write_all(records.as_bytes())
}

fn object(name: &str, edition: &str, scores: &Scores) -> Value {
    let by_task = |value: &dyn Fn(Task) -> Option<Value>| -> Map<_, _> {
        Task::ALL.into_iter().filter_map(|task| Some((task.measure().to_owned(), value(task)?))).collect()
    };
    json!({
        "run": name,
        "edition": edition,
        "problems": scores.problems,
        "complete": scores.is_complete(),
        "measures": by_task(&|task| scores.official(task).map(Value::from)),
        "partial": by_task(&|task| scores.partial(task).map(|score| json!(score))),
        "absent": scores.absent.iter().map(|task| task.key()).collect::<Vec<_>>(),
        "faults": scores.faults,
    })
}

fn table(name: &str, scores: &Scores) -> String {
    let line = |task: Task| {
        let value = match (scores.official(task), scores.partial(task)) {
            (Some(value), _) => format!("{value:.4}"),
            (_, Some(part)) => format!(
                "no official score ({:.4} on {} of {} problems)",
                part.value, part.scored, scores.problems
            ),
            _ if scores.absent.contains(&task) => {
                format!("not scored: the run or the truth has no `{}`", task.key())
            }
            _ => "not scored".to_owned(),
        };
        format!("\n  {}  {value}", task.measure())
    };
    format!("{} ({}){}", printable(name), count(scores.problems, "problem"), Task::ALL.map(line).concat())
}
