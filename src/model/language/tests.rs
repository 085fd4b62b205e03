//! Holds the language model to the outputs of transformers, which `training/prose/reference.py` writes.

use std::sync::LazyLock;

use serde::Deserialize;

use super::layer::WIDTH;
use super::{Kernel, LanguageModel, download};
use crate::model::manifest::Manifest;

#[derive(Deserialize)]
struct Reference {
    passes: Vec<Pass>,
}

#[derive(Deserialize)]
struct Pass {
    text: String,
    tokens: Vec<u16>,
    log_probabilities: Vec<f32>,
    /// For each pooled layer, the first channels of the mean over all tokens.
    mean_states: Vec<Vec<f32>>,
}

static MODEL: LazyLock<LanguageModel> = LazyLock::new(|| {
    let files = download::get(None, &|_, _| {}).unwrap();
    let mut model = LanguageModel::new(files[0].0, &files[0].1, Kernel::default()).unwrap();
    files[1..].iter().for_each(|(name, bytes)| model.add(name, bytes).unwrap());
    model
});

fn passes() -> Vec<Pass> {
    serde_json::from_str::<Reference>(include_str!("../../../tests/reference/language-model.json"))
        .unwrap()
        .passes
}

fn root_mean_square(errors: impl Iterator<Item = f32> + Clone) -> f32 {
    (errors.clone().map(|error| error * error).sum::<f32>() / errors.count() as f32).sqrt()
}

#[test]
fn the_tokens_are_those_of_the_published_tokenizer() {
    for Pass { text, tokens, .. } in passes() {
        assert_eq!(MODEL.tokens(&text).iter().map(|token| token.id).collect::<Vec<_>>(), tokens, "{text}");
    }
}

#[test]
fn log_probabilities_and_pooled_states_are_near_those_in_full_precision() {
    for pass in passes() {
        let found = MODEL.log_probabilities(&MODEL.tokens(&pass.text));
        assert_eq!(found.len(), pass.log_probabilities.len());
        let error = root_mean_square(found.iter().zip(&pass.log_probabilities).map(|(a, b)| a - b));
        assert!(error < 0.16, "{error}: {}", pass.text);
        for (pooled, expected) in
            MODEL.pooled_states(&[&pass.text])[0].chunks(2 * WIDTH).zip(&pass.mean_states)
        {
            let error =
                root_mean_square((0..expected.len()).map(|i| pooled[i] + pooled[WIDTH + i] - expected[i]));
            assert!(error < 0.03 * root_mean_square(expected.iter().copied()), "{error}: {}", pass.text);
        }
    }
}

#[test]
fn a_text_has_the_same_states_whatever_is_read_with_it() {
    let (passes, long) = (passes(), "One more word, and then another. ".repeat(50));
    let texts = [&passes[1].text, "", &long, "A", &passes[0].text];
    let alone: Vec<_> = texts.iter().flat_map(|text| MODEL.pooled_states(&[text])).collect();
    assert_eq!(MODEL.pooled_states(&texts), alone);
    assert!(alone.concat().iter().all(|state| state.is_finite()));
    assert!(MODEL.log_probabilities(&MODEL.tokens("A")).is_empty());
}

#[test]
fn the_download_keeps_to_its_budget() {
    let sizes = Manifest::built_in().language_model.packed.values().map(|file| file.size);
    assert!(sizes.clone().all(|size| size <= 24_000_000) && sizes.sum::<usize>() <= 120_000_000);
}
