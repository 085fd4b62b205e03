//! PDF files: glyphs to rows, rows to lines in columns, and lines to paragraphs.

mod damage;
mod garbled;
mod glyphs;
mod layout;
mod paragraphs;
mod rows;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use super::styled::{self, Styled};
use super::{ReadError, damaged};
use crate::document::{MAX_TEXT_BYTES, Notice, Pages, Reading, Role};

/// A scan may still have a page number or a stamp in type, of up to this many letters.
const STAMP: usize = 20;

pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let is_cut_off = damage::is_cut_off(bytes);
    let broken = || damaged(if is_cut_off { "its end is missing" } else { "not a valid PDF" });
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Locked,
        LoadPdfError::Invalid => broken(),
    })?;
    let (found, stated) = (pdf.pages().len(), damage::stated_pages(&pdf));
    if is_cut_off && stated.is_none() {
        return Err(broken());
    }
    let total = stated.unwrap_or(0).max(found);
    let (mut lost, mut scanned) =
        (Pages { numbers: Vec::new(), total }, Pages { numbers: Vec::new(), total });
    let (cache, mut pages, mut size) = (InterpreterCache::new(), Vec::new(), 0);
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        if !damage::is_whole(page)? {
            lost.numbers.push(number);
            continue;
        }
        let drawing = glyphs::draw(page, &cache);
        let letters = drawing.glyphs.iter().filter(|glyph| !glyph.text.trim().is_empty()).count();
        if letters < STAMP && is_cut_off {
            lost.numbers.push(number);
        } else if letters < STAMP && drawing.has_picture {
            scanned.numbers.push(number);
        }
        size += drawing.glyphs.len();
        if size > MAX_TEXT_BYTES {
            return Err(ReadError::TooMuchText);
        }
        pages.push(rows::page(drawing));
    }
    lost.numbers.extend(found + 1..=total);
    // A verdict on what is left would pass for one on the whole.
    if 10 * lost.numbers.len() > total {
        return Err(ReadError::DamagedPages(lost));
    }
    if size < STAMP || scanned.numbers.len() == found {
        return Err(ReadError::Scanned);
    }

    let (mut paragraphs, guessed) = paragraphs::paragraphs(&layout::layout(&pages));
    let garbled = mark_garbled(&mut paragraphs)?;
    let notices = [
        (!lost.numbers.is_empty()).then_some(Notice::Damaged(lost)),
        (!scanned.numbers.is_empty()).then_some(Notice::Scanned(scanned)),
        (garbled > 0).then_some(Notice::Garbled(garbled)),
    ];
    Ok(Reading { guessed, notices: notices.into_iter().flatten().collect(), ..styled::reading(paragraphs)? })
}

/// Gives garbled paragraphs their role, and counts them.
fn mark_garbled(paragraphs: &mut [Styled]) -> Result<usize, ReadError> {
    let size = |test: &dyn Fn(&Styled) -> bool| -> usize {
        paragraphs.iter().filter(|one| test(one)).map(|one| one.text.len()).sum()
    };
    let total = size(&|_| true);
    let is_english = 3 * size(&|paragraph| garbled::is_english(&paragraph.text)) > total;
    let (mut count, mut lost) = (0, 0);
    for paragraph in paragraphs.iter_mut().filter(|one| garbled::is_garbled(&one.text, is_english)) {
        paragraph.format.role = Some(Role::Garbled);
        (count, lost) = (count + 1, lost + paragraph.text.len());
    }
    if 3 * lost > 2 * total { Err(ReadError::Garbled) } else { Ok(count) }
}

/// The value that a `share` of `values` lie below.
fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let index = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}
