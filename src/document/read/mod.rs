//! Files to text, with the role of each paragraph where the format gives one.

mod epub;
mod format;
mod html;
mod latex;
mod markdown;
mod metadata;
mod odt;
mod package;
mod pdf;
mod rtf;
mod styled;
mod styles;
mod tei;
mod word;
mod writer;
mod xml;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use self::format::{Container, Markup};
pub use self::metadata::{FileInfo, Metadata, sha256};
use super::{MAX_BLOCKS, MAX_TEXT_BYTES, Pages, Reading};

/// The largest file that is opened.
pub const MAX_FILE_BYTES: u64 = 200_000_000;
/// The most that is unpacked from one file, in all.
const MAX_UNPACKED_BYTES: u64 = 100_000_000;

/// No program nests its elements this deep.
const MAX_DEPTH: usize = 1000;

/// The endings of the files that [`read`] is meant for.
pub const EXTENSIONS: [&str; 17] = [
    "txt", "text", "md", "markdown", "html", "htm", "xhtml", "docx", "docm", "odt", "fodt", "pdf", "rtf",
    "epub", "tex", "tei", "xml",
];

/// Why a file gave no text. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it has no text. Check that it is the right file and that it was saved")]
    Empty,
    #[error("it is a binary file, not text. Save it as .txt (UTF-8), .md, .html, .docx, .odt or PDF")]
    Binary,
    #[error(
        "it is an old Word file (.doc) or one locked with a password. Save it as .docx, with no password"
    )]
    OldOrLockedWord,
    #[error("it is {0}, which Seamline does not read. Save its text as .docx or .txt")]
    Unsupported(&'static str),
    #[error("it is {0}, not one document. To use it as a corpus, give it columns named “author” and “text”")]
    Records(&'static str),
    #[error("it is a case file, not a document. Open it by itself, in Seamline’s page")]
    CaseFile,
    #[error("it is locked with a password or copy protection. Save a copy without it")]
    Locked,
    #[error(
        "it is a PDF with no readable text, probably a scan. Run text recognition (OCR) on it, or use the original"
    )]
    Scanned,
    #[error("it is damaged ({0}). Open it in the program that made it and save it again")]
    Damaged(String),
    #[error("it is damaged: {0} could not be read. Use the original, or save it again")]
    DamagedPages(Pages),
    #[error(
        "it is a PDF whose letters are stored wrongly. Use the original, or run text recognition (OCR) on it"
    )]
    Garbled,
    #[error("it unpacks to more than {} MB. Save its text alone, or split it", MAX_UNPACKED_BYTES / 1_000_000)]
    UnpacksTooLarge,
    #[error("it is larger than {} MB. Save its text alone, or split it", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("it has more than {} MB of text. Split it", MAX_TEXT_BYTES / 1_000_000)]
    TooMuchText,
    #[error("it has more than {MAX_BLOCKS} paragraphs or sentences. Split it")]
    TooManyBlocks,
    #[error("it has too much formatting. Save its text alone, or split it")]
    TooMuchMarkup,
}

fn damaged(error: impl ToString) -> ReadError {
    ReadError::Damaged(error.to_string())
}

fn too_deep() -> ReadError {
    damaged("its elements are nested too deeply")
}

pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

/// Whether a file of this name is a document, even if of a kind that [`read`] only gives advice on.
pub fn is_document(name: &str) -> bool {
    let ending = extension(name);
    let advised = ["doc", "pages", "gdoc", "wpd", "eml", "msg", "srt", "vtt"];
    EXTENSIONS.iter().chain(&advised).any(|known| *known == ending)
}

/// Bytes to text, in whichever encoding they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Reads a file. Its content shows its format; its `name` decides only where the content could be plain text.
///
/// # Errors
/// If the file has no text that can be read; the error says why, and what to do.
pub fn read(name: &str, bytes: &[u8]) -> Result<Reading, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let ending = extension(name);
    let paragraphs = match format::container(&ending, bytes)? {
        Container::Pdf => return pdf::read(bytes),
        Container::Zip => package::read(&ending, bytes),
        Container::Text => {
            let text = decode(bytes);
            match format::markup(&ending, &text)? {
                Markup::None if text.trim().is_empty() => Err(ReadError::Empty),
                Markup::None | Markup::Markdown | Markup::Latex if text.len() > MAX_TEXT_BYTES => {
                    Err(ReadError::TooMuchText)
                }
                Markup::None => return Ok(Reading::plain(text)),
                Markup::Markdown => markdown::read(&text),
                Markup::Html => html::read(&text),
                Markup::Latex => latex::read(&text),
                Markup::Rtf => rtf::read(&text),
                Markup::Tei => tei::read(&text),
                Markup::FlatOdt => odt::read(&text, ""),
            }
        }
    };
    styled::reading(paragraphs?)
}
