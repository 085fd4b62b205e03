//! The prose profiles' thresholds: the lowest that keep to the limits on false alarms.

use std::collections::BTreeSet;

use nalgebra::{Matrix4, Vector4};
use strum::IntoEnumIterator;

use super::splices::{Recipe, Splice};
use crate::detect::BySensitivity;
use crate::lab::statistics::{auc, percentage, print_table, share};
use crate::model::Settings;
use crate::model::training::Margin;
use crate::report::table::{Cell, Table};

/// The share of each kind of one-writer splice that the standard sensitivity may flag: under the product's own
/// limits of 3%, 5%, 9%, 10% and 5%, since most of the networks have seen each splice.
const LIMITS: [(Recipe, f32); 5] = [
    (Recipe::Single, 0.022),
    (Recipe::Short, 0.04),
    (Recipe::Halves, 0.075),
    (Recipe::Subjects, 0.08),
    (Recipe::Chatbot, 0.04),
];
/// The limits hold for the writing that the product is for. In the other domains, a text with one name on it
/// often has interviews, templates or edits by others.
const DOMAINS: [&str; 6] = ["essays", "web-essays", "herbold", "columns", "news", "novels"];
/// A limit is applied only where there are this many splices to measure it on.
const FEWEST: usize = 60;
/// The margin is fitted on documents of up to so many units, each apart by their longer and shorter units.
const BANDS: [usize; 6] = [Margin::FEW, 7, 11, 17, 30, usize::MAX];
/// What the limits are multiplied by.
const TOLERANCE: BySensitivity<f32> = BySensitivity { cautious: 0.3, standard: 1.0, sensitive: 2.5 };

/// A splice's final log-odds of several authors.
pub struct Point<'a> {
    pub splice: &'a Splice,
    pub log_odds: f32,
    pub shape: [f32; 3],
}

impl Point<'_> {
    pub fn counts(&self) -> bool {
        DOMAINS.contains(&self.splice.domain.as_str())
    }

    /// A whole text of few paragraphs is a short one too.
    fn recipe(&self) -> Recipe {
        let is_short = self.splice.recipe == Recipe::Single && self.splice.authors.len() <= Margin::FEW;
        if is_short { Recipe::Short } else { self.splice.recipe }
    }
}

/// The lowest of `values` that at most `share` of them pass.
pub fn passed_by(share: f32, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values.get((share * values.len() as f32) as usize).copied().unwrap_or(f32::MIN)
}

fn of_recipe<'a>(points: &'a [Point], recipe: Recipe) -> impl Iterator<Item = &'a Point<'a>> + Clone {
    points.iter().filter(move |point| point.recipe() == recipe)
}

/// The lowest threshold that keeps some points, less their margins, to each limit times its `tolerance`.
fn bound<'a>(
    points: impl Iterator<Item = &'a Point<'a>> + Clone,
    margin: Margin,
    tolerance: impl Fn(Recipe) -> f32,
) -> Option<f32> {
    let of_limit = |(recipe, limit): (Recipe, f32)| {
        let own = points.clone().filter(|point| point.counts() && point.recipe() == recipe);
        let values: Vec<_> = own.map(|point| point.log_odds - margin.at(point.shape)).collect();
        (values.len() >= FEWEST).then(|| passed_by(tolerance(recipe) * limit, values.into_iter()))
    };
    LIMITS.into_iter().filter_map(of_limit).reduce(f32::max)
}

/// The plane that best fits the thresholds which documents of each shape would get on their own.
pub fn margin(points: &[Point]) -> Margin {
    let band = |point: &Point| BANDS.partition_point(|&most| most < point.splice.authors.len());
    let (mut all, mut cells) = (Vec::from_iter(points.iter().filter(|point| point.counts())), Vec::new());
    all.sort_by(|a, b| band(a).cmp(&band(b)).then(a.shape[0].total_cmp(&b.shape[0])));
    for cell in all.chunk_by(|a, b| band(a) == band(b)).flat_map(|band| band.chunks(band.len().div_ceil(2))) {
        let mean =
            |measure: usize| cell.iter().map(|point| point.shape[measure]).sum::<f32>() / cell.len() as f32;
        // In a handful of paragraphs, a new subject is rare, and cannot be told from a new author as surely.
        let is_lenient = |recipe| band(cell[0]) < 2 && matches!(recipe, Recipe::Halves | Recipe::Subjects);
        let own = bound(
            cell.iter().copied(),
            Margin::default(),
            |recipe| if is_lenient(recipe) { 3.0 } else { 1.0 },
        );
        cells.extend(own.map(|own| (Vector4::new(mean(0), mean(1), mean(2), 1.0), own)));
    }
    // The small ridge is for sentences, of which hardly any document has few.
    let squares = cells.iter().map(|(shape, _)| shape * shape.transpose()).sum::<Matrix4<f32>>()
        + Matrix4::identity() * 0.01;
    let plane = squares.lu().solve(&cells.iter().map(|(shape, own)| shape * *own).sum::<Vector4<f32>>());
    plane.map_or_else(Margin::default, |plane| Margin {
        per_length: plane.x,
        per_units: plane.y,
        few: plane.z,
    })
}

/// No threshold is below 50%.
pub fn fit(points: &[Point], margin: Margin) -> BySensitivity<f32> {
    TOLERANCE.map(|&tolerance| bound(points.iter(), margin, |_| tolerance).unwrap_or(0.0).max(0.0))
}

/// Prints the share of each recipe and domain that the standard sensitivity flags.
pub fn print(points: &[Point], settings: &Settings) {
    let domains: BTreeSet<_> = points.iter().map(|point| point.splice.domain.as_str()).collect();
    let row = |domain: Option<&str>| {
        let of = |recipe| {
            of_recipe(points, recipe).filter(move |p| domain.map_or(p.counts(), |d| p.splice.domain == d))
        };
        let flagged = |recipe| {
            percentage(share(of(recipe).map(|point| {
                point.log_odds >= (settings.thresholds.standard + settings.margin.at(point.shape)).max(0.0)
            })))
        };
        let log_odds = |recipe| of(recipe).map(|point| point.log_odds).collect::<Vec<_>>();
        let aucs = [(Recipe::Strangers, Recipe::Subjects), (Recipe::Insert, Recipe::Single)]
            .map(|(mixed, single)| Cell::Number(auc(&log_odds(mixed), &log_odds(single)).into()));
        [domain.unwrap_or("within the limits").into()]
            .into_iter()
            .chain(Recipe::iter().map(flagged))
            .chain(aucs)
            .collect()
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
