//! A handle to one profile of the manifest.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::manifest::{Compared, Inputs, Manifest, PanUse, ProfileEntry, Rates, UnitKind};
use super::sensitivity::Sensitivity;

/// A kind of text, with the model that was fitted for it. Parse one from its id, such as `prose` or `pan21`.
#[derive(Clone, Copy)]
pub struct Profile(&'static ProfileEntry);

/// No profile has this id.
#[derive(Debug, thiserror::Error)]
#[error("there is no profile called {0}")]
pub struct UnknownProfile(String);

impl Profile {
    /// Every profile, in the order in which users see them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Manifest::built_in().profiles.iter().map(Self)
    }

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        &self.0.id
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        &self.0.title
    }

    pub fn unit_kind(self) -> UnitKind {
        self.0.units
    }

    /// This profile if it compares units of this kind, and otherwise its counterpart.
    #[must_use]
    pub fn with_unit_kind(self, kind: UnitKind) -> Self {
        if kind == self.unit_kind() { self } else { Self::listed(&self.0.counterpart) }
    }

    /// It assumes that there are several authors, and only says where they change.
    pub fn presumes_several(self) -> bool {
        self.0.presumes_several
    }

    /// This profile if it does not read the language model, and otherwise the same one without it.
    #[must_use]
    pub fn light(self) -> Self {
        self.0.light.as_deref().map_or(self, Self::listed)
    }

    pub fn reads_language_model(self) -> bool {
        self.0.light.is_some()
    }

    /// The names of all files that it needs, in the order in which they are loaded.
    pub(crate) fn files(self) -> impl Iterator<Item = &'static str> {
        let packed = Manifest::built_in().language_model.packed.keys();
        let packed = packed.filter(move |_| self.reads_language_model());
        let pieces = (self.compared() == Compared::RunningText).then_some(super::PieceProjection::FILE);
        pieces
            .into_iter()
            .chain(self.scorer_files().iter().chain([&self.0.file]).chain(packed).map(String::as_str))
    }

    /// Its measured error rates. `None` if it presumes several authors.
    pub fn rates(self, sensitivity: Sensitivity) -> Option<Rates> {
        Some(self.0.measured.as_ref()?.rates[sensitivity])
    }

    /// The most units whose pairs are all scored together.
    pub(crate) fn window(self) -> usize {
        self.0.window
    }

    pub(crate) fn compared(self) -> Compared {
        self.0.compares
    }

    pub(crate) fn pan_use(self) -> Option<&'static PanUse> {
        self.0.pan.as_ref()
    }

    pub(crate) fn boundary_head(self) -> Option<usize> {
        self.0.boundary_head
    }

    /// The file of its networks and settings.
    pub(crate) fn file(self) -> &'static str {
        &self.0.file
    }

    pub(super) fn scorer_files(self) -> &'static [String] {
        &self.0.scorer_files
    }

    pub(crate) fn inputs(self) -> &'static Inputs {
        &Manifest::built_in().inputs[&self.0.inputs]
    }

    fn listed(id: &str) -> Self {
        id.parse().expect("a test checks the ids in the manifest")
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::listed(&Manifest::built_in().default_profile)
    }
}

impl FromStr for Profile {
    type Err = UnknownProfile;

    fn from_str(id: &str) -> Result<Self, UnknownProfile> {
        Self::all().find(|profile| profile.id() == id).ok_or_else(|| UnknownProfile(id.to_owned()))
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Profile {}

impl fmt::Debug for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl clap::ValueEnum for Profile {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: std::sync::LazyLock<Vec<Profile>> = std::sync::LazyLock::new(|| Profile::all().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(self.id()).help(self.title()))
    }
}
