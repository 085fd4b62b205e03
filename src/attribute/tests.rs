//! Attribution of the demo's texts.

use std::rc::Rc;

use crate::attribute::{Case, Consistency, Method, Sample, Study, owners};
use crate::detect::Reason;
use crate::pan::disk;
use crate::report::StudyFiles;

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
    Case { samples, method, open_set: true }.study(&|_, _| ()).unwrap()
}

fn review(samples: Vec<Sample>) -> (Study, StudyFiles) {
    let (study, resemblance) =
        Case { samples, method: Method::Seamline, open_set: true }.review(&|_, _| ()).unwrap();
    let files = StudyFiles::new(&study, resemblance.as_ref());
    (study, files)
}

fn trust(study: &Study) -> String {
    study.trial.as_ref().unwrap().sentence(&study.candidates)
}

fn answers(study: &Study) -> Vec<String> {
    study.findings.iter().map(|finding| study.answer(finding)).collect()
}

fn rewritten(change: impl Fn(&str) -> String) -> Vec<Sample> {
    samples().into_iter().map(|sample| Sample { text: Rc::new(change(&sample.text)), ..sample }).collect()
}

#[test]
fn names_the_authors_and_refuses_the_outsider() {
    let (found, _) = review(samples());
    assert_eq!(answers(&found), ["Essayist", "Diarist", "None of these"]);
    assert!(
        found
            .findings
            .iter()
            .all(|f| (f.ranking.0.iter().map(|rank| rank.1).sum::<f64>() - 1.0).abs() < 1e-9)
    );
    let trust = trust(&found);
    assert!(
        trust.starts_with("Left out in turn, 9 of 9") && trust.contains("Always naming Diarist would get 3"),
        "{trust}"
    );
    assert!(matches!(found.trial.as_ref().unwrap().strangers, Some([7..=9, 9])), "{trust}");
    assert!(found.warnings.is_empty() && found.sampled.is_none());
    let third = &found.findings[2];
    assert!(!third.clues.is_empty() && found.clue_note(third).contains("differs most from"));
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
    let (found, _) = review(samples().into_iter().take(9).enumerate().map(relabel).collect());
    assert!(trust(&found).starts_with("Left out in turn, 0 of 9"));
}

#[test]
fn a_known_text_that_is_added_twice_counts_once() {
    let again = |sample: &Sample| Sample {
        name: format!("{} (2)", sample.name),
        text: Rc::new(format!("A Title\n\n{}", sample.text.replace('\'', "’"))),
        ..sample.clone()
    };
    let mut twice = samples();
    let misfiled = Sample { owner: Some("Somebody else".to_owned()), ..twice[8].clone() };
    twice.extend(twice[..6].iter().map(again).chain([misfiled]).collect::<Vec<_>>());
    let (found, _) = review(twice);
    let said: Vec<_> = found.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(said.iter().filter(|warning| warning.contains("(2) is a copy of")).count(), 6);
    assert!(
        said.iter()
            .any(|warning| warning.contains("by Somebody else") && warning.contains("once, for Reporter"))
    );
    assert_eq!(Study { warnings: Vec::new(), ..found }, review(samples()).0);
}

#[test]
fn all_of_a_long_text_is_counted_and_sampling_is_stated() {
    let mut long = samples();
    long[9].text = Rc::new(format!("{}\n", long[9].text).repeat(40));
    let (short, long) = (study(samples(), Method::Seamline), study(long, Method::Seamline));
    assert_eq!(long.findings[0].words, 40 * short.findings[0].words);
    assert!(long.coverage().contains("evenly spread passages") && long.findings[0].author() == Some(1));
}

#[test]
fn the_files_have_every_text_and_keep_names_text() {
    let mut marked = samples();
    marked[..3].iter_mut().for_each(|sample| sample.owner = Some("=<i>".to_owned()));
    marked[9].name = "@<i>".to_owned();
    let (_, files) = review(marked);
    let answers: Vec<_> = files.answers.contents.lines().collect();
    assert!(
        answers[0].ends_with("Author,'=<i>,Essayist,Reporter,None of these,Summary")
            && answers[1].starts_with("'@<i>,")
    );
    assert_eq!(files.distances.unwrap().contents.lines().count(), 13);
    for drawn in files.figures.iter().map(|figure| &figure.file).chain([&files.report]) {
        assert!(
            drawn.contents.contains("@&lt;i&gt;")
                && !drawn.contents.contains("<i>")
                && !drawn.contents.contains("NaN")
        );
    }
}

#[test]
fn the_tree_joins_each_authors_texts_first() {
    let case =
        Case { samples: samples().into_iter().take(9).collect(), method: Method::Seamline, open_set: true };
    let found = case.review(&|_, _| ()).unwrap().1.unwrap();
    let authors: Vec<_> = found.tree.order().into_iter().map(|leaf| found.points[leaf].candidate).collect();
    assert_eq!(authors.chunk_by(|a, b| a == b).count(), 3);
    assert!(found.explained[0] >= found.explained[1] && found.explained.iter().sum::<f32>() < 1.0);
}

#[test]
fn texts_without_words_get_an_answer() {
    let odd = ["!", "?", "1 2", "…", "a", "\u{301}", "?!", "3"].into_iter().zip([0, 0, 1, 1, 2, 2, 3, 3]);
    let sample = |(text, owner): (&str, u8)| Sample {
        name: text.to_owned(),
        owner: (owner < 3).then(|| owner.to_string()),
        text: Rc::new(text.to_owned()),
    };
    for skipped in [0, 2, 4] {
        let (found, files) = review(odd.clone().skip(skipped).map(sample).collect());
        assert!(
            found
                .findings
                .iter()
                .flat_map(|finding| &finding.ranking.0)
                .all(|rank| (0.0..=1.0).contains(&rank.1))
        );
        assert!(found.findings.len() == 2 && !files.report.contents.contains("NaN"));
    }
}

#[test]
fn warns_of_too_little_text_and_of_a_copy() {
    let mut few: Vec<_> = samples().into_iter().step_by(3).collect();
    few[3].text = Rc::new(format!("Copied from somewhere. {}", &few[1].text[300..1200]));
    let (found, _) = review(few);
    let has = |words: &str| found.warnings.iter().any(|warning| warning.to_string().contains(words));
    assert!(
        has("Diarist has too little text")
            && has("first.txt has too little text")
            && has("clocks.txt, by Essayist")
    );
    assert!(trust(&found).starts_with("No known text can be left out"));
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
