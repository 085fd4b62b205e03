//! The `seamline` command, as a user runs it.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Output {
    ok: bool,
    out: String,
    err: String,
}

impl Output {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A scratch folder with a copy of the demo's folders.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for folder in ["dataset", "run", "documents"] {
            fs::create_dir(desk.0.path().join(folder)).unwrap();
            for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("demo").join(folder))
                .unwrap()
                .flatten()
            {
                fs::copy(file.path(), desk.0.path().join(folder).join(file.file_name())).unwrap();
            }
        }
        desk
    }

    /// Standard input is the essay.
    fn run(&self, line: &str) -> Output {
        let essay = fs::File::open(self.0.path().join("documents/borrowed-passage.txt")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_seamline"));
        let output = command.args(line.split(' ')).current_dir(&self.0).stdin(essay).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { ok: output.status.success(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn remove(&self, file: &str) {
        fs::remove_file(self.0.path().join(file)).unwrap();
    }
}

#[test]
fn detects_in_a_file_or_on_standard_input() {
    let desk = Desk::new();
    let result = desk.run("detect - --json").json();
    assert_eq!(result, desk.run("detect documents/borrowed-passage.txt --json").json());
    assert_eq!((&result["verdict"], &result["profile"]), (&json!("several-authors"), &json!("prose")));
    assert_eq!((&result["multi-author"], &result["changes"]), (&json!(1), &json!([0, 0, 0, 1, 0, 1, 0])));
    let plain = desk.run("detect - --authors 3").out;
    assert!(plain.contains("author 3") && plain.contains("Finding none clears nobody"), "{plain}");
}

#[test]
fn exports_keep_text_as_text_and_never_replace_the_document() {
    let desk = Desk::new();
    let text = format!("=1+1 <b>\u{1b}[2J\n\n{}", desk.read("documents/one-writer.txt"));
    desk.write("a.txt", &text);
    let output = desk.run("detect a.txt --csv a.csv --report a.html");
    assert!(output.ok && !output.out.contains('\u{1b}'));
    assert!(desk.read("a.csv").contains(",'=1+1 <b>"));
    assert!(desk.read("a.html").contains("=1+1 &lt;b&gt;"));
    assert!(!desk.run("detect a.txt --csv ./a.txt").ok);
    assert_eq!(desk.read("a.txt"), text);
}

#[test]
fn a_folder_gives_a_verdict_for_each_file_that_can_be_read() {
    let desk = Desk::new();
    desk.write("documents/empty.txt", "");
    let output = desk.run("detect documents --json");
    let rows = &output.json()["documents"];
    assert_eq!(
        [0, 2, 3].map(|row| rows[row]["verdict"].as_str().unwrap()),
        ["several-authors", "no-change-found", "several-authors"]
    );
    assert!(rows[1]["error"].as_str().unwrap().contains("no text") && !output.ok);
}

#[test]
fn a_dataset_needs_no_truth_and_one_bad_text_loses_nothing_else() {
    let desk = Desk::new();
    assert!(desk.run("detect -i dataset -o out/first").ok);
    assert_eq!(desk.run("score -t dataset -p out/first --json").json()["complete"], true);
    (1..=8).for_each(|n| desk.remove(&format!("dataset/truth-problem-{n}.json")));
    desk.write("dataset/problem-2.txt", "");
    desk.write("dataset/problem-6.txt", &desk.read("dataset/problem-6.txt").replace('\n', " \r\n\r\n"));
    let output = desk.run("detect -i dataset -o out/second");
    assert!(
        !output.ok
            && output.err.contains("problem-2.txt: it has no text")
            && output.err.contains("the profile is pan21")
    );
    assert_eq!(
        desk.read("out/second/solution-problem-6.json"),
        desk.read("out/first/solution-problem-6.json")
    );
}

#[test]
fn scores_and_writes_the_official_file() {
    let desk = Desk::new();
    let result = desk.run("score -t dataset -p run -o out --json").json();
    // One of the two single-author documents is flagged: F1 2/3 for that label and 12/13 for the other.
    let task1 = result["measures"]["task1_score"].as_f64().unwrap();
    assert!((task1 - (2.0 / 3.0 + 12.0 / 13.0) / 2.0).abs() < 1e-12);
    assert!(
        desk.read("out/evaluation.txt")
            .starts_with("measure{\n  key: \"task1_score\"\n  value: \"0.79487179487179")
    );
    assert_eq!(desk.run("score -t dataset -p run -p run --json").json(), json!([result, result]));
}

#[test]
fn a_faulty_run_fails_and_its_partial_score_is_kept_apart() {
    let desk = Desk::new();
    desk.remove("run/solution-problem-4.json");
    let output = desk.run("score -t dataset -p run -o out --json");
    assert!(!output.ok && output.err.contains("solution-problem-4.json: it is missing"));
    assert_eq!(
        (&output.json()["measures"], &output.json()["partial"]["task2_score"]["scored"]),
        (&json!({}), &json!(7))
    );
    assert!(!desk.0.path().join("out").exists());
}

#[test]
fn a_wrong_path_is_named() {
    let desk = Desk::new();
    for (line, message) in [
        ("detect nowhere.txt", "nowhere.txt: it cannot be read"),
        ("detect -i documents -o out", "documents: it holds no problem-X.txt"),
        ("detect dataset", "seamline detect -i dataset"),
        ("score -t run -p run", "run: it holds no truth"),
        ("score -t dataset -p dataset", "dataset: it holds no solution"),
    ] {
        let output = desk.run(line);
        assert!(
            !output.ok && output.out.is_empty() && output.err.contains(message),
            "{line}: {}",
            output.err
        );
    }
}
