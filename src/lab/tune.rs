//! Fits a profile's settings. Each example is read by the networks that did not see its writer.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::held::{Example, FOLDS, Held, REAL_DOMAINS};
use super::thresholds;
use crate::detect::band::{Band, windows};
use crate::detect::detector::assign;
use crate::detect::network::{Network, Odds};
use crate::detect::profile::{Calibration, Decoding, Margin, Settings};
use crate::detect::window::Scorers;
use crate::detect::{Options, Profile};
use crate::measure::Scores;
use crate::numeric::{Weights, sigmoid};
use crate::pan::splice::{Length, Recipe};
use crate::pan::{Answers, Id, Sheets, Task};

/// An example, with the odds of each of its windows.
pub struct Case<'a> {
    pub example: &'a Example,
    pub odds: Vec<Odds>,
}

impl Case<'_> {
    pub fn band(&self, settings: &Settings) -> Band {
        Band::new(self.example.units.len(), &self.odds, settings)
    }

    /// Whether it is real writing, fits in one window, and was made by one of `recipes`.
    pub fn is(&self, recipes: &[Recipe]) -> bool {
        self.odds.len() == 1
            && !matches!(self.example.length, Length::Joined(_))
            && self.example.domain < REAL_DOMAINS
            && recipes.contains(&self.example.recipe)
    }
}

/// Reads the networks from `work`, and writes them with their settings as the profile's file in `models`.
pub fn tune(profile: Profile, held: &Held, scorers: &Scorers, work: &Path, models: &Path) -> Result<()> {
    let name = format!("{}.networks.safetensors", profile.id());
    let bytes = fs::read(work.join(&name))?;
    let file = Weights::open(&name, &bytes, scorers.digest)?;
    let mut networks: [Vec<_>; FOLDS] = Default::default();
    for (index, network) in Network::load_all(&file)?.into_iter().enumerate() {
        networks[index % FOLDS].push(network);
    }
    let read = |example: &Example| {
        let run = |units: &[usize]| Network::mean(&networks[example.fold], &held.window(units, scorers));
        windows(example.units.len()).map(|window| run(&example.units[window])).collect()
    };
    let cases: Vec<_> =
        held.examples.par_iter().map(|example| Case { odds: read(example), example }).collect();

    let mut settings = calibrate(&cases);
    let flagged = match profile {
        Profile::Prose => set_for_prose(&cases, &mut settings),
        Profile::Pan21 => set_for_pan(&cases, &mut settings),
    };
    settings.decoding = search(&flagged, &settings);
    eprintln!("{}: {settings:?}\nheld scores: {:.4?}", profile.id(), scores(&flagged, &settings));

    let json = serde_json::to_vec(&settings)?;
    let mut tensors = SafeTensors::deserialize(&bytes)?.tensors();
    tensors.push(("settings".to_owned(), TensorView::new(Dtype::U8, vec![json.len()], &json)?));
    Ok(fs::write(models.join(profile.file()), safetensors::serialize(tensors, None)?)?)
}

/// Logistic regression on one input, by Newton's method. Each point is log-odds, a label and a weight.
fn platt(points: &[(f32, bool, f32)]) -> Calibration {
    let mut line = Calibration { slope: 0.0, offset: 0.0 };
    for _ in 0..20 {
        let (mut gradient, mut hessian) = ([0.0f64; 2], [0.0f64; 3]);
        for &(x, label, weight) in points {
            let p = sigmoid(line.apply(x));
            let (error, spread) =
                (f64::from(weight * (p - f32::from(label))), f64::from(weight * p * (1.0 - p)));
            let x = f64::from(x);
            gradient = [gradient[0] + error * x, gradient[1] + error];
            hessian = [hessian[0] + spread * x * x, hessian[1] + spread * x, hessian[2] + spread];
        }
        let determinant = hessian[0] * hessian[2] - hessian[1] * hessian[1];
        line.slope -= ((hessian[2] * gradient[0] - hessian[1] * gradient[1]) / determinant) as f32;
        line.offset -= ((hessian[0] * gradient[1] - hessian[1] * gradient[0]) / determinant) as f32;
    }
    line
}

