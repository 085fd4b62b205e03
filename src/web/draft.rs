//! The text in the Analyse view's box, and the settings that it is analysed with.

use super::Shared;
use super::files::Handle;
use super::services::Services;
use super::worker::tasks::Open;
use crate::detect::Options;
use crate::document::{Reading, Split};
use crate::files::Entry;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub options: Options,
    pub split: Split,
}

/// Where a text came from. It stays the same while the user types.
#[derive(Default)]
pub struct Origin {
    pub name: Option<String>,
    /// The file as it was read, if it gave its paragraphs roles.
    reading: Reading,
}

/// The text in the box.
#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub text: Shared<String>,
    pub origin: Shared<Origin>,
    /// The last change was a keystroke, so more may follow.
    pub typed: bool,
}

impl Draft {
    pub fn new(text: String, name: Option<String>) -> Self {
        Self {
            text: Shared::new(text),
            origin: Shared::new(Origin { name, ..Origin::default() }),
            typed: false,
        }
    }

    /// An error names the file.
    pub async fn read(services: &Services, file: &Entry<Handle>) -> Result<Self, String> {
        let open = async {
            services.tasks.run(Open { name: file.path.clone(), bytes: file.handle.bytes().await? }).await
        };
        let reading = open.await.map_err(|reason| format!("{}: {reason}.", file.path))?;
        let (name, text) =
            (file.path.rsplit('/').next().map(String::from), Shared::new(reading.text.clone()));
        let reading = if reading.typed.is_empty() { Reading::default() } else { reading };
        Ok(Self { text, origin: Shared::new(Origin { name, reading }), typed: false })
    }

    /// The text, with the file's roles for the paragraphs that the user has not changed.
    pub fn reading(&self) -> Reading {
        self.origin.reading.edited(self.text.as_str())
    }

    /// It is one of the demo's texts, as it was.
    pub fn is_example(&self) -> bool {
        super::demo::DOCUMENTS.iter().any(|(_, text)| *text == *self.text)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}
