//! Attribution of the demo's texts.

use std::rc::Rc;

use crate::attribute::{Case, Consistency, Method, Sample, Study, owners};
use crate::detect::{Detector, Reason};
use crate::pan::disk;

fn samples() -> Vec<Sample> {
    let files = disk::layout("demo/authors".as_ref()).unwrap().documents;
    let paths: Vec<_> = files.iter().map(|file| file.path.as_str()).collect();
    let sample = |(path, owner): (&&str, _)| Sample {
        name: (*path).to_owned(),
        owner,
        text: Rc::new(std::fs::read_to_string(path).unwrap()),
    };
    paths.iter().zip(owners(&paths)).map(sample).collect()
}

fn study(samples: Vec<Sample>, method: Method) -> Study {
    Case { samples, method, open_set: true }
        .study(Some(&Detector::without_language_model().unwrap()), &|_, _| ())
        .unwrap()
}

fn answers(study: &Study) -> Vec<String> {
    study.findings.iter().map(|finding| study.answer(finding)).collect()
}

fn rewritten(change: impl Fn(&str) -> String) -> Vec<Sample> {
    samples().into_iter().map(|sample| Sample { text: Rc::new(change(&sample.text)), ..sample }).collect()
}

#[test]
fn names_the_authors_and_refuses_the_outsider() {
    let found = study(samples(), Method::Seamline);
    assert_eq!(answers(&found), ["Essayist", "Diarist", "None of these"]);
    assert!(
        found
            .findings
            .iter()
            .all(|f| (f.ranking.0.iter().map(|rank| rank.1).sum::<f64>() - 1.0).abs() < 1e-9)
    );
    assert!(found.leave_one_out.unwrap().sentence(3).starts_with("Left out in turn, 9 of 9"));
    assert_eq!((found.map.len(), found.warnings.len()), (12, 0));
    let first = &found.findings[0];
    let semicolons = first.clues.iter().find(|clue| clue.what.name() == "semicolons").unwrap();
    assert!(
        !semicolons.places.is_empty() && semicolons.places.iter().all(|at| &first.shown[at.clone()] == ";")
    );
}

#[test]
fn every_other_method_finds_the_two_authors_and_never_refuses() {
    for &method in &Method::ALL[1..] {
        let found = study(samples(), method);
        assert_eq!(answers(&found)[..2], ["Essayist", "Diarist"], "{method:?}");
        assert!(found.findings[2].author().is_some());
    }
}

#[test]
fn the_way_a_file_was_saved_and_the_order_of_files_change_nothing() {
    let mut saved =
        rewritten(|text| format!("A Title\r\n\r\n{}", text.replace('\'', "’").replace("\n\n", " \r\n")));
    saved[..9].reverse();
    let rankings = |samples| {
        study(samples, Method::Seamline).findings.into_iter().map(|f| f.ranking).collect::<Vec<_>>()
    };
    assert_eq!(rankings(saved), rankings(samples()));
}

#[test]
fn no_script_is_assumed() {
    let cyrillic = |c: char| match c {
        'a'..='z' => char::from_u32(c as u32 - 'a' as u32 + 'а' as u32).unwrap(),
        'A'..='Z' => char::from_u32(c as u32 - 'A' as u32 + 'А' as u32).unwrap(),
        _ => c,
    };
    let unspaced = |c: char| {
        if c.is_ascii_alphabetic() {
            char::from_u32(0x4e00 + c as u32)
        } else {
            Some(c).filter(|&c| c != ' ')
        }
    };
    for samples in [
        rewritten(|text| text.chars().map(cyrillic).collect()),
        rewritten(|text| text.chars().filter_map(unspaced).collect()),
    ] {
        assert_eq!(answers(&study(samples, Method::Seamline))[..2], ["Essayist", "Diarist"]);
    }
}

#[test]
fn leaving_one_out_does_no_better_than_chance_on_false_labels() {
    let relabel =
        |(index, sample): (usize, Sample)| Sample { owner: Some((index % 3).to_string()), ..sample };
    let found = study(samples().into_iter().take(9).enumerate().map(relabel).collect(), Method::Seamline);
    assert!(found.leave_one_out.unwrap().sentence(3).starts_with("Left out in turn, 0 of 9"));
}

#[test]
fn warns_of_too_little_text_and_of_a_copy() {
    let mut few: Vec<_> = samples().into_iter().step_by(3).collect();
    few[3].text = Rc::new(format!("Copied from somewhere. {}", &few[1].text[300..1200]));
    let found = study(few, Method::Seamline);
    let has = |words: &str| found.warnings.iter().any(|warning| warning.to_string().contains(words));
    assert!(
        has("Diarist has too little text")
            && has("first.txt has too little text")
            && has("clocks.txt, by Essayist")
    );
    assert!(found.leave_one_out.unwrap().sentence(3).starts_with("No known text can be left out"));
}

#[test]
fn a_single_candidate_is_checked_in_english_alone() {
    let mut own: Vec<_> =
        samples().into_iter().filter(|s| s.owner.as_ref().is_none_or(|owner| owner == "Essayist")).collect();
    let french = "Il faut toujours que les choses soient dites avant que personne ne puisse les comprendre. "
        .repeat(30);
    own.extend([french, "Too short.".to_owned()].map(|text| Sample {
        name: String::new(),
        owner: None,
        text: Rc::new(text),
    }));
    let found: Vec<_> =
        study(own, Method::Seamline).findings.iter().map(|f| f.verification.unwrap()).collect();
    assert_ne!(found[0].consistency, Consistency::Inconsistent);
    assert_eq!(found[1].consistency, Consistency::Inconsistent);
    assert_eq!([found[3].reason, found[4].reason], [Some(Reason::NotEnglish), Some(Reason::TooLittleText)]);
}

#[test]
fn each_candidate_is_consistent_with_their_own_text_and_with_no_other() {
    // One text of each author is the unknown one, and the other two are known.
    let known: Vec<_> = samples().into_iter().filter(|sample| sample.owner.is_some()).collect();
    let mut consistent = Vec::new();
    for own in known.chunks(3) {
        let unknown = known.iter().step_by(3).map(|sample| Sample { owner: None, ..sample.clone() });
        let found = study(own[1..].iter().cloned().chain(unknown).collect(), Method::Seamline);
        let is_consistent = |answer: &String| answer.starts_with("Consistent with");
        consistent.push(answers(&found).iter().map(is_consistent).collect::<Vec<_>>());
    }
    assert_eq!(consistent, [[true, false, false], [false, true, false], [false, false, true]]);
}
