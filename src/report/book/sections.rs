//! Each section against each: as a heat map, and as a tree.

use std::fmt::Write;

use maud::html;

use super::{Book, FIGURE_NAMES, Figure, start};
use crate::numeric::{Tree, logit, pairs};
use crate::report::dendrogram::dendrogram;
use crate::report::figure::{Label, at, colour, plain, svg, width};
use crate::report::table::{Cell, Table};

/// The log-odds of different authors at the two ends of the colour scale, which is the same for every text.
const SCALE: [f32; 2] = [-8.0, 4.0];
/// Shades of the one colour. All cells of a shade are one path.
const SHADES: usize = 24;
const HEAT: &str = "#8a55d6";
/// The side of the map, unless its cells would be too small for their names.
const SIDE: f32 = 380.0;
const SMALLEST_CELL: f32 = 8.0;

fn log_odds(book: Book, a: usize, b: usize) -> f32 {
    -logit(book.analysis.heat_map.same[a][b].unwrap_or(0.5))
}

fn figure(book: Book, name: &str, [title, caption]: [&str; 2], svg: String, table: &Table) -> Figure {
    let blocks = book.overview.sections.iter().map(start).collect();
    Figure {
        name: name.to_owned(),
        title: title.to_owned(),
        caption: caption.to_owned(),
        svg,
        csv: table.to_csv(),
        blocks,
    }
}

pub fn heat_map(book: Book) -> Figure {
    const TITLE: &str = "Each section against each";
    const CAPTION: &str = "The stronger the colour, the likelier that two sections have different authors. \
        Each pair is judged alone, from even odds, so among many pairs a few stand out by chance.";
    let sections = &book.overview.sections;
    let (count, labels) =
        (sections.len(), sections.iter().map(|section| plain(&book.label(section))).collect::<Vec<_>>());
    let cell = (SIDE / count as f32).floor().clamp(SMALLEST_CELL, 60.0);
    let (side, font) = (cell * count as f32, (cell - 1.0).min(11.0));
    let margin = (labels.iter().map(|label| width(label) * font / 11.0).fold(20.0, f32::max) + 14.0).ceil();
    let share = |log_odds: f32| ((log_odds - SCALE[0]) / (SCALE[1] - SCALE[0])).clamp(0.0, 1.0);
    let opacity = |shade: usize| at(4.0 + 96.0 * (shade as f32 / SHADES as f32).powi(2)) / 100.0;
    let mut paths = vec![String::new(); SHADES + 1];
    for (a, b) in pairs(count) {
        let _ = write!(
            paths[(share(log_odds(book, a, b)) * SHADES as f32).round() as usize],
            "M{a} {b}h1v1h-1zM{b} {a}h1v1h-1z"
        );
    }
    let (key, key_width) = (side + 14.0, 10.0 * (SHADES + 1) as f32);
    let contents = html! {
        g transform={"translate(" (margin) " " (margin) ")"} {
            g transform={"scale(" (cell) ")"} fill=(HEAT) shape-rendering="crispEdges" {
                @for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
                    path d=(path) fill-opacity=(opacity(shade)) {}
                }
            }
            rect width=(side) height=(side) fill="none" stroke="currentColor" stroke-opacity="0.45" {}
            @for (item, (section, label)) in sections.iter().zip(&labels).enumerate() {
                @let (from, middle) = (cell * item as f32, at(cell * (item as f32 + 0.5) + 0.35 * font));
                g data-item=(item) font-size=(font) {
                    title { (plain(&book.name(section))) }
                    path d={"M-7 " (from) "h5v" (cell) "h-5zM" (from) " -7v5h" (cell) "v-5z"} fill=(colour(book.author(section))) {}
                    text x="-10" y=(middle) text-anchor="end" { (label) }
                    text transform={"translate(" (middle) " -10) rotate(-90)"} { (label) }
                    rect y=(from) width=(side) height=(cell) fill-opacity="0" {}
                }
            }
            @for shade in 0..=SHADES {
                rect x=(10 * shade) y=(key) width="10" height="10" fill=(HEAT) fill-opacity=(opacity(shade)) shape-rendering="crispEdges" {}
            }
            g text-anchor="middle" font-size="10" {
                @for (probability, label) in [(0.001, "0.1%"), (0.01, "1%"), (0.1, "10%"), (0.5, "50%"), (0.9, "90%")] {
                    text x=(at(5.0 + share(logit(probability)) * (key_width - 10.0))) y=(key + 22.0) { (label) }
                }
                text x=(key_width / 2.0) y=(key + 37.0) font-size="11" { "Probability of different authors" }
            }
        }
    };
    let row = |(later, earlier): (usize, usize)| {
        let named = [earlier, later]
            .into_iter()
            .flat_map(|index| [Cell::Count(index + 1), book.name(&sections[index]).into()]);
        let different = book.analysis.heat_map.same[later][earlier].map(|same| f64::from(1.0 - same));
        named.chain([different.into(), Cell::Number(log_odds(book, later, earlier).into())]).collect()
    };
    let header =
        ["section", "name", "other section", "other name", "probability of different authors", "log-odds"];
    let svg = svg(TITLE, [margin + side.max(key_width) + 4.0, margin + key + 44.0], &contents);
    figure(book, FIGURE_NAMES[1], [TITLE, CAPTION], svg, &Table::new("", &header, pairs(count).map(row)))
}

pub fn tree(book: Book) -> Figure {
    const TITLE: &str = "Tree of sections";
    const CAPTION: &str = "Sections of like style join first, on the right, by average linkage. Any text makes a tree, even by one author.";
    let sections = &book.overview.sections;
    let least = pairs(sections.len()).map(|(a, b)| log_odds(book, a, b)).fold(f32::MAX, f32::min);
    // Whole numbers below the most alike pair, so that its branch has a length too.
    let origin = (least - 0.5).floor();
    let tree = Tree::new(sections.len(), |a, b| log_odds(book, a, b) - origin);
    let label = |section| Label { text: book.label(section), group: Some(book.author(section)) };
    let axis = format!("Log-odds of different authors, above {origin}");
    let svg = dendrogram(&tree, &sections.iter().map(label).collect::<Vec<_>>(), TITLE, &axis);
    let empty = || Cell::from("");
    let leaves = sections.iter().map(|section| vec![book.name(section).into(), empty(), empty(), empty()]);
    let branches = tree.branches.iter().map(|branch| {
        let [first, second] = branch.children.map(|node| Cell::Count(node + 1));
        vec![empty(), first, second, Cell::Number((branch.height + origin).into())]
    });
    let rows = leaves.chain(branches).zip(1..).map(|(row, node)| [vec![Cell::Count(node)], row].concat());
    let header = ["node", "section", "joins", "with", "mean log-odds of different authors"];
    figure(book, FIGURE_NAMES[2], [TITLE, CAPTION], svg, &Table::new("", &header, rows))
}
