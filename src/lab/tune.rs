//! Fits a profile's settings. Each example is read by the networks that did not see its writer.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::case::Case;
use super::encoding::EncodedTexts;
use super::examples::{Example, Examples, FOLDS};
use super::{decoding, logistic, thresholds};
use crate::detect::probabilities::windows;
use crate::detect::{BySensitivity, Profile};
use crate::model::training::{Calibration, Margin, Network, Scorers, Weights};
use crate::model::{Decoding, Settings};
use crate::pan::build::splice::Recipe;

/// Reads the networks from `work`, and writes them with their settings as the profile's file in `models`.
pub fn tune(
    profile: Profile,
    examples: &Examples,
    scorers: &Scorers,
    stamp: u64,
    work: &Path,
    models: &Path,
) -> Result<()> {
    let name = format!("{}.networks.safetensors", profile.id());
    let bytes = fs::read(work.join(&name))?;
    let file = Weights::open(&name, &bytes, stamp)?;
    let mut networks: [Vec<_>; FOLDS] = Default::default();
    for (index, network) in Network::load_all(&file, profile.inputs())?.into_iter().enumerate() {
        networks[index % FOLDS].push(network);
    }
    let (encoded, window) = (EncodedTexts::new(profile, &examples.texts, scorers, work)?, profile.window());
    let read = |example: &Example| {
        let run = |at| Network::mean(&networks[example.fold], &encoded.window(&example.places[at]));
        windows(example.places.len(), window).map(run).collect()
    };
    let usable = examples.all.par_iter().filter(|example| example.places.len() >= 2);
    let cases: Vec<_> = usable.map(|example| Case { logits: read(example), window, example }).collect();

    let mut settings = calibrate(&cases);
    let decoded = match profile.pan_use() {
        None => set_for_prose(profile, &cases, &mut settings),
        Some(_) => set_for_pan(profile, &cases, &mut settings),
    };
    let (decoding, value) = decoding::search(profile, &decoded, &examples.texts, &settings);
    settings.decoding = decoding;
    eprintln!("{}: {settings:?}\nheld score: {value:.4}", profile.id());

    let json = serde_json::to_vec(&settings)?;
    let mut tensors = SafeTensors::deserialize(&bytes)?.tensors();
    tensors.push(("settings".to_owned(), TensorView::new(Dtype::U8, vec![json.len()], &json)?));
    Ok(fs::write(models.join(profile.file()), safetensors::serialize(tensors, None)?)?)
}

/// Platt scaling. Each point is a logit, a label and a weight.
fn platt(points: &[(f32, bool, f32)]) -> Calibration {
    let choice =
        |&(logit, label, weight)| logistic::Choice { weight, ..logistic::binary(vec![logit, 1.0], label) };
    let weights = logistic::fit(&points.iter().map(choice).collect::<Vec<_>>(), 0.0);
    Calibration { slope: weights[0], offset: weights[1] }
}

/// Settings with the boundaries calibrated, and a verdict that is always several authors.
fn calibrate(cases: &[Case]) -> Settings {
    let mixed =
        cases.iter().filter(|case| case.logits.len() == 1 && case.is(&[Recipe::Mixed, Recipe::Insert]));
    let boundaries = mixed.flat_map(|case| {
        let changes = case.example.places.windows(2).map(|pair| pair[0].author != pair[1].author);
        case.logits[0].changes.iter().zip(changes).map(|(&log_odds, change)| (log_odds, change, 1.0))
    });
    Settings {
        verdict: Calibration { slope: 0.0, offset: 30.0 },
        boundary: platt(&boundaries.collect::<Vec<_>>()),
        length_cost: 1.0,
        thresholds: BySensitivity::default(),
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
            (case.example.recipe == Recipe::Mixed, case.logits.iter().map(|logits| logits.several));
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
    thresholds::set_for_prose(profile.unit_kind(), cases, settings);
    cases.iter().filter(|case| case.is(&[Recipe::Mixed, Recipe::Insert, Recipe::Contrast])).collect()
}

/// As [`set_for_prose`].
fn set_for_pan<'a>(profile: Profile, cases: &'a [Case<'a>], settings: &mut Settings) -> Vec<&'a Case<'a>> {
    if !profile.presumes_several() {
        settings.verdict = verdict(cases, 1.0);
    }
    let (cautious, standard, sensitive);
    ([cautious, standard, sensitive], settings.length_cost, settings.decoding.most_authors) =
        match profile.id() {
            // For macro F1 with three documents in four mixed, the best threshold lies a little above 50%.
            "pan21" => ([2.0, 0.3, -0.8], 1.0, Some(4)),
            // In these two, the longer a document, the likelier it is to be mixed.
            "pan17" => ([2.0, 0.0, -0.8], 0.0, None),
            "pan18" => ([2.0, 0.0, -0.8], 0.0, Some(3)),
            "pan22" => ([0.0; 3], 0.0, Some(2)),
            _ => ([0.0; 3], 0.0, Some(4)),
        };
    settings.thresholds = BySensitivity { cautious, standard, sensitive };
    cases.iter().collect()
}
