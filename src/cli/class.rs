//! `seamline detect` on a folder of documents.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::detect::{Arguments, open};
use super::{notice, print, printable, progress};
use crate::class::{EarlierCheck, Part, Passage, Row, Wording, overlaps, parts, students};
use crate::detect::{Detector, Options, PreparedDocument};
use crate::document::{Document, FileInfo, Reading, Split};
use crate::files::Entry;
use crate::files::disk::{FileSource, name_of};
use crate::files::output::write;
use crate::pan::disk;
use crate::report::{self, ATTRIBUTION_CAVEAT, CAVEATS, METADATA_CAVEAT, OVERLAP_CAVEAT, Summary, percent};

type File = Entry<FileSource>;

struct Essay {
    reading: Reading,
    info: FileInfo,
    paragraphs: Document,
    summary: Summary,
}

/// All files at or under `path`, those of other kinds too, in the order of their paths.
fn files(path: &Path) -> Result<Vec<File>> {
    let layout = disk::layout(path)?;
    ensure!(
        layout.folders.is_empty(),
        "{0}: it holds a PAN dataset or run. Use: seamline detect -i {0} -o RUN",
        path.display()
    );
    let mut files: Vec<_> = layout.documents.into_iter().chain(layout.others).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

fn paths(files: &[File]) -> Vec<&str> {
    files.iter().map(|file| file.path.as_str()).collect()
}

fn is_wanted(file: &File) -> bool {
    file.handle.error().is_none_or(|error| error.is_failure())
}

/// The paths and texts of those that can be read. The others are named, and counted in `failures`.
fn texts(files: &[File], text: fn(Reading) -> String, failures: &mut usize) -> Vec<(String, String)> {
    let read: Vec<_> = files.par_iter().map(|file| open(&file.path, &file.handle)).collect();
    let keep = |(file, read): (&File, Result<(Reading, _), String>)| {
        let named = |reason: &String| {
            notice(&format!("{}: {reason}.", file.path));
            *failures += usize::from(is_wanted(file));
        };
        Some((file.path.clone(), text(read.inspect_err(named).ok()?.0)))
    };
    files.iter().zip(read).filter_map(keep).collect()
}

pub fn run(path: &Path, arguments: &Arguments, options: Options) -> Result<()> {
    ensure!(
        arguments.report.is_none()
            && arguments.candidates.is_none()
            && arguments.keep_voice.is_none()
            && arguments.figures.is_none(),
        "--figures, --report, --candidates and --keep-voice take a single document, and {} is a folder",
        path.display()
    );
    let (all, [mut essays, mut earlier, mut prompts]) = (files(path)?, [const { Vec::new() }; 3]);
    for (part, file) in parts(&paths(&all), false).into_iter().zip(all) {
        match part {
            Part::Essay => essays.push(file),
            Part::Earlier => earlier.push(file),
            Part::Prompt => prompts.push(file),
        }
    }
    earlier.extend(arguments.earlier.as_deref().map(files).transpose()?.unwrap_or_default());
    let mut failures = 0;
    let mut prompts: Vec<_> =
        texts(&prompts, |reading| reading.text, &mut failures).into_iter().map(|file| file.1).collect();
    if let Some(file) = &arguments.prompt {
        let read = open(&name_of(file), &FileSource::Disk(file.clone()));
        prompts.push(read.map_err(|reason| anyhow!(reason)).with_context(|| name_of(file))?.0.text);
    }
    let wanted = essays.iter().filter(|file| is_wanted(file)).count();
    ensure!(wanted > 0, "{}: it holds no document, such as a .docx, .txt or PDF file", path.display());
    let earlier = texts(&earlier, Reading::into_own_text, &mut failures);

    let (detector, profile) = arguments.model.detector(options.profile)?;
    let options = Options { profile, ..options };
    let each = essays.par_iter().progress_with(progress(essays.len()));
    let analysed: Vec<_> = each.map(|file| analyse(&detector, file, arguments.split, options)).collect();
    let checks = check(&essays, &analysed, &earlier);
    let read = essays
        .iter()
        .zip(&analysed)
        .filter_map(|(file, essay)| Some((file.path.as_str(), &essay.as_ref().ok()?.paragraphs)));
    let overlaps = overlaps(&read.collect::<Vec<_>>(), &prompts.join("\n\n"));

    let mut shared = overlaps.iter();
    let rows = essays.iter().zip(&analysed).zip(&checks).map(|((file, essay), check)| Row {
        file: &file.path,
        summary: essay.as_ref().map(|essay| Some(&essay.summary)).map_err(String::as_str),
        earlier: check.as_ref(),
        overlap: essay.as_ref().ok().and_then(|_| shared.next()),
        metadata: essay.as_ref().ok().map(|essay| &essay.info.metadata),
        notes: "",
    });
    let rows: Vec<_> = rows.collect();
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| rows[a].by_evidence(&rows[b]));
    let ranked: Vec<_> = order.iter().map(|&index| rows[index]).collect();

    let expectation = report::expected_false_alarms(options, overlaps.len());
    if arguments.json {
        let mut documents: Vec<_> = essays.iter().zip(&rows).map(row_json).collect();
        (1..).zip(order).for_each(|(rank, index)| documents[index]["rank"] = json!(rank));
        print(&json!({"documents": documents, "profile": profile, "expectation": expectation, "caveats": CAVEATS}).to_string())?;
    } else {
        ranked.iter().try_for_each(|row| print(&printable(&lines(row))))?;
        let caveats = [
            rows.iter().any(|row| row.earlier.is_some()).then_some(ATTRIBUTION_CAVEAT),
            rows.iter().any(|row| row.shared_words() > 0).then_some(OVERLAP_CAVEAT),
            rows.iter()
                .flat_map(|row| row.metadata)
                .any(|own| !own.properties().is_empty())
                .then_some(METADATA_CAVEAT),
        ];
        let caveats: Vec<_> = CAVEATS.into_iter().chain(caveats.into_iter().flatten()).collect();
        print(&format!("\nProfile: {}. {expectation} {}", profile.id(), caveats.join(" ")))?;
    }
    let table = || report::class_table(&ranked).to_csv();
    arguments.csv.iter().try_for_each(|file| write(file, table(), report::is_csv_start))?;
    failures += wanted - overlaps.len();
    ensure!(failures == 0, "{} could not be read", crate::count(failures, "file"));
    Ok(())
}

