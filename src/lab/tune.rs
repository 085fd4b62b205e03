//! Fits a profile's settings. Each example is read by the networks that did not see its writer.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::examples::{Example, Examples, FOLDS};
use super::measured::Measures;
use super::splices::{REAL_DOMAINS, USUAL};
use super::{decoding, thresholds};
use crate::detect::Profile;
use crate::detect::band::{Band, windows};
use crate::detect::network::{Network, Odds};
use crate::detect::settings::{Calibration, Decoding, Margin, Settings};
use crate::detect::window::Scorers;
use crate::numeric::{Weights, sigmoid};
use crate::pan::build::splice::{Length, Recipe};

/// An example, with the odds of each of its windows.
pub struct Case<'a> {
    pub example: &'a Example,
    pub window: usize,
    pub odds: Vec<Odds>,
}

impl Case<'_> {
    pub fn band(&self, settings: &Settings) -> Band {
        Band::new(self.example.places.len(), self.window, &self.odds, settings)
    }

    /// Whether it is real writing of a usual length, and was made by one of `recipes`.
    pub fn is(&self, recipes: &[Recipe]) -> bool {
        self.example.paragraphs <= USUAL
            && !matches!(self.example.length, Length::Joined(_))
            && self.example.domain < REAL_DOMAINS
            && recipes.contains(&self.example.recipe)
    }
}

/// Reads the networks from `work`, and writes them with their settings as the profile's file in `models`.
pub fn tune(
    profile: Profile,
    examples: &Examples,
    scorers: &Scorers,
    work: &Path,
    models: &Path,
) -> Result<()> {
    let name = format!("{}.networks.safetensors", profile.id());
    let bytes = fs::read(work.join(&name))?;
    let file = Weights::open(&name, &bytes, scorers.digest(profile))?;
    let mut networks: [Vec<_>; FOLDS] = Default::default();
    for (index, network) in Network::load_all(&file)?.into_iter().enumerate() {
        networks[index % FOLDS].push(network);
    }
    let (measures, window) = (Measures::new(profile, &examples.texts, scorers, work)?, profile.window());
    let read = |example: &Example| {
        let run = |at| Network::mean(&networks[example.fold], &measures.window(&example.places[at]));
        windows(example.places.len(), window).map(run).collect()
    };
    let usable = examples.all.par_iter().filter(|example| example.places.len() >= 2);
    let cases: Vec<_> = usable.map(|example| Case { odds: read(example), window, example }).collect();

    let mut settings = calibrate(&cases);
    let decoded = match profile {
        Profile::Prose | Profile::ProseSentences => set_for_prose(profile, &cases, &mut settings),
        _ => set_for_pan(profile, &cases, &mut settings),
    };
    let (decoding, value) = decoding::search(profile, &decoded, &examples.texts, &settings);
    settings.decoding = decoding;
    eprintln!("{}: {settings:?}\nheld score: {value:.4}", profile.id());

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

/// Settings with the boundaries calibrated, and a verdict that is always several authors.
fn calibrate(cases: &[Case]) -> Settings {
    let mixed = cases.iter().filter(|case| case.odds.len() == 1 && case.is(&[Recipe::Mixed, Recipe::Insert]));
    let boundaries = mixed.flat_map(|case| {
        let changes = case.example.places.windows(2).map(|pair| pair[0].author != pair[1].author);
        case.odds[0].changes.iter().zip(changes).map(|(&log_odds, change)| (log_odds, change, 1.0))
    });
    Settings {
        verdict: Calibration { slope: 0.0, offset: 30.0 },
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

/// Calibrates the strongest window of each case, with the cost of its length set aside.
fn verdict(cases: &[Case], mixed_weight: f32) -> Calibration {
    let point = |case: &Case| {
        let (mixed, strongest) =
            (case.example.recipe == Recipe::Mixed, case.odds.iter().map(|odds| odds.several));
        (strongest.fold(f32::MIN, f32::max), mixed, if mixed { mixed_weight } else { 1.0 })
    };
    platt(
        &cases.iter().filter(|case| case.is(&[Recipe::Single, Recipe::Mixed])).map(point).collect::<Vec<_>>(),
    )
}

/// Gives the cases on which decoding is tuned.
fn set_for_prose<'a>(profile: Profile, cases: &'a [Case<'a>], settings: &mut Settings) -> Vec<&'a Case<'a>> {
    let count = |recipe: Recipe| cases.iter().filter(|case| case.is(&[recipe])).count() as f32;
    settings.verdict = verdict(cases, count(Recipe::Single) / count(Recipe::Mixed));
    thresholds::set_for_prose(profile.grain(), cases, settings);
    cases.iter().filter(|case| case.is(&[Recipe::Mixed, Recipe::Insert, Recipe::Contrast])).collect()
}

/// As [`set_for_prose`].
fn set_for_pan<'a>(profile: Profile, cases: &'a [Case<'a>], settings: &mut Settings) -> Vec<&'a Case<'a>> {
    if !profile.presumes_several() {
        settings.verdict = verdict(cases, 1.0);
    }
    (settings.thresholds, settings.length_cost, settings.decoding.most_authors) = match profile {
        // For macro F1 with three documents in four mixed, the best threshold lies a little above even odds.
        Profile::Pan21 => ([2.0, 0.3, -0.8], 1.0, Some(4)),
        // In these two, the longer a document, the likelier it is to be mixed.
        Profile::Pan17 => ([2.0, 0.0, -0.8], 0.0, None),
        Profile::Pan18 => ([2.0, 0.0, -0.8], 0.0, Some(3)),
        Profile::Pan22 => ([0.0; 3], 0.0, Some(2)),
        _ => ([0.0; 3], 0.0, Some(4)),
    };
    cases.iter().collect()
}
