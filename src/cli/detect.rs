//! `seamline detect` on a document or a folder of documents.

use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::choose::Stated;
use super::corpus::CorpusReader;
use super::{
    Seed, all, attribute, book, class, dataset, model, notice, one_voice, print, printable, progress,
};
use crate::attribute::{Case, Sample, Study, voices};
use crate::detect::{Analysis, Mark, Options, PreparedDocument, Profile, Sensitivity, UnitKind};
use crate::document::{self, Document, FileInfo, MAX_FILE_BYTES, Reading, Split};
use crate::files::disk::{FileSource, name_of};
use crate::files::is_zip;
use crate::files::output::write;
use crate::pan::baselines::{Baseline, DetectionMethod};
use crate::report::book::{Book, attribution_json, attribution_lines};
use crate::report::{
    self, ATTRIBUTION_CAVEAT, Attributions, CAVEATS, Cover, Stamp, Summary, chatbot_note, measured_rates,
};

/// Characters of each paragraph that are shown.
pub const PREVIEW: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A document (text, Markdown, HTML, Word, ODT, RTF, PDF, EPUB, TEI or LaTeX); a folder or zip of them; or - for standard input
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    file: Option<PathBuf>,
    /// A PAN dataset, as a folder or a zip
    #[arg(short, long, value_name = "DATASET", requires = "output", conflicts_with_all = ["json", "report", "csv", "figures", "split", "candidates", "sentences", "earlier", "prompt", "keep_voice"])]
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
    pub model: model::Source,
    /// Name each voice of a single document after known authors, from a folder as `attribute` takes it
    #[arg(long, value_name = "FOLDER")]
    pub candidates: Option<PathBuf>,
    /// For a folder: the students' earlier work, to check each essay against
    #[arg(long, value_name = "FOLDER")]
    pub earlier: Option<PathBuf>,
    /// For a folder: the prompt, whose words do not count as shared
    #[arg(long, value_name = "FILE")]
    pub prompt: Option<PathBuf>,
    /// List the habits in which each other author differs from this one, with sentences to look at
    #[arg(long, value_name = "AUTHOR", value_parser = clap::value_parser!(u32).range(1..))]
    pub keep_voice: Option<u32>,
    /// How much evidence a verdict of several authors needs
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    sensitivity: Sensitivity,
    /// The number of authors, if it is known
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Options::MAX_AUTHORS)))]
    authors: Option<u32>,
    /// Where paragraphs end
    #[arg(long, value_enum, default_value_t)]
    pub split: Split,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also write a report that prints well, for a single document
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Also write a table: of a document's paragraphs, or of a folder's verdicts
    #[arg(long, value_name = "FILE.csv")]
    pub csv: Option<PathBuf>,
    /// Also write the figures of a long document as SVG, with their numbers as CSV
    #[arg(long, value_name = "FOLDER")]
    pub figures: Option<PathBuf>,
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
            class::run(path, arguments, options)
        }
        (path, ..) => single(path.as_deref().unwrap_or(Path::new("-")), arguments, options),
    }
}

pub fn open(name: &str, source: &FileSource) -> Result<(Reading, FileInfo), String> {
    let bytes = source.read().map_err(|error| error.to_string())?;
    Ok((document::read(name, &bytes).map_err(|error| error.to_string())?, FileInfo::of(name, &bytes)))
}

/// Each voice of a document against the known authors in `folder`, and each window of a long one.
fn name_voices(
    reader: &mut CorpusReader,
    folder: &Path,
    document: &Document,
    analysis: &Analysis,
) -> Result<(Study, Option<Study>)> {
    let mut samples: Vec<_> = reader.read(folder)?.into_iter().map(Sample::from).collect();
    samples.retain(|sample| sample.owner.is_some());
    ensure!(!samples.is_empty(), "{}: it holds no texts of known authors", folder.display());
    let rolling = book::rolling_attribution(&samples, document, analysis)?;
    samples.extend(voices(document, analysis));
    let study = attribute::study(&Case { samples, method: Default::default(), open_set: true })?;
    study.warnings.iter().for_each(|warning| notice(&warning.to_string()));
    Ok((study, rolling))
}

