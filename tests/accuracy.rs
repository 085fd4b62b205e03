//! A floor on the default detector's accuracy. Training never rewrites these labels, so a clearly worse
//! model fails here. `tests/files/labelled/README.md` describes the documents.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use seamline::detect::{Analysis, Detector, Options, Verdict};
use seamline::document::{Document, Split};

const FOLDER: &str = "tests/files/labelled";

fn analyse(text: &str) -> Analysis {
    static DETECTOR: LazyLock<Detector> = LazyLock::new(|| Detector::built_in().unwrap());
    DETECTOR.analyse(&Document::new(text, Split::Auto).unwrap(), Options::default())
}

/// The name and text of each single-author document.
fn single_author_texts() -> BTreeMap<String, String> {
    let files = fs::read_dir(format!("{FOLDER}/single")).unwrap().map(|file| file.unwrap().path());
    let texts: BTreeMap<_, _> =
        files.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect();
    assert_eq!(texts.len(), 6);
    texts
}

/// The share of documents that are flagged, and the F1 of the changes. Each case is a text with the true
/// author of each paragraph.
fn score(cases: &[(String, Vec<u32>)]) -> (f32, f32) {
    let (mut flagged, mut right, mut claimed, mut real) = (0, 0, 0, 0);
    for (text, authors) in cases {
        let analysis = analyse(text);
        assert_eq!(analysis.paragraph_authors.len(), authors.len());
        flagged += usize::from(analysis.verdict == Verdict::SeveralAuthors);
        right += analysis.changes().filter(|&boundary| authors[boundary] != authors[boundary + 1]).count();
        claimed += analysis.changes().count();
        real += authors.array_windows().filter(|[a, b]| a != b).count();
    }
    let scores = (flagged as f32 / cases.len() as f32, 2.0 * right as f32 / (claimed + real) as f32);
    println!("{} documents: {scores:?}", cases.len());
    scores
}

#[test]
fn no_single_author_document_is_flagged() {
    for (name, text) in single_author_texts() {
        assert_eq!(analyse(&text).verdict, Verdict::NoChangeFound, "{name}");
    }
}

#[test]
fn changes_of_author_within_one_subject_are_found() {
    let read = |name: &str| fs::read_to_string(format!("{FOLDER}/mixed/{name}")).unwrap();
    let truth: BTreeMap<String, Vec<u32>> = serde_json::from_str(&read("authors.json")).unwrap();
    let (flagged, f1) =
        score(&truth.into_iter().map(|(name, authors)| (read(&name), authors)).collect::<Vec<_>>());
    assert!(flagged >= 0.75 && f1 >= 0.75, "{flagged} flagged, F1 {f1}");
}

#[test]
fn a_passage_from_another_document_is_found() {
    let texts = single_author_texts();
    let texts: Vec<Vec<_>> = texts.values().map(|text| text.trim().split("\n\n").collect()).collect();
    let mut cases = Vec::new();
    for host in &texts {
        for guest in texts.iter().filter(|&guest| guest != host) {
            cases
                .push(([&host[..2], &guest[1..3], &host[2..]].concat().join("\n\n"), vec![1, 1, 2, 2, 1, 1]));
        }
    }
    let (flagged, f1) = score(&cases);
    assert!(flagged >= 0.8 && f1 >= 0.8, "{flagged} flagged, F1 {f1}");
}
