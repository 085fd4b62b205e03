//! Seeded properties, over texts made of awkward pieces.

use crate::detect::{Detector, Evidence, Focus, Options, PreparedDocument, Profile, Verdict};
use crate::document::{Document, Split, read, sentences};
use crate::report;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "\t",
    "    ",
    "-\n",
    "```",
    "> ",
    "# ",
    "- ",
    "1. ",
    "| ",
    "\"",
    "'",
    "’",
    "é",
    "İ",
    "🙂",
    "\u{feff}",
    "\u{2029}",
    "\u{301}",
    "...",
    "12",
    "References",
    "<p>",
    "</td>",
    "<pre>",
    "_",
    "don't",
    "and so the long line runs on without any end in sight, as lines will\n",
    "The committee shall consider all such applications, and shall report upon them within the period prescribed by the rules. ",
    "i mean honestly who even knows lol, it was like that when i got here and im not gonna be the one to fix it ok ",
];

fn texts(count: usize) -> impl Iterator<Item = String> {
    let mut rng = Pcg64::seed_from_u64(21);
    (0..count)
        .map(move |_| (0..rng.random_range(1..160)).map(|_| *PIECES.choose(&mut rng).unwrap()).collect())
}

#[test]
fn spans_lie_inside_the_text_and_no_letter_is_lost() {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    for text in texts(1500) {
        assert!(sentences(&text).into_iter().all(|span| text.get(span).is_some_and(|s| s.trim() == s)));
        let _ = (read("a.md", text.as_bytes()), read("a.html", text.as_bytes()));
        let splits = [Split::Auto, Split::BlankLines, Split::Lines];
        let by_sentence = splits
            .into_iter()
            .flat_map(|split| PreparedDocument::read(&text, split, "pan18".parse::<Profile>().unwrap()))
            .map(|read| read.document);
        for document in splits.into_iter().flat_map(|split| Document::new(&text, split)).chain(by_sentence) {
            assert!(
                document.blocks.iter().all(|b| !b.text.is_empty() && text.get(b.span.clone()).is_some()),
                "{text:?}"
            );
            assert_eq!(
                document.blocks.iter().map(|b| letters(&b.text)).sum::<usize>(),
                letters(&text),
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_answers_always_agree() {
    let detector = Detector::without_language_model().unwrap();
    for (round, (text, profile)) in texts(80).zip(Profile::all().cycle()).enumerate() {
        let options = Options { profile, authors: (round % 4 == 0).then_some(3), ..Options::default() };
        let Ok(prepared) = PreparedDocument::read(&text, Split::Auto, options) else { continue };
        let (analysis, document) = (detector.analyse_prepared(&prepared), prepared.document);
        let (json, authors) = (report::json(&document, &analysis), &analysis.paragraph_authors);
        let changes: Vec<_> = authors.windows(2).map(|pair| u8::from(pair[0] != pair[1])).collect();
        assert_eq!(authors.len(), document.blocks.len());
        assert_eq!(json["changes"], serde_json::json!(changes));
        assert_eq!(json["multi-author"] == 1, changes.contains(&1));
        assert_eq!(analysis.verdict == Verdict::SeveralAuthors, changes.contains(&1));
        assert!(
            authors
                .iter()
                .try_fold(0, |most, &author| (author <= most + 1).then_some(most.max(author)))
                .is_some()
        );
        assert!(
            analysis
                .change_probabilities
                .iter()
                .all(|&p| (0.0..=analysis.probability.unwrap_or(1.0) + 1e-6).contains(&p))
        );
        for difference in Evidence::new(&document, &analysis, Focus::Author(1)).differences {
            assert!(difference.what.places(&text).into_iter().all(|place| text.get(place).is_some()));
        }
        let summary = report::Summary::of(&document, &analysis);
        let cover = report::Cover::new(text.clone(), summary, report::Stamp::at(text.clone()));
        let cover = report::Cover { notes: text.clone(), kept_voice: Some(1), ..cover };
        assert!(!report::page(&cover, &document, &analysis).contains("<pre>"));
    }
}

#[test]
fn damaged_files_give_errors_and_not_panics() {
    let mut rng = Pcg64::seed_from_u64(4);
    for name in ["essay.docx", "essay.odt", "essay.pdf"] {
        let whole = std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let refused = (0..60).filter(|round| {
            let mut bytes = whole.clone();
            (0..8).for_each(|_| bytes[rng.random_range(0..whole.len())] = rng.random());
            bytes.truncate(if round % 3 == 0 { rng.random_range(0..whole.len()) } else { whole.len() });
            read(name, &bytes).is_err()
        });
        assert!(refused.count() > 0, "{name}");
    }
}

#[test]
fn the_fuzzers_seeds_can_be_changed_anywhere() {
    let mut rng = Pcg64::seed_from_u64(9);
    for (name, target) in crate::fuzz::ALL {
        for seed in std::fs::read_dir(format!("fuzz/seeds/{name}")).unwrap() {
            let seed = std::fs::read(seed.unwrap().path()).unwrap();
            for _ in 0..if name == "weights" { 5 } else { 100 } {
                let (mut bytes, at) = (seed.clone(), rng.random_range(0..seed.len()));
                bytes[at] = *seed.choose(&mut rng).unwrap();
                target(&bytes);
            }
        }
    }
}
