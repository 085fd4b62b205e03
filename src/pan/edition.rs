//! PAN's editions, their levels, and what each asks for.

use serde::{Deserialize, Serialize};

use crate::detect::{Profile, UnitKind};
use crate::model::PanSet;

/// A year of the style change task, or of the attribution task.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(const_into_str)]
pub enum Edition {
    #[strum(serialize = "2017")]
    Y2017,
    #[strum(serialize = "2018")]
    Y2018,
    #[strum(serialize = "2019")]
    Y2019,
    #[strum(serialize = "2020")]
    Y2020,
    #[strum(serialize = "2021")]
    Y2021,
    #[strum(serialize = "2022")]
    Y2022,
    #[strum(serialize = "2023")]
    Y2023,
    #[strum(serialize = "2024")]
    Y2024,
    #[strum(serialize = "2025")]
    Y2025,
    #[strum(serialize = "2026")]
    Y2026,
    #[strum(serialize = "attribution-2018")]
    Attribution2018,
    #[strum(serialize = "attribution-2019")]
    Attribution2019,
}

/// One of the two or three sets of an edition, by its place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Level(pub(super) u8);

const DIFFICULTIES: &[&str] = &["easy", "medium", "hard"];
const NUMBERED: &[&str] = &["dataset1", "dataset2", "dataset3"];
const WIDTHS: &[&str] = &["dataset-narrow", "dataset-wide"];

impl Level {
    /// Its task number, from 1.
    pub fn number(self) -> usize {
        usize::from(self.0) + 1
    }

    /// The level that a word of a path names in any edition.
    pub fn named(word: &str) -> Option<Self> {
        let is_it = |name: &&str| name.rsplit('-').next().is_some_and(|name| name.eq_ignore_ascii_case(word));
        [DIFFICULTIES, NUMBERED, WIDTHS]
            .iter()
            .find_map(|names| names.iter().position(is_it))
            .map(|i| Self(i as u8))
    }
}

impl Edition {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name on the command line and in JSON.
    pub fn id(self) -> &'static str {
        self.into_str()
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|edition| edition.id().eq_ignore_ascii_case(id))
    }

    /// Its name for readers.
    pub fn title(self) -> String {
        match self.id().strip_prefix("attribution-") {
            Some(year) => format!("Attribution {year}"),
            None => format!("Style change {}", self.id()),
        }
    }

    pub fn is_attribution(self) -> bool {
        self >= Self::Attribution2018
    }

    /// Its truth and its solutions are both named `problem-X.truth`, and its units are not lines.
    pub fn is_early(self) -> bool {
        self <= Self::Y2019
    }

    fn level_names(self) -> &'static [&'static str] {
        match self {
            Self::Y2020 => WIDTHS,
            Self::Y2022 => NUMBERED,
            Self::Y2023 | Self::Y2024 | Self::Y2025 | Self::Y2026 => DIFFICULTIES,
            _ => &[],
        }
    }

    pub fn levels(self) -> impl Iterator<Item = Level> {
        (0..self.level_names().len() as u8).map(Level)
    }

    /// The name of a level's folder.
    pub fn folder(self, level: Level) -> &'static str {
        self.level_names().get(usize::from(level.0)).unwrap_or(&NUMBERED[usize::from(level.0) % 3])
    }
}

/// One of PAN's questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(const_into_str)]
pub enum Task {
    #[strum(serialize = "One author or several")]
    MultiAuthor,
    Changes,
    #[strum(serialize = "Authors of paragraphs")]
    ParagraphAuthors,
    /// The code points at which a new author starts.
    Borders,
    #[strum(serialize = "Number of authors")]
    AuthorCount,
    /// Which candidate wrote a text, by number from 1; 0 for none of them.
    Author,
}

impl Task {
    /// Its key in the files of `edition`.
    pub fn key(self, edition: Edition) -> &'static str {
        match (self, edition) {
            (Self::MultiAuthor, Edition::Y2018) => "changes",
            (Self::MultiAuthor, _) => "multi-author",
            (Self::Changes, _) => "changes",
            (Self::ParagraphAuthors, _) => "paragraph-authors",
            (Self::Borders, Edition::Y2018) => "positions",
            (Self::Borders, Edition::Y2019) => "switches",
            (Self::Borders, _) => "borders",
            (Self::AuthorCount, _) => "authors",
            (Self::Author, _) => "predicted-author",
        }
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.into_str()
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self, Self::Changes | Self::ParagraphAuthors | Self::Borders)
    }
}

/// An edition with one of its levels, which together fix the units and the keys of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub edition: Edition,
    /// Of an edition with levels; the first if `None`.
    pub level: Option<Level>,
}

impl Format {
    pub const PAN_2018: Self = Self { edition: Edition::Y2018, level: None };
    pub const PAN_2021: Self = Self { edition: Edition::Y2021, level: None };

