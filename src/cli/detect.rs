//! `seamline detect` on a document or a folder of documents.

use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;

use super::choose::Stated;
use super::corpus::CorpusReader;
use super::{Seed, all, attribute, dataset, model, notice, print, printable, progress};
use crate::attribute::{Case, Sample, Study, voices};
use crate::detect::{Analysis, Mark, Options, PreparedDocument, Profile, Sensitivity, UnitKind};
use crate::document::{self, Document, MAX_FILE_BYTES, Split};
use crate::files::disk::{FileSource, name_of};
use crate::files::output::write;
use crate::files::{Entry, is_zip};
use crate::pan::baselines::{Baseline, DetectionMethod};
use crate::pan::disk;
use crate::report::{
    self, ATTRIBUTION_CAVEAT, CAVEATS, Summary, chatbot_note, expected_false_alarms, percent, rates_sentence,
};

/// Characters of each paragraph that are shown.
const PREVIEW: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .txt, .md, .html, .docx, .odt or PDF file; a folder or zip of them; or - for standard input
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    file: Option<PathBuf>,
    /// A PAN dataset, as a folder or a zip
    #[arg(short, long, value_name = "DATASET", requires = "output", conflicts_with_all = ["json", "report", "csv", "split", "candidates", "sentences"])]
    input: Option<PathBuf>,
    /// The folder to write the dataset's solutions into
    #[arg(short, long, value_name = "RUN", requires = "input", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// The kind of text [default: prose, and for a dataset that of its edition]
    #[arg(long, ignore_case = true)]
    profile: Option<Profile>,
    /// Compare sentences and not paragraphs, as is done anyway for a text with no paragraph breaks
    #[arg(long)]
    sentences: bool,
    /// For a dataset: our detector, or a baseline
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "input")]
    method: DetectionMethod,
    #[command(flatten)]
    stated: Stated,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    model: model::Source,
    /// Name each voice of a single document after known authors, from a folder as `attribute` takes it
    #[arg(long, value_name = "FOLDER")]
    candidates: Option<PathBuf>,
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
    let chosen = profile.unwrap_or_default();
    let chosen = if arguments.sentences { chosen.with_unit_kind(UnitKind::Sentences) } else { chosen };
    let options = Options { profile: chosen, sensitivity, authors };
    let baseline = Baseline { method: arguments.method, seed: arguments.seed.seed };
    match (&arguments.file, &arguments.input, &arguments.output) {
        (_, Some(input), Some(output)) => dataset::run(dataset::Job {
            input,
            output,
            stated: arguments.stated,
            profile,
            baseline,
            options,
            model: &arguments.model,
        }),
        (Some(path), ..) if path.is_dir() || is_zip(&path.to_string_lossy()) => {
            folder(path, arguments, options)
        }
        (path, ..) => single(path.as_deref().unwrap_or(Path::new("-")), arguments, options),
    }
}

fn open(name: &str, source: &FileSource, split: Split, options: Options) -> Result<PreparedDocument, String> {
    let reading = document::read(name, &source.read().map_err(|error| error.to_string())?)
        .map_err(|error| error.to_string())?;
    PreparedDocument::of_reading(&reading, split, options).map_err(|error| error.to_string())
}

/// Each voice of a document against the known authors in `folder`.
fn name_voices(
    reader: &mut CorpusReader,
    folder: &Path,
    document: &Document,
    analysis: &Analysis,
) -> Result<Study> {
    let mut samples: Vec<_> = reader.read(folder)?.into_iter().map(Sample::from).collect();
    samples.retain(|sample| sample.owner.is_some());
    ensure!(!samples.is_empty(), "{}: it holds no texts of known authors", folder.display());
    samples.extend(voices(document, analysis));
    let study = attribute::study(&Case { samples, method: Default::default(), open_set: true })?;
    study.warnings.iter().for_each(|warning| notice(&warning.to_string()));
    Ok(study)
}

fn single(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    let (name, source) = if path == Path::new("-") {
        let mut bytes = Vec::new();
        std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ("standard input".to_owned(), FileSource::Loaded(Ok(bytes.into())))
    } else {
        (name_of(path), FileSource::Disk(path.to_owned()))
    };
    let prepared =
        open(&name, &source, arguments.split, options).map_err(|reason| anyhow!("{name}: {reason}"))?;
    let (detector, _) = arguments.model.detector(prepared.profile())?;
    let (document, bar) = (&prepared.document, progress(prepared.units.len()));
    let analysis = detector.analyse_reporting(&prepared, &|units| bar.inc(units as u64));
    bar.finish_and_clear();
    report::warnings(document, &analysis).iter().for_each(|warning| notice(&format!("{name}: {warning}")));
    let mut reader = CorpusReader::default();
    let named =
        arguments.candidates.as_ref().map(|folder| name_voices(&mut reader, folder, document, &analysis));
    let mut object = report::json(document, &analysis);
    let mut text = outline(document, &analysis)?;
    if let Some(Ok(study)) = &named {
        let voice = |finding: &crate::attribute::Finding| json!({"author": finding.author().map(|candidate| &study.candidates[candidate]), "summary": study.sentence(finding)});
        object["voices"] = study.findings.iter().map(voice).collect();
        let lines =
            study.findings.iter().map(|finding| format!("{}: {}\n", finding.name, study.sentence(finding)));
        write!(text, "\n\n{}{ATTRIBUTION_CAVEAT}", printable(&lines.collect::<String>()))?;
    }
    let title = name.rsplit('/').next().unwrap_or(&name);
    all([
        print(&if arguments.json { object.to_string() } else { text }),
        arguments.report.iter().try_for_each(|file| {
            write(file, report::page(title, document, &analysis), report::is_page_start)
        }),
        arguments.csv.iter().try_for_each(|file| {
            write(file, report::paragraphs_csv(document, &analysis), report::is_csv_start)
        }),
        named.transpose().map(drop),
        reader.finish(),
    ])
}

fn outline(document: &Document, analysis: &Analysis) -> Result<String> {
    let (options, marks) = (analysis.options, analysis.marks());
    let mut text = format!(
        "{}\n{}Profile: {}. {}\n\n",
        [analysis.sentence()]
            .into_iter()
            .chain(report::coverage_sentence(analysis))
            .collect::<Vec<_>>()
            .join(" "),
        chatbot_note(analysis).map(|note| note + "\n").unwrap_or_default(),
        options.profile.id(),
        rates_sentence(options)
    );
    for (index, (block, author)) in document.blocks.iter().zip(&analysis.paragraph_authors).enumerate() {
        if let Some((&boundary, &mark)) =
            index.checked_sub(1).and_then(|boundary| marks.get_key_value(&boundary))
        {
            let line = if mark == Mark::Change { "──" } else { "··" };
            writeln!(text, "      {line} {}", analysis.mark_label(boundary, mark))?;
        }
        let label = if analysis.compared[index] {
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
