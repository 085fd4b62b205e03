//! A page's glyphs to rows of text, in reading order and without the numbers in its margins.

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_normalization::UnicodeNormalization;

use super::glyphs::{Drawing, Glyph};
use super::quantile;
use crate::document::scripts::is_unspaced;

/// A row of text. On a page that is read from right to left, `left` and `right` are mirrored, so that
/// every row starts at `left`.
#[derive(Clone)]
pub struct Row {
    pub text: String,
    pub left: f64,
    pub right: f64,
    /// The width of its first word.
    pub first_word: f64,
    pub baseline: f64,
    /// The size of most of its letters.
    pub size: f64,
}

pub struct Page {
    pub rows: Vec<Row>,
    pub height: f64,
    pub is_recognised: bool,
}

pub fn page(drawing: Drawing) -> Page {
    let glyphs = drawing.glyphs.iter();
    let letters = glyphs.clone().filter(|glyph| glyph.text.starts_with(char::is_alphabetic)).count();
    let from_right = 2 * glyphs.filter(|glyph| is_right_to_left(glyph)).count() > letters;
    let mut rows = gather(drawing.glyphs);
    drop_margin_numbers(&mut rows);
    let mut rows: Vec<_> = rows.iter().filter_map(|glyphs| row(glyphs, from_right)).collect();
    // Some programs make type bold by drawing it twice.
    rows.dedup_by(|a, b| a.text == b.text && (a.baseline - b.baseline).abs() < 1.0);
    Page { rows, height: drawing.height, is_recognised: drawing.is_recognised }
}

fn class(glyph: &Glyph) -> Option<BidiClass> {
    glyph.text.chars().next().map(bidi_class)
}

fn is_right_to_left(glyph: &Glyph) -> bool {
    matches!(class(glyph), Some(BidiClass::R | BidiClass::AL))
}

fn is_space(glyph: &Glyph) -> bool {
    glyph.text.trim().is_empty()
}

fn end(glyph: &Glyph) -> f64 {
    glyph.at.x + glyph.width
}

/// The glyphs of each row, from left to right, with no space at either end.
fn gather(glyphs: Vec<Glyph>) -> Vec<Vec<Glyph>> {
    // With each row, whether it has right-to-left letters, which may be drawn in any order.
    let mut rows: Vec<(Vec<Glyph>, bool)> = Vec::new();
    for glyph in glyphs.into_iter().filter(|glyph| !glyph.text.is_empty()) {
        let turns = is_right_to_left(&glyph);
        let goes_on = |(row, has_turned): &&mut (Vec<Glyph>, bool)| {
            let last = &row[row.len() - 1];
            (glyph.at.y - last.at.y).abs() < 0.6 * glyph.size.max(last.size)
                && (turns || *has_turned || glyph.at.x > end(last) - 2.0 * glyph.size)
        };
        match rows.last_mut().filter(goes_on) {
            Some((row, has_turned)) => {
                *has_turned |= turns;
                row.push(glyph);
            }
            None => rows.push((vec![glyph], turns)),
        }
    }
    let ordered = rows.into_iter().map(|(mut row, has_turned)| {
        if has_turned {
            row.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        }
        row.dedup_by(|glyph, before| {
            let is_mark = class(glyph) == Some(BidiClass::NSM);
            if is_mark {
                before.text += &glyph.text;
            }
            is_mark || glyph.text == before.text && glyph.at.distance(before.at) < 0.06 * glyph.size
        });
        trim(&mut row);
        row
    });
    ordered.filter(|row| !row.is_empty()).collect()
}

fn trim(row: &mut Vec<Glyph>) {
    while row.pop_if(|glyph| is_space(glyph)).is_some() {}
    row.drain(..row.iter().take_while(|glyph| is_space(glyph)).count());
}

/// How many of `glyphs` are a whole number that stands apart from the rest.
fn number_apart<'a>(glyphs: impl Iterator<Item = &'a Glyph> + Clone) -> usize {
    let digits = glyphs.clone().take_while(|glyph| glyph.text.starts_with(|c: char| c.is_ascii_digit()));
    let (count, next) =
        (digits.clone().count(), glyphs.skip(digits.clone().count()).find(|glyph| !is_space(glyph)));
    let is_apart = |last: &Glyph| {
        next.is_none_or(|next| (next.at.x - end(last)).max(last.at.x - end(next)) > 0.6 * next.size)
    };
    if digits.last().is_some_and(is_apart) { count } else { 0 }
}

