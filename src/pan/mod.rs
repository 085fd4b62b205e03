//! PAN's layouts: recognising, reading, writing and building datasets and runs.
//!
//! A file tree is a list of [`Entry`], whatever it came from: a disk, a drop or a zip.

mod answers;
mod archive;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod layout;
pub mod splice;
mod workspace;

pub use answers::{Answers, Sheets, Task};
pub use archive::{ArchiveError, Contents, MAX_FILES, is_zip, pack, unpack};
pub use layout::{Entry, Files, Id, Kind, Layout, is_junk};
pub use workspace::{Dataset, Run, Workspace};

use crate::document::{Document, ReadError, Split, decode};

/// Reads a `problem-X.txt`, whose units are its lines.
///
/// # Errors
/// If it is blank or too long.
pub fn problem(bytes: &[u8]) -> Result<Document, ReadError> {
    Document::new(&decode(bytes), Split::Lines)
}
