//! Fits a prose profile's settings. Each splice has style vectors by projections that did not see its
//! writers. It is scored by all networks together, as in the product, since their mean strays less than one.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use super::splices::{Recipe, Splice, Splices};
use super::thresholds::{self, Point, passed_by};
use crate::detect::decode::divide;
use crate::detect::probabilities::windows;
use crate::detect::{Profile, Sensitivity, chatbot, stretches};
use crate::lab::case::Case;
use crate::lab::profile_file::{ProfileFile, calibrate_boundaries, platt};
use crate::lab::{decoding, logistic};
use crate::model::training::{Calibration, GainStage, Margin, Network};
use crate::model::{ChatbotRule, Model, Settings};
use crate::numeric::lanes;

/// The splices that settings are fitted on.
pub const SPLICES: usize = 30_000;
/// The documents that probabilities are calibrated for. Both sides add up to 7.
const MIXTURE: [(Recipe, f32); 10] = [
    (Recipe::Single, 3.0),
    (Recipe::Short, 1.0),
    (Recipe::Halves, 1.0),
    (Recipe::Subjects, 1.0),
    (Recipe::Chatbot, 1.0),
    (Recipe::Strangers, 1.0),
    (Recipe::Blocks, 1.0),
    (Recipe::Insert, 2.0),
    (Recipe::Contrast, 1.0),
    (Recipe::Rewritten, 2.0),
];
/// The calibrated log-odds at which the language model is asked for its gain.
const DOUBTFUL: Range<f32> = -0.9..3.2;
/// The share of splices wholly by people of which it may be said that a part reads like a chatbot's.
const CHATBOT_FALSE_ALARMS: f32 = 0.01;
/// The least lead of such a part over the rest, in log-odds.
const CHATBOT_LEAD: f32 = 2.5;

/// Writes the profile's file. `readings` is the number of doubtful splices that the gain stage is fitted
/// on; with none, there is no such stage.
pub fn tune(
    profile: Profile,
    splices: &Splices,
    model: &Model,
    readings: usize,
    file: &ProfileFile,
    models: &Path,
) -> Result<()> {
    let score = |splice: &Splice| {
        let run = |at| Network::mean(&file.networks, &splices.window(splice, at));
        let logits = windows(splice.authors.len(), profile.window()).map(run).collect();
        Case { authors: splice.authors.clone(), window: profile.window(), logits }
    };
    let cases: Vec<_> = splices.all.par_iter().map(score).collect();
    let mut settings = calibrate_boundaries(&cases);
    settings.verdict = Calibration { slope: 1.0, offset: 0.0 };
    let point = |(splice, case): (_, &Case)| Point {
        splice,
        log_odds: case.several(&settings),
        shape: Margin::shape(&case.logits),
    };
    let mut points: Vec<_> = splices.all.iter().zip(&cases).map(point).collect();
    settings.verdict = calibrate(&points, |_| true);
    points.iter_mut().zip(&cases).for_each(|(point, case)| point.log_odds = case.several(&settings));
    settings.margin = thresholds::margin(&points);
    settings.thresholds = thresholds::fit(&points, settings.margin);
    thresholds::print(&points, &settings);
    let mixed = cases.iter().filter(|case| case.is_mixed());
    (settings.decoding, _) = decoding::search(mixed, &settings, decoding::changes_and_authors);
    settings.chatbot = Some(chatbot_rule(splices, &cases, &settings));

    if readings > 0 {
        settings.gain = Some(gain_stage(splices, &cases, &settings, model, readings, &mut points));
        settings.thresholds = thresholds::fit(&points, settings.margin);
        thresholds::print(&points, &settings);
    }
    file.write(&[(profile, settings)], models)
}

/// Platt scaling of the `chosen` points, for documents that are as often by one author as by several.
fn calibrate(points: &[Point], chosen: impl Fn(usize) -> bool) -> Calibration {
    let count =
        |recipe| points.iter().filter(|point| point.counts() && point.splice.recipe == recipe).count() as f32;
    let weights = MIXTURE.map(|(recipe, share)| (recipe, 1000.0 * share / count(recipe)));
    let weight = |point: &Point| {
        weights.iter().find(|(recipe, _)| *recipe == point.splice.recipe).map_or(0.0, |found| found.1)
    };
    let used = points.iter().enumerate().filter(|(at, point)| point.counts() && chosen(*at));
    platt(used.map(|(_, point)| (point.log_odds, point.splice.is_mixed(), weight(point))))
}

