//! Word, OpenDocument and Rich Text, as their programs write them.

use seamline::document::{Document, Role};

use crate::{body, open, other, own, role_of, zip};

const STYLES: &str = r#"<w:styles>
    <w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style>
    <w:style w:styleId="Long"><w:name w:val="Long"/><w:basedOn w:val="Zitat"/></w:style>
    <w:style w:styleId="Inset"><w:name w:val="Inset"/><w:pPr><w:ind w:start="1cm"/></w:pPr></w:style>
    <w:style w:styleId="Deeper"><w:name w:val="Deeper"/><w:basedOn w:val="Inset"/></w:style>
    <w:style w:styleId="Block"><w:name w:val="Block Paragraph"/></w:style>
    <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
    <w:style w:styleId="Points"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"#;
const NUMBERING: &str = r#"<w:numbering>
    <w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
    <w:abstractNum w:abstractNumId="8"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="8"/></w:num></w:numbering>"#;

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", run("", text))
}

fn plain(texts: &[&str]) -> String {
    texts.iter().map(|text| paragraph("", text)).collect()
}

/// With the main part where Word Online puts it.
fn docx(xml: &str) -> Document {
    let link = r#"<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>"#;
    let main = format!("<w:document><w:body>{xml}</w:body></w:document>");
    let parts = [
        ("_rels/.rels", link),
        ("word/document2.xml", &main),
        ("word/styles.xml", STYLES),
        ("word/numbering.xml", NUMBERING),
    ];
    open("a.docx", zip(&parts))
}

#[test]
fn a_word_paragraph_s_role_comes_from_its_style_indent_and_numbering() {
    let cases = [
        (r#"<w:pStyle w:val="Long"/>"#, Role::Quotation),
        (r#"<w:pStyle w:val="Deeper"/>"#, Role::Quotation),
        (r#"<w:ind w:left="567"/>"#, Role::Quotation),
        (r#"<w:ind w:left="720.0" w:firstLine="720"/>"#, Role::Quotation),
        (r#"<w:ind w:leftChars="400"/>"#, Role::Quotation),
        (r#"<w:pStyle w:val="Points"/>"#, Role::ListItem),
        (r#"<w:numPr><w:numId w:val="2"/></w:numPr><w:ind w:left="720"/>"#, Role::Body),
        (r#"<w:pStyle w:val="Deeper"/><w:ind w:left="0"/>"#, Role::Body),
        (r#"<w:ind w:left="720" w:hanging="720"/>"#, Role::Body),
        (r#"<w:pPrChange><w:pPr><w:ind w:left="720"/></w:pPr></w:pPrChange>"#, Role::Body),
        (r#"<w:pStyle w:val="Block"/>"#, Role::Body),
        (r#"<w:pStyle w:val="Loop"/>"#, Role::Body),
    ];
    for (properties, role) in cases {
        assert_eq!(
            role_of(&docx(&(plain(&own()) + &paragraph(properties, other()))), other()),
            Some(role),
            "{properties}"
        );
    }
    let indented: String = own().map(|text| paragraph(r#"<w:ind w:left="720"/>"#, text)).concat();
    assert_eq!(body(&docx(&indented)), own());
}

#[test]
fn a_word_file_gives_what_word_shows() {
    let [a, b, c, d, e, f] = own();
    let (hidden, (start, end)) = (other(), c.split_once(". ").unwrap());
    let xml = [
        paragraph(r#"<w:framePr w:dropCap="drop"/>"#, &a[..1]) + &paragraph("", &a[1..]),
        format!(
            "<w:p>{}{}{}</w:p>",
            run("<w:vanish/>", hidden),
            run(r#"<w:rStyle w:val="Secret"/>"#, hidden),
            run(r#"<w:vanish w:val="0"/>"#, b)
        ),
        format!(
            "<w:p><w:r><w:t>{start}.</w:t><w:br/><w:t>{end}</w:t></w:r><w:del>{}</w:del></w:p>",
            run("", hidden)
        ),
        paragraph("<w:rPr><w:del/></w:rPr>", &d[..30]) + &paragraph("", &d[30..]),
        format!(
            "<w:p>{}<w:r><w:drawing><w:txbxContent>{}</w:txbxContent></w:drawing></w:r>{}</w:p>",
            run("", &e[..30]),
            plain(&["A box"]),
            run("", &e[30..])
        ),
        format!(r#"<w:p>{}<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r></w:p>"#, run("", f)),
    ];
    let document = docx(&xml.concat());
    assert_eq!(body(&document), [a, b, c, d, e, &format!("{f}α")]);
    assert_eq!((role_of(&document, hidden), role_of(&document, "A box")), (None, Some(Role::Table)));
}

#[test]
fn an_essay_is_compared_in_a_table_and_between_line_breaks() {
    let row = |texts: &[&str]| {
        format!("<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>", plain(&["Your answer"]), plain(texts))
    };
    let one_cell = format!("<w:tbl>{}</w:tbl>", row(&own()));
    let many_cells = format!("<w:tbl>{}</w:tbl>", own().map(|text| row(&[text])).concat());
    for xml in [one_cell, many_cells, paragraph("", &own().join("</w:t><w:br/><w:t>"))] {
        assert_eq!(body(&docx(&xml)), own(), "{xml}");
    }
}

#[test]
fn an_odt_s_styles_are_inherited_from_both_of_its_parts() {
    let shared = r#"<styles><style:style style:name="Inset" style:family="paragraph"><style:paragraph-properties fo:margin-left="10mm"/></style:style></styles>"#;
    let [a, b, c, ..] = own();
    let content = format!(
        r#"<content><office:automatic-styles><style:style style:name="P1" style:parent-style-name="Inset"/>
        <style:style style:name="T1"><style:text-properties text:display="none"/></style:style>
        <text:list-style style:name="L1"><text:list-level-style-number text:level="1"/></text:list-style></office:automatic-styles>
        <text:p>{}<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body></text:note>{}</text:p>
        <text:p text:style-name="P1">{}</text:p><text:p>{b}<text:span text:style-name="T1">Unseen.</text:span></text:p>
        <text:list text:style-name="L1"><text:list-item><text:p>{c}</text:p></text:list-item></text:list></content>"#,
        &a[..30],
        &a[30..],
        other(),
    );
    let document = open("a.odt", zip(&[("content.xml", &content), ("styles.xml", shared)]));
    assert_eq!(body(&document), [a, b, c]);
    assert_eq!(
        [other(), "A note."].map(|text| role_of(&document, text)),
        [Some(Role::Quotation), Some(Role::Note)]
    );
}

#[test]
fn rich_text_has_indents_hidden_text_and_code_pages() {
    let ([a, b, ..], other) = (own(), other());
    let (start, end) = a.split_once(". ").unwrap();
    let rtf = format!(
        r"{{\rtf1\ansi\ansicpg1252 \pard {start}.\line {end}{{\v Unseen.}}\par\pard\li720 {other}\par\pard {b} Caf\'e9{{\deleted s}}.\par}}"
    );
    let document = open("a.doc", rtf);
    assert_eq!(
        (body(&document), role_of(&document, other)),
        (vec![a.into(), format!("{b} Café.")], Some(Role::Quotation))
    );
}
