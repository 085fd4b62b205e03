//! Rows to lines: finds the columns, and sets headers, footers and footnotes apart.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::quantile;
use super::rows::{Page, Row};
use crate::document::lines::{is_page_number, runs_on};

/// Headers and footers lie in this share of the page, at the top and at the bottom.
const MARGIN: f64 = 0.14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// In larger type.
    Heading,
    Footnote,
    /// A page's header, footer or number.
    Furniture,
}

/// A row in its column. Lengths are in multiples of the usual size of type.
pub struct Line {
    pub text: String,
    pub kind: Kind,
    /// The space before it and after it.
    pub indent: f64,
    pub room: f64,
    pub width: f64,
    pub first_word: f64,
    /// How far it is below the line before, for its size. `None` at the top of a column.
    pub step: Option<f64>,
}

pub struct Layout {
    pub lines: Vec<Line>,
    /// The usual size of type, in points.
    pub size: f64,
    /// Places and sizes come from text recognition, and are rough.
    pub is_rough: bool,
}

/// The value, to a quarter, that has the most weight.
fn commonest(values: impl Iterator<Item = (f64, usize)>) -> f64 {
    let mut weights = BTreeMap::new();
    for (value, weight) in values {
        *weights.entry((4.0 * value).round() as i64).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(1.0, |(value, _)| value.max(1) as f64 / 4.0)
}

struct Column<'a> {
    page: &'a Page,
    rows: Vec<&'a Row>,
    /// The headers and footers of its page, if it is the page's last column.
    furniture: Vec<&'a Row>,
    left: f64,
    right: f64,
}

pub fn layout(pages: &[Page]) -> Layout {
    let size = commonest(pages.iter().flat_map(|page| &page.rows).map(|row| (row.size, row.text.len())));
    let columns = columns(pages, size);
    let mut lines = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let (left, right) =
            margins(column, &columns[index.saturating_sub(4)..columns.len().min(index + 5)], size);
        let (small, large) = if column.page.is_recognised { (0.6, 1.6) } else { (0.87, 1.14) };
        let is_footnote = |row: &&&Row| row.size < small * size && row.baseline > 0.5 * column.page.height;
        let footnotes = column.rows.len() - column.rows.iter().rev().take_while(is_footnote).count();
        for (index, row) in column.rows.iter().chain(&column.furniture).enumerate() {
            let kind = match index {
                _ if index >= column.rows.len() => Kind::Furniture,
                _ if index >= footnotes => Kind::Footnote,
                _ if row.size > large * size => Kind::Heading,
                _ => Kind::Text,
            };
            let above = index.checked_sub(1).and_then(|index| column.rows.get(index));
            let (left, right) = narrowed((left, right), &column.rows, index, size);
            lines.push(Line {
                text: row.text.clone(),
                kind,
                indent: (row.left - left) / size,
                room: (right - row.right) / size,
                width: (row.right - row.left) / size,
                first_word: row.first_word / size,
                step: above.map(|above| {
                    (row.baseline - above.baseline) / if kind == Kind::Heading { row.size } else { size }
                }),
            });
        }
    }
    Layout { lines, size, is_rough: pages.iter().any(|page| page.is_recognised) }
}

