//! Web pages, Markdown, EPUB, TEI and LaTeX give the writer's text alone.

use seamline::document::{ReadError, Role, read};

use crate::{body, open, other, own, role_of, wrapped, zip};

fn tagged(paragraphs: &[&str]) -> String {
    paragraphs.iter().map(|text| format!("<p>{text}</p>\n")).collect()
}

#[test]
fn nothing_hidden_in_a_page_is_read() {
    let hiders = [
        r#"div style="color: red; DISPLAY : none !important""#,
        r#"span style="visibility:hidden""#,
        r#"font style="display:none""#,
        r#"div class="a closed""#,
        r#"div role="dialog""#,
        r#"div aria-hidden="true""#,
        "section hidden",
        "dialog",
        "template",
    ];
    let sheet = "<style>/* } */ .closed { display: none } @media print { .shown { display: none } }</style>";
    for hider in hiders {
        let (name, text) = (hider.split(' ').next().unwrap(), tagged(&own()));
        let page = format!(r#"{sheet}<div class="shown"><{hider}>{}</{name}>{text}</div>"#, other());
        let document = open("page", page);
        assert_eq!(
            (body(&document), role_of(&document, other())),
            (own().map(String::from).into(), None),
            "{hider}"
        );
    }
}

#[test]
fn a_site_s_article_is_compared_and_its_other_paragraphs_are_set_aside() {
    let page = format!(
        r#"<!doctype html><title>The slow bus | Town News</title><div class="menu"><a href="/">Front page</a></div>
        <div class="cookie-banner"><p>Before: {0}</p></div><main><h1>The slow bus</h1><div class="story">{1}</div></main>
        <div id="comments"><p>After: {0}</p></div>"#,
        other(),
        tagged(&own()),
    );
    let document = open("a.html", page);
    assert_eq!(body(&document), own());
    let roles = ["The slow bus", "Before:", "After:", "Front page"].map(|text| role_of(&document, text));
    assert_eq!(roles, [Some(Role::Heading), Some(Role::Boilerplate), Some(Role::Boilerplate), None]);
}

#[test]
fn markdown_s_comments_and_front_matter_are_left_out() {
    let ([a, b, c, ..], other) = (own(), other());
    let sentences = b.replace(". ", ".\n");
    let text = format!(
        "---\nsummary: {other}\n---\n\n{a}<!-- {other} -->[^1]\n\n<!--\n{other}\n\n{other}\n-->\n\n{sentences}\n\n<div hidden>\n\n{other}\n\n</div>\n\n{c}\n\n[^1]: A note."
    );
    for name in ["a.md", "no ending"] {
        let document = open(name, &text);
        assert_eq!(body(&document), [a, b, c]);
        assert_eq!([other, "A note."].map(|text| role_of(&document, text)), [None, Some(Role::Note)]);
    }
}

#[test]
fn an_epub_is_read_in_the_order_of_its_spine() {
    let chapter =
        |text: &str| format!("<html><head><title/><script src=\"a.js\"/></head><body>{text}</body></html>");
    let item = |id, file| format!(r#"<item id="{id}" href="{file}" media-type="application/xhtml+xml"/>"#);
    let items =
        [item("b", "a.xhtml"), item("a", "../text/first%20one.xhtml"), item("c", "rights.xhtml")].concat();
    let package =
        format!(r#"<package>{items}<itemref idref="c"/><itemref idref="a"/><itemref idref="b"/></package>"#);
    let parts = [
        ("META-INF/container.xml", r#"<container><rootfile full-path="book/content.opf"/></container>"#),
        ("book/content.opf", &package),
        ("book/a.xhtml", &chapter(&tagged(&own()[3..]))),
        ("text/first one.xhtml", &chapter(&tagged(&own()[..3]))),
        (
            "book/rights.xhtml",
            &chapter(&format!(r#"<section epub:type="copyright-page"><p>{}</p></section>"#, other())),
        ),
        ("META-INF/encryption.xml", r#"<encryption><CipherReference URI="book/a.xhtml"/></encryption>"#),
    ];
    let document = open("a.epub", zip(&parts[..5]));
    assert_eq!(
        (body(&document), role_of(&document, other())),
        (own().map(String::from).into(), Some(Role::Boilerplate))
    );
    assert_eq!(read("a.epub", &zip(&parts)), Err(ReadError::Locked));
}

#[test]
fn tei_gives_its_text_without_the_editor_s() {
    let ([a, b, ..], other) = (own(), other());
    let a_with_note =
        a.replacen(' ', "<note>A note.</note> ", 1).replacen("street", "str<lb break=\"no\"/>\n eet", 1);
    let b_with_choice = b.replacen("caught", "<choice><sic>cuaght</sic><corr>caught</corr></choice>", 1);
    let text = format!(
        "<?xml version=\"1.0\"?>\n<TEI><teiHeader><p>Header: {other}</p></teiHeader><text><front><p>Preface: {other}</p></front>\
         <body><div><head>One</head><p>{a_with_note}</p><quote>Quoted: {other}</quote><p>{b_with_choice}</p></div></body></text></TEI>"
    );
    let document = open("no ending", text);
    assert_eq!(body(&document), [a, b]);
    let roles = ["Header:", "Preface:", "Quoted:", "A note."].map(|text| role_of(&document, text));
    assert_eq!(roles, [None, Some(Role::Boilerplate), Some(Role::Quotation), Some(Role::Note)]);
}

#[test]
fn latex_gives_its_text_without_commands_and_comments() {
    let (a, other) = (wrapped(own()[0], 70), other());
    let text = format!(
        r#"\documentclass{{article}}
        \title{{Preamble}}
        \begin{{document}}
        \section*{{One}}\label{{one}}
        {a}
        % {other}

        The caf\'e on the \emph{{M\"{{u}}ller}} road~\cite[p.~3]{{marsh}} takes 5\% of $x_i$ --- or ``so they say''% or not
        \footnote{{A note.}} at the {{\bf depot}} (see Table~\ref{{two}}), and nobody there has
        \begin{{equation}} a = b \end{{equation}}
        ever asked why it should.
        \begin{{quote}}Quoted: {other}\end{{quote}}
        \end{{document}}
        After: {other}"#
    );
    let document = open("no ending", text);
    let second = "The café on the Müller road takes 5% of X - or \"so they say\" at the depot, and nobody there has ever asked why it should.";
    assert_eq!(body(&document), [own()[0], second]);
    let roles = ["One", "A note.", "Quoted:", "After:", "Preamble"].map(|text| role_of(&document, text));
    assert_eq!(roles, [Some(Role::Heading), Some(Role::Note), Some(Role::Quotation), None, None]);
}
