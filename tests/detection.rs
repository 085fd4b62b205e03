//! What the shipped models make of the demo's texts.
#![cfg(not(target_arch = "wasm32"))]

use std::sync::LazyLock;

use seamline::detect::{
    Analysis, Detector, Evidence, Focus, Options, PreparedDocument, Profile, Reason, Subject, Verdict,
};
use seamline::document::{Document, Split};

const ESSAY: &str = include_str!("../demo/documents/borrowed-passage.txt");
const COLUMN: &str = include_str!("../demo/documents/one-writer.txt");
const VOICES: &str = include_str!("../demo/documents/three-voices.txt");

static DETECTOR: LazyLock<Detector> = LazyLock::new(|| Detector::built_in().unwrap());

fn analyse_with(text: &str, options: Options) -> Analysis {
    DETECTOR.analyse(&Document::new(text, Split::Auto).unwrap(), options)
}

fn analyse(text: &str) -> Analysis {
    analyse_with(text, Options::default())
}

#[test]
fn unlike_registers_are_three_authors_in_any_order() {
    let voices: Vec<_> = VOICES.trim().split("\n\n").collect();
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_eq!(analyse(&order.map(|i| voices[i]).join("\n")).paragraph_authors, [1, 2, 3], "{order:?}");
    }
}

#[test]
fn an_insert_is_found_and_the_first_author_returns() {
    let analysis = analyse(ESSAY);
    assert_eq!(analysis.verdict, Verdict::SeveralAuthors);
    assert_eq!(analysis.paragraph_authors, [1, 1, 1, 1, 2, 2, 1, 1]);
}

#[test]
fn one_writer_is_not_flagged_but_there_is_somewhere_to_look() {
    let analysis = analyse(COLUMN);
    assert_eq!(analysis.verdict, Verdict::NoChangeFound);
    assert!(!analysis.possible_changes().is_empty());
}

#[test]
fn what_is_set_aside_changes_nothing_and_takes_the_author_before_it() {
    let legal = VOICES.lines().next().unwrap();
    let dressed = COLUMN
        .replace('\'', "’")
        .replace("The council,", &format!("NEXT\n\n> {legal}\n\n- {legal}\n\nThe council,"));
    assert_eq!(analyse(&dressed).probability, analyse(COLUMN).probability);
    let headed = analyse(&ESSAY.replace("Public libraries", "A Wider View\n\nPublic libraries"));
    assert_eq!(headed.paragraph_authors, [1, 1, 1, 1, 1, 2, 2, 1, 1]);
}

#[test]
fn too_little_text_and_other_languages_get_no_verdict() {
    let french = "Le marché ouvre à sept heures, et les premiers clients arrivent bien avant que les étals soient prêts pour eux.\n\
        Considérant que le locataire n'a pas respecté les obligations prévues au contrat, le tribunal prononce la résiliation du bail.";
    for (text, reason) in
        [(VOICES.lines().next().unwrap(), Reason::TooLittleText), (french, Reason::NotEnglish)]
    {
        let analysis = analyse(text);
        assert_eq!(
            (analysis.verdict, analysis.reason, analysis.author_count()),
            (Verdict::CantTell, Some(reason), 1)
        );
    }
}

#[test]
fn a_given_number_of_authors_is_kept_as_far_as_the_paragraphs_go() {
    for (given, expected) in [(1, 1), (2, 2), (5, 5), (30, 7)] {
        assert_eq!(
            analyse_with(ESSAY, Options { authors: Some(given), ..Options::default() }).author_count(),
            expected
        );
    }
}

#[test]
fn an_author_who_returns_after_more_than_a_window_keeps_their_number() {
    let essay: Vec<_> = ESSAY.trim().split("\n\n").collect();
    let essayist = [
        include_str!("../demo/authors/Essayist/clocks.txt"),
        include_str!("../demo/authors/Essayist/maps.txt"),
    ];
    let outer: Vec<_> = essayist.iter().flat_map(|text| text.trim().split("\n\n")).collect();
    let formal = essay[4..6].iter().flat_map(|p| p.split_inclusive(". ")).collect::<Vec<_>>();
    let middle =
        (0..54).map(|i| format!("{} {}", formal[i % 4].trim(), formal[(i + 1 + i / 4 % 3) % 4].trim()));
    let text = format!(
        "{}\n{}\n{}",
        outer[..3].join("\n"),
        middle.collect::<Vec<_>>().join("\n"),
        outer[3..6].join("\n")
    );
    for authors in [None, Some(2)] {
        let analysis = analyse_with(&text, Options { authors, ..Options::default() });
        assert_eq!(analysis.paragraph_authors, [vec![1; 3], vec![2; 54], vec![1; 3]].concat());
        assert_eq!(analysis.heat_map.blocks.len(), 60);
    }
}

#[test]
fn evidence_names_what_differs_and_whether_the_subject_does() {
    let explain = |text: &str, boundary| {
        let document = Document::new(text, Split::Auto).unwrap();
        Evidence::new(&document, &analyse(text), Focus::Boundary(boundary))
    };
    let change = explain(ESSAY, 3);
    assert_eq!(change.sides, [vec![1, 2, 3], vec![4, 5]]);
    assert_eq!(
        (change.differences[0].what.name().as_str(), change.differences[0].counts),
        ("words of 9 letters or more", [2, 37])
    );
    assert_eq!(change.subject, Subject::Changed);
    let none = explain(COLUMN, 3);
    assert_eq!((none.differences.len(), none.subject), (0, Subject::Same));
}

#[test]
fn a_wall_of_text_goes_to_sentences_and_changes_inside_it() {
    let wall = |text: &str| {
        let prepared =
            PreparedDocument::read(&text.replace("\n\n", " "), Split::Auto, Options::default()).unwrap();
        assert_eq!(prepared.profile().id(), "prose-sentences");
        let (analysis, document) = (DETECTOR.analyse_prepared(&prepared), prepared.document);
        analysis.changes().map(|boundary| document.blocks[boundary + 1].text.clone()).collect::<Vec<_>>()
    };
    let (diary, essay) = (
        include_str!("../demo/authors/Diarist/choir.txt"),
        include_str!("../demo/authors/Essayist/maps.txt"),
    );
    let changes = wall(&format!("{diary}\n{essay}"));
    assert!(changes.len() == 1 && essay.starts_with(&changes[0]), "{changes:?}");
    assert_eq!((wall(diary).len(), wall(essay).len()), (0, 0));
}

#[test]
fn a_profile_that_presumes_several_authors_claims_no_probability() {
    let analysis = analyse_with(COLUMN, "pan24-hard".parse::<Profile>().unwrap().into());
    assert!(
        analysis.probability.is_none() && analysis.sentence().contains("cannot tell one author from several")
    );
}

#[test]
fn an_editor_gets_the_largest_differences_first_with_sentences_to_look_at() {
    let document = Document::new(ESSAY, Split::Auto).unwrap();
    let evidence = Evidence::new(&document, &analyse(ESSAY), Focus::Voice { author: 2, kept: 1 });
    assert!(evidence.differences.is_sorted_by(|a, b| a.effect >= b.effect));
    let first = &evidence.differences[0];
    assert_eq!(first.what.name(), "words of 9 letters or more");
    assert!(
        first.examples.len() == 3 && first.examples.iter().all(|example| [4, 5].contains(&example.block))
    );
    assert!(first.examples[0].text(&document).starts_with("Consequently, policymakers"));
}
