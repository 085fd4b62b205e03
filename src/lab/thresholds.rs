//! The prose profiles' thresholds: the most that can be found within the limits on false alarms.

use std::ops::RangeInclusive;

use super::splices::{DOMAINS, REAL_DOMAINS, USUAL};
use super::tune::Case;
use crate::detect::settings::{Margin, Settings};
use crate::detect::{Grain, Sensitivity};
use crate::pan::build::splice::{Length, Recipe};

/// The shares of documents that the standard sensitivity may flag, overall and in any one domain. They
/// leave room, for other writers and genres, under the product's limits of 5% and 10%, 12% and 35%.
const LIMITS: Limits = [(Recipe::Single, 0.045, 0.085), (Recipe::TopicShift, 0.115, 0.32)];
/// By sentence, a new subject is harder to tell from a new author. At the limits above, next to nothing
/// would be found in news or novels.
const LIMITS_BY_SENTENCE: Limits = [(Recipe::Single, 0.04, 0.075), (Recipe::TopicShift, 0.19, 0.42)];
/// The shares of single-author documents that the other two sensitivities flag.
const CAUTIOUS: f32 = 0.01;
const SENSITIVE: f32 = 0.12;
/// Finding less than this share of a domain's mixed documents counts against a margin.
const LEAST_FOUND: f32 = 0.2;

type Limits = [(Recipe, f32, f32); 2];

/// A case's log-odds, less the margin for its shape.
struct Point {
    recipe: Recipe,
    domain: usize,
    /// A few paragraphs cut from a text, and not a whole one.
    cut: bool,
    odds: f32,
}

struct Points(Vec<Point>, Limits);

impl Points {
    fn new(cases: &[Case], settings: &Settings, margin: Margin, limits: Limits) -> Self {
        let real = cases.iter().filter(|case| case.is(&[case.example.recipe]));
        let real = real.filter(|c| c.example.length == Length::Whole || c.example.paragraphs <= Margin::FEW);
        let point = |Case { example, window, odds }: &Case| Point {
            recipe: example.recipe,
            domain: example.domain,
            cut: example.length != Length::Whole,
            odds: settings.several(example.places.len(), *window, odds)
                - margin.of(example.places.len().min(*window), odds),
        };
        let mut points: Vec<_> = real.map(point).collect();
        points.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        Self(points, limits)
    }

    /// The odds of a recipe's points that pass `keep`, highest first.
    fn odds(&self, recipe: Recipe, keep: impl Fn(&Point) -> bool) -> Vec<f32> {
        self.0.iter().filter(|point| point.recipe == recipe && keep(point)).map(|point| point.odds).collect()
    }

    /// The lowest threshold that keeps to every limit.
    fn threshold(&self) -> f32 {
        let mut bounds = vec![reached_by(self.1[0].1, &self.odds(Recipe::Single, |point| point.cut))];
        for (recipe, overall, in_domain) in self.1 {
            bounds.push(reached_by(overall, &self.odds(recipe, |point| !point.cut)));
            bounds.extend(
                (0..REAL_DOMAINS)
                    .map(|d| reached_by(in_domain, &self.odds(recipe, |p| !p.cut && p.domain == d))),
            );
        }
        bounds.into_iter().fold(f32::MIN, f32::max)
    }

    fn worth(&self) -> f32 {
        let threshold = self.threshold();
        let found =
            |odds: Vec<f32>| odds.partition_point(|&odds| odds >= threshold) as f32 / odds.len() as f32;
        let shortfall = |domain| {
            (LEAST_FOUND - found(self.odds(Recipe::Mixed, |p| !p.cut && p.domain == domain))).max(0.0)
        };
        found(self.odds(Recipe::Mixed, |point| !point.cut))
            + found(self.odds(Recipe::Insert, |point| !point.cut))
            + 0.6 * found(self.odds(Recipe::Contrast, |point| point.cut))
            - (0..REAL_DOMAINS).map(shortfall).sum::<f32>()
    }
}

/// The log-odds that `share` of `odds`, which are highest first, reach.
fn reached_by(share: f32, odds: &[f32]) -> f32 {
    odds.get((share * odds.len() as f32) as usize).copied().unwrap_or(f32::MIN)
}

/// Sets the margin, the thresholds and the cost of length, and prints what they flag.
pub fn set_for_prose(grain: Grain, cases: &[Case], settings: &mut Settings) {
    let limits = if grain == Grain::Sentences { LIMITS_BY_SENTENCE } else { LIMITS };
    let mut best = (f32::MIN, Margin::default());
    for per_length in [-0.3, 0.0, 0.3, 0.6, 0.9, 1.2, 1.6] {
        for per_units in [-0.8, -0.6, -0.4, -0.2, 0.0, 0.2] {
            for few in [-0.9, -0.6, -0.3, 0.0, 0.3] {
                let margin = Margin { per_length, per_units, few };
                let worth = Points::new(cases, settings, margin, limits).worth();
                best = if worth > best.0 { (worth, margin) } else { best };
            }
        }
    }
    let points = Points::new(cases, settings, best.1, limits);
    let single = points.odds(Recipe::Single, |point| !point.cut);
    settings.margin = best.1;
    settings.thresholds = [reached_by(CAUTIOUS, &single), points.threshold(), reached_by(SENSITIVE, &single)];

    // A long document by one writer raises no more false alarms than one of usual length.
    let false_alarms = |settings: &Settings, lengths: RangeInclusive<usize>| {
        flagged(cases, settings, |c| {
            c.example.recipe <= Recipe::TopicShift && lengths.contains(&c.example.paragraphs)
        })
    };
    let limit = false_alarms(settings, USUAL / 2..=USUAL);
    while [USUAL + 1..=120, 121..=usize::MAX]
        .into_iter()
        .any(|lengths| false_alarms(settings, lengths) > limit)
    {
        settings.length_cost += 0.1;
    }

    for (index, (domain, _)) in DOMAINS.iter().enumerate() {
        use Recipe::{Contrast, Insert, MachineInsert, Mixed, Single, TopicShift};
        let of =
            |recipe| flagged(cases, settings, |c| c.example.domain == index && c.example.recipe == recipe);
        let shares = [Single, TopicShift, Mixed, Insert, MachineInsert, Contrast]
            .map(|r| format!("{r:?} {:.3}", of(r)));
        eprintln!("{domain}: {}", shares.join(", "));
    }
}

/// The share that the standard sensitivity flags, of the cases that pass `keep`.
fn flagged(cases: &[Case], settings: &Settings, keep: impl Fn(&Case) -> bool) -> f32 {
    let bands = cases.iter().filter(|case| keep(case)).map(|case| case.band(settings));
    super::share(bands.map(|band| band.reaches(Sensitivity::Standard)))
}
