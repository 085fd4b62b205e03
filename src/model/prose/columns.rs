//! What the networks read of the style vectors in a window.

use std::ops::Range;

use super::STYLE_WIDTH;
use crate::model::unit::{AUTHOR_WIDTH, EncodedUnit};
use crate::model::window::Window;
use crate::numeric::{lanes, pairs};

/// The words on each side of a boundary that are pooled, where the window has as many.
const REACH: f32 = 330.0;

/// The log-odds that a chatbot wrote a unit, as the mean over its style vectors.
pub fn chatbot_score(unit: &EncodedUnit) -> f32 {
    let scores = unit.0.chunks(STYLE_WIDTH).map(|style| style[STYLE_WIDTH - 1]);
    scores.sum::<f32>() / (unit.0.len() / STYLE_WIDTH) as f32
}

/// Fills the `grams` columns and, if the units have a second style vector, the `states` columns.
pub fn fill(window: &mut Window, units: &[&EncodedUnit], words: &[f32]) {
    let count = units[0].0.len() / STYLE_WIDTH;
    for (index, scorer) in (0..count).rev().zip(["grams", "states"]) {
        let part = |range: Range<usize>| Vectors {
            all: units.iter().map(|unit| &unit.0[index * STYLE_WIDTH..][range.clone()]).collect(),
            words,
        };
        part(0..AUTHOR_WIDTH).fill(window, &format!("{scorer}.author"));
        part(AUTHOR_WIDTH..STYLE_WIDTH - 1).fill(window, &format!("{scorer}.text"));
        part(STYLE_WIDTH - 1..STYLE_WIDTH).fill_scores(window, &format!("{scorer}.chatbot"));
    }
}

/// One part of each unit's style vector, and each unit's number of words.
struct Vectors<'a> {
    all: Vec<&'a [f32]>,
    words: &'a [f32],
}

/// The mean vector of some units, and their number of words.
struct Pooled(Vec<f32>, f32);

impl Pooled {
    /// The logarithm of the squared distance, in units of what chance gives for so many words.
    fn distance(&self, other: &Self) -> f32 {
        let squares: f32 = self.0.iter().zip(&other.0).map(|(a, b)| (a - b) * (a - b)).sum();
        2.0 * libm::logf(0.1 + squares / self.0.len() as f32 / (100.0 / self.1 + 100.0 / other.1))
    }
}

impl Vectors<'_> {
    fn pooled(&self, units: impl Iterator<Item = usize>, most_words: f32) -> Pooled {
        let (mut sum, mut words) = (vec![0.0; self.all[0].len()], 0.0);
        for unit in units {
            lanes::add_scaled(&mut sum, self.all[unit], self.words[unit]);
            words += self.words[unit];
            if words >= most_words {
                break;
            }
        }
        lanes::scale(&mut sum, 1.0 / words);
        Pooled(sum, words)
    }

    fn others(&self, unit: usize) -> Pooled {
        self.pooled((0..self.all.len()).filter(|&other| other != unit), f32::MAX)
    }

    /// The text before a unit, and the text from it on. `None` for the first unit.
    fn sides(&self, unit: usize) -> Option<[Pooled; 2]> {
        (unit > 0).then(|| [self.pooled((0..unit).rev(), REACH), self.pooled(unit..self.all.len(), REACH)])
    }

    fn fill(&self, window: &mut Window, name: &str) {
        let count = self.all.len();
        let mean = self.pooled(0..count, f32::MAX).0;
        // As they are, and with what the whole window has in common taken out.
        let directions = [0.0, -1.0].map(|share| {
            let direction = |vector: &&[f32]| {
                let mut direction = vector.to_vec();
                lanes::add_scaled(&mut direction, &mean, share);
                lanes::to_unit_length(&mut direction);
                direction
            };
            self.all.iter().map(direction).collect::<Vec<_>>()
        });
        let cosines = |(a, b): (usize, usize)| directions.each_ref().map(|all| lanes::dot(&all[a], &all[b]));
        window
            .pairs
            .fill([&format!("{name}_cosine"), &format!("{name}_local_cosine")], pairs(count).map(cosines));
        let of_unit = |unit: usize| {
            let [cosine, distance] = self.sides(unit).map_or([0.0; 2], |[before, after]| {
                [4.0 * lanes::cosine(&before.0, &after.0) - 1.5, before.distance(&after)]
            });
            [cosine, distance, self.pooled(unit..=unit, f32::MAX).distance(&self.others(unit))]
        };
        let columns =
            ["boundary_cosine", "boundary_distance", "distance"].map(|score| format!("{name}_{score}"));
        window.units.fill(columns.each_ref().map(String::as_str), (0..count).map(of_unit));
    }

    /// For vectors of one number: the unit's own, its lead over the others, and the step at the boundary before it.
    fn fill_scores(&self, window: &mut Window, name: &str) {
        let of_unit = |unit: usize| {
            let step = self.sides(unit).map_or(0.0, |[before, after]| after.0[0] - before.0[0]);
            [self.all[unit][0], self.all[unit][0] - self.others(unit).0[0], step].map(|score| score / 3.0)
        };
        let columns = [name, &format!("{name}_lead"), &format!("{name}_step")];
        window.units.fill(columns, (0..self.all.len()).map(of_unit));
    }
}
