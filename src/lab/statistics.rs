//! Summary figures, and the printing of tables.

use crate::report::table::{Cell, Table};

/// The share of `hits` that are true; NaN if there are none.
pub fn share(hits: impl IntoIterator<Item = bool>) -> f32 {
    let (yes, all) = hits.into_iter().fold((0, 0), |(yes, all), hit| (yes + usize::from(hit), all + 1));
    yes as f32 / all as f32
}

/// The area under the ROC curve: how often a positive scores above a negative, with ties counting half.
pub fn auc(positives: &[f32], negatives: &[f32]) -> f32 {
    let half_wins = |positive: &f32| {
        negatives.iter().map(|negative| (positive.total_cmp(negative) as i64 + 1) as f64).sum::<f64>()
    };
    (positives.iter().map(half_wins).sum::<f64>() / (2 * positives.len() * negatives.len()) as f64) as f32
}

/// Expected calibration error: the mean gap between probability and outcome, over ten bins of equal width.
pub fn calibration_error(points: impl Iterator<Item = (f32, bool)>) -> f32 {
    let (mut gaps, mut count) = ([0.0f32; 10], 0.0);
    for (probability, outcome) in points {
        gaps[((10.0 * probability) as usize).min(9)] += probability - f32::from(outcome);
        count += 1.0;
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / count
}

/// A share as a percentage, or an empty cell for NaN.
pub fn percentage(share: f32) -> Cell {
    Cell::Text(if share.is_nan() { String::new() } else { format!("{:.1}%", 100.0 * share) })
}

pub fn print_table(table: &Table) {
    println!("{}", table.to_markdown());
}
