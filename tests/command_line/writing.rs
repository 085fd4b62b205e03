//! No output destroys a user's file, and none is left half written.

use super::*;

const DETECT: &str = "detect --profile pan21";
const ESSAY: &str = "documents/borrowed-passage.txt";

/// Runs a command that must fail with `message`, and leave `file` as it is.
#[track_caller]
fn assert_keeps(desk: &Desk, line: &str, file: &str, message: &str) -> Output {
    let (before, output) = (desk.read(file), desk.run(line));
    assert!(!output.ok && output.err.contains(message), "{line}: {}", output.err);
    assert_eq!(desk.read(file), before, "{line}");
    output
}

/// Runs a command as on a full disk: no file may grow past a few hundred bytes.
#[cfg(unix)]
fn run_without_room(desk: &Desk, line: &str) -> bool {
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_seamline")]).current_dir(&desk.0);
    command.output().unwrap().status.success()
}

#[test]
fn an_export_never_replaces_a_document() {
    let desk = Desk::new();
    fs::hard_link(desk.0.path().join(ESSAY), desk.0.path().join("link.csv")).unwrap();
    let known = "authors/Diarist/choir.txt";
    for (options, file) in [
        (format!("documents --csv {ESSAY}"), ESSAY),
        (format!("--report {ESSAY} documents/one-writer.txt"), ESSAY),
        (format!("{ESSAY} --candidates authors --csv {known}"), known),
        (format!("{ESSAY} --csv link.csv"), "link.csv"),
        (format!("- --report {ESSAY}"), ESSAY),
    ] {
        assert_keeps(&desk, &format!("{DETECT} {options}"), file, "not an earlier output of this kind");
    }
}

#[test]
fn an_export_replaces_only_an_earlier_one_of_its_kind() {
    let desk = Desk::new();
    for input in [ESSAY, "documents/one-writer.txt"] {
        assert!(desk.run(&format!("{DETECT} {input} --csv a.csv --report a.html")).ok);
    }
    assert!(desk.read("a.html").contains("one-writer.txt"));
    assert!((0..2).all(|_| desk.run(&format!("{DETECT} documents --csv documents/all.csv")).ok));
    assert_keeps(&desk, &format!("{DETECT} {ESSAY} --csv a.html"), "a.html", "not an earlier output");
}

#[test]
fn a_failed_export_loses_no_verdict() {
    let desk = Desk::new();
    let output = desk.run(&format!("{DETECT} documents --json --csv {ESSAY}/a.csv"));
    assert!(!output.ok && output.json()["documents"].as_array().unwrap().len() == 3);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_report_and_no_partial_zip() {
    let desk = Desk::new();
    let report = format!("{DETECT} {ESSAY} --report a.html");
    assert!(desk.run(&report).ok);
    let (before, files) = (desk.read("a.html"), fs::read_dir(&desk.0).unwrap().count());
    let build = "build -i authors -o set.zip --recipe prose --documents 40";
    assert!(!run_without_room(&desk, &report) && !run_without_room(&desk, build));
    assert_eq!((desk.read("a.html"), fs::read_dir(&desk.0).unwrap().count()), (before, files));
    assert!(desk.run(build).ok);
}

#[test]
fn an_interrupted_run_leaves_the_earlier_one_whole() {
    let desk = Desk::new();
    (1..=400).for_each(|n| desk.write(&format!("big/problem-{n}.txt"), &desk.read(ESSAY)));
    assert!(desk.run("detect -i big -o out --method always").ok);
    let solutions =
        || (1..=400).map(|n| desk.read(&format!("out/solution-problem-{n}.json"))).collect::<Vec<_>>();
    let before = solutions();
    let mut command = Command::new(env!("CARGO_BIN_EXE_seamline"));
    command.args(["detect", "-i", "big", "-o", "out", "--profile", "pan21"]).env("RAYON_NUM_THREADS", "1");
    let mut child = command.current_dir(&desk.0).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && solutions() == before);
}

#[test]
fn a_text_that_fails_keeps_no_solution_from_the_earlier_run() {
    let desk = Desk::new();
    assert!(desk.run("detect -i dataset -o out --method always").ok);
    desk.write("dataset/problem-2.txt", "");
    assert!(!desk.run("detect -i dataset -o out --method never").ok);
    assert!(desk.run("score -t dataset -p out").err.contains("solution-problem-2.json: it is missing"));
}

#[test]
fn a_run_never_replaces_another_systems_solutions_or_a_corrected_one() {
    let desk = Desk::new();
    let detect = |folder| format!("detect -i dataset -o {folder} --method always");
    assert_keeps(&desk, &detect("run"), "run/solution-problem-1.json", "no record of writing it");
    assert!(desk.run(&detect("out")).ok);
    desk.write("out/solution-problem-3.json", "{}");
    assert_keeps(&desk, &detect("out"), "out/solution-problem-3.json", "changed since");
    desk.write("run/.seamline-run", "");
    assert!(desk.run(&detect("run")).ok);
}

#[test]
fn scores_tables_and_answers_replace_only_their_own() {
    let desk = Desk::new();
    for (line, file) in [
        ("score -t dataset -p run -o @", "evaluation.txt"),
        ("score -t dataset -p run --export @", "leaderboard.csv"),
        ("attribute -i authors -o @", "answers-texts.json"),
    ] {
        assert!((0..2).all(|_| desk.run(&line.replace('@', "ours")).ok), "{line}");
        desk.write(&format!("theirs/{file}"), "My notes");
        assert!(
            !assert_keeps(&desk, &line.replace('@', "theirs"), &format!("theirs/{file}"), file)
                .out
                .is_empty()
        );
    }
    assert_eq!(desk.read("ours/evaluation.txt").matches("task1_score").count(), 2);
}
