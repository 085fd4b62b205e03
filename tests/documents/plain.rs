//! Plain text, whose paragraphs and roles are guessed.

use seamline::document::{Document, Role, Split};

use crate::{COLUMN, ESSAY, body, open, other, own, role_of, wrapped};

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
            // In Markdown, `- 2 -` is a list, and a first line that is indented is code.
            for name in if case.starts_with("wrapped and") || case.contains("page") {
                &["a.txt"][..]
            } else {
                &["a.txt", "A.MD"]
            } {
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
        ("1. Open the library on Sundays.\n2. Let the older children help at the desk, as the last librarian did.".to_owned(), Role::ListItem),
(format!("“{paragraph}” (Marsh, 2019, p. 12)"), Role::Quotation),
(format!("'{paragraph}' [4]."), Role::Quotation),
(format!("\"{paragraph}\" — Tom Marsh"), Role::Quotation),
(format!("\"Go,\" he said. \"{paragraph}\" (Marsh 12)"), Role::Body),
(format!("Marsh writes:\n\n{paragraph} (Marsh 12)"), Role::Quotation),
(format!("Marsh writes:\n\n\t{paragraph}"), Role::Quotation),
(format!("\t{paragraph}"), Role::Body),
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
fn long_numbered_paragraphs_are_running_text_without_their_numbers() {
    let [a, b, c, d, e, f] = own();
    assert_eq!(body(&open("a.txt", format!("{a}\n\n{b}\n\n1. {c}\n\n2. {d}\n\n{e}\n\n{f}"))), own());
    let all: String =
        own().iter().zip(1..).map(|(paragraph, number)| format!("({number})\t{paragraph}\n")).collect();
    assert_eq!(body(&open("a.txt", all)), own());
}

#[test]
fn a_list_of_sources_ends_where_running_text_begins_again() {
    let [a, b, c, d, ..] = own();
    let (entry, dated) =
        ("Marsh, Tom. Small Libraries and What They Cost. Harbour Press, 2019.", format!("Since 2010, {c}"));
    let document = open("a.txt", format!("{a}\n\n{b}\n\nSources\n\n{entry}\n\n{dated}\n\n{d}"));
    assert_eq!(body(&document), [a, b, &dated, d]);
    assert_eq!(role_of(&document, entry), Some(Role::Reference));
}

#[test]
fn project_gutenberg_s_header_and_licence_are_set_aside() {
    let mark = |edge| format!("*** {edge} OF THE PROJECT GUTENBERG EBOOK THE SLOW BUS ***");
    let book = format!("{0}\n\n{1}\n\n{COLUMN}\n{2}\n\n{0}\n\n", other(), mark("START"), mark("END"));
    let document = open("a.txt", wrapped(&book, 70));
    assert_eq!(
        (body(&document), role_of(&document, other())),
        (own().map(String::from).into(), Some(Role::Boilerplate))
    );
    assert_eq!(body(&open("a.txt", book.repeat(2))), own().repeat(2));
}

#[test]
fn words_that_were_split_at_the_end_of_a_line_are_joined_and_compounds_are_not() {
    let lines = [
        "The members of the council did not see any need for an imm-",
        "ediate answer, and they asked the clerk for a report on long-",
        "term costs. The clerk, who had been there for years, was under-",
        "standably slow about it, since he knew that the town was hard-",
        "pressed and that a hard-pressed town does not thank its ac\u{ad}",
        "countants for being quick.",
    ];
    let expected = "The members of the council did not see any need for an immediate answer, and they asked the clerk for \
        a report on long-term costs. The clerk, who had been there for years, was understandably slow about it, since he \
        knew that the town was hard-pressed and that a hard-pressed town does not thank its accountants for being quick.";
    assert_eq!(body(&open("a.txt", lines.join("\n"))), [expected]);
}

#[test]
fn paragraphs_in_scripts_without_capitals_are_running_text() {
    let texts = [
        ("图书馆", "我每天下午都去图书馆看书，因为家里太吵了，而且那里的椅子很舒服！"),
        ("図書館について", "私は毎日図書館へ行きます。家はうるさいので、そこで本を読むのが好きです。"),
        ("المكتبة", "هل تعلم لماذا أذهب إلى المكتبة كل يوم بعد المدرسة وأبقى فيها حتى يحل المساء؟"),
        ("पुस्तकालय", "मैं हर दिन स्कूल के बाद पुस्तकालय जाता हूँ क्योंकि घर में बहुत शोर होता है और वहाँ शांति है।"),
    ];
    for (title, paragraph) in texts {
        let document = open("a.txt", format!("{title}\n\n{paragraph}\n\n{paragraph}"));
        let roles: Vec<_> = document.blocks.iter().map(|block| block.role).collect();
        assert_eq!(roles, [Role::Heading, Role::Body, Role::Body], "{title}");
    }
}

#[test]
fn only_a_line_feed_ends_a_unit_of_a_dataset() {
    let count = |split| Document::new("One.\u{2029}Two.\nThree.", split).unwrap().blocks.len();
    assert_eq!((count(Split::Lines), count(Split::Auto)), (2, 3));
}
