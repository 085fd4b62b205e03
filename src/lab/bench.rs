//! Runs the product's detector on test documents, and tabulates its error rates and calibration.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{calibration_error, share};
use crate::detect::{Analysis, Detector, Options, Rates, Sensitivity};
use crate::pan::Problem;
use crate::style::Embedding;

/// Gives an embedding for each text.
pub type Encode<'a> = &'a dyn Fn(&[&str]) -> Result<Vec<Embedding>>;

pub struct Bench<'a> {
    pub detector: &'a Detector,
    pub encode: Encode<'a>,
}

impl Bench<'_> {
    pub fn analyse(&self, problems: &[Problem]) -> Result<Vec<Analysis>> {
        let units: Vec<_> =
            problems.par_iter().map(|problem| problem.profile.units(&problem.document)).collect();
        // Test folders share most of their units.
        let texts =
            Vec::from_iter(units.iter().flatten().map(|unit| unit.text.as_str()).collect::<BTreeSet<_>>());
        let (encoded, detector): (FxHashMap<_, _>, _) =
            (texts.iter().copied().zip((self.encode)(&texts)?).collect(), self.detector);
        let analyse = |(problem, units): (&Problem, &Vec<crate::detect::Unit>)| {
            let embeddings: Vec<_> = units.iter().map(|unit| encoded[unit.text.as_str()].clone()).collect();
            detector.analyse_encoded(
                &problem.document,
                units,
                &embeddings,
                Options { profile: problem.profile, ..Options::default() },
            )
        };
        Ok(problems.par_iter().zip(&units).map(analyse).collect())
    }
}

pub fn cell(share: f32) -> String {
    if share.is_nan() { String::new() } else { format!("{:.1}%", 100.0 * share) }
}

/// Prints a table whose cells are Markdown already.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    println!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    rows.into_iter().for_each(|row| println!("| {} |", row.join(" | ")));
    println!();
}

/// Each case is an analysis, and the true author of each block.
pub fn calibration_tables(cases: &[(&Analysis, &[u32])]) -> [Rates; 3] {
    let is_mixed = |authors: &[u32]| authors.iter().any(|&author| author != authors[0]);
    let rates = Sensitivity::ALL.map(|sensitivity| {
        let flags = |analysis: &Analysis| {
            analysis.reason.is_none()
                && analysis.probability >= analysis.thresholds.map(|all| all[sensitivity as usize])
        };
        let flagged =
            |mixed| share(cases.iter().filter(|case| is_mixed(case.1) == mixed).map(|case| flags(case.0)));
        Rates { false_alarms: flagged(false), found: flagged(true) }
    });
    let row = |(s, r): (&Sensitivity, Rates)| vec![s.title().to_owned(), cell(r.false_alarms), cell(r.found)];
    table(
        &["Sensitivity", "One author, flagged", "Several authors, found"],
        Sensitivity::ALL.iter().zip(rates).map(row),
    );
    let verdicts =
        cases.iter().filter_map(|(analysis, authors)| Some((analysis.probability?, is_mixed(authors))));
    let boundaries = cases.iter().flat_map(|(analysis, authors)| {
        analysis.change_probabilities.iter().copied().zip(authors.windows(2).map(|pair| pair[0] != pair[1]))
    });
    println!(
        "Expected calibration error: {:.3} for the verdict, {:.3} for boundaries.\n",
        calibration_error(verdicts),
        calibration_error(boundaries)
    );
    rates
}
