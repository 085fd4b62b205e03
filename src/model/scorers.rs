//! The scorers that profiles share, and the window inputs that they fill.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::boundary::BoundaryModel;
use super::encoder::{EncodedUnit, Encoder, Kernel};
use super::features::FeatureModel;
use super::manifest::Inputs;
use super::profile::Profile;
use super::topic::TopicEmbedding;
use super::weights::{Files, ModelError};
use super::window::Window;
use crate::stylometry::Features;

/// What the scorers read of one unit.
#[derive(Clone, Copy)]
pub struct ScorerInput<'a> {
    pub features: &'a Features,
    pub encoded: &'a EncodedUnit,
    pub continues: bool,
}

pub struct Scorers {
    pub encoder: Encoder,
    pub features: FeatureModel,
    boundaries: BoundaryModel,
    topics: TopicEmbedding,
}

impl Scorers {
    pub fn load(files: &Files, kernel: Kernel) -> Result<Self, ModelError> {
        let encoder = Encoder::load(files.get(Encoder::FILE)?, kernel)?;
        Ok(Self {
            features: FeatureModel::load(files.get(FeatureModel::FILE)?)?,
            boundaries: BoundaryModel::load(files.get(BoundaryModel::FILE)?)?,
            topics: TopicEmbedding::new(&encoder),
            encoder,
        })
    }

    /// Runs the scorers that have a column in `inputs`.
    pub fn window(
        &self,
        inputs: &'static Inputs,
        boundary_head: Option<usize>,
        units: &[ScorerInput],
    ) -> Window {
        let (features, encoded): (Vec<_>, Vec<_>) = units.iter().map(|u| (u.features, u.encoded)).unzip();
        let mut window = Window::new(inputs, features.iter().map(|unit| unit.length()));
        if window.reads("features") {
            self.features.fill(&mut window, &features);
        }
        if window.reads("encoder") {
            self.encoder.fill(&mut window, &encoded);
        }
        if let Some(head) = boundary_head {
            self.boundaries.fill(&mut window, &features, head);
        }
        if window.reads("topic") {
            self.topics.fill(&mut window, &features, &self.encoder);
        }
        window.units.fill(["layout.continues"], units.iter().map(|unit| [unit.continues.into()]));
        window
    }

    /// The inputs of a profile's networks.
    pub fn window_for(&self, profile: Profile, units: &[ScorerInput]) -> Window {
        self.window(profile.inputs(), profile.boundary_head(), units)
    }
}

/// What [`stamp`] depends on, apart from the files' contents.
pub fn stamp_key(profile: Profile) -> (&'static [String], usize) {
    (profile.scorer_files(), profile.inputs().pair.len() + profile.inputs().unit.len())
}

/// A hash of a profile's scorer files and its number of columns. Its own file holds the same hash, so
/// networks that were fitted to other scorers are refused.
pub fn stamp(profile: Profile, files: &Files) -> Result<u64, ModelError> {
    let (names, columns) = stamp_key(profile);
    let mut hash = None;
    for name in names {
        let bytes = files.get(name)?;
        hash =
            Some(hash.map_or_else(|| xxh3_64(bytes) ^ columns as u64, |seed| xxh3_64_with_seed(bytes, seed)));
    }
    Ok(hash.unwrap_or_default())
}
