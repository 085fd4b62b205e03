//! A long text at a glance: its sections, how they compare, and how its style runs along it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::compare::Comparison;
use super::pieces::{Pieces, sum};
use super::text::{Language, LongText};
use crate::detect::{Analysis, HeatMap};
use crate::document::{Block, Document};
use crate::model::LongRates;
use crate::numeric::{lanes, sigmoid, sorted_by};

/// The pieces in a section, at least.
const SHORTEST_SECTION: usize = 4;
/// Short sections are joined until there are no more than this.
const MOST_SECTIONS: usize = 100;
/// The pieces on each side of a point of the rolling plot, at least and at most.
const WINDOW: Range<usize> = 5..10;
const MOST_POINTS: usize = 400;
/// The words in a window of rolling attribution, at least and, unless there would be too many, at most.
const ATTRIBUTED: Range<usize> = 1000..3000;
const MOST_WINDOWS: usize = 200;

/// What an analysis of a long text has besides. Its heat map compares the [`Self::sections`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Overview {
    pub language: Language,
    /// It reads like a story or like letters, and so may have several narrators.
    pub is_narrative: bool,
    /// The boundaries at which the style of whole stretches shifts, the strongest first.
    pub seams: Vec<usize>,
    pub sections: Vec<Section>,
    /// The sections, with the long ones cut into even parts: what rolling attribution names.
    pub windows: Vec<Section>,
    pub rolling: Vec<RollingPoint>,
    /// The words that the language model read, if it read only some.
    pub words_read_closely: Option<usize>,
    /// How often long texts were flagged in tests, with the same options.
    pub rates: Option<LongRates>,
}

impl Overview {
    /// The compared text of each of its [`Self::windows`].
    pub fn window_texts(&self, document: &Document, analysis: &Analysis) -> impl Iterator<Item = String> {
        self.windows.iter().map(|window| {
            let mut text = String::new();
            for block in window.blocks.clone().filter(|&block| analysis.compared[block]) {
                let Block { text: own, continues, .. } = &document.blocks[block];
                text.extend([if *continues { " " } else { "\n\n" }, own]);
            }
            text
        })
    }
}

/// A part of a long text that starts at a heading or at a seam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// From its first block that is compared.
    pub blocks: Range<usize>,
    /// The block that names it.
    pub heading: Option<usize>,
    /// Its place among the words that are compared.
    pub words: Range<usize>,
}

/// The style around one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollingPoint {
    pub block: usize,
    /// The compared words before it.
    pub word: usize,
    /// The first principal component of the text's style, in standard deviations. Its sign means nothing.
    pub style: f32,
    /// The probability, from even odds, that the text just before and the text just after have different authors.
    pub contrast: f32,
}

/// The sections, and the heat map that compares them. They start at the `changes`, then at headings, the rarest first, and then,
/// in a text with few of those, at the other `seams`. Both lists hold indices into [`LongText::blocks`].
pub fn sections(
    text: &LongText,
    pieces: &Pieces,
    [changes, seams]: [&[usize]; 2],
    weights: &[f32],
) -> (Vec<Section>, HeatMap) {
    let piece = |paragraph: usize| pieces.nearest(text.stream.starts[paragraph]);
    let copies = |paragraph: usize| text.headings[paragraph].map(|heading| heading.copies);
    let headed = sorted_by(&text.after_headings().collect::<Vec<_>>(), |&a, &b| copies(a).cmp(&copies(b)));
    let choose = |candidates: &[&[usize]], shortest: usize| {
        let mut starts = vec![(0, 0), (pieces.len(), text.blocks.len())];
        for &paragraph in candidates.iter().copied().flatten() {
            let start = piece(paragraph);
            let at = starts.partition_point(|&(other, _)| other <= start);
            if at < starts.len() && start - starts[at - 1].0 >= shortest && starts[at].0 - start >= shortest {
                starts.insert(at, (start, paragraph));
            }
        }
        starts
    };
    let has_headings = choose(&[&headed], SHORTEST_SECTION).len() > 2 + pieces.len() / 60;
    let candidates = [changes, &headed, if has_headings { &[] } else { seams }];
    let chosen = (SHORTEST_SECTION..).map(|shortest| choose(&candidates, shortest));
    let starts = chosen.into_iter().find(|starts| starts.len() <= MOST_SECTIONS + 1).unwrap_or_default();

    let end = text.blocks.last().map_or(0, |last| last + 1);
    let section = |[(_, first), (_, next)]: &[(usize, usize); 2]| Section {
        blocks: text.blocks[*first]..text.blocks.get(*next).copied().unwrap_or(end),
        heading: text.headings[*first].map(|heading| heading.block),
        words: text.words[*first]..text.words[*next],
    };
    let sections: Vec<_> = starts.array_windows().map(section).collect();
    let comparison = Comparison::new(pieces, starts.array_windows().map(|[a, b]| a.0..b.0).collect());
    let same = |a, b| Some(if a == b { 1.0 } else { sigmoid(-comparison.log_odds([&[a], &[b]], weights)) });
    let same = (0..sections.len()).map(|a| (0..sections.len()).map(|b| same(a, b)).collect()).collect();
    let blocks = sections.iter().map(|section| section.blocks.start).collect();
    (sections, HeatMap { blocks, same })
}

