//! What a file says of itself.

use seamline::document::{FileInfo, Metadata};

use super::{file, zip};

fn metadata(name: &str, bytes: impl AsRef<[u8]>) -> Metadata {
    FileInfo::of(name, bytes.as_ref()).metadata
}

fn expected() -> Metadata {
    Metadata {
        author: Some("Zoë & Ann".into()),
        last_saved_by: Some("Bo".into()),
        created: Some("2026-03-01T09:00:00Z".into()),
        modified: Some("2026-03-02T21:30:00Z".into()),
        editing_minutes: Some(1564),
        program: Some("Writer".into()),
    }
}

#[test]
fn of_a_word_file() {
    let relationships = r#"<Relationships><Relationship Type="a/core-properties" Target="/docProps/core.xml"/>
        <Relationship Type="a/extended-properties" Target="docProps/app.xml"/></Relationships>"#;
    let core = "<cp:coreProperties><dc:creator> Zoë &amp;\nAnn</dc:creator><cp:lastModifiedBy>Bo</cp:lastModifiedBy>\
        <dcterms:created>2026-03-01T09:00:00Z</dcterms:created><dcterms:modified>2026-03-02T21:30:00Z</dcterms:modified></cp:coreProperties>";
    let app = "<Properties><TotalTime>1564</TotalTime><Application>Writer</Application></Properties>";
    let parts = [("_rels/.rels", relationships), ("docProps/core.xml", core), ("docProps/app.xml", app)];
    assert_eq!(metadata("a.docx", zip(&parts)), expected());

    let blank = metadata("essay.docx", file("essay.docx"));
    assert_eq!((blank.author, blank.editing_minutes), (None, None));
}

#[test]
fn of_an_open_document_whose_comments_have_authors_too() {
    let xml = "<office:document><office:meta><meta:initial-creator>Zoë &amp; Ann</meta:initial-creator><dc:creator>Bo</dc:creator>\
        <meta:creation-date>2026-03-01T09:00:00Z</meta:creation-date><dc:date>2026-03-02T21:30:00Z</dc:date>\
        <meta:editing-duration>P1DT2H3M4S</meta:editing-duration><meta:generator>Writer</meta:generator></office:meta>\
        <office:annotation><dc:creator>A teacher</dc:creator></office:annotation></office:document>";
    assert_eq!(metadata("a.odt", zip(&[("meta.xml", xml)])), expected());
    assert_eq!(metadata("a.fodt", xml), expected());
}

#[test]
fn of_a_pdf_and_of_rich_text() {
    let pdf = metadata("essay.pdf", file("essay.pdf"));
    assert!(pdf.program.is_some() && pdf.created.is_some_and(|date| date.starts_with("20")));
    let rtf = metadata("a.rtf", r"{\rtf1{\info{\author Ann}{\operator Bo}}Text.\par}");
    assert_eq!([rtf.author, rtf.last_saved_by], ["Ann", "Bo"].map(|name| Some(name.to_owned())));
}

#[test]
fn plain_text_has_only_a_hash() {
    let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad".to_owned();
    assert_eq!(FileInfo::of("a.txt", b"abc"), FileInfo { sha256, metadata: Metadata::default() });
}
