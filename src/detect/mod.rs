//! Same-author scores for pairs of units, then one consistent assignment, and the evidence for it.

mod analysis;
pub(crate) mod band;
pub(crate) mod decode;
mod detector;
mod evidence;
mod language;
mod link;
pub(crate) mod network;
mod profile;
mod rates;
#[cfg(test)]
mod reference;
pub(crate) mod settings;
pub(crate) mod window;

pub use analysis::{Analysis, CAVEATS, HeatMap, Options, Reason, Verdict, percent};
pub use band::windows;
pub use detector::Detector;
pub use evidence::{Difference, Evidence, Focus, Subject, Trait};
pub(crate) use language::is_english;
pub use network::Odds;
pub use profile::{Grain, Profile, Unit};
pub use rates::Rates;
pub use settings::Sensitivity;

/// Numbers the distinct items from 1, in order of first appearance.
pub(crate) fn number_by_appearance<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<u32> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let number = |item| {
        let next = numbers.len() as u32 + 1;
        *numbers.entry(item).or_insert(next)
    };
    items.into_iter().map(number).collect()
}
