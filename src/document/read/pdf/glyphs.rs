//! A PDF page's glyphs, through hayro, turned so that its text is upright.

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};

/// Glyphs are drawn on a square of this many units.
const EM: f64 = 1000.0;
/// More glyphs than this on one page are not writing.
const MAX_GLYPHS: usize = 500_000;

/// Positions are in points from the top left of the page.
#[derive(Clone)]
pub struct Glyph {
    pub text: String,
    pub at: Point,
    pub width: f64,
    pub size: f64,
    /// The way in which its baseline runs.
    direction: Vec2,
}

#[derive(Default)]
pub struct Drawing {
    /// In the order in which they are drawn.
    pub glyphs: Vec<Glyph>,
    pub height: f64,
    pub has_picture: bool,
    /// Its text is invisible, as text recognition leaves it over a scan.
    pub is_recognised: bool,
}

pub fn draw<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Drawing {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let transform = page.initial_transform(true).to_kurbo();
    // Annotations are a reader's comments.
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let mut recorder = Recorder::default();
    interpret_page(page, &mut Context::new(transform, area, cache, page.xref(), settings), &mut recorder);

    let Recorder { mut glyphs, invisible, has_picture, .. } = recorder;
    let is_recognised = 2 * invisible > glyphs.len();
    let runs = |glyph: &Glyph, way: Vec2| glyph.direction.dot(way) > 0.9;
    let ways = [(0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (1.0, 0.0)].map(Vec2::from);
    let way = ways.into_iter().max_by_key(|&way| glyphs.iter().filter(|glyph| runs(glyph, way)).count());
    let way = way.unwrap_or_default();
    let turn = |point: Point| Point::new(way.dot(point.to_vec2()), way.cross(point.to_vec2()));
    let turned = Rect::from_points(turn(Point::ZERO), turn(Point::new(area.x1, area.y1)));
    // Watermarks and notes up the margin are not part of the text.
    glyphs.retain(|glyph| runs(glyph, way));
    glyphs.iter_mut().for_each(|glyph| glyph.at = turn(glyph.at) - turned.origin().to_vec2());
    Drawing { glyphs, height: turned.height(), has_picture, is_recognised }
}

#[derive(Default)]
struct Recorder {
    glyphs: Vec<Glyph>,
    invisible: usize,
    has_picture: bool,
    /// For each open stretch of marked content, its first glyph and the text that the file gives for it.
    marked: Vec<Option<(usize, String)>>,
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs().iter().take(MAX_GLYPHS - self.glyphs.len()) {
            let transform = props.transform * glyph.transform();
            let [x, y, ..] = transform.as_coeffs();
            let along = Vec2::new(x, y);
            let advance = match &**glyph {
                font::Glyph::Outline(glyph) => glyph.advance_width(),
                font::Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(c)) => c.to_string(),
                Some(BfString::String(text)) => text,
                None => char::REPLACEMENT_CHARACTER.to_string(),
            };
            let width = advance.map_or(EM / 2.0, f64::from) * along.length();
            // Its height, since text recognition stretches each word to fit.
            let size = EM * transform.determinant().abs() / along.length();
            if size.is_normal() && width.is_finite() && transform.is_finite() {
                self.invisible += usize::from(matches!(mode, DrawMode::Invisible));
                self.glyphs.push(Glyph {
                    text,
                    at: transform * Point::ZERO,
                    width,
                    size,
                    direction: along.normalize(),
                });
            }
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let actual = properties.and_then(|properties| properties.get::<object::String>("ActualText"));
        let text = actual.map(|text| encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned());
        self.marked.push(text.map(|text| (self.glyphs.len(), text)));
    }

    /// A ligature or a joined letter may have its text only here.
    fn end_marked_content(&mut self) {
        if let Some((start, text)) = self.marked.pop().flatten()
            && let Some(cluster @ [_, ..]) = self.glyphs.get(start..).filter(|cluster| cluster.len() <= 6)
        {
            let left = cluster.iter().map(|glyph| glyph.at.x).fold(f64::MAX, f64::min);
            let right = cluster.iter().map(|glyph| glyph.at.x + glyph.width).fold(f64::MIN, f64::max);
            let base = cluster.iter().max_by(|a, b| a.width.total_cmp(&b.width)).unwrap_or(&cluster[0]);
            let whole = Glyph { text, at: Point::new(left, base.at.y), width: right - left, ..*base };
            self.glyphs.splice(start.., [whole]);
        }
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.has_picture = true;
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
