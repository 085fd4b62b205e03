//! Faulty and partial runs: what is official, and how the rest is marked.

use super::*;

fn truth_2021() -> Tree {
    of_2021("t/truth-problem-#.json", &[&[1, 1], &[1, 2, 3, 4]])
}

/// A perfect run for [`truth_2021`], but for the contents of one file.
fn run_2021(folder: &str, number: u32, contents: &str) -> Tree {
    let mut run = of_2021(&format!("{folder}/solution-problem-#.json"), &[&[1, 1], &[1, 2, 3, 4]]);
    run.push((format!("{folder}/solution-problem-{number}.json"), contents.to_owned()));
    run
}

fn level(root: &str, level: &str, lists: &[&str]) -> Tree {
    let kind = if root.starts_with("pan") { "truth" } else { "solution" };
    keyed(&format!("{root}/{level}/{kind}-problem-#.json"), "changes", lists)
}

#[test]
fn in_2021_one_fault_leaves_nothing_official() {
    let poor = of_2021("z/solution-problem-#.json", &[&[1, 2], &[1, 1, 1, 1]]);
    for (number, contents) in [
        (1, r#"{"multi-author": 0, "changes": [0, 0], "paragraph-authors": [1, 1]}"#),
        (1, r#"{"multi-author": 0, "changes": [0]}"#),
        (9, "{"),
    ] {
        let assessment = assess(&[truth_2021(), run_2021("r", number, contents), poor.clone()]);
        assert_scores(&assessment, &[]);
        assert_eq!((assessment.ranking(0), assessment.runs[0].files.len()), (vec![1, 0], 0), "{contents}");
        assert!(assessment.leaderboard(0).to_text().contains("1.000 [1.000, 1.000] (unofficial)"));
    }
}

#[test]
fn in_2021_a_task_that_no_solution_answers_leaves_nothing_official() {
    let assessment = assess(&[truth_2021(), keyed("r/solution-problem-#.json", "multi-author", &["0", "1"])]);
    assert_scores(&assessment, &[]);
    assert_eq!(faults(&assessment), [("the run", true); 2]);
}

#[test]
fn in_2018_a_broken_surplus_solution_is_never_read() {
    let set = [files("t/problem-#.txt", &["a"]), keyed("t/problem-#.truth", "changes", &["true"])];
    let assessment = assess(&[set.concat(), files("r/problem-#.truth", &[r#"{"changes": true}"#, "{"])]);
    assert_scores(&assessment, &[("accuracy", 1.0), ("accuracy_solved", 1.0)]);
    assert_eq!(faults(&assessment), [("problem-2.truth", false)]);
}

#[test]
fn an_absent_level_is_none_and_stops_nothing() {
    let all = [
        level("pan24", "easy", &["[0, 1]"]),
        level("pan24", "hard", &["[0, 1]"]),
        level("r", "easy", &["[0, 1]"]),
    ];
    let assessment = assess(&all);
    assert_scores(&assessment, &[("task1_f1_score", 1.0)]);
    assert_eq!(faults(&assessment), [("the run", false)]);
    let expected = format!("{}\n{}\n", record("task1_f1_score", "1.0"), record("task3_f1_score", "None"));
    assert_eq!(assessment.runs[0].files[0].contents, expected);
}

#[test]
fn broken_json_or_a_level_of_wrong_lengths_stops_all_levels_except_in_2023() {
    for hard in [&["[0, 1]", "["][..], &["[0]"]] {
        for (set, official) in [("pan24", &[][..]), ("pan23", &[("easy/f1_score", 1.0)])] {
            let truth = [level(set, "easy", &["[0, 1]"]), level(set, "hard", &["[0, 1]"])];
            let assessment =
                assess(&[truth.concat(), level("r", "easy", &["[0, 1]"]), level("r", "hard", hard)]);
            assert_scores(&assessment, official);
            assert_eq!(assessment.runs[0].files.len(), official.len());
        }
    }
}

#[test]
fn in_2022_the_three_f1_scores_are_written_first() {
    let side = |root: &str, kind: &str| {
        let documents = |n| of_2021(&format!("{root}/dataset{n}/{kind}-problem-#.json"), &[&[1, 2]]);
        [1, 2, 3].map(documents).concat()
    };
    let assessment = assess(&[side("pan22", "truth"), side("r", "solution")]);
    let keys: Vec<_> = assessment.runs[0].files[0].contents.split('"').skip(1).step_by(4).collect();
    assert_eq!(keys, ["task1_f1_score", "task2_f1_score", "task3_f1_score", "task2_der", "task2_jer"]);
}

/// Of four documents, the first run gets one right and gives the others the wrong length. The second makes one mistake.
fn one_of_four() -> Assessment {
    assess(&[
        level("pan24", "hard", &["[0, 1]", "[0, 1]", "[1, 1]", "[1, 1]"]),
        level("a", "hard", &["[0, 1]", "[0]", "[0]", "[0]"]),
        level("b", "hard", &["[0, 1]", "[0, 1]", "[1, 1]", "[1, 0]"]),
    ])
}

#[test]
fn a_run_that_skips_documents_does_not_lead() {
    let assessment = one_of_four();
    assert_scores(&assessment, &[("task3_f1_score", 1.0)]);
    assert_eq!(assessment.ranking(0), [1, 0]);
}

#[test]
fn coverage_is_shown_with_every_number() {
    let assessment = one_of_four();
    let tables = [
        assessment.leaderboard(0),
        assessment.significance(0).unwrap(),
        assessment.runs[0].classes[0].clone(),
    ];
    for table in &tables {
        for export in [table.to_text(), table.to_markdown(), table.to_latex()] {
            assert!(export.contains("(1 of 4 answered)"), "{export}");
        }
    }
    assert!(tables[1..].iter().all(|table| table.to_csv().contains("(1 of 4 answered)")));
    let by_changes = assessment.breakdowns.iter().find(|b| b.title == "Number of changes").unwrap();
    let table = assessment.breakdown_table(by_changes, 0);
    assert!(table.to_svg().contains("1.000 (1 of 2 answered)"));
    assert_eq!(table.to_csv().lines().nth(1), Some("1,2,1.000,1,2,yes,1.000"));
}

#[test]
fn the_leaderboards_csv_has_one_number_in_each_cell() {
    let csv = one_of_four().leaderboard(0).to_csv();
    assert!(csv.contains("\na/hard,1.000,1.000,1.000,1,4,yes,") && !csv.contains('['), "{csv}");
}

#[test]
fn an_answer_of_the_wrong_length_is_not_free_of_mistakes() {
    let run = run_2021("r", 1, r#"{"multi-author": 0, "changes": [0, 0], "paragraph-authors": [1, 1]}"#);
    let marks = &assess(&[truth_2021(), run]).runs[0].marks;
    assert_eq!([marks[0].mistakes, marks[1].mistakes], [None, Some(0)]);
}

#[test]
fn a_label_outside_the_task_is_a_fault() {
    let run =
        run_2021("r", 2, r#"{"multi-author": 2, "changes": [1, 1, 1], "paragraph-authors": [1, 2, 3, 4]}"#);
    let faults = &assess(&[truth_2021(), run]).runs[0].faults;
    assert_eq!(
        (faults.len(), &*faults[0].fault),
        (1, "“multi-author” has 2, not 0 or 1, which counts as wrong")
    );
}

#[test]
fn a_breakdown_counts_only_the_documents_of_its_measure() {
    let side = |root| [level(root, "easy", &["[0, 1]"]), level(root, "hard", &["[0, 1]", "[1, 1]"])].concat();
    let assessment = assess(&[side("pan24"), side("r")]);
    let by_changes = assessment.breakdowns.iter().find(|b| b.title == "Number of changes").unwrap();
    assert!(assessment.breakdown_table(by_changes, 0).to_csv().ends_with("r/*\n1,1,1.000\n"));
    assert_eq!(assessment.measures[assessment.broken_down_by()].key, "changes_accuracy");
}

#[test]
fn attributions_interval_keeps_every_author_in_every_draw() {
    // Twenty texts by `a` are right, and the only text of each of four others is unanswered.
    let text =
        |key: &str, n: usize, author: &str| format!(r#"{{"unknown-text": "{n}.txt", "{key}": "{author}"}}"#);
    let list = |key, authors: &[&str]| {
        let texts: Vec<_> = authors.iter().enumerate().map(|(n, author)| text(key, n, author)).collect();
        format!("[{}]", texts.join(","))
    };
    let authors = [&["a"; 20][..], &["b", "c", "d", "e"]].concat();
    let assessment = assess(&[
        files("c/collection-info.json", &[r#"[{"problem-name": "p"}]"#]),
        files("c/p/problem-info.json", &[r#"{"unknown-folder": "u", "candidate-authors": []}"#]),
        keyed("c/p/ground-truth.json", "ground_truth", &[&list("true-author", &authors)]),
        files("r/answers-p.json", &[&list("predicted-author", &authors[..20])]),
    ]);
    assert_eq!(assessment.runs[0].scores[0].interval, Some([0.2, 0.2]));
}
