//! What is not prose is refused by name, whatever the file is called.

use seamline::document::{ReadError, is_document, read};

use crate::{body, file, open, own, zip};

#[test]
fn a_bad_file_gets_its_cause() {
    let cases = [
        ("a.txt", b" \r\n".to_vec(), ReadError::Empty),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0".to_vec(), ReadError::Binary),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), ReadError::OldOrLockedWord),
        ("a.pdf", file("scanned.pdf"), ReadError::Scanned),
        ("a.pdf", file("locked.pdf"), ReadError::Locked),
        ("a.txt", vec![b'a'; 20_000_001], ReadError::TooMuchText),
    ];
    for (name, bytes, error) in cases {
        assert_eq!(read(name, &bytes), Err(error));
    }
    for bytes in [&file("essay.docx")[..900], &file("essay.rtf")[..9000], b"<TEI><text><p>Cut off"] {
        std::assert_matches!(read("a", bytes), Err(ReadError::Damaged(_)));
    }
}

#[test]
fn other_formats_are_named() {
    let text = own()[0];
    let cases: [(Vec<u8>, &str); 11] = [
        (format!("From: a@example.org\r\nMIME-Version: 1.0\r\n\r\n{text}").into(), "an email"),
        (
            "1\n00:00:01,000 --> 00:00:02,000\nHello.\n\n2\n00:00:03,000 --> 00:00:04,000\nBye.".into(),
            "a subtitle file",
        ),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nHello.".into(), "a subtitle file"),
        (format!("author;text\nAnn;\"{text}\"\nBo;\"{text}\"\n").into(), "a table"),
        (format!("{{\"text\": \"{text}\"}}\n{{\"text\": \"{text}\"}}").into(), "JSON"),
        (format!("<?xml version=\"1.0\"?><rss>{text}</rss>").into(), "XML of another kind"),
        (zip(&[("Index/Document.iwa", "")]), "an Apple Pages file"),
        (zip(&[("_rels/.rels", ""), ("xl/workbook.xml", "")]), "a spreadsheet"),
        (
            zip(&[("mimetype", "application/vnd.oasis.opendocument.presentation"), ("content.xml", "")]),
            "a presentation",
        ),
        (zip(&[("a.txt", text)]), "a zip of other files"),
        (b"\xffWPC\x10\0".into(), "a WordPerfect file"),
    ];
    for (bytes, name) in cases {
        let error = read("a.txt", &bytes).unwrap_err().to_string();
        assert!(error.starts_with(&format!("it is {name}")), "{error}");
    }
}

#[test]
fn documents_that_are_not_read_still_count_as_documents_of_a_folder() {
    for name in ["a.doc", "a.PAGES", "a.gdoc", "a.eml", "a.srt"] {
        assert!(is_document(name), "{name}");
    }
    assert_eq!(read("a.gdoc", b"{}"), Err(ReadError::Unsupported("a link to a Google Doc")));
}

#[test]
fn prose_that_starts_like_another_format_is_still_prose() {
    for start in
        ["From: The head\nTo: All staff\nSubject: Buses", "[1]", "<draft>", "Doe,Sam", "{not finished}"]
    {
        assert_eq!(body(&open("a.txt", format!("{start}\n\n{}", own().join("\n\n")))), own(), "{start}");
    }
}
