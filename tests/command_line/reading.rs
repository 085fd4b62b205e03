//! Every file is read or named, and one bad file loses nothing else.

use super::*;

const DETECT: &str = "detect --profile pan21";

fn authors_found(output: &Output) -> Vec<Value> {
    output.json()["texts"].as_array().unwrap().iter().map(|text| text["author"].clone()).collect()
}

#[test]
fn attribute_names_what_it_cannot_read_and_goes_on() {
    let desk = Desk::new();
    desk.write("authors/Diarist/photo.png", "PNG");
    let output = desk.run("attribute -i authors --json");
    assert!(output.ok && output.err.contains("photo.png: it is not of a kind"), "{}", output.err);
    desk.write("authors/Diarist/empty.txt", "");
    let second = desk.run("attribute -i authors --json");
    assert!(!second.ok && second.err.contains("empty.txt: it has no text") && second.out == output.out);
}

#[test]
fn files_of_other_kinds_are_in_the_table_and_the_csv() {
    let desk = Desk::new();
    desk.write("documents/photo.png", "PNG");
    let output = desk.run(&format!("{DETECT} documents --csv a.csv"));
    assert!(output.ok && output.out.contains("documents/photo.png: it is not of a kind"));
    assert!(desk.read("a.csv").contains("documents/photo.png,Not read"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_named_and_not_waited_for() {
    let desk = Desk::new();
    assert!(Command::new("mkfifo").arg(desk.0.path().join("documents/pipe.txt")).status().unwrap().success());
    assert!(desk.run(&format!("{DETECT} documents")).out.contains("pipe.txt: it is a pipe"));
}

#[cfg(unix)]
#[test]
fn a_name_with_control_characters_stays_on_its_line() {
    let desk = Desk::new();
    desk.write("odd/a\nb\u{1b}[2J.txt", &desk.read("documents/one-writer.txt"));
    let table = desk.run(&format!("{DETECT} odd --csv a.csv")).out;
    assert!([table, desk.read("a.csv")].iter().all(|text| text.contains(r"odd/a\nb\u{1b}[2J.txt")));
    assert_eq!(
        desk.run(&format!("{DETECT} odd --json")).json()["documents"][0]["file"],
        "odd/a\nb\u{1b}[2J.txt"
    );
}

#[test]
fn one_name_in_two_unicode_forms_is_one_author() {
    let desk = Desk::new();
    for (name, text) in
        [("Zoë_a", "Diarist/choir"), ("Zoe\u{308}_b", "Diarist/bicycle"), ("Bo_a", "Essayist/maps")]
    {
        desk.write(&format!("flat/{name}.txt"), &desk.read(&format!("authors/{text}.txt")));
    }
    assert_eq!(desk.run("attribute -i flat --json").json()["candidates"], json!(["Bo", "Zoë"]));
}

#[test]
fn a_table_is_taken_wherever_a_corpus_is() {
    let desk = Desk::new();
    let (mut csv, mut lines) = ("Author,Text\n".to_owned(), String::new());
    for file in walkdir::WalkDir::new("demo/authors").min_depth(2).sort_by_file_name().into_iter().flatten() {
        let author = file.path().parent().unwrap().file_name().unwrap().to_str().unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        csv += &format!("{author},\"{}\"\n", text.replace('"', "\"\""));
        lines += &format!("{}\n", json!({"author": author, "text": text}));
    }
    desk.write("corpus.csv", &csv);
    desk.write("corpus.jsonl", &lines);
    let expected = authors_found(&desk.run("attribute -i authors --json"));
    for file in ["corpus.csv", "corpus.jsonl"] {
        assert_eq!(authors_found(&desk.run(&format!("attribute -i {file} --json"))), expected);
        let named =
            desk.run(&format!("{DETECT} authors/unknown/first.txt --authors 1 --candidates {file} --json"));
        assert_eq!(named.json()["voices"][0]["author"], "Essayist");
        assert!(desk.run(&format!("build -i {file} -o {file}.zip --recipe prose --documents 40")).ok);
    }
}

#[test]
fn a_number_of_authors_changes_the_division_and_not_the_verdict() {
    let desk = Desk::new();
    let rows =
        |options: &str| desk.run(&format!("{DETECT} documents --json{options}")).json()["documents"].clone();
    let (free, forced) = (rows(""), [rows(" --authors 1"), rows(" --authors 2")]);
    for (rows, authors) in forced.iter().zip(1..) {
        assert!(
            (0..3).all(|row| rows[row]["verdict"] == free[row]["verdict"] && rows[row]["authors"] == authors)
        );
    }
}

#[test]
fn a_run_in_a_damaged_zip_is_named_and_the_others_are_scored() {
    let desk = Desk::new();
    desk.write("run/other.zip", "PK");
    let output = desk.run("score -t dataset -p run --json");
    assert!(
        !output.ok
            && output.err.contains("other.zip: it cannot be unpacked")
            && output.json()["complete"] == true
    );
}

#[test]
fn one_file_is_split_by_its_bylines_and_the_study_is_exported() {
    let desk = Desk::new();
    let works = ["Diarist/choir", "Essayist/maps", "Diarist/bicycle", "Essayist/clocks"].map(|work| {
        let (author, title) = work.split_once('/').unwrap();
        format!("# {title}\n\nBy {author}\n\n{}", desk.read(&format!("authors/{work}.txt")))
    });
    desk.write("volume.md", &works.join("\n\n"));
    assert!(desk.run("attribute -i volume.md").err.contains("add --split"));
    let found =
        desk.run("attribute -i volume.md --split -u authors/unknown/first.txt --export out --json").json();
    assert_eq!(
        (&found["candidates"], &found["texts"][0]["author"]),
        (&json!(["Diarist", "Essayist"]), &json!("Essayist"))
    );
    assert!(desk.read("out/attribution-tree.svg").contains("Essayist: clocks"));
    assert!(desk.read("out/attribution-distances.csv").contains("volume.md/choir,Diarist,"));
}
