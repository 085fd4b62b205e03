//! A table as a bar chart.

use maud::html;

use super::{Cell, Table};
use crate::report::figure::{colour, short, svg};

const WIDTH: usize = 420;
/// The length of a bar of value 1, and the height of a line.
const FULL: f64 = 370.0;
const LINE: usize = 16;

impl Table {
    /// Each row is a group of bars, whose element has the row's index as `data-row`. The second column
    /// is the size of the group, and each further one a series of values up to 1. A partial score has a pale
    /// bar, with its mark on it.
    pub fn to_svg(&self) -> String {
        let series = self.header.get(2..).unwrap_or_default();
        let (legend, group) = (LINE * (series.len() + 2), LINE * (series.len() + 1) + 8);
        let height = legend + group * self.rows.len();
        let contents = html! {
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
        };
        svg(&self.title, [WIDTH as f32, height as f32], &contents)
    }
}
