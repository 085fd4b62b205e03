//! Fits and measures the comparison of long texts.

mod accuracy;
mod corpus;
mod languages;
mod splices;
mod tune;

use std::fs;
use std::path::Path;

use anyhow::Result;

pub use self::accuracy::report;
pub use self::corpus::export;
pub use self::tune::tune;
use crate::model::LongFit;

const FIT: &str = "long.json";

fn write_fit(models: &Path, fit: &LongFit) -> Result<()> {
    Ok(fs::write(models.join(FIT), serde_json::to_string(fit)? + "\n")?)
}
