//! Searches for the weights with which a profile's logits are decoded.

use rayon::prelude::*;

use super::case::Case;
use crate::detect::decode::divide;
use crate::detect::probabilities::PairProbabilities;
use crate::detect::{Profile, Sensitivity};
use crate::model::{Decoding, Settings};
use crate::numeric::mean;
use crate::pan::metrics::borders::Gaps;
use crate::pan::metrics::formula::{Formula, Labels, Statistic, label_counts};
use crate::pan::{Answers, Task};

/// The units that the search reads, at most.
const MOST_UNITS: usize = 40_000;

/// What the profile's own task is scored by. Where authors are known, they count for a third.
fn value(
    profile: Profile,
    cases: &[(&Case, PairProbabilities)],
    texts: &[String],
    decoding: &Decoding,
) -> f64 {
    let decode = |(case, probabilities): &(&Case, PairProbabilities)| {
        let found = if probabilities.reaches(Sensitivity::Standard) {
            divide(probabilities, decoding)
        } else {
            vec![1; probabilities.units()]
        };
        [case.example.authors(), found].map(|authors| Answers::from_authors(&authors))
    };
    let answers: Vec<_> = cases.par_iter().map(decode).collect();
    let f1 = |task, labels: &[i64]| {
        let mut sums = vec![0.0; 3 * labels.len()];
        for sides in &answers {
            let [right, given] = sides.each_ref().map(|side| side.labels(task).unwrap_or_default());
            label_counts(labels, right, given).into_iter().for_each(|(column, count)| sums[column] += count);
        }
        Formula::Macro(Statistic::F1, Labels::All, labels.len()).value(&sums).unwrap_or(0.0)
    };
    match profile.id() {
        "pan17" => mean(cases.iter().zip(&answers).map(|((case, _), sides)| win_f(case, sides, texts)))
            .unwrap_or(0.0),
        id if id == "pan21" || profile.pan_use().is_none() => {
            (2.0 * f1(Task::Changes, &[0, 1]) + f1(Task::ParagraphAuthors, &[1, 2, 3, 4])) / 3.0
        }
        _ => f1(Task::Changes, &[0, 1]),
    }
}

fn win_f(case: &Case, sides: &[Answers; 2], texts: &[String]) -> f64 {
    let units: Vec<_> = case.example.places.iter().map(|place| texts[place.text].as_str()).collect();
    let ends = units.iter().scan(0, |end, unit| {
        *end += unit.chars().count() as i64 + 1;
        Some(*end)
    });
    let [right, given] = sides.each_ref().map(|side| {
        let changes = ends.clone().zip(side.labels(Task::Changes).unwrap_or_default());
        changes.filter(|(_, change)| **change == 1).map(|(end, _)| end).collect::<Vec<_>>()
    });
    Gaps::of(&units.join(" ")).scores(&right, &given)[3]
}

/// Coordinate search. Gives the best weights with their score.
pub fn search(profile: Profile, cases: &[&Case], texts: &[String], settings: &Settings) -> (Decoding, f64) {
    let mut units = 0;
    let first = cases.iter().take_while(|case| {
        units += case.example.places.len();
        units <= MOST_UNITS
    });
    let cases: Vec<_> = first.map(|&case| (case, case.probabilities(settings))).collect();
    let moves: [fn(&mut Decoding, f32); 4] = [
        |d, step| d.pair_weight *= step.exp(),
        |d, step| d.pair_cost += step / 2.0,
        |d, step| d.change_cost += step,
        |d, step| d.author_cost += step,
    ];
    let mut best = (settings.decoding, value(profile, &cases, texts, &settings.decoding));
    for size in [1.2, 0.6, 0.6, 0.3] {
        for (apply, step) in moves.iter().flat_map(|apply| [(apply, size), (apply, -size)]) {
            let mut tried = best.0;
            apply(&mut tried, step);
            let score = value(profile, &cases, texts, &tried);
            // A smaller gain is noise.
            if score > best.1 + 0.0005 {
                best = (tried, score);
            }
        }
    }
    best
}
