use serde_json::{Value, json};

use super::format::{Findings, Paper, Settings};
use super::*;
use crate::detect::{Detector, Options, PreparedDocument, Profile, Verdict};
use crate::document::{Choice, Choices, Split};
use crate::report::{Stamp, Summary};

const SAMPLE: &[u8] = include_bytes!("../../tests/files/cases/version-1.seamline");

fn sample_json() -> Value {
    let mut archive = zip::ZipArchive::new(Cursor::new(SAMPLE)).unwrap();
    serde_json::from_reader(archive.by_name(PART).unwrap()).unwrap()
}

#[test]
fn the_sample_of_version_1_opens_with_all_that_it_holds() {
    let case = read(SAMPLE).unwrap();
    let class = case.class.as_ref().unwrap();
    let flagged = class.essays.iter().find(|essay| !essay.document.notes.is_empty()).unwrap();
    let (document, analysis, summary) = flagged.document.analysis().unwrap();
    assert_eq!((summary.verdict, analysis.author_count()), (Verdict::SeveralAuthors, 2));
    assert_eq!(document.blocks.iter().filter(|block| block.choice == Some(Choice::SetAside)).count(), 1);

    let is_whole = |paper: &Paper| {
        let (document, analysis, summary) = paper.analysis()?;
        let saved = paper.result.clone()?;
        Some(
            Findings::new(&document, &analysis, summary, saved.made.clone().into())
                == Findings { voices: None, ..saved },
        )
    };
    assert!(case.papers().filter_map(is_whole).all(|is_whole| is_whole));
    assert!(case.papers().flat_map(|paper| &paper.result).any(|result| result.long_text.is_some()));

    // No key is dropped, renamed or added on the way.
    let mut archive = zip::ZipArchive::new(Cursor::new(write(&case).unwrap())).unwrap();
    assert_eq!(serde_json::from_reader::<_, Value>(archive.by_name(PART).unwrap()).unwrap(), sample_json());
}

#[test]
fn a_result_comes_back_as_it_was() {
    let reading =
        crate::document::read("essay.docx", include_bytes!("../../tests/files/essay.docx")).unwrap();
    let options = Options::from(Profile::default().light());
    let mut choices = Choices::default();
    choices.set(&reading.document(Split::Auto).unwrap(), 2, Some(Choice::SetAside));
    let prepared = PreparedDocument::with_choices(&reading, &choices, Split::Auto, options).unwrap();
    let analysis = Detector::without_language_model().unwrap().analyse_prepared(&prepared);
    let (summary, stamp) =
        (Summary::of(&prepared.document, &analysis), Stamp::at("2027-01-08T10:00:00Z".into()));
    let paper = Paper {
        result: Some(Findings::new(&prepared.document, &analysis, summary.clone(), stamp.clone())),
        ..Paper::new(reading.clone(), &choices, Settings::new(options, Split::Auto))
    };
    let case = Case { saved: stamp.into(), document: Some(paper), class: None, attribution: None };

    let paper = read(&write(&case).unwrap()).unwrap().document.unwrap();
    assert_eq!((paper.reading(), paper.choices(), paper.settings.options()), (reading, choices, options));
    assert_eq!(paper.analysis(), Some((prepared.document, analysis, summary)));
}

#[test]
fn a_newer_file_is_refused_whatever_it_holds() {
    let newer = json!({"format": FORMAT, "version": 2, "case": "in another shape", "more": []});
    assert_eq!(parse(newer.to_string().as_bytes()), Err(CaseError::Newer(2)));
}

#[test]
fn damage_is_refused_and_never_changes_a_case() {
    let whole = read(SAMPLE).unwrap();
    for at in (0..SAMPLE.len()).step_by(41) {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= 4;
        assert!(read(&bytes).map_or_else(|error| error == CaseError::Damaged, |case| case == whole));
        assert_eq!(read(&SAMPLE[..at]), Err(CaseError::Damaged));
    }
    for (place, value) in [
        ("/format", json!("other")),
        ("/case/document/result/units/0/author", json!(0)),
        ("/case/document/result/units", json!([])),
        ("/case/document/result/heat-map/units/0", json!(999)),
        ("/case/document/result/probability", json!(7)),
        ("/case/document/roles", json!([{"bytes": [5, 2], "role": "body"}])),
        ("/case/class/settings/authors", json!(0)),
    ] {
        let mut json = sample_json();
        *json.pointer_mut(place).unwrap() = value;
        assert_eq!(parse(json.to_string().as_bytes()), Err(CaseError::Damaged), "{place}");
    }
}

#[test]
fn a_small_file_that_unpacks_to_very_much_is_refused() {
    let padded =
        |spaces| crate::files::pack([(PART.to_owned(), sample_json().to_string() + &" ".repeat(spaces))]);
    assert_eq!(read(&padded(1_000_000).unwrap()), read(SAMPLE));
    assert_eq!(read(&padded(40_000_000).unwrap()), Err(CaseError::TooLarge));
}
