//! The columns that say how long each unit is, and where it stands.

use super::scorers::ScorerInput;
use super::window::Window;

const COLUMNS: [&str; 6] = [
    "layout.length",
    "layout.quoted_share",
    "layout.continues",
    "layout.words_before",
    "layout.words_from_here",
    "layout.words_in_all",
];

/// The logarithm of a number of words, about 0 for a short segment.
fn scaled(words: f32) -> f32 {
    libm::logf((words + 30.0) / 200.0)
}

pub fn fill(window: &mut Window, units: &[ScorerInput]) {
    let (all, mut before) = (units.iter().map(|unit| unit.features.words).sum::<f32>(), 0.0);
    let row = |&ScorerInput { features, continues, .. }: &ScorerInput| {
        let place = [scaled(before), scaled(all - before), 2.0 * (scaled(all) - 1.0)];
        before += features.words;
        [features.length(), features.quoted_share, continues.into(), place[0], place[1], place[2]]
    };
    window.units.fill(COLUMNS, units.iter().map(row));
}
