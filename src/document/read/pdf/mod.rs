//! PDF files: rows of glyphs to lines, from whose layout the paragraphs are recovered.

mod glyphs;

use std::collections::BTreeMap;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use rustc_hash::FxHashMap;

use self::glyphs::Row;
use super::{ReadError, Reading};
use crate::document::lines::{Line, is_page_number};
use crate::document::paragraphs::{Paragraph, join_typeset};
use crate::document::{MAX_TEXT_BYTES, Role};

/// Headers and footers lie in this share of the page, at the top and at the bottom.
const MARGIN: f64 = 0.1;

struct Page {
    rows: Vec<Row>,
    height: f64,
}

pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Locked,
        LoadPdfError::Invalid => ReadError::Damaged("not a valid PDF".to_owned()),
    })?;
    let (cache, mut pages, mut size) = (InterpreterCache::new(), Vec::new(), 0);
    for page in pdf.pages().iter() {
        let rows = glyphs::rows(page, &cache);
        size += rows.iter().map(|row| row.text.len()).sum::<usize>();
        if size > MAX_TEXT_BYTES {
            return Err(ReadError::TooMuchText);
        }
        pages.push(Page { rows, height: page.render_dimensions().1.into() });
    }
    let (paragraphs, guessed) = join_typeset(lines(&pages));
    let text = paragraphs.iter().map(marked).collect::<Vec<_>>().join("\n\n");
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    // A scan may still have a page number or a stamp in type.
    if letters < 20 * pages.len().max(1) || text.matches(char::REPLACEMENT_CHARACTER).count() > letters {
        return Err(ReadError::Scanned);
    }
    Ok(Reading { text, guessed })
}

fn marked(paragraph: &Paragraph) -> String {
    match paragraph.role {
        Some(role) => role.mark(&paragraph.text),
        None if paragraph.lines > 1 && paragraph.indent >= 3.0 => format!("    {}", paragraph.text),
        None => paragraph.text.clone(),
    }
}

/// The value, to a quarter of a point, that has the most weight.
fn commonest(values: impl Iterator<Item = (f64, usize)>) -> f64 {
    let mut weights = BTreeMap::new();
    for (value, weight) in values {
        *weights.entry((4.0 * value).round() as i64).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(1.0, |(value, _)| value.max(1) as f64 / 4.0)
}

fn lines(pages: &[Page]) -> Vec<Line> {
    let size = commonest(pages.iter().flat_map(|p| &p.rows).map(|row| (row.size, row.text.len())));
    let steps = pages.iter().flat_map(|page| page.rows.windows(2));
    let pitch = commonest(steps.map(|r| (r[1].baseline - r[0].baseline, r[0].text.len())));

    let in_margin = |page: &Page, row: &Row| !(MARGIN..1.0 - MARGIN).contains(&(row.baseline / page.height));
    let letters = |row: &Row| row.text.replace(|c: char| !c.is_alphabetic(), "");
    let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
    for page in pages {
        for row in page.rows.iter().filter(|row| in_margin(page, row)) {
            *repeats.entry(letters(row)).or_default() += 1;
        }
    }

    let mut lines = Vec::new();
    for page in pages {
        let is_furniture =
            |row: &Row| in_margin(page, row) && (repeats[&letters(row)] > 1 || is_page_number(&row.text));
        // A column ends where the text goes back up the page.
        for column in page.rows.chunk_by(|a, b| b.baseline > a.baseline - size) {
            let edge =
                column.iter().filter(|row| !is_furniture(row)).map(|row| row.left).fold(f64::MAX, f64::min);
            let in_characters = |points: f64| (2.0 * points / size).max(0.0) as f32;
            for (index, row) in column.iter().enumerate() {
                let step = index.checked_sub(1).map(|before| row.baseline - column[before].baseline);
                let is_footnote = row.size < 0.87 * size && row.baseline > 0.6 * page.height;
                let role = match row.size / size {
                    _ if is_furniture(row) || is_footnote => Some(Role::Note),
                    1.14.. => Some(Role::Heading),
                    _ => None,
                };
                lines.push(Line {
                    text: row.text.clone(),
                    span: 0..0,
                    indent: in_characters(row.left - edge),
                    end: in_characters(row.right - edge),
                    first_word: 0.5 + in_characters(row.first_word_end.unwrap_or(row.right) - row.left),
                    gap: is_furniture(row)
                        || step.is_some_and(|step| step > 1.18 * pitch * (row.size / size).max(1.0)),
                    role,
                });
            }
        }
    }
    lines
}
