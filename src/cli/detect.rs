//! `seamline detect` on a document or a folder of documents.

use std::fmt::Write;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;

use super::{dataset, notice, print, printable, progress};
use crate::detect::{Analysis, CAVEATS, Detector, Options, Profile, Rates, Sensitivity, percent};
use crate::document::{self, Document, MAX_FILE_BYTES, Split};
use crate::pan::disk::{self, Source};
use crate::pan::is_zip;
use crate::report::{self, Summary};

/// Characters of each paragraph that are shown.
const PREVIEW: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .txt, .md, .html, .docx, .odt or PDF file; a folder or zip of them; or - for standard input
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    file: Option<PathBuf>,
    /// A PAN dataset, as a folder or a zip
    #[arg(short, long, value_name = "DATASET", requires = "output", conflicts_with_all = ["json", "report", "csv", "split"])]
    input: Option<PathBuf>,
    /// The folder to write the dataset's solutions into
    #[arg(short, long, value_name = "RUN", requires = "input", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// The kind of text [default: prose, and pan21 for a dataset]
    #[arg(long, ignore_case = true)]
    profile: Option<Profile>,
    /// How much evidence a verdict of several authors needs
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    sensitivity: Sensitivity,
    /// The number of authors, if it is known
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Options::MAX_AUTHORS)))]
    authors: Option<u32>,
    /// Where paragraphs end
    #[arg(long, value_enum, default_value_t)]
    split: Split,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write a report that prints well, for a single document
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write a table: of a document's paragraphs, or of a folder's verdicts
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { profile, sensitivity, authors, .. } = *arguments;
    let options = Options { profile: profile.unwrap_or_default(), sensitivity, authors };
    match (&arguments.file, &arguments.input, &arguments.output) {
        (_, Some(input), Some(output)) => dataset::run(input, output, profile, options),
        (Some(path), ..) if path.is_dir() || is_zip(&path.to_string_lossy()) => {
            folder(path, arguments, options)
        }
        (path, ..) => single(path.as_deref().unwrap_or(Path::new("-")), arguments, options),
    }
}

fn open(name: &str, source: &Source, split: Split) -> Result<Document, String> {
    let reading = document::read(name, &source.read()?).map_err(|error| error.to_string())?;
    let mut document = Document::new(&reading.text, split).map_err(|error| error.to_string())?;
    document.guessed |= reading.guessed;
    Ok(document)
}

/// Writes an export, unless that would destroy the document itself.
fn export(file: Option<&PathBuf>, input: &Path, contents: impl FnOnce() -> String) -> Result<()> {
    let Some(file) = file else { return Ok(()) };
    let is_input =
        file.canonicalize().is_ok_and(|file| input.canonicalize().is_ok_and(|input| input == file));
    ensure!(!is_input, "{}: it is the document being analysed. Choose another name", file.display());
    fs::write(file, contents()).with_context(|| file.display().to_string())
}

fn single(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    let (name, source) = if path == Path::new("-") {
        let mut bytes = Vec::new();
        std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ("standard input".to_owned(), Source::Loaded(Ok(bytes)))
    } else {
        (path.display().to_string(), Source::Disk(path.to_owned()))
    };
    let document = open(&name, &source, arguments.split).map_err(|reason| anyhow!("{name}: {reason}"))?;
    let detector = Detector::built_in()?;
    let units = options.profile.units(&document);
    let encoded =
        units.par_iter().progress_with(progress(units.len())).map(|unit| detector.encoder().encode(unit));
    let analysis = detector.analyse_encoded(&document, &encoded.collect::<Vec<_>>(), options);
    if document.guessed {
        notice(report::GUESSED);
    }
    let title = name.rsplit(std::path::is_separator).next().unwrap_or(&name);
    export(arguments.report.as_ref(), path, || report::page(title, &document, &analysis))?;
    export(arguments.csv.as_ref(), path, || report::paragraphs_csv(&document, &analysis))?;
    print(&if arguments.json {
        report::json(&document, &analysis).to_string()
    } else {
        outline(&document, &analysis)?
    })
}

