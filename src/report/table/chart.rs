//! A table as a bar chart.

use maud::html;

use super::text::escaped;
use super::{Cell, Table};

/// Okabe and Ito's colour-blind-safe set, as in `styles/tokens.css`.
const COLOURS: [&str; 7] = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00"];
const WIDTH: usize = 420;
/// The length of a bar of value 1, and the height of a line.
const FULL: f64 = 370.0;
const LINE: usize = 16;
/// Characters of a name that fit on a line.
const LONGEST_NAME: usize = 60;

impl Table {
    /// Each row is a group of bars, whose element has the row's index as `data-row`. The second column
    /// is the size of the group, and each further one a series of values up to 1. A partial score has a pale
    /// bar, with its mark on it.
    pub fn to_svg(&self) -> String {
        let series = self.header.get(2..).unwrap_or_default();
        let (legend, group) = (LINE * (series.len() + 2), LINE * (series.len() + 1) + 8);
        let height = legend + group * self.rows.len();
        let plain = |text: &str| escaped(text, |_| None);
        let short = |text: &str| match text.char_indices().nth_back(LONGEST_NAME) {
            Some((at, _)) => format!("…{}", plain(&text[at..])),
            None => plain(text),
        };
        let colour = |index: usize| COLOURS[index % COLOURS.len()];
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (WIDTH) " " (height)} role="img" aria-label=(plain(&self.title))
                font-family="system-ui, sans-serif" font-size="11" fill="currentColor" {
                text y="12" font-weight="600" { (short(&self.title)) }
                @for (index, name) in series.iter().enumerate() {
                    rect y=(LINE * (index + 1) + 4) width="10" height="10" fill=(colour(index)) {}
                    text x="15" y=(LINE * (index + 1) + 13) { (short(name)) }
                }
                @for (index, row) in self.rows.iter().enumerate() {
                    g data-row=(index) transform={"translate(0 " (legend + group * index) ")"} {
                        rect width=(WIDTH) height=(group - 4) fill-opacity="0" {}
                        @if let [name, size, values @ ..] = &row[..] {
                            text y="11" { (short(&name.to_string())) " (" (size) ")" }
                            @for (index, value) in values.iter().enumerate() {
                                @if let Cell::Number(share) | Cell::Score(share, ..) = value {
                                    @let (top, length) = (LINE * (index + 1), (FULL * share.clamp(0.003, 1.0)).round());
                                    @let is_partial = matches!(value, Cell::Score(.., coverage) if !coverage.is_whole());
                                    rect y=(top) width=(length) height=(LINE - 3) rx="2" fill=(colour(index)) fill-opacity=[is_partial.then_some("0.3")] {}
                                    text x=(if is_partial { 5.0 } else { length + 5.0 }) y=(top + 11) { (value) }
                                }
                            }
                        }
                    }
                }
            }
        };
        svg.into_string()
    }
}
