//! An essay set on US Letter pages, as a word processor sets it.

use super::essay::{Essay, Layout, Paragraph};
use crate::pdf_file::{self, Text, width};

const MARGIN: f32 = 72.0;

/// Each line with its indent.
fn wrap(paragraph: &Paragraph, size: f32) -> Vec<(f32, String)> {
    let measure = pdf_file::WIDTH - 2.0 * MARGIN - paragraph.right;
    let mut lines = vec![(paragraph.left + paragraph.first_line, String::new())];
    for piece in paragraph.text.split_inclusive([' ', '-']) {
        match lines.last_mut().unwrap() {
            (indent, line) if *indent + width(line, size) + width(piece.trim_end(), size) <= measure => {
                *line += piece
            }
            _ => lines.push((paragraph.left, piece.to_owned())),
        }
    }
    for (indent, line) in lines.iter_mut().filter(|_| paragraph.centred) {
        *indent += (measure - *indent - width(line.trim_end(), size)) / 2.0;
    }
    lines
}

pub fn pdf(essay: &Essay) -> Vec<u8> {
    let (size, step, gap) = essay.layout.spacing();
    let (mut pages, mut y) = (vec![Vec::new()], MARGIN);
    for paragraph in &essay.paragraphs {
        let lines = wrap(paragraph, size);
        for (index, (indent, text)) in lines.iter().enumerate() {
            // Neither the first nor the last line of a paragraph stands alone on a page.
            let together = match (index, lines.len() - index) {
                (0, left @ ..=3) | (_, left @ 2) => left,
                (0, _) => 2,
                _ => 1,
            };
            if y + step * together as f32 > pdf_file::HEIGHT - MARGIN || index == 0 && paragraph.new_page {
                pages.push(Vec::new());
                y = MARGIN;
            }
            y += step;
            pages.last_mut().unwrap().push(Text { x: MARGIN + indent, y: y - 3.0, size, text: text.clone() });
        }
        y += gap;
    }
    for (number, page) in (1..).zip(&mut pages) {
        let (x, y, text) = match essay.layout {
            Layout::Apa => (534.0, 47.0, number.to_string()),
            Layout::Mla => (510.0, 47.0, format!("Doe {number}")),
            Layout::Default => (303.0, 752.0, number.to_string()),
        };
        page.insert(0, Text { x, y, size, text });
    }
    pdf_file::file(&pages.iter().map(|page| pdf_file::content(page)).collect::<Vec<_>>(), "")
}
