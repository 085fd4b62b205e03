//! Files to plain text. Headings, lists and the like keep a light mark, such as `# ` or `- `.

mod html;
mod markdown;
mod office;
mod pdf;
mod writer;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};

use super::{MAX_BLOCKS, MAX_TEXT_BYTES};

/// The largest file that is opened.
pub const MAX_FILE_BYTES: u64 = 200_000_000;

/// The endings of the files that [`read`] is meant for.
pub const EXTENSIONS: [&str; 9] = ["txt", "text", "md", "markdown", "html", "htm", "docx", "odt", "pdf"];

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
    #[error("it is Rich Text (.rtf), which Seamline does not read. Save it as .docx or .txt")]
    RichText,
    #[error("it is locked with a password. Save a copy with no password")]
    Locked,
    #[error(
        "it is a PDF with no readable text, probably a scan. Run text recognition (OCR) on it, or use the original"
    )]
    Scanned,
    #[error("it is damaged ({0}). Open it in the program that made it and save it again")]
    Damaged(String),
    #[error("it is larger than {} MB. Save its text alone, or split it", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("it has more than {} MB of text. Split it", MAX_TEXT_BYTES / 1_000_000)]
    TooMuchText,
    #[error("it has more than {MAX_BLOCKS} paragraphs or sentences. Split it")]
    TooManyBlocks,
}

/// The text of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    /// Some of its paragraph breaks were guessed from a PDF's layout.
    pub guessed: bool,
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

/// Whether a file of this name is a document, even if of a kind that [`read`] only gives advice on.
pub fn is_document(name: &str) -> bool {
    let ending = extension(name);
    EXTENSIONS.iter().chain(&["doc", "rtf"]).any(|known| *known == ending)
}

/// Bytes to text, in whichever encoding they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Reads a file. Its first bytes show the binary formats, and its `name` the others.
///
/// # Errors
/// If the file has no text that can be read; the error says why, and what to do.
pub fn read(name: &str, bytes: &[u8]) -> Result<Reading, ReadError> {
    let plain = |text| Reading { text, guessed: false };
    let reading = match bytes {
        [] => return Err(ReadError::Empty),
        _ if bytes.len() as u64 > MAX_FILE_BYTES => return Err(ReadError::TooLarge),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(ReadError::OldOrLockedWord),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(ReadError::RichText),
        [b'P', b'K', 3, 4, ..] => plain(office::read(bytes)?),
        _ if bytes.starts_with(b"%PDF-") || extension(name) == "pdf" => pdf::read(bytes)?,
        _ => plain(read_text(name, &decode(bytes))?),
    };
    match reading.text.trim().len() {
        0 => Err(ReadError::Empty),
        1..=MAX_TEXT_BYTES => Ok(reading),
        _ => Err(ReadError::TooMuchText),
    }
}

fn read_text(name: &str, text: &str) -> Result<String, ReadError> {
    let controls = text.bytes().filter(|b| matches!(b, 0..=8 | 14..=25)).count();
    if 100 * controls > text.len() {
        return Err(ReadError::Binary);
    }
    Ok(match extension(name).as_str() {
        "md" | "markdown" => markdown::read(text),
        "html" | "htm" | "xhtml" => html::read(text),
        _ => text.to_owned(),
    })
}
