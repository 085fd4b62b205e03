//! Arithmetic on vectors, matrices and pairs.
//!
//! Every sum has one fixed order and nothing is fused, so all targets compute the same bits.

mod confusion;
pub mod lanes;
mod product;
mod tree;

use std::cmp::Ordering;

pub use confusion::Confusion;
pub use product::{Strided, add_product};
pub use tree::Tree;

/// A stable sort for what the page sorts. All callers share one copy of the algorithm, where the standard
/// library's would add a copy to the download for each.
pub fn sorted_by<T: Clone>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut order: Vec<_> = (0..length).collect();
        order.sort_by(|&a, &b| compare(a, b));
        order
    }
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    order.into_iter().map(|index| items[index].clone()).collect()
}

/// Each of `units` with each earlier one: (1, 0), (2, 0), (2, 1), (3, 0) and so on.
pub fn pairs(units: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..units).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
}

/// The position of a pair among [`pairs`].
pub fn pair_index(later: usize, earlier: usize) -> usize {
    later * (later - 1) / 2 + earlier
}

/// Log-odds to probability.
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Probability to log-odds, kept finite.
pub fn logit(probability: f32) -> f32 {
    let p = probability.clamp(1e-5, 1.0 - 1e-5);
    libm::logf(p / (1.0 - p))
}

/// Compiles each function once for each instruction set, and picks one at run time. The first
/// parameter names the `fearless_simd` token, which callers do not pass.
macro_rules! vectorised {
    ($($(#[$meta:meta])* $vis:vis fn $name:ident($simd:ident, $($arg:ident: $type:ty),*) $body:block)*) => {$(
        $(#[$meta])*
        $vis fn $name($($arg: $type),*) {
            #[inline(always)]
            fn generic<S: fearless_simd::Simd>($simd: S, $($arg: $type),*) $body
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => generic(simd, $($arg),*));
        }
    )*};
}
pub(crate) use vectorised;

/// Numbers the distinct items from 1, in order of first appearance.
pub fn number_by_appearance<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<u32> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let number = |item| {
        let next = numbers.len() as u32 + 1;
        *numbers.entry(item).or_insert(next)
    };
    items.into_iter().map(number).collect()
}

/// `None` if there are no values.
pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
