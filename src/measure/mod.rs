//! PAN's official measures for every edition, and what they leave unsaid.

mod assessment;
pub(crate) mod borders;
pub(crate) mod breakdown;
mod classes;
pub(crate) mod formula;
mod grouping;
mod measures;
mod output;
mod published;
mod resample;
mod score;
mod side_by_side;
mod tables;
mod truth;

pub use assessment::{Assessment, Breakdown, Listed, Mark, Material, Scored};
pub use breakdown::Bin;
pub use classes::Confusion;
pub use measures::About;
pub use output::OutputFile;
pub use published::published;
pub use resample::{Resampling, stars};
pub use score::Score;
pub use side_by_side::{Claim, SideBySide};
pub use truth::Fault;
