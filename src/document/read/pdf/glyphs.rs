//! A PDF page's glyphs, through hayro, gathered into rows in the order in which they are drawn.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{BezPath, Point, Rect};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};

/// Glyphs are drawn on a square of this many units.
const EM: f64 = 1000.0;

/// A row of text. Positions are in points from the top left of the page.
pub struct Row {
    pub text: String,
    pub left: f64,
    pub right: f64,
    /// Where its first word ends.
    pub first_word_end: Option<f64>,
    pub baseline: f64,
    /// The size of its largest letters.
    pub size: f64,
}

pub fn rows<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Vec<Row> {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let transform = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, area, cache, page.xref(), InterpreterSettings::default());
    let mut rows = Rows::default();
    interpret_page(page, &mut context, &mut rows);
    rows.rows
}

#[derive(Default)]
struct Rows {
    rows: Vec<Row>,
    /// A space was drawn since the last letter.
    spaced: bool,
}

impl Rows {
    fn add(&mut self, text: &str, at: Point, width: f64, size: f64) {
        if text.trim().is_empty() {
            self.spaced = true;
            return;
        }
        let spaced = std::mem::take(&mut self.spaced);
        let goes_on = |row: &&mut Row| {
            (at.y - row.baseline).abs() < 0.6 * size.max(row.size) && at.x > row.right - 2.0 * size
        };
        let Some(row) = self.rows.last_mut().filter(goes_on) else {
            let (text, right) = (text.to_owned(), at.x + width);
            self.rows.push(Row { text, left: at.x, right, first_word_end: None, baseline: at.y, size });
            return;
        };
        let gap = (at.x - row.right) / size;
        if spaced || gap > 0.15 {
            row.first_word_end.get_or_insert(row.right);
            row.text.push(if gap > 3.0 { '\t' } else { ' ' });
        }
        row.text.push_str(text);
        row.right = at.x + width;
        if size > row.size {
            (row.size, row.baseline) = (size, at.y);
        }
    }
}

impl<'a> Device<'a> for Rows {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let [along, slant, ..] = transform.as_coeffs();
            // Watermarks and notes up the margin are not part of the text.
            if along <= 2.0 * slant.abs() {
                continue;
            }
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(c)) => c.to_string(),
                Some(BfString::String(text)) => text,
                None => char::REPLACEMENT_CHARACTER.to_string(),
            };
            let width = advance.map_or(EM / 2.0, f64::from) * along;
            self.add(&text, transform * Point::ZERO, width, EM * along);
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
