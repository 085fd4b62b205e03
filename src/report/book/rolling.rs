//! The rolling plot: the style along the text, how it contrasts from place to place, and the authors.

use maud::html;

use super::timeline::{LEFT, Timeline, WIDTH};
use super::{Book, FIGURE_NAMES, Figure};
use crate::detect::{Mark, RollingPoint};
use crate::report::figure::{at, colour};
use crate::report::percent;
use crate::report::table::{Cell, Table};

/// The top and the height of each panel.
const STYLE: [f32; 2] = [22.0, 120.0];
const CONTRAST: [f32; 2] = [166.0, 70.0];
const AUTHORS: [f32; 2] = [260.0, 16.0];
const BLUE: &str = "#2f86c0";

const TITLE: &str = "Style along the text";
const CAPTION: &str = "The upper line follows the way in which this text’s style varies most, so it moves in any text, even by one author. \
    The lower one compares the pages just before and just after each place. Solid lines mark changes of author, and dashed ones possible changes.";

pub fn figure(book: Book) -> Figure {
    let (timeline, analysis, points) = (Timeline::new(book), book.analysis, &book.overview.rolling);
    let limit = points.iter().map(|point| point.style.abs()).fold(2.5, f32::max) * 1.05;
    let x = |point: &RollingPoint| timeline.at_word(point.word);
    let line = |[top, height]: [f32; 2], share: &dyn Fn(&RollingPoint) -> f32| {
        let places =
            points.iter().map(|point| format!("{} {}", x(point), at(top + height * (1.0 - share(point)))));
        places.collect::<Vec<_>>().join(" ")
    };
    let ticks =
        [(-2.0, "−2"), (0.0, "0"), (2.0, "2")].map(|(value, label)| (0.5 + 0.5 * value / limit, label));
    let (floor, bottom) = (CONTRAST[0] + CONTRAST[1], AUTHORS[0] + AUTHORS[1]);
    let [first, last] = [points.first(), points.last()].map(|point| point.map_or(LEFT, x));
    // Each point takes the clicks as far as halfway to its neighbours.
    let middles = points.array_windows().map(|[a, b]| at(x(a).midpoint(x(b))));
    let edges: Vec<_> = [LEFT].into_iter().chain(middles).chain([LEFT + WIDTH]).collect();
    let contents = html! {
        (Timeline::panel("Style: first principal component, in standard deviations", STYLE, &ticks))
        (Timeline::panel("Probability of different authors just before and after", CONTRAST, &[(0.0, "0%"), (0.5, "50%"), (1.0, "100%")]))
        (Timeline::panel("Author", AUTHORS, &[]))
        polyline points=(line(STYLE, &|point| 0.5 + 0.5 * point.style / limit)) fill="none" stroke=(BLUE) stroke-width="1.6" stroke-linejoin="round" {}
        polygon points={(first) " " (floor) " " (line(CONTRAST, &|point| point.contrast)) " " (last) " " (floor)} fill=(BLUE) fill-opacity="0.45" stroke=(BLUE) stroke-linejoin="round" {}
        @for run in analysis.runs() {
            @let (author, [from, to]) = (analysis.paragraph_authors[run.start], [run.start, run.end].map(|block| timeline.at_block(block)));
            rect x=(from) y=(AUTHORS[0]) width=(at(to - from).max(0.6)) height=(AUTHORS[1]) fill=(colour(author as usize - 1)) {}
            @if to - from >= 16.0 {
                text x=(at(from.midpoint(to))) y=(bottom - 4.0) text-anchor="middle" font-size="10" fill="#000" { (author) }
            }
        }
        @for (boundary, mark) in analysis.marks() {
            @let (x, is_possible) = (timeline.at_block(boundary + 1), mark == Mark::PossibleChange);
            path d={@for [top, height] in &[CONTRAST, STYLE][..if is_possible { 1 } else { 2 }] { "M" (x) " " (top) "v" (height) }} stroke="currentColor"
                stroke-opacity=(if is_possible { "0.45" } else { "0.9" }) stroke-dasharray=[is_possible.then_some("2 3")] {}
        }
        @for (item, (point, [from, to])) in points.iter().zip(edges.array_windows()).enumerate() {
            rect data-item=(item) x=(from) y=(STYLE[0]) width=(at(to - from)) height=(bottom - STYLE[0]) fill-opacity="0" {
                title { (book.place(point.block)) ": " (percent(point.contrast)) }
            }
        }
    };
    let row = |point: &RollingPoint| {
        let sections = &book.overview.sections;
        let section = &sections
            [sections.partition_point(|section| section.blocks.start <= point.block).saturating_sub(1)];
        let author = analysis.paragraph_authors[point.block] as usize;
        let [style, contrast] = [point.style, point.contrast].map(|value| Cell::Number(value.into()));
        vec![
            Cell::Count(point.word),
            Cell::Count(point.block + 1),
            book.name(section).into(),
            Cell::Count(author),
            style,
            contrast,
        ]
    };
    let unit = analysis.options.profile.unit_kind().noun();
    let header =
        ["word", unit, "section", "author", "style", "probability of different authors before and after"];
    Figure {
        name: FIGURE_NAMES[0].to_owned(),
        title: TITLE.to_owned(),
        caption: CAPTION.to_owned(),
        svg: timeline.svg(TITLE, bottom, &contents, &[]),
        csv: Table::new("", &header, points.iter().map(row)).to_csv(),
        blocks: points.iter().map(|point| point.block).collect(),
    }
}
