//! A document, split into the units that a profile compares.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::analysis::Options;
use super::long::Language;
use crate::document::{Block, Choices, Document, ReadError, Reading, Split, fold};
use crate::model::{Compared, Profile, Unit, UnitKind};

/// A sentence of fewer bytes can be repeated by chance.
const SHORTEST_REPEAT: usize = 20;

/// A document that is ready for [`Detector::analyse_prepared`](super::Detector::analyse_prepared).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreparedDocument {
    pub document: Document,
    /// Their profile is the one that the units were made for.
    pub(crate) options: Options,
    pub(crate) units: Vec<Unit>,
    /// The language of a text that is long enough to be compared by stretches. PAN's profiles never do that.
    pub(crate) long: Option<Language>,
}

impl PreparedDocument {
    /// Splits `text` into paragraphs or sentences, as the profile asks. A text with no paragraph breaks is
    /// split into sentences, and gets the profile's counterpart for sentences.
    ///
    /// # Errors
    /// As [`Document::new`].
    pub fn read(text: &str, split: Split, options: impl Into<Options>) -> Result<Self, ReadError> {
        Self::split_further(Document::new(text, split)?, text, options.into())
    }

    /// As [`Self::read`], for a file's text with the roles that the file gives its paragraphs.
    ///
    /// # Errors
    /// As [`Reading::document`].
    pub fn of_reading(
        reading: &Reading,
        split: Split,
        options: impl Into<Options>,
    ) -> Result<Self, ReadError> {
        Self::with_choices(reading, &Choices::default(), split, options.into())
    }

    /// As [`Self::of_reading`], with the paragraphs that the user has set aside or brought back.
    pub(crate) fn with_choices(
        reading: &Reading,
        choices: &Choices,
        split: Split,
        options: Options,
    ) -> Result<Self, ReadError> {
        Self::split_further(reading.document(split)?.with_choices(choices), &reading.text, options)
    }

    /// `document` has the paragraphs of `text`.
    fn split_further(mut document: Document, text: &str, mut options: Options) -> Result<Self, ReadError> {
        if document.blocks.iter().filter(|block| options.profile.compares(block)).count() == 1 {
            options.profile = options.profile.with_unit_kind(UnitKind::Sentences);
        }
        if options.profile.unit_kind() == UnitKind::Sentences {
            document = document.by_sentence(text, |block| options.profile.compares(block))?;
        }
        Ok(Self::new(document, options))
    }

    /// Takes the blocks of `document` as they are, without splitting them further.
    pub fn new(document: Document, options: Options) -> Self {
        let profile = options.profile;
        let long =
            (profile.compared() == Compared::RunningText).then(|| Language::if_long(&document)).flatten();
        if long == Some(Language::Other) {
            // Paragraphs can be compared only in English.
            return Self { document, options, units: Vec::new(), long }.light();
        }
        let prepare = if profile.compared() == Compared::RunningText { fold } else { str::to_owned };
        // A repeated sentence shows how a text was assembled, not who wrote it.
        let skips_repeats = profile.unit_kind() == UnitKind::Sentences && !profile.presumes_several();
        let mut seen = FxHashSet::default();
        let blocks = document.blocks.iter().enumerate().filter(|(_, block)| profile.compares(block));
        let units = blocks
            .filter(|(_, block)| {
                !skips_repeats || block.text.len() < SHORTEST_REPEAT || seen.insert(&block.text)
            })
            .map(|(block, Block { text, continues, .. })| Unit {
                block,
                text: prepare(text),
                continues: *continues,
            })
            .collect();
        Self { document, options, units, long }
    }

    /// The same document, for its profile without the language model.
    #[must_use]
    pub fn light(mut self) -> Self {
        self.options.profile = self.options.profile.light();
        self
    }

    /// The profile that it will be analysed with.
    pub fn profile(&self) -> Profile {
        self.options.profile
    }
}

impl Profile {
    /// Whether it compares `block` with the others, rather than setting it aside.
    pub fn compares(self, block: &Block) -> bool {
        self.compared() == Compared::AllBlocks && block.choice.is_none() || block.is_running_text()
    }
}