fn columns(pages: &[Page], size: f64) -> Vec<Column<'_>> {
    let letters = |row: &Row| {
        (row.text.replace(|c: char| !c.is_alphabetic(), ""), (row.baseline / size).round() as i64)
    };
    let outer: Vec<_> = pages.iter().map(|page| outer_rows(page, size)).collect();
    let mut repeats: FxHashMap<_, usize> = FxHashMap::default();
    for (page, outer) in pages.iter().zip(&outer) {
        outer.iter().for_each(|&index| *repeats.entry(letters(&page.rows[index])).or_default() += 1);
    }
    let mut columns = Vec::new();
    for (page, outer) in pages.iter().zip(&outer) {
        let is_furniture = |(index, row): &(usize, &Row)| {
            outer.binary_search(index).is_ok() && (repeats[&letters(row)] > 1 || is_page_number(&row.text))
        };
        let (furniture, rows): (Vec<_>, Vec<_>) = page.rows.iter().enumerate().partition(is_furniture);
        let [furniture, rows] =
            [furniture, rows].map(|rows| rows.into_iter().map(|(_, row)| row).collect::<Vec<_>>());
        // A column ends where the text goes back up the page.
        for rows in rows.chunk_by(|a, b| b.baseline > a.baseline - size) {
            let rights = || rows.iter().map(|row| row.right);
            // A wide title or table does not move the margin.
            let usual = quantile(rights().collect(), 0.8).unwrap_or_default();
            let right = rights().filter(|right| *right < usual + 4.0 * size).fold(usual, f64::max);
            let left = rows.iter().map(|row| row.left).fold(f64::MAX, f64::min);
            columns.push(Column { page, rows: rows.to_vec(), furniture: Vec::new(), left, right });
        }
        if let Some(last) = columns.last_mut() {
            last.furniture.extend(furniture);
        }
    }
    columns
}

/// The indices of the rows at the top and at the bottom of a page that stand apart from its text.
fn outer_rows(page: &Page, size: f64) -> Vec<usize> {
    let mut baselines: Vec<_> = page.rows.iter().map(|row| row.baseline).collect();
    baselines.sort_by(f64::total_cmp);
    baselines.dedup_by(|a, b| *a - *b < size / 2.0);
    let pitch = quantile(baselines.array_windows().map(|[a, b]| b - a).collect(), 0.4).unwrap_or(size);
    let gaps = || baselines.array_windows().filter(|[a, b]| b - a > 1.1 * pitch).copied();
    // Nothing but headers and footers stands in the outer half of the margin.
    let (top, bottom) = (MARGIN / 2.0 * page.height, (1.0 - MARGIN / 2.0) * page.height);
    let top = gaps()
        .next()
        .filter(|[a, _]| *a < MARGIN * page.height)
        .map_or(top, |[a, _]| top.max(a + size / 2.0));
    let bottom = gaps()
        .next_back()
        .filter(|[_, b]| *b > (1.0 - MARGIN) * page.height)
        .map_or(bottom, |[_, b]| bottom.min(b - size / 2.0));
    (0..page.rows.len()).filter(|&index| !(top..bottom).contains(&page.rows[index].baseline)).collect()
}

/// A column that holds only a quotation, or a few short lines, does not show its margins. A wider one
/// nearby does.
fn margins(column: &Column, nearby: &[Column], size: f64) -> (f64, f64) {
    let holds = |other: &&Column| {
        let (before, after) = ((column.left - other.left) / size, (other.right - column.right) / size);
        let is_shifted = before > 0.5 && after < -0.5 * before.min(2.0);
        before > -0.5
            && after > -2.0
            && !is_shifted
            && (column.rows.len() <= 5 || before < 8.0 && after < 12.0)
    };
    let others = nearby.iter().filter(|other| other.rows.len() > 5).filter(holds);
    others.fold((column.left, column.right), |(left, right), other| {
        (left.min(other.left), right.max(other.right))
    })
}

/// Where a picture or a second column takes part of the width, the rows that break in mid-sentence show the
/// margins of the rows near them.
fn narrowed((left, right): (f64, f64), rows: &[&Row], index: usize, size: f64) -> (f64, f64) {
    let Some(row) = rows.get(index) else { return (left, right) };
    let near = rows[index.saturating_sub(5)..rows.len().min(index + 6)].array_windows();
    let running = near.filter(|[row, next]| runs_on(&row.text, &next.text)).map(|[row, _]| row);
    let third = (right - left) / 3.0;
    let lefts: Vec<_> = running.clone().map(|row| row.left).filter(|own| *own > left + third).collect();
    let rights: Vec<_> = running.map(|row| row.right).filter(|own| *own < right - third).collect();
    let own_left = quantile(lefts.clone(), 0.0).filter(|own| lefts.len() > 1 && row.left > own - 2.0 * size);
    let own_right =
        quantile(rights.clone(), 1.0).filter(|own| rights.len() > 1 && row.right < own + 4.0 * size);
    (own_left.unwrap_or(left), own_right.unwrap_or(right))
}
