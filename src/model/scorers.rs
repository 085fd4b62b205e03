//! The scorers that profiles share, and the window inputs that they fill.

use super::boundary::BoundaryModel;
use super::encoder::Encoder;
use super::features::FeatureModel;
use super::kernel::Kernel;
use super::layout;
use super::long::PieceProjection;
use super::profile::Profile;
use super::prose::{self, GramProjection, StateProjection};
use super::topic::TopicEmbedding;
use super::unit::EncodedUnit;
use super::weights::ModelError;
use super::window::Window;
use crate::stylometry::Features;

/// What the scorers read of one unit.
#[derive(Clone, Copy)]
pub struct ScorerInput<'a> {
    pub features: &'a Features,
    pub encoded: &'a EncodedUnit,
    pub continues: bool,
}

/// Each is there once its file has been added.
#[derive(Default)]
pub struct Scorers {
    encoder: Option<(Encoder, TopicEmbedding)>,
    features: Option<FeatureModel>,
    boundaries: Option<BoundaryModel>,
    grams: Option<GramProjection>,
    pieces: Option<PieceProjection>,
    states: Option<StateProjection>,
}

/// A part of the model that a profile in use needs.
pub(super) fn loaded<T>(part: Option<&T>) -> &T {
    part.expect("a profile's files are loaded before it is used")
}

impl Scorers {
    /// Loads a file, and tells whether it is a scorer's.
    pub fn add(&mut self, name: &str, bytes: &[u8], kernel: Kernel) -> Result<bool, ModelError> {
        match name {
            Encoder::FILE => {
                let encoder = Encoder::load(bytes, kernel.encoder)?;
                let topics = TopicEmbedding::new(&encoder);
                self.encoder = Some((encoder, topics));
            }
            FeatureModel::FILE => self.features = Some(FeatureModel::load(bytes)?),
            BoundaryModel::FILE => self.boundaries = Some(BoundaryModel::load(bytes)?),
            PieceProjection::FILE => self.pieces = Some(PieceProjection::load(bytes)?),
            GramProjection::FILE => self.grams = Some(GramProjection::load(bytes)?),
            StateProjection::FILE => self.states = Some(StateProjection::load(bytes)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn encoder(&self) -> &Encoder {
        &loaded(self.encoder.as_ref()).0
    }

    pub fn features(&self) -> &FeatureModel {
        loaded(self.features.as_ref())
    }

    pub fn pieces(&self) -> &PieceProjection {
        loaded(self.pieces.as_ref())
    }

    pub fn grams(&self) -> &GramProjection {
        loaded(self.grams.as_ref())
    }

    pub fn states(&self) -> &StateProjection {
        loaded(self.states.as_ref())
    }

    /// The inputs of a profile's networks. It runs the scorers that have a column among them.
    pub fn window_for(&self, profile: Profile, units: &[ScorerInput]) -> Window {
        let inputs = profile.inputs();
        let (features, encoded): (Vec<_>, Vec<_>) = units.iter().map(|u| (u.features, u.encoded)).unzip();
        let mut window = Window::new(inputs, units.len());
        window.mean_length = features.iter().map(|unit| unit.length()).sum::<f32>() / units.len() as f32;
        if inputs.reads("features") {
            self.features().fill(&mut window, &features);
        }
        if inputs.reads("encoder") {
            self.encoder().fill(&mut window, &encoded);
        }
        if let Some(head) = profile.boundary_head() {
            loaded(self.boundaries.as_ref()).fill(&mut window, &features, head);
        }
        if inputs.reads("topic") {
            loaded(self.encoder.as_ref()).1.fill(&mut window, &features, self.encoder());
        }
        if inputs.reads("grams") {
            self.grams().overlap.fill(&mut window, &features);
            prose::fill(&mut window, &encoded, &features.iter().map(|unit| unit.words).collect::<Vec<_>>());
        }
        layout::fill(&mut window, units);
        window.units.fill([&format!("profile.{}", profile.id())], units.iter().map(|_| [1.0]));
        window
    }
}

/// A hash of a profile's scorer files and its number of columns. Its own file holds the same hash, so a
/// test can tell that its networks were fitted to these scorers.
#[cfg(any(feature = "lab", all(test, not(target_arch = "wasm32"))))]
pub fn stamp(profile: Profile, files: &super::Files) -> Result<u64, ModelError> {
    use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

    let columns = profile.inputs().pair.len() + profile.inputs().unit.len();
    let mut hash = None;
    for name in profile.scorer_files() {
        let bytes = files.get(name)?;
        hash =
            Some(hash.map_or_else(|| xxh3_64(bytes) ^ columns as u64, |seed| xxh3_64_with_seed(bytes, seed)));
    }
    Ok(hash.unwrap_or_default())
}
