//! When PAN's script gives no number at all, because one fault stops it for every task.

use std::collections::BTreeSet;

use super::measures::Measure;
use super::score::Tally;
use super::truth::{Fault, Prediction, Predictions, Truth};
use crate::pan::{Edition, Level};

/// For each measure, whether the script stops before it writes anything for it. `tallies` are the run's.
pub fn halted(
    truth: &Truth,
    measures: &[Measure],
    run: &Predictions,
    faults: &BTreeSet<Fault>,
    tallies: &[&Tally],
) -> Vec<bool> {
    let edition = truth.format.edition;
    let official = || measures.iter().zip(tallies).filter(|(measure, _)| measure.about.is_official);
    if edition < Edition::Y2022 || edition.is_attribution() {
        let stops = faults.iter().any(|fault| fault.stops);
        return vec![stops || official().any(|(_, tally)| !tally.score.is_complete); measures.len()];
    }
    // A missing solution or key only makes its level `None`.
    let mut levels: BTreeSet<Option<Level>> = run.unloadable.clone();
    levels.extend(truth.items.iter().filter(|item| item.truth.is_err()).map(|item| item.id.level()));
    for (measure, tally) in official().filter(|(_, tally)| tally.score.scored == 0 && !tally.score.is_absent)
    {
        let mut covered =
            truth.items.iter().zip(&run.predictions).filter(|(item, _)| measure.about.covers(&item.id));
        if tally.score.value.is_none()
            && covered.all(|(_, answers)| Prediction::labels(answers, measure.task).is_some())
        {
            levels.insert(measure.about.level);
        }
    }
    // 2023's script takes one level at a time.
    let is_halted = |measure: &Measure| match measure.about.level {
        level @ Some(_) if edition == Edition::Y2023 => levels.contains(&level),
        _ => !levels.is_empty(),
    };
    measures.iter().map(is_halted).collect()
}
