//! What is fuzzed: each parser that we wrote. The property tests run these too, on mutated seeds.

use std::rc::Rc;

use crate::attribute::{Case, Method, Sample, owners};
use crate::case::{self, format};
use crate::class::{overlaps, parts as class_parts, students};
use crate::detect::{PreparedDocument, Profile};
use crate::document::{FileInfo, Reading, Split, read};
use crate::files::{Budget, Contents, Entry, pack, unpack};
use crate::pan::build::{DatasetRecipe, Plan, Source, build};
use crate::pan::metrics::{Assessment, Material, Resampling, SideBySide};
use crate::pan::{Edition, Format, Id, Layout, Lineup, Loaded, Workspace, answer_lineup, guess};
use crate::report::{Cover, page};

pub type Target = fn(&[u8]);

pub const ALL: [(&str, Target); 7] = [
    ("text", text),
    ("office", office),
    ("layouts", layouts),
    ("solutions", solutions),
    ("collections", collections),
    ("sources", sources),
    ("cases", cases),
];

/// An input of several files has a form feed between them.
fn parts(bytes: &[u8]) -> impl Iterator<Item = Contents> {
    bytes.split(|&byte| byte == 0x0c).map(|part| Ok(part.to_vec().into()))
}

/// Paragraphs and sentences.
fn text(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for (profile, split) in
        [("prose", Split::Auto), ("prose-sentences", Split::Auto), ("pan18", Split::BlankLines)]
    {
        let prepared = PreparedDocument::read(&text, split, profile.parse::<Profile>().unwrap());
        let blocks = prepared.map(|prepared| prepared.document.blocks).unwrap_or_default();
        assert!(blocks.iter().all(|block| !block.text.is_empty() && text.get(block.span.clone()).is_some()));
    }
    let document = Reading::plain(text.clone()).document(Split::Auto).unwrap_or_default();
    drop(overlaps(&[("a", &document), ("b", &document)], text.lines().next().unwrap_or_default()));
    drop((read("a.md", bytes), read("a.html", bytes)));
}

/// The XML of a docx or an odt, in a zip that is whole.
fn office(bytes: &[u8]) {
    let xml = String::from_utf8_lossy(bytes).into_owned();
    for names in [&["word/document.xml", "word/styles.xml"][..], &["content.xml", "meta.xml"]] {
        let zip = pack(names.iter().map(|&name| (name.to_owned(), xml.clone()))).unwrap();
        drop((read("a.docx", &zip), FileInfo::of("a.docx", &zip)));
    }
    drop(unpack("a.zip", bytes, crate::pan::is_input, &mut Budget::FULL.share(1)));
}

/// A path on each line.
fn layouts(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let paths: Vec<_> = text.lines().collect();
    assert_eq!(owners(&paths).len(), paths.len());
    assert_eq!(class_parts(&paths, false).len(), paths.len());
    let (essays, earlier) = paths.split_at(paths.len() / 2);
    assert_eq!(students(essays, earlier).len(), essays.len());
    let mut workspace = Workspace::default();
    workspace.add(
        Layout::of(paths.iter().map(|&path| Entry { path: path.to_owned(), handle: () }).collect()).folders,
    );
    assert!(workspace.datasets.is_empty() || workspace.dataset().is_some());
}

fn assess(format: Format, [truth, info, texts, run]: [&Loaded; 4]) {
    let material = Material { format, truth, info, texts };
    let Ok(assessment) =
        Assessment::new(material, &[("a", run), ("b", truth)], Resampling { rounds: 2, seed: 0 })
    else {
        return;
    };
    assert!(assessment.official(0).iter().all(|(_, value)| (-1e-9..=1.0 + 1e-9).contains(value)));
    drop((assessment.leaderboard(0).to_latex(), assessment.significance(0)));
}

/// A text, a truth file and a solution.
fn solutions(bytes: &[u8]) {
    let files: Vec<_> = parts(bytes).collect();
    let [texts, truth, run] =
        [0, 1, 2].map(|at| Loaded::from_iter(files.get(at).map(|file| (Id::from(1), file.clone()))));
    let _ = guess("a", &Loaded::new(), &truth);
    for edition in Edition::ALL.iter().copied() {
        let format = Format { edition, level: edition.levels().nth(1) };
        assess(format, [&truth, &Loaded::new(), &texts, &run]);
        SideBySide::new(format, files.first(), &[files.get(1).cloned(), files.get(2).cloned()]);
    }
}

/// A collection's two info files, its truth, its answers, and its texts.
fn collections(bytes: &[u8]) {
    let names = [
        "collection-info.json",
        "p/problem-info.json",
        "p/ground-truth.json",
        "answers-p.json",
        "p/a/1.txt",
        "p/b/1.txt",
        "p/u/1.txt",
    ];
    let files: Loaded = names.map(|name| Id::Path(name.to_owned())).into_iter().zip(parts(bytes)).collect();
    assess(Format { edition: Edition::Attribution2019, level: None }, [&files; 4]);
    for lineup in Lineup::all(&files).unwrap_or_default().iter().take(1) {
        assert!(!lineup.answers_file().contains(['/', '\\']));
        drop(answer_lineup(lineup, &files, Method::ALL[bytes.len() % Method::ALL.len()], true));
    }
}

/// JSON Lines, built into datasets and attributed.
fn sources(bytes: &[u8]) {
    let Ok(records) = crate::document::read_corpus(bytes) else { return };
    let sources = Source::all(records, &mut Vec::new());
    let sample = |source: &Source| Sample {
        name: source.author.clone(),
        owner: source.thread.is_none().then(|| source.author.clone()),
        text: Rc::new(source.text.clone()),
    };
    let study =
        Case { samples: sources.iter().map(sample).collect(), method: Method::Seamline, open_set: true }
            .review(&|_, _| ());
    assert!(
        study
            .iter()
            .flat_map(|(study, _)| &study.findings)
            .flat_map(|finding| &finding.ranking.0)
            .all(|(_, p)| (0.0..=1.0).contains(p))
    );
    drop(build(
        sources,
        Plan { recipe: DatasetRecipe::ALL[bytes.len() % DatasetRecipe::ALL.len()], documents: 4, seed: 0 },
    ));
}

/// The JSON of a case file. Whatever opens can be reported on, and saved again.
fn cases(bytes: &[u8]) {
    let Ok(mut case) = case::parse(bytes) else { return };
    let Some(paper) = case.document.take() else { return };
    let (reading, choices) = (paper.reading(), paper.choices());
    drop(reading.document(paper.settings.split));
    let settings = format::Settings::new(paper.settings.options(), paper.settings.split);
    let result = paper.analysis().map(|(document, analysis, summary)| {
        let cover = Cover::new(String::new(), summary, case.saved.clone().into());
        page(&Cover { kept_voice: paper.kept_voice, ..cover.clone() }, &document, &analysis);
        format::Findings::new(&document, &analysis, cover.summary, cover.made)
    });
    case.document = Some(format::Paper { result, ..format::Paper::new(reading, &choices, settings) });
    assert_eq!(case::read(&case::write(&case).unwrap()), Ok(case));
}
