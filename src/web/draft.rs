//! The text in the Analyse view's box, and the settings that it is analysed with.

use super::Shared;
use super::browser::is_constrained;
use super::files::Handle;
use super::services::Services;
use super::worker::tasks::Open;
use crate::detect::{Options, Profile};
use crate::document::{Choices, FileInfo, Reading, Split};
use crate::files::Entry;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub options: Options,
    pub split: Split,
}

impl Default for Settings {
    fn default() -> Self {
        let profile = if is_constrained() { Profile::default().light() } else { Profile::default() };
        Self { options: profile.into(), split: Split::default() }
    }
}

/// Where a text came from. It stays the same while the user types.
#[derive(Default)]
pub struct Origin {
    pub name: Option<String>,
    pub file: Option<FileInfo>,
    /// The file's text, unless it is no longer known.
    text: Option<Shared<String>>,
    /// The file as it was read, if it gave its paragraphs roles.
    reading: Reading,
}

/// The text in the box.
#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub text: Shared<String>,
    pub origin: Shared<Origin>,
    pub choices: Choices,
    /// The last change was a keystroke, so more may follow.
    pub typed: bool,
}

impl Draft {
    pub fn new(text: String, name: Option<String>) -> Self {
        Self {
            text: Shared::new(text),
            origin: Shared::new(Origin { name, ..Origin::default() }),
            ..Self::default()
        }
    }

    /// `is_edited` says that the reading is no longer that of the `file`.
    pub fn of_reading(
        reading: Reading,
        name: Option<String>,
        file: Option<FileInfo>,
        is_edited: bool,
    ) -> Self {
        let text = Shared::new(reading.text.clone());
        let reading = if reading.typed.is_empty() { Reading::default() } else { reading };
        let origin =
            Origin { name, text: (file.is_some() && !is_edited).then(|| text.clone()), file, reading };
        Self { text, origin: Shared::new(origin), ..Self::default() }
    }

    /// An error is a reason that can follow the file's name.
    pub async fn read(services: &Services, file: &Entry<Handle>) -> Result<Self, String> {
        let (reading, info) =
            services.tasks.run(Open { name: file.path.clone(), bytes: file.handle.bytes().await? }).await?;
        Ok(Self::of_reading(reading, file.path.rsplit('/').next().map(String::from), Some(info), false))
    }

    /// The text, with the file's roles for the paragraphs that the user has not changed.
    pub fn reading(&self) -> Reading {
        self.origin.reading.edited(self.text.as_str())
    }

    /// It is one of the demo's texts, as it was.
    pub fn is_example(&self) -> bool {
        super::demo::DOCUMENTS.iter().any(|(_, text)| *text == *self.text)
    }

    /// It is the text of a file, unchanged.
    pub fn is_as_read(&self) -> bool {
        self.origin.text.as_deref() == Some(&*self.text)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}
