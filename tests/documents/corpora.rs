//! Many texts in one CSV or JSON Lines file.

use seamline::document::{CorpusError, read_corpus};

#[test]
fn a_corpus_gives_the_same_records_however_it_was_saved() {
    let files = [
        "author,text\nZoé,\"One, two.\"\n,Three.\n",
        "\u{feff}id;Text; AUTHOR \r\n1;One, two.;Zoe\u{301} \r\n;;\r\n2;Three.;\r\n",
        "Essays of 2026\n\nwriter\tessay\nZoé\tOne, two.\n\tThree.",
        "{\"Author\": \"Zoé\", \"text\": \"One, two.\"}\r\n\r\n{\"author\": null, \"paragraphs\": [\"Three.\"]}",
    ];
    for file in files {
        let records = read_corpus(file.as_bytes()).unwrap();
        let found: Vec<_> =
            records.iter().map(|record| (record.author.as_deref(), record.text.as_str())).collect();
        assert_eq!(found, [(Some("Zoé"), "One, two."), (None, "Three.")], "{file}");
    }
}

#[test]
fn a_malformed_corpus_gets_its_cause() {
    let cases = [
        ("name,score\nAnn,3", CorpusError::NoColumns),
        ("author,text\n", CorpusError::Empty),
        ("author,text\nAnn,One\nBo,", CorpusError::NoText(3)),
        ("author,text\nAnn,One, two", CorpusError::TooManyCells(2)),
        ("{\"author\": \"Ann\", \"text\": \"One\"}\n{\"author\":", CorpusError::NotAnObject(2)),
    ];
    for (file, error) in cases {
        assert_eq!(read_corpus(file.as_bytes()), Err(error), "{file}");
    }
}
