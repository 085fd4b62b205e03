//! PAN's official measures for every edition, with intervals, significance tests and breakdowns.

mod assessment;
pub(crate) mod borders;
pub(crate) mod breakdown;
mod classes;
pub(crate) mod formula;
mod grouping;
mod halting;
mod measures;
mod output;
mod resample;
mod score;
mod side_by_side;
#[cfg(test)]
mod tests;
mod truth;

#[cfg(not(target_arch = "wasm32"))]
pub use assessment::ScoredRun;
pub use assessment::{AssessError, Assessment, Breakdown, Material};
pub use breakdown::Bin;
pub use measures::MeasureInfo;
pub use output::OutputFile;
pub use resample::Resampling;
pub use score::Score;
pub use side_by_side::SideBySide;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use {side_by_side::Claim, truth::Fault};
