//! The prose profile's thresholds: the most that can be found within the limits on false alarms.

use std::ops::RangeInclusive;

use super::held::{DOMAINS, REAL_DOMAINS};
use super::tune::Case;
use crate::detect::Sensitivity;
use crate::detect::profile::{Margin, Settings};
use crate::detect::window::WINDOW;
use crate::pan::splice::{Length, Recipe};

/// The shares of documents that the standard sensitivity may flag, overall and in any one domain. They
/// leave room, for other writers and genres, under the product's limits of 5% and 10%, 12% and 35%.
const LIMITS: [(Recipe, f32, f32); 2] = [(Recipe::Single, 0.045, 0.085), (Recipe::TopicShift, 0.115, 0.32)];
/// The shares of single-author documents that the other two sensitivities flag.
const CAUTIOUS: f32 = 0.01;
const SENSITIVE: f32 = 0.12;
/// Finding less than this share of a domain's mixed documents counts against a margin.
const LEAST_FOUND: f32 = 0.2;

/// A case's log-odds, less the margin for its shape.
struct Point {
    recipe: Recipe,
    domain: usize,
    /// A few paragraphs cut from a text, and not a whole one.
    cut: bool,
    odds: f32,
}

struct Points(Vec<Point>);

impl Points {
    fn new(cases: &[Case], settings: &Settings, margin: Margin) -> Self {
        let real = cases.iter().filter(|case| case.is(&[case.example.recipe]));
        let real = real.filter(|c| c.example.length == Length::Whole || c.example.units.len() <= Margin::FEW);
        let point = |Case { example, odds }: &Case| Point {
            recipe: example.recipe,
            domain: example.domain,
            cut: example.length != Length::Whole,
            odds: settings.verdict.apply(odds[0].several) - margin.of(example.units.len(), odds[0].length),
        };
        let mut points: Vec<_> = real.map(point).collect();
        points.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        Self(points)
    }

    /// The odds of a recipe's points that pass `keep`, highest first.
    fn odds(&self, recipe: Recipe, keep: impl Fn(&Point) -> bool) -> Vec<f32> {
        self.0.iter().filter(|point| point.recipe == recipe && keep(point)).map(|point| point.odds).collect()
    }

    /// The lowest threshold that keeps to every limit.
    fn threshold(&self) -> f32 {
        let mut bounds = vec![reached_by(LIMITS[0].1, &self.odds(Recipe::Single, |point| point.cut))];
        for (recipe, overall, in_domain) in LIMITS {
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
pub fn set_for_prose(cases: &[Case], settings: &mut Settings) {
    let mut best = (f32::MIN, Margin::default());
    for per_length in [-0.3, 0.0, 0.3, 0.6, 0.9, 1.2, 1.6] {
        for per_units in [-0.8, -0.6, -0.4, -0.2, 0.0, 0.2] {
            for few in [-0.9, -0.6, -0.3, 0.0, 0.3] {
                let margin = Margin { per_length, per_units, few };
                let worth = Points::new(cases, settings, margin).worth();
                best = if worth > best.0 { (worth, margin) } else { best };
            }
        }
    }
    let points = Points::new(cases, settings, best.1);
    let single = points.odds(Recipe::Single, |point| !point.cut);
    settings.margin = best.1;
    settings.thresholds = [reached_by(CAUTIOUS, &single), points.threshold(), reached_by(SENSITIVE, &single)];

    // A long document by one writer raises no more false alarms than one that fills a window.
    let false_alarms = |settings: &Settings, lengths: RangeInclusive<usize>| {
        flagged(cases, settings, |c| {
            c.example.recipe <= Recipe::TopicShift && lengths.contains(&c.example.units.len())
        })
    };
    let limit = false_alarms(settings, WINDOW / 2..=WINDOW);
    while [WINDOW + 1..=120, 121..=usize::MAX]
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
    super::share(bands.map(|band| band.several >= band.thresholds[Sensitivity::Standard as usize]))
}
