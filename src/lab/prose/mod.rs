//! The Rust steps of training and measuring the prose profiles. The others are in `training/prose`.

pub mod accuracy;
pub mod splices;
mod thresholds;
pub mod tune;
pub mod units;
