//! Small files that would take a careless reader minutes or gigabytes.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use seamline::document::{Document, ReadError, Split, read};

use crate::{body, file, open, own, zip};

/// Far longer than linear work takes on a busy machine, and shorter than quadratic work.
fn quickly<T>(work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    assert!(start.elapsed() < Duration::from_secs(10));
    result
}

#[test]
fn unclosed_and_deeply_nested_tags_are_read() {
    let fonts: String = (0..8000).map(|colour| format!("<p><font color=#{colour:06}>Word")).collect();
    let text = format!("<p>{}</p>", own()[0]);
    assert_eq!(quickly(|| open("a.html", fonts)).blocks.len(), 8000);
    for nested in ["<ul><li>", "<div>", "<table><tr><td>", "<b><i>"] {
        let document = quickly(|| open("a.html", nested.repeat(30_000) + &text));
        assert_eq!(body(&document), own()[..1], "{nested}");
    }
    assert_eq!(body(&quickly(|| open("a.md", "> ".repeat(30_000) + own()[0]))), own()[..1]);
    std::assert_matches!(read("a.tex", "{".repeat(30_000).as_bytes()), Err(ReadError::Damaged(_)));
    std::assert_matches!(
        read("a.odt", &zip(&[("content.xml", &"<list>".repeat(30_000))])),
        Err(ReadError::Damaged(_))
    );
}

#[test]
fn too_many_paragraphs_are_refused() {
    for lines in [250_001, 10_000_000] {
        assert_eq!(
            quickly(|| Document::new(&"a\n".repeat(lines), Split::Auto)),
            Err(ReadError::TooManyBlocks)
        );
    }
    assert_eq!(quickly(|| read("a.md", "a\n".repeat(10_000_000).as_bytes())), Err(ReadError::TooManyBlocks));
    assert_eq!(quickly(|| read("a.tex", "a\n\n".repeat(250_001).as_bytes())), Err(ReadError::TooManyBlocks));
}

#[test]
fn a_package_is_unpacked_under_one_budget_whatever_sizes_it_states() {
    let part = " ".repeat(60_000_000);
    let bomb = zip(&[("content.xml", &part), ("styles.xml", &part)]);
    assert_eq!(read("a.odt", &bomb), Err(ReadError::UnpacksTooLarge));

    let mut lying = bomb;
    while let Some(at) = lying.array_windows().position(|size| *size == 60_000_000_u32.to_le_bytes()) {
        lying[at..][..4].copy_from_slice(&100_u32.to_le_bytes());
    }
    std::assert_matches!(read("a.odt", &lying), Err(ReadError::Damaged(_)));
}

#[test]
fn a_file_with_any_bytes_changed_is_read_or_refused() {
    let mut random = Pcg64::seed_from_u64(1);
    let latex = br"\section{A}\begin{quote}[\'e $x$ \cite{a} (\ref{b}) \verb|c| %d".repeat(3);
    let samples = ["essay.html", "essay.md", "essay.rtf", "right-to-left.pdf"].map(|name| (name, file(name)));
    for (name, sample) in samples.into_iter().chain([("a.tex", latex)]) {
        for _ in 0..100 {
            let mut bytes = sample.clone();
            for _ in 0..3 {
                let (at, from) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
                bytes[at] = if random.random() { bytes[from] } else { random.random() };
            }
            let Ok(reading) = read(name, &bytes) else { continue };
            for block in reading.document(Split::Auto).unwrap().blocks {
                assert!(!block.text.is_empty() && reading.text.get(block.span).is_some(), "{name}");
            }
        }
    }
}
