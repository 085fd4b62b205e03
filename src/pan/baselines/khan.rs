//! Our reimplementation of Khan 2018: two sliding windows of sentences, which share one, compared by what both use.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::stylometry::{is_common, words};

/// The units in each window, with the shared one.
const WINDOW: usize = 7;

/// For each unit that has a window on both sides: the unit, and how alike the two are, from 0 to 1.
pub fn similarities(units: &[&str]) -> Vec<(usize, f32)> {
    let units: Vec<_> = units.iter().map(|unit| words(unit)).collect();
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    units.iter().flatten().for_each(|word| *uses.entry(&word.lower).or_default() += 1);
    // Stop words, marks, frequent words, rare words, and pairs of words.
    let kind = |word: &str| match word {
        _ if is_common(word) => 0,
        _ if !word.starts_with(char::is_alphanumeric) => 1,
        _ => 2 + usize::from(uses[word] <= 2),
    };
    let sets = |range: std::ops::RangeInclusive<usize>| {
        let mut sets: [FxHashSet<(&str, &str)>; 5] = Default::default();
        for unit in &units[range] {
            unit.iter().for_each(|word| _ = sets[kind(&word.lower)].insert((&word.lower, "")));
            sets[4].extend(unit.windows(2).map(|pair| (pair[0].lower.as_str(), pair[1].lower.as_str())));
        }
        sets
    };
    let reach = (WINDOW - 1).min(units.len().saturating_sub(1) / 2).max(1);
    let compare = |middle: usize| {
        let sides = sets(middle - reach..=middle).into_iter().zip(sets(middle..=middle + reach));
        let overlap =
            sides.map(|(a, b)| 2.0 * a.intersection(&b).count() as f32 / (a.len() + b.len()).max(1) as f32);
        (middle, overlap.sum::<f32>() / 5.0)
    };
    (reach..units.len().saturating_sub(reach)).map(compare).collect()
}

/// The units at which the windows are less alike than `threshold`, and than at any unit near them.
pub fn boundaries(units: &[&str], threshold: f32) -> Vec<usize> {
    let all = similarities(units);
    let is_dip = |at: usize| {
        let mut near = all[at.saturating_sub(WINDOW)..all.len().min(at + WINDOW + 1)].iter();
        all[at].1 < threshold && near.all(|other| (other.1, other.0) >= (all[at].1, all[at].0))
    };
    (0..all.len()).filter(|&at| is_dip(at)).map(|at| all[at].0).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_windows_are_least_alike_where_the_wording_changes() {
        let first = ["We saw the harbour, and the tide.", "So we left it; boats came in."];
        let second = ["Apples ripen (slowly)!", "Do pears?"];
        let units = [first.repeat(6), second.repeat(6)].concat();
        let found = super::boundaries(&units, 0.9);
        assert!(found == [11] || found == [12], "{found:?}");
        assert!(super::boundaries(&first.repeat(12), 0.5).is_empty());
    }
}
