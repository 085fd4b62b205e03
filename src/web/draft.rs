//! The text in the Analyse view's box, and the settings that it is analysed with.

use super::Shared;
use super::files::Handle;
use super::services::Services;
use super::worker::tasks::Open;
use crate::detect::Options;
use crate::document::Split;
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
    pub guessed: bool,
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
        Self { text: Shared::new(text), origin: Shared::new(Origin { name, guessed: false }), typed: false }
    }

    /// An error names the file.
    pub async fn read(services: &Services, file: &Entry<Handle>) -> Result<Self, String> {
        let open = async {
            services.tasks.run(Open { name: file.path.clone(), bytes: file.handle.bytes().await? }).await
        };
        let reading = open.await.map_err(|reason| format!("{}: {reason}.", file.path))?;
        let origin =
            Origin { name: file.path.rsplit('/').next().map(String::from), guessed: reading.guessed };
        Ok(Self { text: Shared::new(reading.text), origin: Shared::new(origin), typed: false })
    }

    /// It is one of the demo's texts, as it was.
    pub fn is_example(&self) -> bool {
        super::demo::DOCUMENTS.iter().any(|(_, text)| *text == *self.text)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}
