//! Networks as training left them, and the calibration that all profiles get.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::case::Case;
use super::logistic;
use crate::detect::{BySensitivity, Profile};
use crate::model::training::{Calibration, Margin, Network, Weights};
use crate::model::{Decoding, Settings};

pub struct ProfileFile {
    name: &'static str,
    bytes: Vec<u8>,
    stamp: u64,
    pub networks: Vec<Network>,
}

impl ProfileFile {
    pub fn read(profile: Profile, stamp: u64, work: &Path) -> Result<Self> {
        let name = profile.file().replace(".safetensors", ".networks.safetensors");
        let bytes = fs::read(work.join(&name))?;
        let networks = Network::load_all(&Weights::read(&name, &bytes)?, profile.inputs())?;
        Ok(Self { name: profile.file(), bytes, stamp, networks })
    }

    /// Writes the networks into `models`, with the settings of each profile that uses them.
    pub fn write(&self, settings: &[(Profile, Settings)], models: &Path) -> Result<()> {
        let by_id: BTreeMap<_, _> = settings.iter().map(|(profile, own)| (profile.id(), own)).collect();
        let (json, stamp) = (serde_json::to_vec(&by_id)?, self.stamp.to_le_bytes());
        eprintln!("{by_id:?}");
        let mut tensors = SafeTensors::deserialize(&self.bytes)?.tensors();
        tensors.push(("settings".to_owned(), TensorView::new(Dtype::U8, vec![json.len()], &json)?));
        tensors.push(("schema".to_owned(), TensorView::new(Dtype::U64, vec![1], &stamp)?));
        Ok(fs::write(models.join(self.name), safetensors::serialize(tensors, None)?)?)
    }
}

/// Platt scaling, of logits with their labels and weights.
pub fn platt(points: impl Iterator<Item = (f32, bool, f32)>) -> Calibration {
    let choices: Vec<_> = points
        .map(|(logit, label, weight)| logistic::Choice {
            weight,
            ..logistic::binary(vec![logit, 1.0], label)
        })
        .collect();
    let weights = logistic::fit(&choices, 0.0);
    Calibration { slope: weights[0], offset: weights[1] }
}

/// Settings with the boundaries calibrated, and a verdict that is always several authors.
pub fn calibrate_boundaries(cases: &[Case]) -> Settings {
    let mixed = cases.iter().filter(|case| case.logits.len() == 1 && case.is_mixed());
    let boundaries = mixed.flat_map(|case| {
        case.logits[0]
            .changes
            .iter()
            .copied()
            .zip(case.authors.array_windows())
            .map(|(logit, [a, b])| (logit, a != b, 1.0))
    });
    Settings {
        verdict: Calibration { slope: 0.0, offset: 30.0 },
        boundary: platt(boundaries),
        length_cost: 1.0,
        thresholds: BySensitivity::default(),
        decoding: Decoding::default(),
        margin: Margin::default(),
        gain: None,
        chatbot: None,
    }
}
