//! What all SVG figures share. They need no style sheet, and take the colour of the text around them.

use maud::{Markup, html};

use super::table::escaped;

/// Okabe and Ito's colour-blind-safe set, as in `styles/tokens.css`.
const COLOURS: [&str; 7] = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00"];
/// Characters of a name that are shown.
const LONGEST_NAME: usize = 60;

/// The colour of the series or author with this index, from 0.
pub fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

/// `text` without the characters that XML forbids.
pub fn plain(text: &str) -> String {
    escaped(text, |_| None)
}

/// The [`plain`] end of a name.
pub fn short(text: &str) -> String {
    match text.char_indices().nth_back(LONGEST_NAME) {
        Some((at, _)) => format!("…{}", plain(&text[at..])),
        None => plain(text),
    }
}

/// About the room that `text` takes. The font is not known, so it errs on the wide side.
pub fn width(text: &str) -> f32 {
    let of = |c: char| match c {
        '\u{2e80}'.. | 'm' | 'w' | 'M' | 'W' | '…' => 11.5,
        _ if c.is_uppercase() => 8.5,
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '/' => 4.5,
        _ => 7.0,
    };
    text.chars().map(of).sum()
}

/// A coordinate, with no needless digits.
pub fn at(place: f32) -> f32 {
    (10.0 * place).round() / 10.0
}

/// A whole figure of this width and height.
pub fn svg(title: &str, [width, height]: [f32; 2], contents: &Markup) -> String {
    let (width, height) = (width.ceil(), height.ceil());
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (width) " " (height)} width=(width) role="img"
            aria-label=(plain(title)) font-family="system-ui, sans-serif" font-size="11" fill="currentColor" {
            (contents)
        }
    };
    svg.into_string()
}

/// A named point of a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// Its author's index, from 0. A point without one is hollow, and its name is bold.
    pub group: Option<usize>,
}

impl Label {
    /// Its symbol. The shape changes when the colours run out.
    pub(super) fn symbol(&self, [x, y]: [f32; 2]) -> Markup {
        const SHAPES: [&str; 5] = [
            "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
            "m-3.6-3.6h7.2v7.2h-7.2z",
            "m0-4.8l4.8 8.4h-9.6z",
            "m0-5l5 5l-5 5l-5-5z",
            "m0 4.8l4.8-8.4h-9.6z",
        ];
        let shape = SHAPES[self.group.map_or(0, |group| group / COLOURS.len() % SHAPES.len())];
        html! {
            path.dot d={"M" (at(x)) " " (at(y)) (shape)} fill=(self.group.map_or("none", colour)) stroke="currentColor"
                stroke-width=(if self.group.is_some() { "0.5" } else { "1.5" }) { title { (plain(&self.text)) } }
        }
    }

    /// Its name, starting at `x` and centred on `y`.
    pub(super) fn name(&self, [x, y]: [f32; 2]) -> Markup {
        html! { text x=(at(x)) y=(at(y + 3.8)) font-weight=[self.group.is_none().then_some("700")] { (short(&self.text)) } }
    }

    /// About the room that [`Self::name`] takes.
    pub(super) fn width(&self) -> f32 {
        width(&short(&self.text)) * if self.group.is_none() { 1.1 } else { 1.0 }
    }
}