fn outline(document: &Document, analysis: &Analysis) -> Result<String> {
    let (options, possible) = (analysis.options, analysis.possible_changes());
    let mut text = format!(
        "{}\nProfile: {}. {}\n\n",
        analysis.sentence(),
        options.profile.id(),
        Rates::of(options).sentence()
    );
    for (index, (block, author)) in document.blocks.iter().zip(&analysis.paragraph_authors).enumerate() {
        if let Some(boundary) = index.checked_sub(1) {
            let probability = percent(analysis.change_probabilities[boundary]);
            if analysis.changes_at(boundary) {
                writeln!(text, "      ── change of author ({probability})")?;
            } else if possible.binary_search(&boundary).is_ok() {
                writeln!(text, "      ·· possible change ({probability})")?;
            }
        }
        let label = if options.profile.compares(block) {
            format!("author {author}")
        } else {
            format!("({})", block.role.name())
        };
        let preview: String = block.text.chars().take(PREVIEW).collect();
        let more = if preview.len() < block.text.len() { "…" } else { "" };
        writeln!(text, "{:>4}  {label:<12}  {}{more}", index + 1, printable(&preview).replace('\n', " "))?;
    }
    Ok(format!("{text}\n{}", CAVEATS.join(" ")))
}

fn folder(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    ensure!(
        arguments.report.is_none(),
        "--report takes a single document, and {} is a folder",
        path.display()
    );
    let layout = disk::layout(path)?;
    ensure!(
        layout.folders.is_empty(),
        "{0}: it holds a PAN dataset or run. Use: seamline detect -i {0} -o RUN",
        path.display()
    );
    let files = layout.documents;
    ensure!(!files.is_empty(), "{}: it holds no .txt, .md, .html, .docx, .odt or PDF file", path.display());
    if let Some(other) = layout.others.first() {
        notice(&format!(
            "Left out {} of other kinds, such as {}.",
            crate::count(layout.others.len(), "file"),
            other.path
        ));
    }
    let detector = Detector::built_in()?;
    let summarise = |document| Summary::of(&detector.analyse(&document, options));
    let each = files.par_iter().progress_with(progress(files.len()));
    let outcomes: Vec<_> =
        each.map(|file| open(&file.path, &file.handle, arguments.split).map(summarise)).collect();
    let rows = || files.iter().map(|file| file.path.as_str()).zip(&outcomes);
    export(arguments.csv.as_ref(), path, || report::summaries_csv(rows()))?;

    let read = outcomes.iter().flatten().count();
    let expectation = Rates::of(options).expectation(read);
    if arguments.json {
        let row = |(file, outcome): (&str, &Result<Summary, String>)| match outcome {
            Ok(summary) => {
                json!({"file": file, "verdict": summary.verdict, "probability": summary.probability, "authors": summary.authors})
            }
            Err(reason) => json!({"file": file, "error": reason}),
        };
        let documents: Vec<_> = rows().map(row).collect();
        print(&json!({"documents": documents, "profile": options.profile, "expectation": expectation, "caveats": CAVEATS}).to_string())?;
    } else {
        for (file, outcome) in rows() {
            print(&printable(&match outcome {
                Ok(summary) => format!(
                    "{:<16} {:>8}  {file}",
                    summary.verdict.title(),
                    summary.probability.map(percent).unwrap_or_default()
                ),
                Err(reason) => format!("{:<25}  {file}: {reason}", "Not read"),
            }))?;
        }
        print(&format!("\nProfile: {}. {expectation} {}", options.profile.id(), CAVEATS.join(" ")))?;
    }
    ensure!(read == files.len(), "{} could not be read", crate::count(files.len() - read, "file"));
    Ok(())
}