/// Settings with both calibrations fitted, at the shares of one and several authors that `cases` have.
fn calibrate(cases: &[Case]) -> Settings {
    let mixed = cases.iter().filter(|case| case.is(&[Recipe::Mixed, Recipe::Insert]));
    let boundaries = mixed.flat_map(|case| {
        let changes = case.example.authors.windows(2).map(|pair| pair[0] != pair[1]);
        case.odds[0].changes.iter().zip(changes).map(|(&log_odds, change)| (log_odds, change, 1.0))
    });
    Settings {
        verdict: verdict(cases, 1.0),
        boundary: platt(&boundaries.collect::<Vec<_>>()),
        length_cost: 1.0,
        thresholds: [0.0; 3],
        margin: Margin::default(),
        decoding: Decoding {
            pair_weight: 1.0,
            pair_cost: 0.0,
            change_cost: 0.0,
            author_cost: 0.0,
            most_authors: None,
        },
    }
}

fn verdict(cases: &[Case], mixed_weight: f32) -> Calibration {
    let point = |case: &Case| {
        let mixed = case.example.recipe == Recipe::Mixed;
        (case.odds[0].several, mixed, if mixed { mixed_weight } else { 1.0 })
    };
    platt(
        &cases.iter().filter(|case| case.is(&[Recipe::Single, Recipe::Mixed])).map(point).collect::<Vec<_>>(),
    )
}

/// Gives the cases on which decoding is tuned.
fn set_for_prose<'a>(cases: &'a [Case<'a>], settings: &mut Settings) -> Vec<&'a Case<'a>> {
    let count = |recipe: Recipe| cases.iter().filter(|case| case.is(&[recipe])).count() as f32;
    settings.verdict = verdict(cases, count(Recipe::Single) / count(Recipe::Mixed));
    thresholds::set_for_prose(cases, settings);
    cases.iter().filter(|case| case.is(&[Recipe::Mixed, Recipe::Insert, Recipe::Contrast])).collect()
}

/// As [`set_for_prose`].
fn set_for_pan<'a>(cases: &'a [Case<'a>], settings: &mut Settings) -> Vec<&'a Case<'a>> {
    // For macro F1 with three documents in four mixed, the best threshold lies a little above even odds.
    settings.thresholds = [2.0, 0.3, -0.8];
    settings.decoding.most_authors = Some(4);
    cases.iter().collect()
}

fn scores(cases: &[&Case], settings: &Settings) -> [f64; 3] {
    let sheets = |authors: &(dyn Fn(&Case) -> Vec<u32> + Sync)| -> Sheets {
        let sheet =
            |(id, case): (usize, &&Case)| (Id::from(id as u64), Ok(Answers::from_authors(&authors(case))));
        cases.par_iter().enumerate().map(sheet).collect()
    };
    let unlinked = |_: &[usize]| -> Band { unreachable!("these cases fit in one window") };
    let run = sheets(&|case| assign(&case.band(settings), &[], settings, Options::default(), unlinked));
    let scores = Scores::new(&sheets(&|case| case.example.authors.clone()), &run);
    Task::ALL.map(|task| scores.official(task).unwrap_or(0.0))
}

/// Coordinate search for the best sum of the F1 of changes and of authors.
fn search(cases: &[&Case], settings: &Settings) -> Decoding {
    let cases = &cases[..cases.len().min(3000)];
    let value = |decoding: Decoding| {
        let [_, changes, authors] = scores(cases, &Settings { decoding, ..settings.clone() });
        2.0 * changes + authors
    };
    let moves: [fn(&mut Decoding, f32); 4] = [
        |d, step| d.pair_weight *= step.exp(),
        |d, step| d.pair_cost += step / 2.0,
        |d, step| d.change_cost += step,
        |d, step| d.author_cost += step,
    ];
    let mut best = (settings.decoding, value(settings.decoding));
    for size in [0.6, 0.6, 0.3] {
        for (apply, step) in moves.iter().flat_map(|apply| [(apply, size), (apply, -size)]) {
            let mut tried = best.0;
            apply(&mut tried, step);
            let score = value(tried);
            if score > best.1 {
                best = (tried, score);
            }
        }
    }
    best.0
}
