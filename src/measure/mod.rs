//! PAN's official measures, and what they leave unsaid.

mod f1;
mod published;
mod score;

pub use published::{PAN_2021, PAN_2021_SOURCE, Published};
pub use score::{Fault, Scores, TaskScore, explanation};
