//! The prose profiles' thresholds: the most that can be found within the limits on false alarms.

use std::ops::RangeInclusive;

use super::case::Case;
use super::splices::{DOMAINS, REAL_DOMAINS, USUAL};
use super::statistics::share;
use crate::detect::{Sensitivity, UnitKind};
use crate::model::training::Margin;
use crate::model::{BySensitivity, Settings};
use crate::pan::build::splice::{Length, Recipe};

/// The shares of documents that the standard sensitivity may flag, overall and in any one domain. They
/// leave room, for other writers and genres, under the product's limits of 5% and 10%, 12% and 35%.
const LIMITS: Limits = [(Recipe::Single, 0.045, 0.085), (Recipe::TopicShift, 0.115, 0.32)];
/// By sentence, a new subject is harder to tell from a new author. At the limits above, almost nothing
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
    logits: f32,
}

struct Points(Vec<Point>, Limits);

impl Points {
    fn new(cases: &[Case], settings: &Settings, margin: Margin, limits: Limits) -> Self {
        let real = cases.iter().filter(|case| case.is(&[case.example.recipe]));
        let real = real.filter(|c| c.example.length == Length::Whole || c.example.paragraphs <= Margin::FEW);
        let point = |Case { example, window, logits }: &Case| Point {
            recipe: example.recipe,
            domain: example.domain,
            cut: example.length != Length::Whole,
            logits: settings.several(example.places.len(), *window, logits)
                - margin.of(example.places.len().min(*window), logits),
        };
        let mut points: Vec<_> = real.map(point).collect();
        points.sort_by(|a, b| b.logits.total_cmp(&a.logits));
        Self(points, limits)
    }

    /// The logits of a recipe's points that pass `keep`, highest first.
    fn logits(&self, recipe: Recipe, keep: impl Fn(&Point) -> bool) -> Vec<f32> {
        self.0
            .iter()
            .filter(|point| point.recipe == recipe && keep(point))
            .map(|point| point.logits)
            .collect()
    }

    /// The lowest threshold that keeps to every limit.
    fn threshold(&self) -> f32 {
        let mut bounds = vec![reached_by(self.1[0].1, &self.logits(Recipe::Single, |point| point.cut))];
        for (recipe, overall, in_domain) in self.1 {
            bounds.push(reached_by(overall, &self.logits(recipe, |point| !point.cut)));
            bounds.extend(
                (0..REAL_DOMAINS)
                    .map(|d| reached_by(in_domain, &self.logits(recipe, |p| !p.cut && p.domain == d))),
            );
        }
        bounds.into_iter().fold(f32::MIN, f32::max)
    }

    fn objective(&self) -> f32 {
        let threshold = self.threshold();
        let found = |logits: Vec<f32>| {
            logits.partition_point(|&logits| logits >= threshold) as f32 / logits.len() as f32
        };
        let shortfall = |domain| {
            (LEAST_FOUND - found(self.logits(Recipe::Mixed, |p| !p.cut && p.domain == domain))).max(0.0)
        };
        found(self.logits(Recipe::Mixed, |point| !point.cut))
            + found(self.logits(Recipe::Insert, |point| !point.cut))
            + 0.6 * found(self.logits(Recipe::Contrast, |point| point.cut))
            - (0..REAL_DOMAINS).map(shortfall).sum::<f32>()
    }
}

/// The log-odds that `share` of `logits`, which are highest first, reach.
fn reached_by(share: f32, logits: &[f32]) -> f32 {
    logits.get((share * logits.len() as f32) as usize).copied().unwrap_or(f32::MIN)
}

/// Sets the margin, the thresholds and the cost of length, and prints what they flag.
pub fn set_for_prose(unit_kind: UnitKind, cases: &[Case], settings: &mut Settings) {
    let limits = if unit_kind == UnitKind::Sentences { LIMITS_BY_SENTENCE } else { LIMITS };
    let mut best = (f32::MIN, Margin::default());
    for per_length in [-0.3, 0.0, 0.3, 0.6, 0.9, 1.2, 1.6] {
        for per_units in [-0.8, -0.6, -0.4, -0.2, 0.0, 0.2] {
            for few in [-0.9, -0.6, -0.3, 0.0, 0.3] {
                let margin = Margin { per_length, per_units, few };
                let objective = Points::new(cases, settings, margin, limits).objective();
                best = if objective > best.0 { (objective, margin) } else { best };
            }
        }
    }
    let points = Points::new(cases, settings, best.1, limits);
    let single = points.logits(Recipe::Single, |point| !point.cut);
    settings.margin = best.1;
    settings.thresholds = BySensitivity {
        cautious: reached_by(CAUTIOUS, &single),
        standard: points.threshold(),
        sensitive: reached_by(SENSITIVE, &single),
    };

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
    let each = cases.iter().filter(|case| keep(case)).map(|case| case.probabilities(settings));
    share(each.map(|probabilities| probabilities.reaches(Sensitivity::Standard)))
}
