//! Long texts, which are also compared by whole stretches.
#![cfg(not(target_arch = "wasm32"))]

mod texts;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use seamline::detect::{Analysis, Detector, Language, Options, PreparedDocument, Profile, Reason, Verdict};
use seamline::document::Split;

use self::texts::{CLERK, DIARIST, ESSAYIST, FRIEND, REPORTER, joined, paragraphs};

static DETECTOR: LazyLock<Detector> = LazyLock::new(|| Detector::built_in().unwrap());

fn light() -> Options {
    Profile::default().light().into()
}

fn analyse(text: &str, options: Options) -> Analysis {
    DETECTOR.analyse_prepared(&PreparedDocument::read(text, Split::Auto, options).unwrap())
}

fn authors_of_runs(analysis: &Analysis) -> Vec<u32> {
    analysis.runs().iter().map(|run| analysis.paragraph_authors[run.start]).collect()
}

fn there_and_back() -> (String, Vec<usize>) {
    joined(
        &[(DIARIST, 2600), (ESSAYIST, 2200), (REPORTER, 3000), (DIARIST, 2000)]
            .map(|(by, words)| paragraphs(by, words)),
    )
}

#[test]
fn each_change_is_at_its_paragraph_and_an_author_who_returns_keeps_their_number() {
    let (text, changes) = there_and_back();
    for authors in [None, Some(3)] {
        let analysis = analyse(&text, Options { authors, ..light() });
        assert_eq!(analysis.changes().collect::<Vec<_>>(), changes);
        assert_eq!(authors_of_runs(&analysis), [1, 2, 3, 1]);
        assert!(changes.iter().all(|&boundary| analysis.change_probabilities[boundary] > 0.5));
    }
}

#[test]
fn a_given_number_of_authors_is_kept_and_leaves_the_probability_alone() {
    let (text, _) = there_and_back();
    let alone = analyse(&text, light()).probability;
    for given in [1, 2, 7, 20] {
        let analysis = analyse(&text, Options { authors: Some(given), ..light() });
        assert_eq!((analysis.author_count(), analysis.probability), (given, alone));
    }
}

#[test]
fn one_writer_is_not_flagged_and_lines_of_dialogue_count_only_in_a_long_text() {
    for (words, is_long) in [(1000, false), (9000, true)] {
        let text = paragraphs(ESSAYIST, words).join("\n\n\"Is that so?\" she asked.\n\n");
        let analysis = analyse(&text, light());
        assert_eq!((analysis.verdict, analysis.compared[1]), (Verdict::NoChangeFound, is_long));
        assert_eq!(analysis.overview.map(|overview| overview.is_narrative), is_long.then_some(true));
    }
}

#[test]
fn a_short_insert_is_found_though_the_language_model_reads_only_a_part() {
    let essay: Vec<_> = include_str!("../../demo/documents/borrowed-passage.txt").split("\n\n").collect();
    let insert = essay[4..6].iter().map(|&paragraph| paragraph.to_owned()).collect();
    let (text, changes) = joined(&[paragraphs(DIARIST, 7000), insert, paragraphs(DIARIST, 5000)]);
    for (options, most_read) in [(light(), None), (Options::default(), Some(4000))] {
        let analysis = analyse(&text, options);
        assert_eq!(
            (analysis.changes().collect::<Vec<_>>(), authors_of_runs(&analysis)),
            (changes.clone(), vec![1, 2, 1])
        );
        let read = analysis.overview.unwrap().words_read_closely;
        assert!(read.is_some() == most_read.is_some() && read <= most_read, "{read:?}");
    }
}

#[test]
fn another_language_gets_a_verdict_only_in_a_long_text() {
    let (text, changes) = joined(&[paragraphs(CLERK, 2500), paragraphs(FRIEND, 2500)]);
    let analysis = analyse(&text, Options::default());
    assert_eq!((analysis.changes().collect::<Vec<_>>(), analysis.options), (changes, light()));
    assert_eq!(analysis.overview.map(|overview| overview.language), Some(Language::Other));
    assert_eq!(analyse(&paragraphs(CLERK, 5000).join("\n"), light()).verdict, Verdict::NoChangeFound);
    assert_eq!(analyse(&paragraphs(CLERK, 2000).join("\n"), light()).reason, Some(Reason::NotEnglish));
}

