//! What is fitted for long texts: a style vector for a piece of English, and the weights that compare stretches.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::schema;
use super::sensitivity::BySensitivity;
use super::weights::{ModelError, Weights};
use crate::numeric::lanes;
use crate::stylometry::Gram;

/// From a piece's masked n-grams to its style vector. `training/train_pieces.py` fits it.
pub struct PieceProjection {
    /// The place of each of the commonest n-grams in the vector, by id.
    places: FxHashMap<u32, usize>,
    /// A count is raised to this power, less its usual value, and scaled.
    power: f32,
    usual: Vec<f32>,
    scales: Vec<f32>,
    /// Orthogonal directions in which genres and one writer's texts differ most. They are taken out, each
    /// by the square of its length.
    nuisance: Vec<f32>,
}

impl PieceProjection {
    pub const FILE: &str = "prose-pieces.safetensors";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_stream())?;
        let ids: Vec<u32> = file.list("ids")?;
        Ok(Self {
            power: file.array("power", 1)?[0],
            usual: file.array("usual", ids.len())?,
            scales: file.array("scales", ids.len())?,
            nuisance: file.matrix("nuisance", file.list::<f32>("nuisance.step")?.len(), ids.len())?,
            places: ids.into_iter().zip(0..).collect(),
        })
    }

    /// It has unit length.
    pub fn style(&self, grams: &[Gram]) -> Vec<f32> {
        let mut raw: Vec<_> =
            self.usual.iter().zip(&self.scales).map(|(usual, scale)| -usual * scale).collect();
        for gram in grams {
            if let Some(&place) = self.places.get(&gram.id) {
                raw[place] += self.scales[place] * libm::powf(gram.count as f32, self.power);
            }
        }
        let mut style = raw.clone();
        for direction in self.nuisance.chunks(raw.len()) {
            lanes::add_scaled(&mut style, direction, -lanes::long_dot(direction, &raw));
        }
        lanes::to_unit_length(&mut style);
        style
    }
}

/// The weights of three logistic regressions, on terms that `detect::long` defines, and the limits that go with them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LongSettings {
    /// For two stretches having different authors.
    pub pair: Vec<f32>,
    /// For the text having several.
    pub verdict: Vec<f32>,
    /// Given several, for a seam being a change.
    pub seam: Vec<f32>,
    /// Stretches whose log-odds of different authors are below this are given to one.
    pub link: f32,
    /// For a text without dialogue, and for one with it: a novelist changes voice more than other writers do.
    pub thresholds: [BySensitivity<f32>; 2],
}

/// The shares of long test documents that got the verdict "several authors".
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LongRates {
    /// Among those by one author on several subjects.
    pub false_alarms: f32,
    /// Among their twins by several authors.
    pub found: f32,
}

/// `models/long.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LongFit {
    /// The hash of [`PieceProjection::FILE`] when the rest was fitted.
    pub projection_hash: String,
    pub english: LongSettings,
    pub other: LongSettings,
    /// By the id of a profile for paragraphs, and under [`Self::OTHER`] for other languages.
    pub rates: BTreeMap<String, BySensitivity<LongRates>>,
}

impl LongFit {
    pub const OTHER: &str = "other-languages";

    pub fn built_in() -> &'static Self {
        static FIT: LazyLock<LongFit> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../models/long.json")).expect("a test reads this file")
        });
        &FIT
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::model::{Model, Profile, UnitKind};

    #[test]
    fn the_settings_were_fitted_for_this_projection_and_measured_since() {
        let fit = LongFit::built_in();
        assert_eq!(fit.projection_hash, Model::describe_file(PieceProjection::FILE).1);
        let prose = Profile::all()
            .filter(|profile| profile.pan_use().is_none() && profile.unit_kind() == UnitKind::Paragraphs);
        assert!(prose.map(Profile::id).chain([LongFit::OTHER]).all(|id| fit.rates.contains_key(id)));
    }
}
