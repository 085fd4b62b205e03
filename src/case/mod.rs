//! The case file: a user's texts, choices, notes and results, in a zip that holds one JSON file.
//!
//! Every version must open for ever. So [`format`] has types of its own, which change only with [`VERSION`], and
//! [`convert`] stands between them and the rest of the program. `docs/case-file.md` describes the format.

pub mod convert;
pub mod format;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::io::{Cursor, Read};

use serde::{Deserialize, Serialize};

pub use self::format::Case;

#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub const ENDING: &str = ".seamline";
const VERSION: u64 = 1;
const FORMAT: &str = "seamline-case";
const PART: &str = "case.json";
/// The most JSON in a case file.
const MAX_BYTES: u64 = 500_000_000;
/// So that a small file cannot fill the memory, its JSON may have only this many bytes, and so many times its own.
const MOST_UNPACKED: (u64, u64) = (32_000_000, 50);

/// Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CaseError {
    #[error("it is damaged, or is not a case file. Use another copy of it")]
    Damaged,
    #[error(
        "it was saved by a newer Seamline, in version {0} of the format, and this one reads up to version {VERSION}. Open it in the newest Seamline"
    )]
    Newer(u64),
    #[error("it is too large for one case file. Split the documents among several")]
    TooLarge,
    #[error("a result cannot be written into a case file. Download its report instead")]
    Unwritable,
}

/// What every version starts with.
#[derive(Serialize, Deserialize)]
struct Envelope<C> {
    format: String,
    version: u64,
    case: Option<C>,
}

#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub fn is_case(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(ENDING)
}

/// # Errors
/// If [`read`] would not take it.
pub fn write(case: &Case) -> Result<Vec<u8>, CaseError> {
    let envelope = Envelope { format: FORMAT.to_owned(), version: VERSION, case: Some(case) };
    let json = serde_json::to_string(&envelope).map_err(|_| CaseError::Unwritable)?;
    let zip = crate::files::pack([(PART.to_owned(), json)]).map_err(|_| CaseError::TooLarge)?;
    // A file that does not open would be found out only when the work is gone.
    match read(&zip) {
        Ok(_) if zip.len() as u64 <= crate::document::MAX_FILE_BYTES => Ok(zip),
        Ok(_) | Err(CaseError::TooLarge) => Err(CaseError::TooLarge),
        Err(_) => Err(CaseError::Unwritable),
    }
}

/// # Errors
/// If it is newer than this program or too large, or any of it is damaged. Nothing of it is used then.
pub fn read(bytes: &[u8]) -> Result<Case, CaseError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| CaseError::Damaged)?;
    // A folder that is zipped again puts its own name before the file's.
    let is_part = |name: &str| name.rsplit(['/', '\\']).next() == Some(PART);
    let index = (0..archive.len())
        .find(|&at| archive.by_index(at).is_ok_and(|file| file.name().is_ok_and(|name| is_part(&name))));
    let part = index.and_then(|index| archive.by_index(index).ok()).ok_or(CaseError::Damaged)?;
    let (most, mut json) =
        (MAX_BYTES.min(MOST_UNPACKED.0 + MOST_UNPACKED.1 * bytes.len() as u64), Vec::new());
    // Reading to the end tests the checksum.
    match part.take(most + 1).read_to_end(&mut json) {
        Ok(length) if length as u64 > most => Err(CaseError::TooLarge),
        Ok(_) => parse(&json),
        Err(_) => Err(CaseError::Damaged),
    }
}

pub fn parse(json: &[u8]) -> Result<Case, CaseError> {
    let json = encoding_rs::UTF_8.decode(json).0;
    let head: Envelope<serde::de::IgnoredAny> =
        serde_json::from_str(&json).map_err(|_| CaseError::Damaged)?;
    let case = match head.version {
        _ if head.format != FORMAT => None,
        0 => None,
        VERSION => serde_json::from_str::<Envelope<Case>>(&json).ok().and_then(|envelope| envelope.case),
        newer => return Err(CaseError::Newer(newer)),
    };
    case.filter(Case::is_sound).ok_or(CaseError::Damaged)
}