#[test]
fn odd_long_texts_get_finite_answers_whose_sections_cover_them() {
    let wall = paragraphs(DIARIST, 4500).join(" ");
    let texts = [
        "The same line is here again and again, with no change at all in any of its many words.\n"
            .repeat(400),
        "\"Yes.\"\n".repeat(5000),
        format!("{wall}\n\n{wall}"),
        format!("\"Yes.\"\n\n{wall}"),
        wall,
        "今日は朝から雨が降っていたので、駅まで歩くのをやめて、家で古い手紙を読み返していた。\n".repeat(120),
    ];
    for (text, authors) in texts.iter().flat_map(|text| [(text, None), (text, Some(50))]) {
        let analysis = analyse(text, Options { authors, ..light() });
        assert!(authors.is_some() || analysis.verdict != Verdict::SeveralAuthors, "{:.40}", text);
        assert!(
            analysis
                .change_probabilities
                .iter()
                .chain(&analysis.probability)
                .all(|p| (0.0..=1.0).contains(p))
        );
        assert!(analysis.marks().keys().all(|&boundary| analysis.compared[boundary + 1]));
        let overview = analysis.overview.unwrap();
        assert!(overview.rolling.iter().all(|point| (point.style + point.contrast).is_finite()));
        for parts in [overview.sections, overview.windows] {
            assert_eq!(parts.iter().map(|part| part.words.len()).sum::<usize>(), analysis.coverage.compared);
        }
    }
}

#[test]
fn the_command_line_writes_each_figure_and_names_each_stretch() {
    let folder = tempfile::tempdir().unwrap();
    let chapter = |(heading, by): (&str, &str)| {
        [vec![format!("# {heading}")], paragraphs(by, 2200), vec!["# SIGNED".to_owned()]].concat()
    };
    let (text, _) = joined(&[("=One <b>", DIARIST), ("Two", ESSAYIST), ("Three", REPORTER)].map(chapter));
    fs::write(folder.path().join("book.txt"), text).unwrap();
    let candidates = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/authors");
    let detect = |file: &str| {
        let arguments = [
            "detect",
            file,
            "--profile",
            "prose-light",
            "--json",
            "--figures",
            "figures",
            "--candidates",
            candidates,
        ];
        Command::new(env!("CARGO_BIN_EXE_seamline")).args(arguments).current_dir(&folder).output().unwrap()
    };
    let result: serde_json::Value = serde_json::from_slice(&detect("book.txt").stdout).unwrap();
    let windows = result["rolling-attribution"].as_array().unwrap();
    let mut names: Vec<_> =
        windows.iter().map(|window| format!("{} {}", window["section"], window["author"])).collect();
    names.dedup();
    assert_eq!(names, [r#""=One <b>" "Diarist""#, r#""Two" "Essayist""#, r#""Three" "Reporter""#]);
    assert_eq!(result["long-text"]["sections"].as_array().unwrap().len(), 3);
    for name in ["style-along-the-text", "section-heat-map", "section-tree", "rolling-attribution"] {
        let [svg, csv] = ["svg", "csv"].map(|ending| {
            fs::read_to_string(folder.path().join(format!("figures/{name}.{ending}"))).unwrap()
        });
        assert!(svg.contains("=One &lt;b&gt;") && !svg.contains("<b>") && !svg.contains("NaN"), "{name}");
        assert!(csv.contains(",'=One <b>,"), "{name}");
    }
    let short = detect(concat!(env!("CARGO_MANIFEST_DIR"), "/demo/documents/one-writer.txt"));
    assert!(!short.status.success() && String::from_utf8_lossy(&short.stderr).contains("is for long texts"));
}
