//! A document gives the same paragraphs however it was saved, and bad files get a cause.

use seamline::document::{Document, ReadError, Role, Split, fold, read};

const ESSAY: &str = include_str!("../demo/documents/borrowed-passage.txt");
const COLUMN: &str = include_str!("../demo/documents/one-writer.txt");

fn open(name: &str, bytes: &[u8]) -> Document {
    Document::new(&read(name, bytes).unwrap().text, Split::Auto).unwrap()
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn body(document: &Document) -> Vec<String> {
    document.blocks.iter().filter(|block| block.role == Role::Body).map(|block| fold(&block.text)).collect()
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
fn saving_a_text_another_way_changes_nothing() {
    for text in [ESSAY, COLUMN] {
        let expected: Vec<_> = text.trim().split("\n\n").skip(1).collect();
        let (curled, single) = (text.replace('\'', "’"), text.replace("\n\n", "\n"));
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{curled}").encode_utf16().flat_map(bytes).collect();
        let cases: [(&str, Vec<u8>); 16] = [
            ("as it is", text.into()),
            ("single breaks", single.clone().into()),
            ("many blank lines", format!("\n\n{}", text.replace("\n\n", "\n \n\n\n")).into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("byte order mark", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&curled).0.into()),
            ("trailing spaces", text.replace('\n', "  \n").into()),
            ("indented", single.replace('\n', "\n\t").into()),
            ("titles", format!("ENGLISH 101\nSam Doe\n3 May\nWhat I Think About It All, and Why It Matters to Us?\n{text}").into()),
            ("wrapped at 72", wrapped(text, 72).into()),
            ("wrapped at 40, CRLF", wrapped(text, 40).replace('\n', " \r\n").into()),
            ("wrapped and indented", wrapped(&single.replace('\n', "\n\t"), 80).into()),
            ("wrapped, with a page number", wrapped(text, 60).replacen(" I\n", " I\n\n- 2 -\n\n", 1).into()),
        ];
        for (case, bytes) in cases {
            for name in
                ["a.txt", "A.MD"].into_iter().filter(|name| *name == "a.txt" || !case.contains("indented"))
            {
                assert_eq!(body(&open(name, &bytes)), expected, "{case} in {name}");
            }
        }
    }
}

#[test]
fn breaks_that_rest_on_short_lines_are_marked_as_guessed_and_can_be_overridden() {
    let text = wrapped(&COLUMN.replace("\n\n", "\n"), 76);
    let split = |split| Document::new(&text, split).unwrap();
    assert_eq!(body(&split(Split::Auto)), body(&open("a.txt", COLUMN.as_bytes())));
    assert!(split(Split::Auto).guessed && !open("a.txt", wrapped(COLUMN, 76).as_bytes()).guessed);
    assert_eq!(split(Split::BlankLines).blocks.len(), 1);
    assert_eq!(split(Split::Lines).blocks.len(), text.lines().count());
}

#[test]
fn every_format_gives_the_same_paragraphs_and_keeps_the_rest_visible() {
    let expected = body(&open("a.txt", ESSAY.as_bytes()));
    for name in ["essay.html", "essay.md", "essay.docx", "essay.odt", "essay.pdf", "essay-two-columns.pdf"] {
        let document = open(name, &file(name));
        assert_eq!(body(&document), expected, "{name}");
        for aside in ["Why my town", "Shorter hours", "A town that closes", "Visitors", "Marsh, T."] {
            assert!(document.blocks.iter().any(|block| block.text.contains(aside)), "{aside} in {name}");
        }
    }
}

#[test]
fn what_is_not_running_text_is_set_aside() {
    let paragraph = COLUMN.lines().nth(2).unwrap();
    let cases = [
        ("2. Methods and materials".to_owned(), Role::Heading),
        ("Page 3 of 12".to_owned(), Role::Heading),
        (
            "\"I shan't go, and there is nothing at all that you can say to make me,\" said Ann.".to_owned(),
            Role::Short,
        ),
        (format!("• {paragraph}"), Role::ListItem),
        (format!("1. {paragraph}\n2. {paragraph}"), Role::ListItem),
        (format!("> {paragraph}"), Role::Quotation),
        (format!("    {paragraph}"), Role::Quotation),
        (format!("```\n{paragraph}\n\n{paragraph}\n```"), Role::Code),
        (
            "for (int row = 0; row < rows.length; row++) { total[row] = sum(rows[row], weights); }"
                .to_owned(),
            Role::Code,
        ),
        ("Year\tVisitors\tLoans".to_owned(), Role::Table),
        (format!("Figure 2: {paragraph}"), Role::Note),
        (format!("Marsh, T. (2019). {paragraph}"), Role::Reference),
        (format!("Works Cited\n\nMarsh, Tom. {paragraph} 2019."), Role::Reference),
        (format!("12. {paragraph}"), Role::Body),
        ("lol no way, i was literally about to text u the same thing, thats so weird".to_owned(), Role::Body),
    ];
    for (text, role) in cases {
        let document = Document::new(&format!("{COLUMN}\n{text}\n"), Split::Auto).unwrap();
        assert_eq!(document.blocks.last().unwrap().role, role, "{text}");
    }
}

#[test]
fn a_text_of_numbered_paragraphs_is_still_compared() {
    let numbered: String =
        COLUMN.split("\n\n").skip(1).zip(1..).map(|(p, n)| format!("{n}. {p}\n\n")).collect();
    assert_eq!(body(&open("a.txt", numbered.as_bytes())).len(), 6);
}

#[test]
fn a_bad_file_gets_its_cause() {
    let cases = [
        ("a.txt", b" \r\n".to_vec(), ReadError::Empty),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0".to_vec(), ReadError::Binary),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), ReadError::OldOrLockedWord),
        ("a.doc", b"{\\rtf1 text}".to_vec(), ReadError::RichText),
        ("a.pdf", file("scanned.pdf"), ReadError::Scanned),
        ("a.pdf", file("locked.pdf"), ReadError::Locked),
        ("a.txt", vec![b'a'; 20_000_001], ReadError::TooMuchText),
    ];
    for (name, bytes, error) in cases {
        assert_eq!(read(name, &bytes), Err(error));
    }
    assert!(matches!(read("a.docx", &file("essay.docx")[..900]), Err(ReadError::Damaged(_))));
    assert_eq!(Document::new(&"a\n".repeat(250_001), Split::Auto), Err(ReadError::TooManyBlocks));
}
