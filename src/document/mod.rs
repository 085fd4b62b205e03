//! Bytes to typed paragraphs, and paragraphs to sentences, each with its span.

mod abbreviations;
mod by_sentence;
mod choices;
mod citations;
mod context;
mod corpus;
mod coverage;
mod fold;
mod hyphens;
mod lines;
mod paragraphs;
mod read;
mod reading;
mod roles;
mod scripts;
mod sentences;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::by_sentence::sentence_units;
pub use self::choices::{Choice, Choices};
pub use self::corpus::{CorpusError, Record, is_corpus, read_corpus};
pub use self::coverage::Coverage;
pub use self::fold::fold;
pub(crate) use self::read::sha256;
pub use self::read::{EXTENSIONS, FileInfo, MAX_FILE_BYTES, Metadata, ReadError, decode, is_document, read};
pub use self::reading::{Notice, Pages, Reading, TypedSpan};
pub use self::roles::Role;
pub(crate) use self::scripts::{count_words, is_unspaced};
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
    /// What the user decided about its paragraph, whatever its role.
    pub choice: Option<Choice>,
}

impl Block {
    /// Whether it counts as the writer's own running text, by its role or by the user's choice.
    pub fn is_running_text(&self) -> bool {
        self.choice.map_or(self.role == Role::Body, |choice| choice == Choice::Compare)
    }

    /// Its text without the `# ` or `> ` with which plain text marks a heading or a quotation.
    pub fn unmarked(&self) -> &str {
        let rest = self.text.trim_start_matches(['#', '>']).strip_prefix(' ');
        rest.filter(|_| self.role != Role::Code).unwrap_or(&self.text)
    }
}

/// A text as a list of blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub blocks: Vec<Block>,
    /// Some breaks between paragraphs rest on nothing but a short line.
    pub guessed: bool,
    /// What could not be read of the file that it came from.
    pub notices: Vec<Notice>,
}

impl Document {
    /// Splits plain `text` into blocks, and guesses their roles. For a file, use [`Reading::document`].
    ///
    /// # Errors
    /// If the text is blank, or past [`MAX_TEXT_BYTES`] or [`MAX_BLOCKS`].
    pub fn new(text: &str, split: Split) -> Result<Self, ReadError> {
        let (paragraphs, guessed) = paragraphs::of_text(text, split)?;
        Ok(Self { blocks: blocks(paragraphs, split)?, guessed, notices: Vec::new() })
    }
}

/// Gives each paragraph its role.
fn blocks(mut paragraphs: Vec<paragraphs::Paragraph>, split: Split) -> Result<Vec<Block>, ReadError> {
    match paragraphs.len() {
        0 => return Err(ReadError::Empty),
        1..=MAX_BLOCKS => {}
        _ => return Err(ReadError::TooManyBlocks),
    }
    let mut roles = roles::assign(&paragraphs);
    // The lines of a dataset are unrelated units, and the models were fitted on them as they stand.
    if split != Split::Lines {
        context::review(&paragraphs, &mut roles);
    }
    if split == Split::Auto {
        context::drop_numbers(&mut paragraphs, &roles);
    }
    let blocks = paragraphs.into_iter().zip(roles).map(|(paragraph, role)| Block {
        text: paragraph.text,
        role,
        span: paragraph.span,
        continues: false,
        choice: None,
    });
    Ok(blocks.collect())
}

/// Whether `word` is in a `list` of words with spaces between them, in any letter case.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
