//! What the training of attribution reads, and its measurement.

pub mod accuracy;
pub mod checks;
pub mod lineups;
pub mod rates;
mod writers;
