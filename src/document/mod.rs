//! Bytes to text, and text to paragraphs and sentences, each with its span.

mod abbreviations;
mod by_sentence;
mod fold;
mod lines;
mod paragraphs;
mod read;
mod roles;
mod sentences;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::by_sentence::sentence_units;
pub use self::fold::fold;
pub use self::read::{EXTENSIONS, MAX_FILE_BYTES, ReadError, Reading, decode, is_document, read};
pub use self::roles::Role;
pub use self::sentences::sentences;

/// The most text in one document.
pub const MAX_TEXT_BYTES: usize = 20_000_000;
/// The most paragraphs, or sentences, in one document.
pub const MAX_BLOCKS: usize = 250_000;

/// Where one paragraph ends and the next begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Split {
    /// At each line break, unless the text is hard-wrapped
    #[default]
    Auto,
    /// At blank lines only
    BlankLines,
    /// At every line feed, as in PAN's datasets
    Lines,
}

/// A paragraph, a sentence of one, or something that stands between paragraphs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// Its lines, joined and trimmed.
    pub text: String,
    pub role: Role,
    /// Its bytes in the text that was split.
    pub span: Range<usize>,
    /// It is a sentence of the same paragraph as the block before.
    pub continues: bool,
}

impl Block {
    /// Its text without the mark of a heading, a quotation or a note, for showing beside its role.
    pub fn unmarked(&self) -> &str {
        self.text.trim_start_matches(['#', '>', '†']).strip_prefix(' ').unwrap_or(&self.text)
    }
}

/// A text as a list of blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub blocks: Vec<Block>,
    /// Some breaks between paragraphs rest on nothing but a short line.
    pub guessed: bool,
}

impl Document {
    /// Splits `text` into blocks.
    ///
    /// # Errors
    /// If the text is blank, or past [`MAX_TEXT_BYTES`] or [`MAX_BLOCKS`].
    pub fn new(text: &str, split: Split) -> Result<Self, ReadError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(ReadError::TooMuchText);
        }
        let (paragraphs, guessed) = paragraphs::join(lines::of_text(text), split);
        match paragraphs.len() {
            0 => Err(ReadError::Empty),
            1..=MAX_BLOCKS => Ok(Self { blocks: roles::assign(paragraphs), guessed }),
            _ => Err(ReadError::TooManyBlocks),
        }
    }
}