fn analyse(detector: &Detector, file: &File, split: Split, options: Options) -> Result<Essay, String> {
    let (reading, info) = open(&file.path, &file.handle)?;
    let prepared =
        PreparedDocument::of_reading(&reading, split, options).map_err(|error| error.to_string())?;
    let paragraphs = reading.document(split).map_err(|error| error.to_string())?;
    let summary = Summary::of(&prepared.document, &detector.analyse_prepared(&prepared));
    Ok(Essay { reading, info, paragraphs, summary })
}

/// Each essay against its student's `earlier` work, if there is any.
fn check(
    files: &[File],
    essays: &[Result<Essay, String>],
    earlier: &[(String, String)],
) -> Vec<Option<EarlierCheck>> {
    let names: Vec<_> = earlier.iter().map(|file| file.0.as_str()).collect();
    let students = students(&paths(files), &names);
    report::unmatched_note(&names, &students).inspect(|note| notice(note));
    let each = students.par_iter().zip(files).zip(essays).progress_with(progress(files.len()));
    each.map(|((student, file), essay)| {
        let (student, text) = (student.as_ref()?, essay.as_ref().ok()?.reading.clone().into_own_text());
        let known = student
            .earlier
            .iter()
            .map(|&index| (earlier[index].0.clone(), Rc::new(earlier[index].1.clone())));
        let case = student.case(known, &file.path, text);
        Some(student.check(&case, case.study(&|_, _| ()).map_err(|error| error.to_string())))
    })
    .collect()
}

fn lines(row: &Row) -> String {
    let summary = match row.summary {
        Ok(Some(summary)) => summary,
        other => return format!("{:<28}  {}: {}", "Not read", row.file, other.err().unwrap_or_default()),
    };
    let verdict = format!(
        "{:<19} {:>8}  {}{}",
        summary.verdict.title(),
        summary.probability.map(percent).unwrap_or_default(),
        row.file,
        summary.warnings.iter().flat_map(|warning| ["  ", warning]).collect::<String>()
    );
    let properties = row.metadata.iter().flat_map(|metadata| metadata.properties());
    let properties: Vec<_> = properties.map(|(name, value)| format!("{name}: {value}")).collect();
    let passages = row.overlap.iter().flat_map(|overlap| &overlap.passages);
    let passage = |passage: &Passage| {
        let [own, other] = passage.sources(row.file);
        let text: String = passage.excerpts[0].text().chars().take(super::detect::PREVIEW).collect();
        format!("  {own} and {other}: {}…", text.replace('\n', " "))
    };
    let facts = (row.earlier.map(|check| format!("Earlier work: {}", check.sentence)).into_iter())
        .chain(row.overlap.and_then(|overlap| overlap.summary(row.file)))
        .chain(passages.filter(|passage| passage.wording == Wording::Unquoted).map(passage))
        .chain((!properties.is_empty()).then(|| properties.join("; ")));
    facts.fold(verdict, |lines, fact| format!("{lines}\n{:32}{fact}", ""))
}

fn row_json((file, row): (&File, &Row)) -> Value {
    // A script needs the exact path to open the file.
    let file = match &file.handle {
        FileSource::Disk(file) => file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        FileSource::Loaded(_) => file.path.clone(),
    };
    let Ok(Some(summary)) = row.summary else { return json!({"file": file, "error": row.summary.err()}) };
    let check = |check: &EarlierCheck| json!({"student": check.student, "files": check.files, "consistency": check.consistency, "summary": check.sentence});
    let passage = |Passage { other, wording, words, excerpts: [own, theirs] }: &Passage| json!({"other": other, "wording": wording, "words": words, "paragraph": own.paragraph, "text": own.text(), "other-paragraph": theirs.paragraph, "other-text": theirs.text()});
    json!({
        "file": file,
        "verdict": summary.verdict,
        "probability": summary.probability,
        "authors": summary.authors,
        "profile": summary.profile,
        "share-compared": summary.share_compared,
        "warnings": summary.warnings,
        "earlier-work": row.earlier.map(check),
        "shared-words": row.shared_words(),
        "shared-passages": row.overlap.iter().flat_map(|overlap| &overlap.passages).map(passage).collect::<Vec<_>>(),
        "metadata": row.metadata,
    })
}
