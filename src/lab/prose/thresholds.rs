//! The prose profiles' thresholds: the lowest that keep to the limits on false alarms.

use std::collections::BTreeSet;

use nalgebra::{Matrix3, Vector3};
use strum::IntoEnumIterator;

use super::splices::{Recipe, Splice};
use crate::detect::BySensitivity;
use crate::lab::statistics::{auc, percentage, print_table, share};
use crate::model::Settings;
use crate::model::training::Margin;
use crate::report::table::{Cell, Table};

/// The share of each kind of one-writer splice that the standard sensitivity may flag. These are near the
/// product's own limits of 3%, 5%, 9%, 10% and 5%. There is room all the same: the splices are scored by one
/// network each, and the mean of three strays less.
const LIMITS: [(Recipe, f32); 5] = [
    (Recipe::Single, 0.03),
    (Recipe::Short, 0.05),
    (Recipe::Halves, 0.09),
    (Recipe::Subjects, 0.09),
    (Recipe::Chatbot, 0.05),
];
/// A limit is applied only where there are this many splices to measure it on.
const FEWEST: usize = 60;
/// The margin is fitted on this many bands of each measure of shape.
const BANDS: usize = 3;
/// What the limits are multiplied by.
const TOLERANCE: BySensitivity<f32> = BySensitivity { cautious: 0.3, standard: 1.0, sensitive: 2.5 };

/// A splice's final log-odds of several authors.
pub struct Point<'a> {
    pub splice: &'a Splice,
    pub log_odds: f32,
    pub shape: [f32; 2],
}

/// The lowest of `values` that at most `share` of them pass.
pub fn passed_by(share: f32, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values.get((share * values.len() as f32) as usize).copied().unwrap_or(f32::MIN)
}

fn of_recipe<'a>(points: &'a [Point], recipe: Recipe) -> impl Iterator<Item = &'a Point<'a>> + Clone {
    points.iter().filter(move |point| point.splice.recipe == recipe)
}

/// The lowest threshold that keeps some points, less their margins, to the limits times `tolerance`.
fn bound<'a>(
    points: impl Iterator<Item = &'a Point<'a>> + Clone,
    margin: Margin,
    tolerance: f32,
) -> Option<f32> {
    let of_limit = |(recipe, limit): (Recipe, f32)| {
        let own = points.clone().filter(|point| point.splice.recipe == recipe);
        let values: Vec<_> = own.map(|point| point.log_odds - margin.at(point.shape)).collect();
        (values.len() >= FEWEST).then(|| passed_by(tolerance * limit, values.into_iter()))
    };
    LIMITS.into_iter().filter_map(of_limit).reduce(f32::max)
}

/// The plane that best fits the thresholds which documents of each shape would get on their own.
pub fn margin(points: &[Point]) -> Margin {
    let (mut all, mut cells) = (Vec::from_iter(points), Vec::new());
    all.sort_by(|a, b| a.shape[0].total_cmp(&b.shape[0]));
    for band in all.chunks_mut(points.len().div_ceil(BANDS)) {
        band.sort_by(|a, b| a.shape[1].total_cmp(&b.shape[1]));
        for cell in band.chunks(band.len().div_ceil(BANDS)) {
            let mean = |measure: usize| {
                cell.iter().map(|point| point.shape[measure]).sum::<f32>() / cell.len() as f32
            };
            cells.extend(
                bound(cell.iter().copied(), Margin::default(), 1.0)
                    .map(|own| (Vector3::new(mean(0), mean(1), 1.0), own)),
            );
        }
    }
    let squares: Matrix3<f32> = cells.iter().map(|(shape, _)| shape * shape.transpose()).sum();
    let plane = squares.lu().solve(&cells.iter().map(|(shape, own)| shape * *own).sum::<Vector3<f32>>());
    plane.map_or_else(Margin::default, |plane| Margin { per_length: plane.x, per_units: plane.y })
}

/// No threshold is below 50%.
pub fn fit(points: &[Point], margin: Margin) -> BySensitivity<f32> {
    TOLERANCE.map(|&tolerance| bound(points.iter(), margin, tolerance).unwrap_or(0.0).max(0.0))
}

/// Prints the share of each recipe and domain that the standard sensitivity flags.
pub fn print(points: &[Point], settings: &Settings) {
    let domains: BTreeSet<_> = points.iter().map(|point| point.splice.domain.as_str()).collect();
    let row = |domain: Option<&str>| {
        let of =
            |recipe| of_recipe(points, recipe).filter(move |p| domain.is_none_or(|d| p.splice.domain == d));
        let flagged = |recipe| {
            percentage(share(of(recipe).map(|point| {
                point.log_odds >= (settings.thresholds.standard + settings.margin.at(point.shape)).max(0.0)
            })))
        };
        let log_odds = |recipe| of(recipe).map(|point| point.log_odds).collect::<Vec<_>>();
        let aucs = [(Recipe::Strangers, Recipe::Subjects), (Recipe::Insert, Recipe::Single)]
            .map(|(mixed, single)| Cell::Number(auc(&log_odds(mixed), &log_odds(single)).into()));
        [domain.unwrap_or("all").into()].into_iter().chain(Recipe::iter().map(flagged)).chain(aucs).collect()
    };
    let recipes: Vec<_> = Recipe::iter().map(|recipe| format!("{recipe:?}")).collect();
    let header =
        ["Domain"].into_iter().chain(recipes.iter().map(String::as_str)).chain(["Twins, AUC", "Insert, AUC"]);
    print_table(&Table::new(
        "",
        &header.collect::<Vec<_>>(),
        domains.into_iter().map(Some).chain([None]).map(row),
    ));
}
