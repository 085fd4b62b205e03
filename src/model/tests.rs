//! Checks the manifest against the files, and the forward passes against `training/reference.py`.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::boundary::UNIT_DIVISOR;
use super::kernel::Kernel;
use super::manifest::Manifest;
use super::network::Network;
use super::scorers::{ScorerInput, Scorers, stamp};
use super::settings::ProfileModel;
use super::weights::Weights;
use super::window::{Scores, Window};
use super::{EncodedUnit, Files, LARGEST_WINDOW, Logits, Model, Profile, Sensitivity};
use crate::stylometry::Features;

const UNITS: &str = include_str!("../../tests/reference/units.txt");

#[derive(Deserialize)]
struct Reference {
    /// From the checkpoint, before quantising.
    embeddings: Vec<Vec<f32>>,
    encoder_scores: Vec<Vec<f32>>,
    /// The n-gram model's and the habit model's log-odds.
    feature_scores: Vec<Vec<f32>>,
    /// Of each unit, then of each pair.
    boundary_scores: Vec<f32>,
    /// The mean log-odds of several authors, of each pair and of each boundary.
    logits: Vec<f32>,
}

fn assert_near(what: &str, found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "{what}: {found} is not {expected}");
    }
}

fn profile(id: &str) -> Profile {
    id.parse().unwrap()
}

fn scorers() -> Scorers {
    let mut scorers = Scorers::default();
    for (name, bytes) in Files::built_in() {
        scorers.add(name, bytes, Kernel::default()).unwrap();
    }
    scorers
}

fn networks(profile: Profile) -> Vec<Network> {
    ProfileModel::load(profile, Files::built_in().get(profile.file()).unwrap()).unwrap().networks
}

fn flattened(logits: Logits) -> Vec<f32> {
    [vec![logits.several], logits.same, logits.changes, logits.subjects].concat()
}

/// For a prose profile, the style vector of the n-grams stands in for that of the hidden states too.
fn window(scorers: &Scorers, profile: Profile, texts: &[&str], continues: bool) -> Window {
    let encode = |features: &Features| match profile.pan_use() {
        Some(_) => scorers.encoder().encode(&features.text),
        None => EncodedUnit(
            scorers.grams().style(features).repeat(1 + usize::from(profile.reads_language_model())),
        ),
    };
    let units: Vec<_> =
        texts.iter().map(|text| Features::of(text)).map(|features| (encode(&features), features)).collect();
    let inputs = units.iter().map(|(encoded, features)| ScorerInput { features, encoded, continues });
    scorers.window_for(profile, &inputs.collect::<Vec<_>>())
}

/// The columns whose names start with any of `prefixes`, row by row.
fn columns(scores: &Scores, prefixes: &[&str]) -> Vec<f32> {
    let named = scores.columns.iter().cycle().zip(&scores.values);
    named.filter(|(name, _)| prefixes.iter().any(|p| name.starts_with(p))).map(|(_, &score)| score).collect()
}

#[test]
fn every_stage_matches_the_training_code() {
    let reference: Reference =
        serde_json::from_str(include_str!("../../tests/reference/outputs.json")).unwrap();
    let (texts, scorers) = (UNITS.lines().collect::<Vec<_>>(), scorers());
    assert!(texts.iter().any(|text| scorers.encoder().tokens(text).len() > 256), "one unit has three chunks");

    let embeddings: Vec<_> = texts.iter().flat_map(|text| scorers.encoder().encode(text).0).collect();
    assert_near("embeddings", &embeddings, &reference.embeddings.concat(), 0.015);

    let window = window(&scorers, profile("pan18"), &texts, false);
    let of_units = columns(&window.units, &["boundary.opens", "boundary.closes", "boundary.change_before"]);
    let of_units = of_units.into_iter().map(|score| UNIT_DIVISOR * score);
    let boundary: Vec<_> = of_units.chain(columns(&window.pairs, &["boundary."])).collect();
    assert_near("boundary scores", &boundary, &reference.boundary_scores, 2e-3);
    let encoder = columns(&window.pairs, &["encoder."]);
    assert_near("encoder scores", &encoder, &reference.encoder_scores.concat(), 0.15);
    let features = columns(&window.pairs, &["features.grams", "features.habits"]);
    assert_near("feature scores", &features, &reference.feature_scores.concat(), 2e-3);

    let found = flattened(Network::mean(&networks(profile("pan18")), &window));
    assert_near("logits", &found, &reference.logits, 2e-3);
}