    /// The format of a problem that lies in the folder of `level`, if in any.
    pub fn at(self, level: Option<Level>) -> Self {
        Self { level: level.or(self.level), ..self }
    }

    /// The format of a dataset. What the user stated comes first, then the level that the dataset's folder
    /// is named after, then the `guessed` format, and last 2021.
    pub(crate) fn choose(
        edition: Option<Edition>,
        level: Option<Level>,
        folder: Option<Level>,
        guessed: Option<Self>,
    ) -> Self {
        let guessed = guessed.unwrap_or(Self::PAN_2021);
        let edition = edition.unwrap_or(guessed.edition);
        let level = edition.levels().next().map(|first| level.or(folder).or(guessed.level).unwrap_or(first));
        Self { edition, level }
    }

    fn index(self) -> usize {
        self.level.map_or(0, |level| usize::from(level.0) % 3)
    }

    /// What a solution answers.
    pub fn tasks(self) -> &'static [Task] {
        match (self.edition, self.index()) {
            (Edition::Y2017, _) => &[Task::Borders],
            (Edition::Y2018, _) => &[Task::MultiAuthor, Task::Borders],
            (Edition::Y2019, _) => &[Task::AuthorCount],
            (Edition::Y2020, _) => &[Task::MultiAuthor, Task::Changes],
            (Edition::Y2021, _) => &[Task::MultiAuthor, Task::Changes, Task::ParagraphAuthors],
            (Edition::Y2022, 1) => &[Task::ParagraphAuthors],
            (Edition::Attribution2018 | Edition::Attribution2019, _) => &[Task::Author],
            _ => &[Task::Changes],
        }
    }

    /// What a line of a text is, from 2020 on.
    pub fn lines(self) -> UnitKind {
        match (self.edition, self.index()) {
            (Edition::Y2022, 2) | (Edition::Y2025 | Edition::Y2026, _) => UnitKind::Sentences,
            _ => UnitKind::Paragraphs,
        }
    }

    fn listed(set: &PanSet) -> Option<Self> {
        Some(Self {
            edition: Edition::from_id(&set.edition)?,
            level: set.level.as_deref().and_then(Level::named),
        })
    }

    /// The format of the dataset that `profile` was fitted on, if that is one of PAN's.
    pub fn fitted_for(profile: Profile) -> Option<Self> {
        Self::listed(&profile.pan_use()?.fitted_on)
    }

    /// The format in which a profile's runs are written, unless the dataset shows another.
    pub fn of(profile: Profile) -> Self {
        Self::fitted_for(profile).unwrap_or(Self::PAN_2021)
    }

    /// The profile that was fitted on this format, or else the nearest. The manifest lists both.
    pub fn profile(self) -> Profile {
        let is_this = |set: &PanSet| {
            Self::listed(set).is_some_and(|listed| {
                listed.edition == self.edition && (listed.level.is_none() || listed.index() == self.index())
            })
        };
        let serves = |profile: &Profile| {
            profile
                .pan_use()
                .is_some_and(|sets| is_this(&sets.fitted_on) || sets.nearest_for.iter().any(is_this))
        };
        let fallback =
            || if self.edition == Edition::Y2021 { Profile::default() } else { Self::PAN_2021.profile() };
        Profile::all().find(serves).unwrap_or_else(fallback)
    }

    /// What to say beside a run, if we have no data of this format.
    pub fn unmeasured(self) -> Option<String> {
        let level = self.level.filter(|_| self.edition == Edition::Y2022).map(|l| self.edition.folder(l));
        (Self::of(self.profile()).edition != self.edition).then(|| {
            format!(
                "Seamline has not been measured on PAN {}{}. It has no profile for that dataset, and uses the nearest one, {}.",
                self.edition.id(),
                level.map(|name| format!(" {name}")).unwrap_or_default(),
                self.profile().id()
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pan_profile_is_the_one_for_its_own_format() {
        for profile in Profile::all().filter(|profile| profile.pan_use().is_some()) {
            let format = Format::fitted_for(profile).unwrap();
            assert_eq!((format.profile(), format.unmeasured()), (profile, None));
        }
        assert_eq!(Format::of(Profile::default()), Format::PAN_2021);
        for (edition, level, nearest) in [
            (Edition::Y2019, "", "pan18"),
            (Edition::Y2020, "wide", "pan21"),
            (Edition::Y2022, "dataset2", "pan21"),
            (Edition::Y2022, "dataset3", "pan25-hard"),
            (Edition::Y2026, "", "pan25-easy"),
            (Edition::Y2026, "medium", "pan25-medium"),
        ] {
            assert_eq!(Format { edition, level: Level::named(level) }.profile().id(), nearest);
        }
        let note = Format { edition: Edition::Y2022, level: Level::named("dataset2") }.unmeasured();
        assert!(note.unwrap().contains("2022 dataset2"));
    }
}
