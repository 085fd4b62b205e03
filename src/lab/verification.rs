//! Fits the check of a single candidate on half of the held writers, and encoded it on the other half.

use std::path::Path;

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::encoding::embeddings;
use super::logistic;
use super::source::Writer;
use super::statistics::{print_table, share};
use crate::attribute::Consistency;
use crate::attribute::consistency::Verifier;
use crate::attribute::verify::{passages, terms};
use crate::model::Model;
use crate::report::table::{Cell, Table};

/// Trials of each kind, in each domain and half.
const TRIALS: usize = 400;
/// A writer's texts that are used.
const MOST_TEXTS: usize = 10;
/// The shares of a writer's own texts that may be called inconsistent, and of other people's consistent.
const ERRORS: [f32; 2] = [0.02, 0.05];

/// What is read of a candidate's texts against another text, and whether that is theirs too.
type Trial = (Vec<f32>, bool);

fn trials(writers: &[&Writer], model: &Model, work: &Path) -> Result<Vec<Trial>> {
    let rng = &mut Pcg64::seed_from_u64(0);
    let of_texts =
        |writer: &&Writer| writer.known.iter().take(MOST_TEXTS).map(|text| passages(&[text])).collect();
    let texts: Vec<Vec<Vec<String>>> = writers.iter().map(of_texts).collect();
    let mut drawn = Vec::new();
    for is_own in [true, false].repeat(TRIALS) {
        let two: Vec<_> = texts.sample(rng, 2).collect();
        let mut own: Vec<_> = two[0].iter().collect();
        own.shuffle(rng);
        let other = if is_own { own[0] } else { two[1].choose(rng).unwrap_or(own[0]) };
        let known: Vec<_> = own[1..].iter().take(rng.random_range(1..=4)).copied().flatten().collect();
        let unknown: Vec<_> = other.iter().take(rng.random_range(3..=24)).collect();
        drawn.push(([known.sample(rng, 16).copied().collect(), unknown], is_own));
    }
    let all: Vec<_> = texts.iter().flatten().flatten().map(String::as_str).collect();
    let encoded: rustc_hash::FxHashMap<_, _> =
        all.iter().copied().zip(embeddings(&all, model.scorers().encoder(), work)?).collect();
    let trial = |(sides, is_own): ([Vec<&String>; 2], bool)| {
        let measure = |passage: &String| (passage.clone(), encoded[passage.as_str()].clone());
        let [known, unknown] = sides.map(|side| side.into_iter().map(measure).collect::<Vec<_>>());
        Some((terms(model, [&known, &unknown])?, is_own))
    };
    Ok(drawn.into_par_iter().filter_map(trial).collect())
}

pub fn fit(domains: &[Vec<Writer>], model: &Model, work: &Path) -> Result<Verifier> {
    let half = |first: usize| -> Result<Vec<Trial>> {
        let of_domain = |writers: &Vec<Writer>| {
            trials(&writers.iter().skip(first).step_by(2).collect::<Vec<_>>(), model, work)
        };
        Ok(domains.iter().map(of_domain).collect::<Result<Vec<_>>>()?.concat())
    };
    let (learning, test) = (half(0)?, half(1)?);
    let choices: Vec<_> =
        learning.iter().map(|(terms, is_own)| logistic::binary(terms.clone(), *is_own)).collect();
    let mut fitted = Verifier { weights: logistic::fit(&choices, 60.0), ..Verifier::default() };
    let quantile = |is_own: bool, share: f32| {
        let mut odds: Vec<_> =
            learning.iter().filter(|t| t.1 == is_own).map(|t| fitted.log_odds(&t.0)).collect();
        odds.sort_by(f32::total_cmp);
        odds[(share * odds.len() as f32) as usize]
    };
    fitted.thresholds = [quantile(true, ERRORS[0]), quantile(false, 1.0 - ERRORS[1])];
    let answers = [Consistency::Consistent, Consistency::Inconsistent, Consistency::CantTell];
    fitted.rates = [true, false].map(|is_own| {
        answers
            .map(|answer| share(test.iter().filter(|t| t.1 == is_own).map(|t| fitted.judge(&t.0) == answer)))
    });
    let row = |(name, rates): (&str, [f32; 3])| {
        [name.into()].into_iter().chain(rates.map(|rate| Cell::Number(rate.into()))).collect()
    };
    let rows = ["The candidate's", "Another writer's"].into_iter().zip(fitted.rates).map(row);
    let writers: usize = domains.iter().map(|writers| writers.len() / 2).sum();
    let note = format!("{} trials, on {writers} writers.", test.len());
    print_table(&Table {
        note,
        ..Table::new("", &["Text", "Consistent", "Inconsistent", "Can't tell"], rows)
    });
    Ok(fitted)
}