#[test]
fn profiles_that_share_a_file_have_their_own_settings_and_a_column_that_names_them() {
    for profile in Profile::all() {
        let file = ProfileModel::load(profile, Files::built_in().get(profile.file()).unwrap()).unwrap();
        assert!(file.settings.contains_key(profile.id()));
        let is_named = profile.inputs().unit.contains(&format!("profile.{}", profile.id()));
        assert_eq!(is_named, file.settings.len() > 1, "{profile:?}");
    }
}

#[test]
fn a_unit_knows_how_many_words_stand_before_it() {
    let texts = ["word ".repeat(170), "word ".repeat(370)];
    let window = window(&scorers(), profile("pan18"), &[&texts[0], &texts[1]], false);
    let words = |column| columns(&window.units, &[column]).into_iter().map(|x| 200.0 * x.exp() - 30.0);
    assert_near("before", &Vec::from_iter(words("layout.words_before")), &[0.0, 170.0], 0.01);
    assert_near("from here", &Vec::from_iter(words("layout.words_from_here")), &[540.0, 370.0], 0.01);
}

#[test]
fn the_prose_models_match_the_training_code() {
    #[derive(Deserialize)]
    struct Reference {
        gram_styles: Vec<Vec<f32>>,
        logits: std::collections::BTreeMap<String, Vec<f32>>,
    }
    let reference: Reference =
        serde_json::from_str(include_str!("../../tests/reference/prose.json")).unwrap();
    let scorers = scorers();
    for (text, expected) in UNITS.lines().zip(&reference.gram_styles) {
        assert_near("style", &scorers.grams().style(&Features::of(text)), expected, 2e-3);
    }
    for profile in Profile::all().filter(|profile| profile.pan_use().is_none()) {
        let mut window = Window::new(profile.inputs(), 5);
        for scores in [&mut window.units, &mut window.pairs] {
            scores.values.iter_mut().enumerate().for_each(|(at, value)| *value = 0.3 * (at as f32).sin());
        }
        let found = flattened(Network::mean(&networks(profile), &window));
        assert_near(profile.id(), &found, &reference.logits[profile.id()], 2e-3);
    }
}

#[test]
fn each_profile_was_fitted_to_these_scorers() {
    let files = Files::built_in();
    for profile in Profile::all() {
        Weights::open(profile.file(), files.get(profile.file()).unwrap(), stamp(profile, &files).unwrap())
            .unwrap();
    }
}

#[test]
fn the_topic_embedding_finds_a_shared_subject_without_a_shared_word() {
    let texts = ["Doctors treat patients", "Hospital nurses give medicine", "Guitars sound loud", ""];
    let window = window(&scorers(), profile("pan18"), &texts, false);
    for column in ["topic.cosine", "topic.centred_cosine"] {
        let scores = columns(&window.pairs, &[column]);
        assert!(scores[0] > scores[1].max(scores[2]), "{scores:?}");
        assert!(scores.iter().all(|score| score.is_finite()));
    }
}

