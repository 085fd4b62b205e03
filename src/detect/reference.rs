//! Holds the Rust forward passes to outputs of the training code, which `training/reference.py` writes.

use serde::Deserialize;

use super::Profile;
use super::detector::SHARED;
use super::network::Network;
use super::settings::Fitted;
use super::window::{Measured, SHARED_SCORES, Scorers};
use crate::style::{FEATURE_SCORES, Features, Kernel, TURN_SCORES, UNIT_SCORES};

#[derive(Deserialize)]
struct Reference {
    /// From the checkpoint, before quantising.
    embeddings: Vec<Vec<f32>>,
    encoder_scores: Vec<Vec<f32>>,
    /// The n-gram model's and the habit model's log-odds.
    feature_scores: Vec<Vec<f32>>,
    /// Of each unit, then of each pair.
    turn_scores: Vec<f32>,
    /// For each profile: the mean log-odds of several authors, of each pair and of each boundary.
    odds: std::collections::BTreeMap<String, Vec<f32>>,
}

fn assert_near(what: &str, found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "{what}: {found} is not {expected}");
    }
}

#[test]
fn every_stage_matches_the_training_code() {
    let reference: Reference =
        serde_json::from_str(include_str!("../../tests/reference/outputs.json")).unwrap();
    let texts: Vec<_> = include_str!("../../tests/reference/units.txt").lines().collect();
    let scorers = Scorers::load(SHARED, Kernel::default()).unwrap();
    assert!(texts.iter().any(|text| scorers.encoder.tokens(text).len() > 256), "one unit has three chunks");

    let embeddings: Vec<_> = texts.iter().map(|text| scorers.encoder.encode(text)).collect();
    let all: Vec<_> = embeddings.iter().flat_map(|embedding| embedding.0.clone()).collect();
    assert_near("embeddings", &all, &reference.embeddings.concat(), 0.015);

    let features: Vec<_> = texts.iter().map(|text| Features::of(text)).collect();
    let measured = features.iter().zip(&embeddings).map(|(features, embedding)| Measured {
        features,
        embedding,
        continues: false,
    });
    let window = scorers.window(Profile::Pan18, &measured.collect::<Vec<_>>());
    let columns = |range: std::ops::Range<usize>| {
        window.pairs.iter().flat_map(|pair| pair[range.clone()].to_vec()).collect::<Vec<_>>()
    };
    let of_units = window
        .units
        .iter()
        .flat_map(|unit| unit[UNIT_SCORES..][..TURN_SCORES - 1].iter().map(|score| 3.0 * score));
    assert_near(
        "turn scores",
        &of_units.chain(columns(SHARED_SCORES..SHARED_SCORES + 1)).collect::<Vec<_>>(),
        &reference.turn_scores,
        2e-3,
    );
    assert_near(
        "encoder scores",
        &columns(FEATURE_SCORES..SHARED_SCORES),
        &reference.encoder_scores.concat(),
        0.15,
    );
    assert_near(
        "feature scores",
        &columns(FEATURE_SCORES - 4..FEATURE_SCORES),
        &reference.feature_scores.concat(),
        2e-3,
    );

    for profile in Profile::ALL {
        let odds = Network::mean(
            &Fitted::load(profile, Profile::BUILT_IN[profile as usize], scorers.digest(profile))
                .unwrap()
                .networks,
            &window,
        );
        assert_near(
            profile.id(),
            &[vec![odds.several], odds.same, odds.changes].concat(),
            &reference.odds[profile.id()],
            2e-3,
        );
    }
}

#[test]
fn gists_know_a_subject_without_a_shared_word() {
    let encoder = Scorers::load(SHARED, Kernel::default()).unwrap().encoder;
    let texts = ["Doctors treat patients", "Hospital nurses give medicine", "Guitars sound loud", ""];
    let scores = encoder.compare_gists(&texts);
    for kind in 0..2 {
        assert!(scores[0][kind] > scores[1][kind].max(scores[2][kind]), "{scores:?}");
    }
    assert!(scores.concat().iter().all(|score| score.is_finite()));
}

#[test]
fn damaged_or_mismatched_weights_are_refused_by_name() {
    let refusal = |index: usize, bytes: &[u8]| {
        let mut files = [&SHARED[..], &Profile::BUILT_IN].concat();
        files[index] = bytes;
        super::Detector::load(&files, Kernel::default()).err().expect("an error").to_string()
    };
    assert!(refusal(0, &SHARED[0][..5000]).contains("encoder.safetensors"));
    assert!(
        refusal(1, SHARED[2]).contains("features.safetensors cannot be used: it belongs to another version")
    );
    let mut altered = SHARED[0].to_vec();
    altered[SHARED[0].len() / 2] ^= 1;
    assert!(refusal(0, &altered).contains("prose.safetensors cannot be used"));
}

#[test]
fn the_weights_keep_to_their_budgets() {
    assert!(std::hint::black_box(SHARED[0].len()) <= 12_000_000);
    assert!(std::hint::black_box(super::Detector::SIZE) <= 20_000_000);
}
