//! The official measures and files of each edition, on small cases whose values are worked out in the comments.

mod partial;

use crate::files::{Contents, Entry};
use crate::pan::metrics::{Assessment, Material, Resampling};
use crate::pan::{Answers, Edition, FileKind, Format, Id, Layout, Task, Workspace, guess};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Tree = Vec<(String, String)>;

/// A file for each of `contents`, with its number in place of the `#` of `pattern`.
fn files(pattern: &str, contents: &[&str]) -> Tree {
    (1..)
        .zip(contents)
        .map(|(number, text)| (pattern.replace('#', &number.to_string()), (*text).to_owned()))
        .collect()
}

/// Each list as `key`'s value.
fn keyed(pattern: &str, key: &str, values: &[&str]) -> Tree {
    files(pattern, values)
        .into_iter()
        .map(|(path, value)| (path, format!("{{\"{key}\": {value}}}")))
        .collect()
}

/// Scores a tree as the page would, by the edition that its files show.
fn assess(parts: &[Tree]) -> Assessment {
    let entry =
        |(path, text): (String, String)| Entry::<Contents> { path, handle: Ok(text.into_bytes().into()) };
    let mut workspace = Workspace::default();
    workspace.add(Layout::of(parts.concat().into_iter().map(entry).collect()).folders);
    let set = workspace.dataset().unwrap();
    let format = guess(&set.name, &set.info, &set.truth).unwrap().format;
    let runs: Vec<_> = workspace.runs.iter().map(|run| (run.name.as_str(), &*run.solutions)).collect();
    Assessment::new(
        Material { format, truth: &set.truth, info: &set.info, texts: &set.texts },
        &runs,
        Resampling::default(),
    )
    .unwrap()
}

#[track_caller]
fn assert_scores(assessment: &Assessment, expected: &[(&str, f64)]) {
    let found = assessment.official(0);
    let agrees = |((key, value), expected): (&(String, f64), &(&str, f64))| {
        key == expected.0 && (value - expected.1).abs() < 1e-12
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(agrees), "{found:?}");
}

fn record(key: &str, value: &str) -> String {
    format!("measure{{\n  key: \"{key}\"\n  value: \"{value}\"\n}}")
}

fn faults(assessment: &Assessment) -> Vec<(&str, bool)> {
    assessment.runs[0].faults.iter().map(|fault| (fault.file.as_str(), fault.stops)).collect()
}

#[test]
fn in_2017_a_missing_solution_adds_nothing_and_is_named() {
    let set = [
        files("t/problem-#.txt", &["a b c d e f g hh"; 2]),
        keyed("t/problem-#.truth", "borders", &["[8]", "[]"]),
    ];
    let assessment = assess(&[set.concat(), keyed("r/problem-#.truth", "borders", &["[6]"])]);
    // Of seven windows of two words, two differ, and two of three borders are shared.
    assert_scores(
        &assessment,
        &[("windowDiff", 1.0 / 7.0), ("winP", 1.0 / 3.0), ("winR", 1.0 / 3.0), ("winF", 1.0 / 3.0)],
    );
    assert_eq!(faults(&assessment), [("problem-2.truth", false)]);
    assert!(
        assessment.runs[0].files[0]
            .contents
            .ends_with(&format!("}}\n{}", record("winF", "0.3333333333333333")))
    );
}

#[test]
fn in_2018_solved_problems_are_counted_apart_and_changes_are_placed() {
    let truths = [
        r#"{"changes": true, "positions": [5]}"#,
        r#"{"changes": true, "positions": [10]}"#,
        r#"{"changes": false}"#,
    ];
    let set = [files("t/problem-#.txt", &["One.\nTwo. Three."; 3]), files("t/problem-#.truth", &truths)];
    let assessment = assess(&[set.concat(), keyed("r/problem-#.truth", "changes", &["1", "false"])]);
    assert_scores(&assessment, &[("accuracy", 1.0 / 3.0), ("accuracy_solved", 0.5)]);
    let places =
        assessment.breakdowns.iter().find(|breakdown| breakdown.title == "Where the changes fall").unwrap();
    let csv = assessment.breakdown_table(places, 0).to_csv();
    assert!(csv.ends_with("at paragraph ends,1,1.000\ninside paragraphs,1,0.000\n"), "{csv}");
}

#[test]
fn in_2019_the_error_in_the_count_is_a_cheapest_path() {
    let set = [files("t/problem-#.txt", &["a"; 3]), keyed("t/problem-#.truth", "authors", &["1", "2", "3"])];
    let assessment = assess(&[set.concat(), keyed("r/problem-#.truth", "authors", &["2", "\"2\"", "2.9"])]);
    // N = 2, M = 1 and K = 3. The path takes both cells: -1/3, and 0.75/4 - 1/3.
    let oci = 1.0 - 2.0 / 3.0 + 0.1875;
    assert_scores(
        &assessment,
        &[("accuracy_sm", 2.0 / 3.0), ("OCI", oci), ("rank", (2.0 / 3.0 + 1.0 - oci) / 2.0)],
    );
    assert!(assessment.runs[0].files[0].contents.contains("}measure{"));
}