/// Line numbers stand outside the text, on either side.
fn drop_margin_numbers(rows: &mut [Vec<Glyph>]) {
    let numbers: Vec<_> =
        rows.iter().map(|row| (number_apart(row.iter()), number_apart(row.iter().rev()))).collect();
    let texts = rows.iter().zip(&numbers).filter_map(|(row, &(before, after))| {
        let mut text = row.get(before..row.len() - after)?.iter().filter(|glyph| !is_space(glyph));
        Some((text.next()?.at.x, end(text.next_back()?)))
    });
    let (lefts, rights): (Vec<_>, Vec<_>) = texts.unzip();
    let (Some(left), Some(right)) = (quantile(lefts, 0.05), quantile(rights, 0.95)) else { return };
    for (row, (before, after)) in rows.iter_mut().zip(numbers) {
        let length = row.len();
        if before > 0 && end(&row[before - 1]) < left {
            row.drain(..before);
        } else if after > 0 && row[length - after].at.x > right {
            row.truncate(length - after);
        }
        trim(row);
    }
}

fn row(glyphs: &[Glyph], from_right: bool) -> Option<Row> {
    let size = quantile(glyphs.iter().map(|glyph| glyph.size).collect(), 0.5)?;
    let baseline = quantile(glyphs.iter().map(|glyph| glyph.at.y).collect(), 0.5)?;
    let (left, right) = (glyphs.first()?.at.x, end(glyphs.last()?));
    let is_raised = |glyph: &Glyph| glyph.size < 0.85 * size && glyph.at.y < baseline - 0.2 * size;

    // Each piece of text from left to right, with where it starts and ends.
    let mut pieces: Vec<(&str, f64, f64)> = Vec::new();
    let (mut spaced, mut reached) = (false, left);
    for glyph in glyphs {
        if is_space(glyph) {
            spaced = true;
            continue;
        }
        let last = pieces.last().map_or("", |piece| piece.0);
        let gap = (glyph.at.x - reached) / size;
        let is_note_mark =
            !last.is_empty() && is_raised(glyph) && glyph.text.starts_with(|c: char| c.is_ascii_digit());
        let least =
            if last.ends_with(is_unspaced) && glyph.text.starts_with(is_unspaced) { 0.9 } else { 0.15 };
        if std::mem::take(&mut spaced) || gap > least {
            pieces.push((if gap > 3.0 { "\t" } else { " " }, reached, glyph.at.x));
        }
        reached = end(glyph);
        if !is_note_mark {
            pieces.push((&glyph.text, glyph.at.x, reached));
        }
    }
    if from_right || glyphs.iter().any(is_right_to_left) {
        pieces = in_reading_order(&pieces, from_right);
    }
    let first_break =
        pieces.iter().find(|piece| piece.0.starts_with(|c: char| c.is_whitespace() || is_unspaced(c)));
    let first_word =
        first_break.map_or(right - left, |piece| if from_right { right - piece.2 } else { piece.1 - left });
    let text = unshaped(pieces.iter().map(|piece| piece.0).collect());
    let (left, right) = if from_right { (-right, -left) } else { (left, right) };
    Some(Row { text, left, right, first_word: first_word.max(size / 2.0), baseline, size })
}

/// Unicode's algorithm turns reading order into drawing order, and so also the other way round.
fn in_reading_order<'a>(pieces: &[(&'a str, f64, f64)], from_right: bool) -> Vec<(&'a str, f64, f64)> {
    let letters: String = pieces
        .iter()
        .filter_map(|piece| piece.0.chars().next())
        .map(|c| if c.is_whitespace() || c.is_control() { ' ' } else { c })
        .collect();
    let info = BidiInfo::new(&letters, Some(if from_right { Level::rtl() } else { Level::ltr() }));
    let levels: Vec<_> = letters.char_indices().map(|(at, _)| info.levels[at]).collect();
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| pieces[index]).collect()
}

/// Undoes ligatures and the joined forms of Arabic letters.
fn unshaped(text: String) -> String {
    let is_shaped = |c| matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    if text.contains(is_shaped) { text.nfkc().collect() } else { text }
}
