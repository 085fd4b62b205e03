//! Searches for the weights with which a profile's logits are decoded.

use rayon::prelude::*;

use super::case::Case;
use crate::detect::Sensitivity;
use crate::detect::decode::divide;
use crate::detect::probabilities::PairProbabilities;
use crate::model::{Decoding, Settings};
use crate::numeric::mean;
use crate::pan::metrics::borders::Gaps;
use crate::pan::metrics::formula::{Formula, Labels, Statistic, label_counts};
use crate::pan::{Answers, Task};

/// The units that the search reads, at most.
const MOST_UNITS: usize = 40_000;

/// For each document, the right answers and those given.
type Sides = [Answers; 2];

fn f1(answers: &[Sides], task: Task, labels: &[i64]) -> f64 {
    let mut sums = vec![0.0; 3 * labels.len()];
    for sides in answers {
        let [right, given] = sides.each_ref().map(|side| side.labels(task).unwrap_or_default());
        label_counts(labels, right, given).into_iter().for_each(|(column, count)| sums[column] += count);
    }
    Formula::Macro(Statistic::F1, Labels::All, labels.len()).value(&sums).unwrap_or(0.0)
}

/// Macro F1 of the changes.
pub fn changes(answers: &[Sides]) -> f64 {
    f1(answers, Task::Changes, &[0, 1])
}

/// The same, with the F1 of the authors counting for a third.
pub fn changes_and_authors(answers: &[Sides]) -> f64 {
    (2.0 * changes(answers) + f1(answers, Task::ParagraphAuthors, &[1, 2, 3, 4])) / 3.0
}

/// PAN 2017's two measures in one, given each document's units: the lesser of the relative gains in WindowDiff
/// and in WinF over never predicting a change.
pub fn gain_over_no_change<'a>(answers: &[Sides], documents: impl Iterator<Item = Vec<&'a str>>) -> f64 {
    let of_document = |(sides, units): (&Sides, Vec<&str>)| {
        let ends = units.iter().scan(0, |end, unit| {
            *end += unit.chars().count() as i64 + 1;
            Some(*end)
        });
        let [right, given] = sides.each_ref().map(|side| {
            let changes = ends.clone().zip(side.labels(Task::Changes).unwrap_or_default());
            changes.filter(|(_, change)| **change == 1).map(|(end, _)| end).collect::<Vec<_>>()
        });
        let gaps = Gaps::of(&units.join(" "));
        [gaps.scores(&right, &given), gaps.scores(&right, &[])]
    };
    let scores: Vec<_> = answers.iter().zip(documents).map(of_document).collect();
    let ratio = |measure: usize| {
        let [ours, never] =
            [0, 1].map(|run| mean(scores.iter().map(|scores| scores[run][measure])).unwrap_or(0.0));
        ours / never
    };
    (1.0 - ratio(0)).min(1.0 - 1.0 / ratio(3))
}

/// Coordinate search, on the first of `cases`. Gives the weights that `measure` scores best, with their score.
pub fn search<'a>(
    cases: impl IntoIterator<Item = &'a Case>,
    settings: &Settings,
    measure: impl Fn(&[Sides]) -> f64,
) -> (Decoding, f64) {
    let mut units = 0;
    let first = cases.into_iter().take_while(|case| {
        units += case.authors.len();
        units <= MOST_UNITS
    });
    let cases: Vec<_> = first.map(|case| (case, case.probabilities(settings))).collect();
    let value = |decoding: &Decoding| {
        let decode = |(case, probabilities): &(&Case, PairProbabilities)| {
            let found = if probabilities.reaches(Sensitivity::Standard) {
                divide(probabilities, decoding)
            } else {
                vec![1; probabilities.units()]
            };
            [&case.authors, &found].map(|authors| Answers::from_authors(authors))
        };
        measure(&cases.par_iter().map(decode).collect::<Vec<_>>())
    };
    let moves: [fn(&mut Decoding, f32); 4] = [
        |d, step| d.pair_weight *= step.exp(),
        |d, step| d.pair_cost += step / 2.0,
        |d, step| d.change_cost += step,
        |d, step| d.author_cost += step,
    ];
    let mut best = (settings.decoding, value(&settings.decoding));
    for size in [1.2, 0.6, 0.6, 0.3] {
        for (apply, step) in moves.iter().flat_map(|apply| [(apply, size), (apply, -size)]) {
            let mut tried = best.0;
            apply(&mut tried, step);
            let score = value(&tried);
            // A smaller gain is noise.
            if score > best.1 + 0.0005 {
                best = (tried, score);
            }
        }
    }
    best
}