#[test]
fn in_2020_the_two_datasets_count_alike() {
    let [one, two] =
        [r#"{"multi-author": 0, "changes": [0, 0]}"#, r#"{"multi-author": 1, "changes": [0, 1]}"#];
    let assessment = assess(&[
        files("t/dataset-narrow/truth-problem-#.json", &[one]),
        files("t/dataset-wide/truth-problem-#.json", &[one, two]),
        files("r/dataset-narrow/solution-problem-#.json", &[one]),
        files("r/dataset-wide/solution-problem-#.json", &[two, two]),
    ]);
    assert_scores(&assessment, &[("task1_score", 0.75), ("task2_score", 0.875)]);
    assert!(assessment.runs[0].files[0].appends && assessment.runs[0].files[0].path == "evaluation.txt");
}

fn of_2021(pattern: &str, documents: &[&[u32]]) -> Tree {
    let texts: Vec<_> =
        documents.iter().map(|authors| Answers::from_authors(authors).to_json(Format::PAN_2021)).collect();
    files(pattern, &texts.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn in_2021_numbers_count_as_they_stand_and_an_absent_label_caps_the_score() {
    let truth = of_2021("t/truth-problem-#.json", &[&[1, 1, 1], &[1, 2, 2], &[1, 2, 3, 1]]);
    let assessment = assess(&[
        truth.clone(),
        of_2021("r/solution-problem-#.json", &[&[1, 1, 2], &[1, 2, 2], &[1, 2, 5, 1]]),
    ]);
    // Task 1: label 0 has F1 0, label 1 has 4/5. Task 2: 4/5 and 8/9. Task 3: 10/11, 6/7, 0 and 0.
    let expected = [
        ("task1_score", 0.4),
        ("task2_score", (0.8 + 8.0 / 9.0) / 2.0),
        ("task3_score", (10.0 / 11.0 + 6.0 / 7.0) / 4.0),
    ];
    assert_scores(&assessment, &expected);
    assert_eq!(
        assessment.remarks,
        ["The truth never has 4 in “paragraph-authors”, so task3_score cannot be higher than 0.75."]
    );
    assert!(
        assessment.runs[0].classes[1]
            .to_csv()
            .ends_with("no change,1.000,0.667,0.800,2,1\nchange,0.800,1.000,0.889,0,4\n")
    );

    // Wrong lengths that cancel are not misaligned and scored.
    let assessment =
        assess(&[truth, of_2021("r/solution-problem-#.json", &[&[1, 1, 1, 1], &[1, 2], &[1, 2, 3, 1]])]);
    assert_scores(&assessment, &[]);
    assert_eq!((assessment.runs[0].scores[1].value, assessment.runs[0].faults.len()), (Some(0.5), 4));
}

#[test]
fn a_solution_that_contradicts_itself_is_scored_and_named() {
    let run = files(
        "r/solution-problem-#.json",
        &[r#"{"multi-author": 0, "changes": [1], "paragraph-authors": [1, 2]}"#],
    );
    let assessment = assess(&[of_2021("t/truth-problem-#.json", &[&[1, 2]]), run]);
    assert!(assessment.runs[0].is_complete());
    assert_eq!(faults(&assessment), [("solution-problem-1.json", false)]);
}

#[test]
fn in_2022_authors_are_also_matched() {
    let truth = keyed("pan22/dataset2/test/truth-problem-#.json", "paragraph-authors", &["[1, 2, 2, 2]"]);
    let assessment =
        assess(&[truth, keyed("r/solution-problem-#.json", "paragraph-authors", &["[1, 1, 1, 1]"])]);
    assert_scores(&assessment, &[("task2_f1_score", 0.4 / 5.0), ("task2_der", 0.75), ("task2_jer", 0.125)]);
}

#[test]
fn from_2022_on_a_wrong_length_is_skipped_and_a_missing_file_voids_its_level() {
    let truth =
        |level: &str| keyed(&format!("pan24/{level}/truth-problem-#.json"), "changes", &["[0, 1, 1]", "[1]"]);
    let run = |level: &str, lists| keyed(&format!("r/{level}/solution-problem-#.json"), "changes", lists);
    let assessment = assess(&[
        truth("easy"),
        truth("hard"),
        run("easy", &["[0, 0, 1]", "[0, 0]"]),
        run("hard", &["[0, 1, 1]"]),
    ]);
    assert_scores(&assessment, &[("task1_f1_score", 2.0 / 3.0)]);
    assert_eq!(
        faults(&assessment),
        [("hard/solution-problem-2.json", true), ("easy/solution-problem-2.json", false)]
    );
    let expected =
        format!("{}\n{}\n", record("task1_f1_score", "0.6666666666666666"), record("task3_f1_score", "None"));
    assert_eq!(assessment.runs[0].files[0].contents, expected);
}

#[test]
fn a_flat_run_is_not_guessed_at_among_levels() {
    let truth = |level: &str| keyed(&format!("pan24/{level}/truth-problem-#.json"), "changes", &["[0, 1]"]);
    let run = keyed("r/solution-problem-#.json", "changes", &["[0, 1]"]);
    assert_scores(&assess(&[truth("hard"), run.clone()]), &[("task3_f1_score", 1.0)]);
    let assessment = assess(&[truth("easy"), truth("hard"), run]);
    assert_eq!(faults(&assessment), [("the run", true)]);
}

#[test]
fn attribution_counts_true_authors_and_first_answers() {
    let verdicts = |key: &str, authors: &[(u32, &str)]| {
        let each = authors
            .iter()
            .map(|(text, author)| format!(r#"{{"unknown-text": "{text}.txt", "{key}": "{author}"}}"#));
        format!("[{}]", each.collect::<Vec<_>>().join(","))
    };
    let score = |last: &str| {
        let truth = verdicts("true-author", &[(1, "a"), (2, "a"), (3, "b"), (4, last)]);
        assess(&[
            files("c/collection-info.json", &[r#"[{"problem-name": "p", "language": "en"}]"#]),
            files(
                "c/p/problem-info.json",
                &[r#"{"unknown-folder": "u", "candidate-authors": [{"author-name": "c"}]}"#],
            ),
            keyed("c/p/ground-truth.json", "ground_truth", &[&truth]),
            files(
                "r/answers-p.json",
                &[&verdicts("predicted-author", &[(1, "a"), (1, "b"), (3, "c"), (4, "a")])],
            ),
        ])
    };
    // Author a has one of two texts, and one of another's. Author b has none.
    let closed = score("b");
    assert_scores(&closed, &[("mean macro-f1", 0.25)]);
    assert_eq!(closed.runs[0].files[0].contents, "measure {\n key: \"mean macro-f1\"\n value: \"0.25\"\n}\n");
    assert!(
        closed.runs[0].files[1]
            .contents
            .starts_with("{\n    \"overall_score\": 0.25,\n    \"problems\": [\n        {\n")
    );
    assert_eq!(faults(&closed), [("p/2.txt", false)]);
    let open = score("<UNK>");
    assert_scores(&open, &[("mean macro-f1", 0.25)]);
    assert!(
        open.format.edition == Edition::Attribution2019 && !open.runs[0].files[1].contents.contains("micro")
    );
}

#[test]
fn a_perfect_run_scores_the_most_and_no_order_of_files_changes_a_score() {
    let rng = &mut Pcg64::seed_from_u64(8);
    for edition in Edition::ALL.iter().copied().filter(|edition| !edition.is_attribution()) {
        let mut tree = Tree::new();
        for (level, number) in edition
            .levels()
            .map(Some)
            .chain((edition.levels().count() == 0).then_some(None))
            .flat_map(|l| (1..40).map(move |n| (l, n)))
        {
            let mut answers = || {
                let authors = rng.random_range(1..=if edition == Edition::Y2021 { 4 } else { 5 });
                let authors: Vec<u32> = (0..6).map(|_| rng.random_range(1..=authors)).collect();
                Answers::from_authors(&authors)
                    .with(Task::Borders, [rng.random_range(1..50)])
                    .to_json(Format { edition, level })
            };
            let (id, right, wrong) = (Id::from(number).at(level), answers(), answers());
            let file = |folder: &str, kind: FileKind, text: &str| {
                (format!("{folder}/{}", kind.path(&id, edition)), text.to_owned())
            };
            let set = format!("pan{}", edition.id());
            tree.extend([
                file(&set, FileKind::Text, &"word ".repeat(12)),
                file(&set, FileKind::Truth, &right),
            ]);
            tree.extend([file("a", FileKind::Solution, &right), file("b", FileKind::Solution, &wrong)]);
        }
        let first = assess(std::slice::from_ref(&tree));
        assert_eq!((first.format.edition, first.ranking(first.ranked_by())), (edition, vec![0, 1]));
        for (about, score) in first.measures.iter().zip(&first.runs[0].scores) {
            let best = if about.lower_is_better { 0.0 } else { 1.0 };
            assert!(
                score.is_complete && (score.value.unwrap() - best).abs() < 1e-9,
                "{edition:?} {}",
                about.key
            );
        }
        tree.shuffle(rng);
        assert_eq!(assess(&[tree]), first);
    }
}
