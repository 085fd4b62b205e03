//! The frame of a figure that runs along the text: its headings above, and a scale of words below.

use maud::{Markup, html};

use super::Book;
use crate::document::count_words;
use crate::report::figure::{at, plain, svg, width};

/// Where the text starts, and its width.
pub const LEFT: f32 = 48.0;
pub const WIDTH: f32 = 760.0;
/// The least room between two headings, which slant at 45 degrees.
const PITCH: f32 = 16.0;

pub struct Timeline<'a> {
    book: Book<'a>,
    /// The compared words before each block, and in all.
    words: Vec<usize>,
}

impl<'a> Timeline<'a> {
    pub fn new(book: Book<'a>) -> Self {
        let mut words = vec![0];
        for (block, &is_compared) in book.document.blocks.iter().zip(&book.analysis.compared) {
            words.push(words[words.len() - 1] + if is_compared { count_words(&block.text) } else { 0 });
        }
        Self { book, words }
    }

    fn total(&self) -> usize {
        self.words[self.words.len() - 1].max(1)
    }

    pub fn at_word(&self, word: usize) -> f32 {
        at(LEFT + WIDTH * word as f32 / self.total() as f32)
    }

    pub fn at_block(&self, block: usize) -> f32 {
        self.at_word(self.words[block])
    }

    /// A panel's name and frame, with `ticks` as shares of its height from the bottom.
    pub fn panel(name: &str, [top, height]: [f32; 2], ticks: &[(f32, &str)]) -> Markup {
        html! {
            text x=(LEFT) y=(top - 6.0) font-weight="600" { (name) }
            rect x=(LEFT) y=(top) width=(WIDTH) height=(height) fill="none" stroke="currentColor" stroke-opacity="0.45" {}
            @for (share, label) in ticks {
                @let y = at(top + height * (1.0 - share));
                path d={"M" (LEFT) " " (y) "h" (WIDTH)} stroke="currentColor" stroke-opacity="0.12" {}
                text x=(LEFT - 5.0) y=(y + 3.5) text-anchor="end" font-size="10" { (label) }
            }
        }
    }

    /// The whole figure, around `contents` of this `height`, and with a `key` of colours and names below.
    pub fn svg(&self, title: &str, height: f32, contents: &Markup, key: &[(&str, String)]) -> String {
        let headed = self.book.overview.sections.iter().filter(|section| section.heading.is_some());
        let (mut last, mut labels) = (f32::MIN, Vec::new());
        for section in headed.clone() {
            let x = self.at_word(section.words.start);
            if x - last >= PITCH {
                labels.push((x, plain(&self.book.label(section))));
                last = x;
            }
        }
        let reach = |label: &str| 0.66 * width(label);
        let top = labels.iter().map(|(_, label)| reach(label) + 18.0).fold(0.0, f32::max).ceil();
        let right =
            labels.iter().map(|(x, label)| x + reach(label) + 8.0).fold(LEFT + WIDTH + 24.0, f32::max);
        let power = 10usize.pow((self.total() / 8).max(1).ilog10());
        let step = [1, 2, 5]
            .map(|step| step * power)
            .into_iter()
            .find(|step| 8 * step >= self.total())
            .unwrap_or(10 * power);
        let (mut entries, mut next) = (Vec::new(), [LEFT, height + 52.0]);
        for (colour, name) in key {
            if next[0] + width(name) > LEFT + WIDTH {
                next = [LEFT, next[1] + 16.0];
            }
            entries.push((next, colour, plain(name)));
            next[0] += width(name) + 30.0;
        }
        let figure = html! {
            g transform={"translate(0 " (top) ")"} {
                @for section in headed {
                    path d={"M" (self.at_word(section.words.start)) " 0v-5"} stroke="currentColor" stroke-opacity="0.6" {}
                }
                @for (x, label) in &labels {
                    text transform={"translate(" (x + 2.0) " -8) rotate(-45)"} font-size="10" { (label) }
                }
                (contents)
                g text-anchor="middle" font-size="10" {
                    @for word in (0..=self.total()).step_by(step) {
                        path d={"M" (self.at_word(word)) " " (height) "v4"} stroke="currentColor" {}
                        text x=(self.at_word(word)) y=(height + 16.0) { (crate::grouped(word)) }
                    }
                    text x=(LEFT + WIDTH / 2.0) y=(height + 31.0) font-size="11" { "Words" }
                }
                @for ([x, y], colour, name) in entries {
                    rect x=(x) y=(y - 9.0) width="10" height="10" fill=(colour) {}
                    text x=(x + 14.0) y=(y) { (name) }
                }
            }
        };
        svg(title, [right, top + if key.is_empty() { height + 38.0 } else { next[1] + 8.0 }], &figure)
    }
}