fn single(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    ensure!(
        arguments.earlier.is_none() && arguments.prompt.is_none(),
        "--earlier and --prompt take a folder of essays. For one document, use --candidates"
    );
    let (name, source) = if path == Path::new("-") {
        let mut bytes = Vec::new();
        std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ("standard input".to_owned(), FileSource::Loaded(Ok(bytes.into())))
    } else {
        (name_of(path), FileSource::Disk(path.to_owned()))
    };
    let (reading, file) = open(&name, &source).map_err(|reason| anyhow!("{name}: {reason}"))?;
    let prepared = PreparedDocument::of_reading(&reading, arguments.split, options).context(name.clone())?;
    let (detector, _) = arguments.model.detector(prepared.profile())?;
    let (document, bar) = (&prepared.document, progress(prepared.units.len()));
    let analysis = detector.analyse_reporting(&prepared, &|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    report::warnings(document, &analysis).iter().for_each(|warning| notice(&format!("{name}: {warning}")));
    let mut reader = CorpusReader::default();
    let named =
        arguments.candidates.as_ref().map(|folder| name_voices(&mut reader, folder, document, &analysis));
    let mut object = report::json(document, &analysis);
    let mut text = outline(document, &analysis)?;
    let long = Book::new(document, &analysis);
    let rolling = named.as_ref().and_then(|named| named.as_ref().ok()?.1.as_ref());
    if let Some((long, study)) = long.zip(rolling) {
        object["rolling-attribution"] = attribution_json(long, study);
        write!(text, "\n\nWhose each stretch is:\n{}", printable(attribution_lines(long, study).trim_end()))?;
    }
    if let Some(Ok((study, _))) = &named {
        let voice = |finding: &crate::attribute::Finding| json!({"author": finding.author().map(|candidate| &study.candidates[candidate]), "summary": study.sentence(finding)});
        object["voices"] = study.findings.iter().map(voice).collect();
        let lines =
            study.findings.iter().map(|finding| format!("{}: {}\n", finding.name, study.sentence(finding)));
        write!(text, "\n\n{}{ATTRIBUTION_CAVEAT}", printable(&lines.collect::<String>()))?;
    }
    let advice = arguments.keep_voice.map(|kept| one_voice::advise(document, &analysis, kept));
    if let Some(Ok((lines, habits))) = &advice {
        text += lines;
        object["one-voice"] = habits.clone();
    }
    let title = name.rsplit('/').next().unwrap_or(&name).to_owned();
    let made = Stamp::at(humantime::format_rfc3339_seconds(SystemTime::now()).to_string());
    let cover = Cover {
        file: Some(file),
        voices: named.iter().flatten().next().map(|(voices, _)| Attributions::of(voices)),
        kept_voice: arguments.keep_voice.filter(|_| matches!(advice, Some(Ok(_)))),
        ..Cover::new(title, Summary::of(document, &analysis), made)
    };
    all([
        print(&if arguments.json { object.to_string() } else { text }),
        arguments.report.iter().try_for_each(|file| {
            write(file, report::page(&cover, document, &analysis), report::is_page_start)
        }),
        arguments.csv.iter().try_for_each(|file| {
            write(file, report::paragraphs_csv(document, &analysis), report::is_csv_start)
        }),
        arguments.figures.iter().try_for_each(|folder| book::write_figures(folder, long, rolling)),
        named.transpose().map(drop),
        advice.transpose().map(drop),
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
        measured_rates(analysis)
    );
    // Of a long text, only the start of each section and what stands around each mark.
    let sections = Book::new(document, analysis).map(Book::contents);
    let is_shown = |index: usize| {
        sections.as_ref().is_none_or(|sections| sections.iter().any(|(start, _)| *start == index))
            || marks.range(index.saturating_sub(1)..=index).next().is_some()
    };
    for (index, (block, author)) in document.blocks.iter().zip(&analysis.paragraph_authors).enumerate() {
        if !is_shown(index) {
            continue;
        }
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
