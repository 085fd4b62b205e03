//! `seamline detect` on a folder of documents.

use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;

use super::detect::{Arguments, open};
use super::{print, printable, progress};
use crate::detect::{Options, PreparedDocument};
use crate::files::Entry;
use crate::files::disk::FileSource;
use crate::files::output::write;
use crate::pan::disk;
use crate::report::{self, CAVEATS, Summary, expected_false_alarms, percent};

pub fn run(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    ensure!(
        arguments.report.is_none() && arguments.candidates.is_none(),
        "--report and --candidates take a single document, and {} is a folder",
        path.display()
    );
    let layout = disk::layout(path)?;
    ensure!(
        layout.folders.is_empty(),
        "{0}: it holds a PAN dataset or run. Use: seamline detect -i {0} -o RUN",
        path.display()
    );
    // Files of other kinds get a row too.
    let mut files: Vec<_> = layout.documents.into_iter().chain(layout.others).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let wanted =
        files.iter().filter(|file| file.handle.error().is_none_or(|error| error.is_failure())).count();
    ensure!(wanted > 0, "{}: it holds no .txt, .md, .html, .docx, .odt or PDF file", path.display());
    let (detector, profile) = arguments.model.detector(options.profile)?;
    let options = Options { profile, ..options };
    let summarise =
        |prepared: PreparedDocument| Summary::of(&prepared.document, &detector.analyse_prepared(&prepared));
    let each = files.par_iter().progress_with(progress(files.len()));
    let outcomes: Vec<_> =
        each.map(|file| open(&file.path, &file.handle, arguments.split, options).map(summarise)).collect();
    let rows = || files.iter().map(|file| file.path.as_str()).zip(&outcomes);

    let read = outcomes.iter().flatten().count();
    let expectation = expected_false_alarms(options, read);
    if arguments.json {
        let row = |(file, outcome): (String, &Result<Summary, String>)| match outcome {
            Ok(summary) => {
                json!({"file": file, "verdict": summary.verdict, "probability": summary.probability, "authors": summary.authors, "profile": summary.profile, "share-compared": summary.share_compared, "warnings": summary.warnings})
            }
            Err(reason) => json!({"file": file, "error": reason}),
        };
        // A script needs the exact path to open the file.
        let exact = |Entry { path, handle }: &Entry<_>| match handle {
            FileSource::Disk(file) => file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            FileSource::Loaded(_) => path.clone(),
        };
        let documents: Vec<_> = files.iter().map(exact).zip(&outcomes).map(row).collect();
        print(&json!({"documents": documents, "profile": options.profile, "expectation": expectation, "caveats": CAVEATS}).to_string())?;
    } else {
        for (file, outcome) in rows() {
            print(&printable(&match outcome {
                Ok(summary) => format!(
                    "{:<19} {:>8}  {file}{}",
                    summary.verdict.title(),
                    summary.probability.map(percent).unwrap_or_default(),
                    summary.warnings.iter().flat_map(|warning| ["  ", warning]).collect::<String>()
                ),
                Err(reason) => format!("{:<28}  {file}: {reason}", "Not read"),
            }))?;
        }
        print(&format!("\nProfile: {}. {expectation} {}", options.profile.id(), CAVEATS.join(" ")))?;
    }
    arguments
        .csv
        .iter()
        .try_for_each(|file| write(file, report::summaries_csv(rows()), report::is_csv_start))?;
    ensure!(read == wanted, "{} could not be read", crate::count(wanted - read, "file"));
    Ok(())
}
