//! Checks the manifest against the files, and the forward passes against `training/reference.py`.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::boundary::UNIT_DIVISOR;
use super::manifest::Manifest;
use super::network::Network;
use super::scorers::{ScorerInput, Scorers, stamp};
use super::settings::ProfileModel;
use super::window::{Scores, Window};
use super::{Files, Kernel, LARGEST_WINDOW, Model, Profile, Sensitivity};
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
    /// For each profile: the mean log-odds of several authors, of each pair and of each boundary.
    logits: std::collections::BTreeMap<String, Vec<f32>>,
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
    Scorers::load(&Files::built_in(), Kernel::default()).unwrap()
}

fn window(scorers: &Scorers, profile: Profile, texts: &[&str]) -> Window {
    let units: Vec<_> = texts.iter().map(|text| (Features::of(text), scorers.encoder.encode(text))).collect();
    let inputs = units.iter().map(|(features, encoded)| ScorerInput { features, encoded, continues: false });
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
    let (texts, scorers, files) = (UNITS.lines().collect::<Vec<_>>(), scorers(), Files::built_in());
    assert!(texts.iter().any(|text| scorers.encoder.tokens(text).len() > 256), "one unit has three chunks");

    let embeddings: Vec<_> = texts.iter().flat_map(|text| scorers.encoder.encode(text).0).collect();
    assert_near("embeddings", &embeddings, &reference.embeddings.concat(), 0.015);

    let window = window(&scorers, profile("pan18"), &texts);
    let of_units = columns(&window.units, &["boundary.opens", "boundary.closes", "boundary.change_before"]);
    let of_units = of_units.into_iter().map(|score| UNIT_DIVISOR * score);
    let boundary: Vec<_> = of_units.chain(columns(&window.pairs, &["boundary."])).collect();
    assert_near("boundary scores", &boundary, &reference.boundary_scores, 2e-3);
    let encoder = columns(&window.pairs, &["encoder."]);
    assert_near("encoder scores", &encoder, &reference.encoder_scores.concat(), 0.15);
    let features = columns(&window.pairs, &["features.grams", "features.habits"]);
    assert_near("feature scores", &features, &reference.feature_scores.concat(), 2e-3);

    for profile in Profile::all() {
        let (bytes, stamp) = (files.get(profile.file()).unwrap(), stamp(profile, &files).unwrap());
        let logits = Network::mean(&ProfileModel::load(profile, bytes, stamp).unwrap().networks, &window);
        let found = [vec![logits.several], logits.same, logits.changes].concat();
        assert_near(profile.id(), &found, &reference.logits[profile.id()], 2e-3);
    }
}

#[test]
fn the_topic_embedding_finds_a_shared_subject_without_a_shared_word() {
    let texts = ["Doctors treat patients", "Hospital nurses give medicine", "Guitars sound loud", ""];
    let window = window(&scorers(), profile("pan18"), &texts);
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
    let units: Vec<_> = texts.map(|text| (Features::of(text), scorers.encoder.encode(text))).collect();
    let inputs: Vec<_> =
        units.iter().map(|(features, encoded)| ScorerInput { features, encoded, continues: true }).collect();
    for profile in Profile::all() {
        let window = scorers.window_for(profile, &inputs);
        for scores in [&window.units, &window.pairs] {
            for name in scores.columns {
                let is_filled = columns(scores, &[name]).iter().any(|&score| score != 0.0);
                assert_eq!(is_filled, name != "unused", "{profile:?}: {name}");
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
        assert!(rates.is_sorted_by(|a, b| a.false_alarms < b.false_alarms && a.found <= b.found));
        assert!(rates[0].found < rates[2].found);
    }
}

#[test]
fn profiles_are_consistent_and_serialise_as_their_ids() {
    assert_eq!(Profile::default().id(), "prose");
    for (entry, own) in Manifest::built_in().profiles.iter().zip(Profile::all()) {
        assert_ne!(profile(&entry.counterpart).unit_kind(), entry.units);
        assert!(entry.window <= LARGEST_WINDOW);
        assert_eq!(serde_json::to_value(own).unwrap(), entry.id);
        assert_eq!(serde_json::from_value::<Profile>(entry.id.as_str().into()).unwrap(), own);
    }
    assert!(serde_json::from_str::<Profile>("\"poetry\"").is_err());
}

#[test]
fn damaged_or_mismatched_weights_are_refused_by_name() {
    let built_in = Files::built_in();
    let file = |name: &str| built_in.get(name).unwrap();
    let refusal = |replaced: &str, bytes: &[u8]| {
        let files = Model::files().map(|(name, _)| (name, if name == replaced { bytes } else { file(name) }));
        Model::load(&files.collect(), Kernel::default()).err().expect("an error").to_string()
    };
    let mut encoder = file("encoder.safetensors").to_vec();
    assert!(refusal("encoder.safetensors", &encoder[..5000]).contains("encoder.safetensors"));
    assert!(
        refusal("features.safetensors", file("boundaries.safetensors"))
            .contains("features.safetensors cannot be used: it belongs to another version")
    );
    let middle = encoder.len() / 2;
    encoder[middle] ^= 1;
    assert!(refusal("encoder.safetensors", &encoder).contains("prose.safetensors cannot be used"));
}

#[test]
fn the_weights_keep_to_their_budgets() {
    assert!(Manifest::built_in().files["encoder.safetensors"].size <= 12_000_000);
    assert!(Model::files().map(|(_, size)| size).sum::<usize>() <= 20_000_000);
}
