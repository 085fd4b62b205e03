//! A document gives the same paragraphs however it was saved, and bad files get a cause.

mod corpora;
mod editing;
mod essays;
mod limits;
mod markup;
mod metadata;
mod office;
mod pdf;
mod pdf_file;
mod plain;
mod refusals;

use std::io::{Cursor, Write};

use seamline::document::{Document, Role, Split, fold, read};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const ESSAY: &str = include_str!("../../demo/documents/borrowed-passage.txt");
const COLUMN: &str = include_str!("../../demo/documents/one-writer.txt");

/// Six paragraphs by one writer.
fn own() -> [&'static str; 6] {
    COLUMN.trim().split("\n\n").skip(1).collect::<Vec<_>>().try_into().unwrap()
}

/// A paragraph by another.
fn other() -> &'static str {
    ESSAY.split("\n\n").nth(4).unwrap()
}

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    read(name, bytes.as_ref()).unwrap().document(Split::Auto).unwrap()
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn body(document: &Document) -> Vec<String> {
    document.blocks.iter().filter(|block| block.is_running_text()).map(|block| fold(&block.text)).collect()
}

/// The role of the block that contains `text`, if one does.
fn role_of(document: &Document, text: &str) -> Option<Role> {
    document.blocks.iter().find(|block| fold(&block.text).contains(text)).map(|block| block.role)
}

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let mut lines = vec![String::new()];
        for word in line.split(' ') {
            match lines.last_mut().unwrap() {
                last if last.is_empty() => *last += word,
                last if last.len() + 1 + word.len() <= width => *last += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        lines.join("\n") + "\n"
    };
    text.lines().map(wrap).collect()
}

#[test]
fn every_format_gives_the_same_paragraphs_and_keeps_the_rest_visible() {
    let expected = body(&open("a.txt", ESSAY));
    for ending in [".html", ".md", ".docx", ".odt", ".rtf", ".epub", ".pdf", "-two-columns.pdf"] {
        let name = format!("essay{ending}");
        let document = open(&name, file(&name));
        assert_eq!(body(&document), expected, "{name}");
        assert_eq!(role_of(&document, "A town that closes"), Some(Role::Quotation), "{name}");
        for aside in ["Why my town", "Shorter hours", "Visitors", "Marsh, T."] {
            assert!(role_of(&document, aside).is_some(), "{aside} in {name}");
        }
        if ending != ".md" {
            assert_eq!(open("no ending", file(&name)), document, "{name}");
        }
    }
}
