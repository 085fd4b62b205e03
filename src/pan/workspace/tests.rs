//! Drops in the orders and under the names that people use.

use super::*;
use crate::files::Entry;
use crate::pan::Layout;

/// Drops `problems` files for each pattern, in which `#` stands for the number.
fn drop_into(workspace: &mut Workspace<u32>, patterns: &[&str], problems: u32) {
    let entry =
        |pattern: &str, n: u32| Entry { path: pattern.replace('#', &n.to_string()), handle: problems };
    workspace.add(
        Layout::of(patterns.iter().flat_map(|p| (1..=problems).map(move |n| entry(p, n))).collect()).folders,
    );
}

#[test]
fn starts_on_validation_at_any_depth() {
    let mut workspace = Workspace::default();
    let patterns =
        ["a/train/truth-problem-#.json", "a/b/Validation/TRUTH-problem-#.JSON", "a/z/problem-#.txt"];
    drop_into(&mut workspace, &patterns, 3);
    assert_eq!(workspace.dataset().unwrap().name, "a/b/Validation");
}

#[test]
fn joins_texts_and_truth_in_either_order_but_not_of_another_set() {
    let (texts, truth) = (["texts/problem-#.txt"], ["truth/truth-problem-#.json"]);
    for (first, second, problems, datasets) in
        [(texts, truth, 20, 1), (truth, texts, 20, 1), (texts, truth, 5, 2)]
    {
        let mut workspace = Workspace::default();
        drop_into(&mut workspace, &first, 20);
        drop_into(&mut workspace, &second, problems);
        assert_eq!(workspace.datasets.len(), datasets);
        assert_eq!(workspace.datasets[datasets - 1].truth.len(), problems as usize);
    }
}

#[test]
fn asks_only_while_truth_and_run_cannot_be_told_apart() {
    let mut workspace = Workspace::default();
    drop_into(&mut workspace, &["a/problem-#.truth", "b/problem-#.truth"], 3);
    assert_eq!((workspace.undecided.len(), workspace.runs.len()), (2, 0));
    let mut with_texts = workspace.clone();
    workspace.decide("b", true);
    assert_eq!((workspace.dataset().unwrap().name.as_str(), workspace.runs[0].name.as_str()), ("b", "a"));
    drop_into(&mut with_texts, &["set/problem-#.txt", "set/problem-#.truth"], 3);
    assert_eq!((with_texts.undecided.len(), with_texts.runs.len()), (0, 2));
}

const SET: [&str; 2] = ["set/problem-#.txt", "set/truth-problem-#.json"];

/// Each run's name and number of solutions.
fn runs(workspace: &Workspace<u32>) -> Vec<(&str, usize)> {
    workspace.runs.iter().map(|run| (run.name.as_str(), run.solutions.len())).collect()
}

fn after(drops: &[(&[&str], u32)]) -> Workspace<u32> {
    let mut workspace = Workspace::default();
    drops.iter().for_each(|(patterns, problems)| drop_into(&mut workspace, patterns, *problems));
    workspace
}

#[test]
fn a_second_run_of_the_same_name_is_kept_beside_the_first() {
    let (run, copies) = ("output/solution-problem-#.json", "output/problem-#.txt");
    let mut workspace = after(&[(&[run], 2), (&SET, 3), (&[run, copies], 3)]);
    assert_eq!(runs(&workspace), [("output", 2), ("output (2)", 3)]);
    assert_eq!(workspace.dataset().unwrap().name, "set");
    workspace.rename_run("output", " Team A ");
    workspace.rename_run("output (2)", "Team A");
    workspace.rename_run("Team A", "");
    assert_eq!(runs(&workspace), [("Team A", 2), ("Team A (2)", 3)]);
}

#[test]
fn levels_dropped_one_after_another_are_one_run_or_dataset() {
    let mut workspace = Workspace::default();
    for pattern in
        ["@/solution-problem-#.json", "gpt2-medium/@/solution-problem-#.json", "@/truth-problem-#.json"]
    {
        for level in ["easy", "medium", "hard"] {
            drop_into(&mut workspace, &[&pattern.replace('@', level)], 2);
        }
    }
    assert_eq!(runs(&workspace), [("*", 6), ("gpt2-medium/*", 6)]);
    assert_eq!((workspace.datasets.len(), workspace.datasets[0].truth.len()), (1, 6));
}

#[test]
fn a_folder_of_truth_alone_never_takes_the_texts_away() {
    for (folder, problems, selected) in [("set", 20, "set (2)"), ("other", 20, "other"), ("set", 5, "set")] {
        let workspace = after(&[(&SET, 20), (&[&format!("{folder}/truth-problem-#.json")], problems)]);
        let (first, now) = (&workspace.datasets[0], workspace.dataset().unwrap());
        assert_eq!((workspace.datasets.len(), now.name.as_str(), now.key), (2, selected, first.key));
        assert!(Rc::ptr_eq(&first.texts, &now.texts) && now.texts.len() == 20);
    }
}

#[test]
fn a_run_of_2018_with_copies_of_the_texts_is_asked_about() {
    let [set, run] =
        [["set/problem-#.txt", "set/problem-#.truth"], ["mine/problem-#.txt", "mine/problem-#.truth"]];
    let mut workspace = after(&[(&set, 3), (&run, 3)]);
    assert_eq!((workspace.dataset().unwrap().name.as_str(), workspace.doubtful()), ("set", Some(1)));
    workspace.make_run(1);
    assert_eq!((runs(&workspace), workspace.doubtful()), (vec![("mine", 3)], None));

    let mut workspace = after(&[(&run, 3), (&set, 3)]);
    workspace.confirm_truth(workspace.doubtful().unwrap());
    workspace.make_run(workspace.doubtful().unwrap());
    assert_eq!((workspace.dataset().unwrap().name.as_str(), runs(&workspace)), ("set", vec![("mine", 3)]));
}

#[test]
fn a_corrected_file_goes_into_its_run_or_truth() {
    let files: &[&str] = &["solution-problem-#.json", "truth-problem-#.json"];
    let workspace = after(&[(&SET, 40), (&["a/solution-problem-#.json"], 40), (files, 1)]);
    assert_eq!((runs(&workspace), workspace.datasets.len()), (vec![("a", 40)], 1));
    for files in [&workspace.runs[0].solutions, &workspace.datasets[0].truth] {
        assert_eq!([1, 2].map(|number| files[&Id::from(number)]), [1, 40]);
    }
}

#[test]
fn a_corrected_file_waits_if_it_fits_several_runs() {
    let both = ["a/solution-problem-#.json", "b/solution-problem-#.json"];
    let mut workspace = after(&[(&both, 40), (&["solution-problem-#.json"], 1)]);
    assert_eq!(workspace.correctable(&workspace.loose), [(0, None), (1, None)]);
    workspace.place_loose(Some((1, None)));
    assert_eq!([0, 1].map(|run| workspace.runs[run].solutions[&Id::from(1)]), [40, 1]);
    assert!(workspace.loose.is_empty() && workspace.runs.len() == 2);
}