pub fn windows(text: &LongText, sections: &[Section]) -> Vec<Section> {
    let total = text.words[text.blocks.len()];
    let size = (total / 12).clamp(ATTRIBUTED.start, ATTRIBUTED.end).max(total / MOST_WINDOWS);
    let cut = |section: &Section| {
        let (words, parts) = (&section.words, ((section.words.len() + size / 2) / size).max(1));
        let inner = (1..parts).map(|part| {
            text.words.partition_point(|&before| before < words.start + part * words.len() / parts)
        });
        let inner = inner
            .filter(|&paragraph| text.words[paragraph] < words.end)
            .map(|at| (text.blocks[at], text.words[at]));
        let mut edges: Vec<_> = [(section.blocks.start, words.start)]
            .into_iter()
            .chain(inner)
            .chain([(section.blocks.end, words.end)])
            .collect();
        edges.dedup();
        edges
            .array_windows()
            .map(|[a, b]| Section { blocks: a.0..b.0, words: a.1..b.1, heading: section.heading })
            .collect::<Vec<_>>()
    };
    sections.iter().flat_map(cut).collect()
}

pub fn rolling(text: &LongText, pieces: &Pieces, weights: &[f32]) -> Vec<RollingPoint> {
    let (count, edge) = (pieces.len(), (WINDOW.start - 2).min(pieces.len() / 2));
    let centres: Vec<_> = (edge..=count - edge).step_by(count.div_ceil(MOST_POINTS)).collect();
    let reach = (count / 5).clamp(WINDOW.start, WINDOW.end);
    let around = |centre: usize, reach: usize| centre.saturating_sub(reach)..count.min(centre + reach);
    let mean_style = |&centre: &usize| {
        let window = around(centre, reach.div_ceil(2).max(count / MOST_POINTS));
        let mut mean: Vec<_> = pieces.leading().iter().flat_map(|view| sum(&view[window.clone()])).collect();
        lanes::scale(&mut mean, 1.0 / window.len() as f32);
        mean
    };
    let styles = first_component(centres.iter().map(mean_style).collect());
    let point = |(&centre, style): (&usize, f32)| {
        let (window, paragraph) = (around(centre, reach), text.paragraph_at(pieces.starts[centre]));
        let comparison = Comparison::new(pieces, vec![window.start..centre, centre..window.end]);
        RollingPoint {
            block: text.blocks[paragraph],
            word: text.words_before(pieces.starts[centre]),
            style,
            contrast: sigmoid(comparison.log_odds([&[0], &[1]], weights)),
        }
    };
    centres.iter().zip(styles).map(point).collect()
}

/// Each vector's score on their first principal component, in standard deviations, by power iteration.
fn first_component(mut vectors: Vec<Vec<f32>>) -> Vec<f32> {
    let (total, count) = (sum(&vectors), vectors.len() as f32);
    vectors.iter_mut().for_each(|vector| lanes::add_scaled(vector, &total, -1.0 / count));
    let mut scores: Vec<_> = (0..vectors.len()).map(|index| (index as f32).sqrt()).collect();
    for _ in 0..25 {
        let mut direction = vec![0.0; total.len()];
        vectors
            .iter()
            .zip(&scores)
            .for_each(|(vector, &score)| lanes::add_scaled(&mut direction, vector, score));
        scores = vectors.iter().map(|vector| lanes::long_dot(vector, &direction)).collect();
        lanes::to_unit_length(&mut scores);
    }
    lanes::scale(&mut scores, count.sqrt());
    scores
}
