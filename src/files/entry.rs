//! One file of a tree, and what can go wrong with it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::document::{MAX_FILE_BYTES, MAX_TEXT_BYTES, ReadError};

/// The most files in one drop, folder or zip.
pub const MAX_FILES: usize = 500_000;

/// A file: its path with `/` between the parts, and whatever its owner needs to read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<H> {
    pub path: String,
    pub handle: H,
}

/// A file's bytes, or why there are none.
pub type Contents = Result<ByteBuf, FileError>;

/// Why a file cannot be used. Each message is written to follow the file's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum FileError {
    #[error("it is missing")]
    Missing,
    #[error("it cannot be read ({0})")]
    Unreadable(String),
    #[error("it is not of a kind that Seamline reads")]
    OtherKind,
    /// The message says which columns a table needs to be a corpus.
    #[error("{0}")]
    OtherTable(String),
    #[error("it is a pipe or a device, not an ordinary file. Save its text in a file first")]
    NotAFile,
    #[error("another file in its zip has the same name. Give each its own name")]
    SameName,
    #[error("its folder holds more than {0} MB")]
    FolderTooLarge(usize),
    #[error("it is not valid JSON ({0})")]
    InvalidJson(String),
    #[error("it is not in PAN’s format ({0})")]
    WrongFormat(String),
    #[error("“{key}” is not {expected}")]
    WrongValue { key: String, expected: String },
    /// The message of the document reader, the zip reader or a worker. It is text so that workers can send it.
    #[error("{0}")]
    Rejected(String),
}

impl FileError {
    /// Refuses a file of `size` bytes, before it is read or unpacked, if that is past the limit for its `name`.
    pub fn check_size(name: &str, size: u64) -> Result<(), Self> {
        // In UTF-16, a text takes at most twice its bytes in UTF-8, and a byte order mark.
        let is_too_much_text =
            size > 2 * MAX_TEXT_BYTES as u64 + 2 && name.to_ascii_lowercase().ends_with(".txt");
        match size {
            _ if is_too_much_text => Err(ReadError::TooMuchText.into()),
            ..=MAX_FILE_BYTES => Ok(()),
            _ => Err(ReadError::TooLarge.into()),
        }
    }

    /// Whether the file was meant for Seamline. A photo among essays is named, but is no failure.
    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::OtherKind | Self::OtherTable(_))
    }

    pub fn at(self, path: impl ToString) -> PathError {
        PathError { path: path.to_string(), error: self }
    }
}

impl From<ReadError> for FileError {
    fn from(error: ReadError) -> Self {
        Self::Rejected(error.to_string())
    }
}

/// A [`FileError`] with the path of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{path}: {error}")]
pub struct PathError {
    pub path: String,
    pub error: FileError,
}

/// Whether a file or folder of this name is one that a system or an editor leaves behind.
pub fn is_junk(name: &str) -> bool {
    name == "__MACOSX" || name.starts_with("~$") || name.starts_with('.') && !matches!(name, "." | "..")
}
