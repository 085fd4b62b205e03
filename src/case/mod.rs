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
    // A file that does not open would be found out only when the work is gone.
    parse(json.as_bytes())
        .map_err(|error| if error == CaseError::TooLarge { error } else { CaseError::Unwritable })?;
    let zip = crate::files::pack([(PART.to_owned(), json)]).ok();
    zip.filter(|zip| zip.len() as u64 <= crate::document::MAX_FILE_BYTES).ok_or(CaseError::TooLarge)
}

/// # Errors
/// If it is newer than this program, or any of it is damaged. Nothing of it is used then.
pub fn read(bytes: &[u8]) -> Result<Case, CaseError> {
    let unpack = || {
        let (mut archive, mut json) = (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, Vec::new());
        // A folder that is zipped again puts its own name before the file's.
        let is_part = |name: &str| name.rsplit(['/', '\\']).next() == Some(PART);
        let index = (0..archive.len()).find(|&at| {
            archive.by_index(at).is_ok_and(|file| file.name().is_ok_and(|name| is_part(&name)))
        })?;
        // Reading to the end tests the checksum.
        archive.by_index(index).ok()?.take(MAX_BYTES + 1).read_to_end(&mut json).ok().map(|_| json)
    };
    parse(&unpack().ok_or(CaseError::Damaged)?)
}

pub fn parse(json: &[u8]) -> Result<Case, CaseError> {
    if json.len() as u64 > MAX_BYTES {
        return Err(CaseError::TooLarge);
    }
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
