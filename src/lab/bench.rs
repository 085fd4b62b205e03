//! Runs the product's detector on test documents, and tabulates its error rates and calibration.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use strum::IntoEnumIterator;

use super::statistics::{calibration_error, percentage, print_table, share};
use crate::detect::{Analysis, BySensitivity, Detector, Rates, Sensitivity};
use crate::model::EncodedUnit;
use crate::pan::Problem;
use crate::report::table::Table;

/// Gives an embedding for each text.
pub type Encode<'a> = &'a dyn Fn(&[&str]) -> Result<Vec<EncodedUnit>>;

pub struct Bench<'a> {
    pub detector: &'a Detector,
    pub encode: Encode<'a>,
}

impl Bench<'_> {
    pub fn analyse(&self, problems: &[Problem]) -> Result<Vec<Analysis>> {
        let units = problems.iter().flat_map(|problem| &problem.prepared.units);
        // Test folders share most of their units.
        let texts = Vec::from_iter(units.map(|unit| unit.text.as_str()).collect::<BTreeSet<_>>());
        let (encoded, detector): (FxHashMap<_, _>, _) =
            (texts.iter().copied().zip((self.encode)(&texts)?).collect(), self.detector);
        let analyse = |Problem { prepared, .. }: &Problem| {
            let own: Vec<_> = prepared.units.iter().map(|unit| encoded[unit.text.as_str()].clone()).collect();
            detector.analyse_encoded(prepared, &own)
        };
        Ok(problems.par_iter().map(analyse).collect())
    }
}

/// Each case is an analysis, and the true author of each block.
pub fn calibration_tables(cases: &[(&Analysis, &[u32])]) -> BySensitivity<Rates> {
    let is_mixed = |authors: &[u32]| authors.iter().any(|&author| author != authors[0]);
    let rates = BySensitivity::from_fn(|sensitivity| {
        let flags = |analysis: &Analysis| {
            analysis.reason.is_none()
                && analysis.probability >= analysis.thresholds.map(|all| all[sensitivity])
        };
        let flagged =
            |mixed| share(cases.iter().filter(|case| is_mixed(case.1) == mixed).map(|case| flags(case.0)));
        Rates { false_alarms: flagged(false), found: flagged(true), writing: None }
    });
    let row = |s: Sensitivity| {
        vec![s.to_string().into(), percentage(rates[s].false_alarms), percentage(rates[s].found)]
    };
    let header = ["Sensitivity", "One author, flagged", "Several authors, found"];
    print_table(&Table::new("", &header, Sensitivity::iter().map(row)));
    let verdicts =
        cases.iter().filter_map(|(analysis, authors)| Some((analysis.probability?, is_mixed(authors))));
    let boundaries = cases.iter().flat_map(|(analysis, authors)| {
        analysis.change_probabilities.iter().copied().zip(authors.array_windows().map(|[a, b]| a != b))
    });
    println!(
        "Expected calibration error: {:.3} for the verdict, {:.3} for boundaries.\n",
        calibration_error(verdicts),
        calibration_error(boundaries)
    );
    rates
}
