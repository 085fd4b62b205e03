//! PDFs that are turned, numbered, recognised from a scan, garbled or damaged.

use seamline::document::{Notice, Pages, ReadError, Role, read};

use crate::pdf_file::{self, Text, content};
use crate::{body, file, open, own, role_of, wrapped};

/// The lines of a page, with a gap after each paragraph.
fn page(paragraphs: &[&str]) -> Vec<Text> {
    let text = wrapped(&paragraphs.join("\n\n"), 80);
    let lines = text.lines().zip(0_u8..).filter(|(line, _)| !line.is_empty());
    lines
        .map(|(line, index)| Text {
            x: 100.0,
            y: 150.0 + 14.0 * f32::from(index),
            size: 11.0,
            text: line.into(),
        })
        .collect()
}

fn pages(count: usize) -> Vec<String> {
    (0..count).map(|index| content(&page(&own()[index % 3 * 2..][..2]))).collect()
}

#[test]
fn a_page_is_read_whichever_way_it_is_turned() {
    for degrees in [90, 180, 270] {
        assert_eq!(
            body(&open("a.pdf", pdf_file::file(&pages(3), &format!("/Rotate {degrees}")))),
            own(),
            "{degrees}"
        );
    }
}

#[test]
fn numbers_in_either_margin_are_left_out() {
    for (x, is_drawn_last) in [(70.0, false), (70.0, true), (540.0, false)] {
        let mut texts = page(&own());
        let numbers =
            texts.iter().zip(1..).map(|(line, number)| Text { x, text: format!("{number}"), ..*line });
        texts.extend(numbers.collect::<Vec<_>>());
        if !is_drawn_last {
            texts.sort_by_key(|text| (text.y as u32, text.x as u32));
        }
        assert_eq!(body(&open("a.pdf", pdf_file::file(&[content(&texts)], ""))), own(), "{x}");
    }
}

#[test]
fn the_uneven_sizes_of_recognised_text_make_no_headings() {
    let mut texts = page(&own());
    texts
        .iter_mut()
        .zip([9.0, 11.0, 13.5, 11.0].into_iter().cycle())
        .for_each(|(text, size)| text.size = size);
    // Invisible, and each line stretched to the width that it has in the picture.
    let lines = texts.chunks(1).map(|line| format!("3 Tr {} Tz {}", 1100.0 / line[0].size, content(line)));
    assert_eq!(body(&open("a.pdf", pdf_file::file(&[lines.collect()], ""))), own());
}

#[test]
fn right_to_left_text_is_in_reading_order() {
    let expected = body(&open("a.txt", file("right-to-left.txt")));
    assert_eq!((expected.len(), body(&open("a.pdf", file("right-to-left.pdf")))), (3, expected));
}

#[test]
fn garbled_paragraphs_are_set_aside_and_said_to_be() {
    let shifted = |text: &str, by: i8| -> String {
        text.chars()
            .map(|c| if c.is_ascii_alphabetic() { (c as u8).wrapping_add_signed(by) as char } else { c })
            .collect()
    };
    let [a, b, c, ..] = own();
    for by in [-29, 1, 3] {
        let garbled = shifted(b, by);
        let document = open("a.pdf", pdf_file::file(&[content(&page(&[a, &garbled, c]))], ""));
        assert_eq!(role_of(&document, &garbled[..7]), Some(Role::Garbled), "{by}");
        assert_eq!((body(&document), document.notices), (vec![a.into(), c.into()], vec![Notice::Garbled(1)]));
    }
    assert_eq!(
        read("a.pdf", &pdf_file::file(&[content(&page(&[&shifted(a, -29)]))], "")),
        Err(ReadError::Garbled)
    );
}

#[test]
fn damage_is_named_with_the_pages_that_are_lost() {
    let with_second_page_damaged = |count| {
        let mut bytes = pdf_file::file(&pages(count), "");
        let (start, _) =
            bytes.array_windows().enumerate().filter(|(_, bytes)| *bytes == b"\nstream\n").nth(1).unwrap();
        bytes[start + 200..][..8].fill(b'x');
        read("a.pdf", &bytes)
    };
    let lost = |numbers: &[usize], total| Pages { numbers: numbers.into(), total };
    assert_eq!(with_second_page_damaged(3), Err(ReadError::DamagedPages(lost(&[2], 3))));
    assert_eq!(with_second_page_damaged(12).unwrap().notices, [Notice::Damaged(lost(&[2], 12))]);

    let whole = pdf_file::file(&pages(6), "");
    let error = read("a.pdf", &whole[..whole.len() / 2]).unwrap_err().to_string();
    assert!(error.starts_with("it is damaged: pages 3–6 of 6 could not be read"), "{error}");
    let real = file("essay.pdf");
    for tenths in 1..10 {
        let error = read("a.pdf", &real[..real.len() * tenths / 10]).unwrap_err().to_string();
        assert!(error.starts_with("it is damaged"), "{tenths}: {error}");
    }
}
