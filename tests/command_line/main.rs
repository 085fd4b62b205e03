//! The `seamline` command, as a user runs it.
#![cfg(not(target_arch = "wasm32"))]

mod reading;
mod writing;

use std::fs;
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
        for file in walkdir::WalkDir::new("demo").min_depth(1).into_iter().flatten() {
            let copy = desk.0.path().join(file.path().strip_prefix("demo").unwrap());
            if file.file_type().is_dir() {
                fs::create_dir(copy)
            } else {
                fs::copy(file.path(), copy).map(drop)
            }
            .unwrap();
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
        fs::create_dir_all(self.0.path().join(file).parent().unwrap()).unwrap();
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
    assert!(
        plain.contains("author 3") && plain.contains("the text may still have several authors"),
        "{plain}"
    );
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
fn a_class_is_ranked_with_its_shared_passages_and_its_earlier_work() {
    let desk = Desk::new();
    let rows = desk.run("detect class --profile prose-light --json").json()["documents"].take();
    let of = |key: &str| rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect::<Vec<_>>();
    assert_eq!(of("shared-words"), [0, 0, 86, 86, 0]);
    assert!(of("rank")[1..4].iter().all(|rank| rank.as_u64() <= Some(3)));
    assert_eq!(rows[0]["shared-passages"][0]["wording"], "prompt");
    assert_eq!(rows[3]["earlier-work"]["files"], json!(["class/earlier/Student D/Homework.txt"]));

    // The same, with the prompt and the earlier work kept elsewhere.
    for (from, to) in [("class/earlier", "portfolios"), ("class/prompt.txt", "task.txt")] {
        fs::rename(desk.0.path().join(from), desk.0.path().join(to)).unwrap();
    }
    let apart =
        desk.run("detect class --profile prose-light --earlier portfolios --prompt task.txt --json").json();
    assert_eq!(apart["documents"][0], rows[0]);
    assert_eq!(apart["documents"][3]["earlier-work"]["summary"], rows[3]["earlier-work"]["summary"]);
}

#[test]
fn keep_voice_lists_what_to_change() {
    let detect = |voice| {
        Desk::new()
            .run(&format!("detect documents/borrowed-passage.txt --profile prose-light --keep-voice {voice}"))
    };
    assert!(
        detect(1).out.contains("To make author 2 read like author 1:\n  Fewer words of 9 letters or more")
    );
    assert!(detect(3).err.contains("--keep-voice 3: the text was divided among 2 authors"));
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
    let both = desk.run("score -t dataset -p run -p run --json").json();
    assert_eq!(
        (&both[1]["measures"], &both[1]["tests"][0]["p"]["task1_score"]),
        (&result["measures"], &json!(1.0))
    );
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

#[test]
fn each_baseline_gives_a_whole_run_and_all_are_compared() {
    let desk = Desk::new();
    let methods = ["random", "never", "always", "rnd1", "rnd2", "c99", "singh", "khan"];
    for method in methods {
        assert!(desk.run(&format!("detect -i dataset -o all/{method} --method {method} --seed 4")).ok);
    }
    let output = desk.run("score -t dataset -p all --export tables");
    assert!(output.ok && output.out.contains("Significance of differences"), "{}", output.err);
    assert_eq!(desk.read("tables/leaderboard.csv").lines().count(), 1 + methods.len());
    assert!(desk.read("tables/verdicts-that-are-right-by-one-author-or-several.svg").starts_with("<svg"));
    desk.run("detect -i dataset -o again --method random --seed 4");
    assert_eq!(desk.read("again/solution-problem-6.json"), desk.read("all/random/solution-problem-6.json"));
}

#[test]
fn a_run_of_2018_has_positions_and_never_replaces_the_truth() {
    let desk = Desk::new();
    let (first, second) = (
        format!("Café 🙂. {}", desk.read("authors/Diarist/choir.txt")),
        desk.read("authors/Essayist/maps.txt"),
    );
    let truth = json!({"changes": true, "positions": [first.chars().count()]});
    desk.write("early/problem-1.txt", &(first + &second));
    ["early", "apart"]
        .iter()
        .for_each(|folder| desk.write(&format!("{folder}/problem-1.truth"), &truth.to_string()));
    for folder in ["early", "apart"] {
        assert!(desk.run(&format!("detect -i early -o {folder}")).err.contains("may be the truth"));
        assert_eq!(desk.read(&format!("{folder}/problem-1.truth")), truth.to_string());
    }
    assert!(desk.run("detect -i early -o out").ok && desk.run("detect -i early -o out").ok);
    assert_eq!(serde_json::from_str::<Value>(&desk.read("out/problem-1.truth")).unwrap(), truth);
    assert_eq!(desk.run("score -t early -p out --json").json()["measures"]["accuracy"], 1.0);
    assert!(
        desk.run("detect -i early -o later --edition 2019").err.contains("has not been measured on PAN 2019")
    );
}

#[test]
fn levels_get_their_own_profiles_and_folders() {
    let desk = Desk::new();
    for level in ["easy", "hard"] {
        desk.write(
            &format!("pan24/{level}/validation/problem-1.txt"),
            &desk.read("documents/three-voices.txt"),
        );
        desk.write(
            &format!("pan24/{level}/validation/truth-problem-1.json"),
            r#"{"authors": 3, "changes": [1, 1]}"#,
        );
    }
    assert!(desk.run("detect -i pan24 -o out").err.contains("profile pan24-easy, pan24-hard"));
    assert!(desk.run("detect -i pan24/hard/validation -o flat").ok);
    assert_eq!(desk.read("flat/solution-problem-1.json"), desk.read("out/hard/solution-problem-1.json"));
    assert_eq!(
        desk.run("score -t pan24 -p out --json").json()["measures"],
        json!({"task1_f1_score": 0.5, "task3_f1_score": 0.5})
    );
}

#[test]
fn attributes_a_folder_or_a_collection_and_names_voices() {
    let desk = Desk::new();
    let texts = &desk.run("attribute -i authors --json").json()["texts"];
    assert_eq!(
        [0, 1, 2].map(|text| texts[text]["author"].as_str()),
        [Some("Essayist"), Some("Diarist"), None]
    );

    desk.write(
        "both.txt",
        &(desk.read("authors/unknown/first.txt") + "\n" + &desk.read("authors/unknown/second.txt")),
    );
    let voices = &desk.run("detect both.txt --authors 2 --candidates authors --json").json()["voices"];
    assert_eq!([&voices[0]["author"], &voices[1]["author"]], ["Essayist", "Diarist"]);

    let names = ["Diarist", "Essayist", "Reporter"].map(|name| json!({"author-name": name}));
    desk.write(
        "authors/problem-info.json",
        &json!({"unknown-folder": "unknown", "candidate-authors": names}).to_string(),
    );
    desk.write("collection-info.json", r#"[{"problem-name": "authors", "language": "en"}]"#);
    ["dataset", "run"].iter().for_each(|folder| fs::remove_dir_all(desk.0.path().join(folder)).unwrap());
    assert!(desk.run("attribute -i . -o out --open-set").ok);
    let answers: Value = serde_json::from_str(&desk.read("out/answers-authors.json")).unwrap();
    assert_eq!(answers[0], json!({"unknown-text": "first.txt", "predicted-author": "Essayist"}));
    desk.write("collection-info.json", r#"[{"problem-name": "../authors"}]"#);
    assert!(desk.run("attribute -i . -o out").err.contains("not a plain name"));
}

#[test]
fn a_built_dataset_records_its_profile() {
    let desk = Desk::new();
    assert!(
        desk.run("build -i authors -o set.zip --recipe prose --documents 40")
            .out
            .contains("Dataset overview")
    );
    assert!(!desk.run("build -i authors -o set.zip --recipe prose").ok);
    assert!(desk.run("detect -i set.zip -o out").err.contains("(profile prose)"));
    assert_eq!(desk.run("score -t set.zip -p out --json").json()["complete"], true);
}