#[test]
fn a_scorer_fills_every_column_that_a_profile_names() {
    let scorers = scorers();
    let texts =
        UNITS.lines().chain(["Please read the \"rules\" of this subreddit, Ann.", "Ann has the rules."]);
    let texts: Vec<_> = texts.collect();
    for profile in Profile::all() {
        let window = window(&scorers, profile, &texts, true);
        for scores in [&window.units, &window.pairs] {
            for name in scores.columns {
                let is_filled = columns(scores, &[name]).iter().any(|&score| score != 0.0);
                let is_for_another = name.strip_prefix("profile.").is_some_and(|id| id != profile.id());
                assert_eq!(is_filled, !is_for_another, "{profile:?}: {name}");
            }
        }
    }
}

#[test]
fn the_manifest_has_the_size_and_hash_of_every_file() {
    let manifest = Manifest::built_in();
    let files =
        std::fs::read_dir("models").unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = files.filter(|name| name != "manifest.json").collect();
    assert_eq!(names.len(), manifest.files.len());
    for name in names {
        let bytes = std::fs::read(format!("models/{name}")).unwrap();
        manifest.verify(&name, &bytes).expect("`lab manifest` has been run");
        assert!(manifest.verify(&name, &bytes[1..]).is_err());
    }
}

#[test]
fn the_rates_were_measured_on_these_weights() {
    let manifest = Manifest::built_in();
    for entry in &manifest.profiles {
        let current = (!entry.presumes_several).then(|| &manifest.files[&entry.file].hash);
        assert_eq!(entry.measured.as_ref().map(|m| &m.file_hash), current, "run `lab accuracy {}`", entry.id);
    }
}

#[test]
fn each_sensitivity_finds_more_at_the_cost_of_more_false_alarms() {
    for profile in Profile::all().filter(|profile| !profile.presumes_several()) {
        let rates: Vec<_> =
            Sensitivity::iter().map(|sensitivity| profile.rates(sensitivity).unwrap()).collect();
        let alarms =
            |rates: &super::Rates| rates.false_alarms + rates.writing.map_or(0.0, |writing| writing.subjects);
        assert!(rates.is_sorted_by(|a, b| alarms(a) < alarms(b) && a.found <= b.found));
        assert!(rates[0].found < rates[2].found);
    }
}

#[test]
fn profiles_are_consistent_and_serialise_as_their_ids() {
    assert_eq!(Profile::default().id(), "prose");
    for (entry, own) in Manifest::built_in().profiles.iter().zip(Profile::all()) {
        assert_ne!(profile(&entry.counterpart).unit_kind(), entry.units);
        assert!(own.light().unit_kind() == entry.units && !own.light().reads_language_model());
        assert!(entry.window <= LARGEST_WINDOW);
        assert_eq!(serde_json::to_value(own).unwrap(), entry.id);
        assert_eq!(serde_json::from_value::<Profile>(entry.id.as_str().into()).unwrap(), own);
    }
    assert!(serde_json::from_str::<Profile>("\"poetry\"").is_err());
}

#[test]
fn damaged_or_mismatched_weights_are_refused_by_name() {
    let encoder = Files::built_in().get("encoder.safetensors").unwrap();
    let mut altered = encoder.to_vec();
    altered[encoder.len() / 2] ^= 1;
    for (name, bytes) in [
        ("encoder.safetensors", &encoder[..5000]),
        ("encoder.safetensors", &altered),
        ("features.safetensors", encoder),
    ] {
        let refusal = Model::default().add(name, bytes).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{name} cannot be used: it is damaged")), "{refusal}");
    }
}

#[test]
fn the_weights_keep_to_their_budgets() {
    let size = |keep: fn(&Profile) -> bool| {
        let names: std::collections::BTreeSet<_> =
            Profile::all().filter(keep).flat_map(Profile::files).collect();
        names.into_iter().map(|name| Model::describe_file(name).0).sum::<usize>()
    };
    assert!(Model::describe_file("encoder.safetensors").0 <= 12_000_000);
    assert!(size(|profile| profile.pan_use().is_some()) <= 20_000_000);
    assert!(size(|profile| profile.id().starts_with("prose-light")) <= 6_000_000);
}