fn chatbot_rule(splices: &Splices, cases: &[Case], settings: &Settings) -> ChatbotRule {
    let highest = |(splice, case): (&Splice, &Case)| {
        let (probabilities, (units, encoded)) = (case.probabilities(settings), splices.units(splice));
        let authors =
            probabilities.reaches(Sensitivity::Standard).then(|| divide(&probabilities, &settings.decoding));
        let contrasts = chatbot::contrasts(&authors.unwrap_or_default(), &units, &encoded).into_iter();
        contrasts.filter(|[_, lead]| *lead >= CHATBOT_LEAD).map(|[score, _]| score).fold(0.0, f32::max)
    };
    let by_people = |splice: &Splice| !matches!(splice.recipe, Recipe::Chatbot | Recipe::Rewritten);
    let scores = splices.all.iter().zip(cases).filter(|(splice, _)| by_people(splice)).map(highest);
    ChatbotRule { score: passed_by(CHATBOT_FALSE_ALARMS, scores), lead: CHATBOT_LEAD }
}

/// Fits the stage on the first `readings` doubtful splices, and applies it to all doubtful `points`.
fn gain_stage(
    splices: &Splices,
    cases: &[Case],
    settings: &Settings,
    model: &Model,
    readings: usize,
    points: &mut [Point],
) -> GainStage {
    let doubtful: Vec<_> = (0..points.len()).filter(|&at| DOUBTFUL.contains(&points[at].log_odds)).collect();
    let read = &doubtful[..readings.min(doubtful.len())];
    let terms_of = |&at: &usize| {
        let (units, encoded) = splices.units(points[at].splice);
        let probabilities = cases[at].probabilities(settings);
        let both = stretches::at_likeliest_change(&probabilities, &units, &encoded);
        let passes = [(0, 1), (1, 0)].map(|(first, next)| model.read(&both[first].followed_by(&both[next])));
        (at, model.gain_terms(&both, &passes))
    };
    // In order, so that a run with fewer readings finds them all in the cache.
    let mut terms: Vec<_> =
        read.iter().par_bridge().progress_count(read.len() as u64).map(terms_of).collect();
    terms.sort_by_key(|(at, _)| *at);
    let choice = |(at, terms): &(usize, Vec<f32>)| {
        logistic::binary([terms, &[points[*at].log_odds, 1.0][..]].concat(), points[*at].splice.is_mixed())
    };
    let weights = logistic::fit(&terms.iter().map(choice).collect::<Vec<_>>(), 2.0);
    let mut stage = GainStage { doubtful: DOUBTFUL, weights };

    // Each doubtful splice that was not read borrows the terms of a like one that was, with nearly its log-odds.
    let describe = |(at, terms): &(usize, Vec<f32>)| {
        (kind(points[*at].splice.recipe), points[*at].log_odds, terms.clone())
    };
    let known: Vec<_> = terms.iter().map(describe).collect();
    for &at in &doubtful {
        let Point { splice, log_odds, .. } = &mut points[at];
        let alike = known.iter().filter(|(recipe, ..)| *recipe == kind(splice.recipe));
        if let Some((.., terms)) =
            alike.min_by(|a, b| (a.1 - *log_odds).abs().total_cmp(&(b.1 - *log_odds).abs()))
        {
            *log_odds = stage.apply(terms, *log_odds);
        }
    }

    // The readings were drawn from another mixture, so the stage's outputs are calibrated once more.
    let line = calibrate(points, |at| doubtful.binary_search(&at).is_ok());
    doubtful.iter().for_each(|&at| points[at].log_odds = line.apply(points[at].log_odds));
    lanes::scale(&mut stage.weights, line.slope);
    stage.weights.last_mut().into_iter().for_each(|bias| *bias += line.offset);
    stage
}

/// The recipe whose gains are like this one's. Alone, the rarer recipes have too few readings to set a threshold.
fn kind(recipe: Recipe) -> Recipe {
    match recipe {
        Recipe::Short | Recipe::Chatbot => Recipe::Single,
        Recipe::Halves => Recipe::Subjects,
        other => other,
    }
}
