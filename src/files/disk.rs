//! File trees on a disk.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::archive::{is_zip, unpack};
use super::budget::Budget;
use super::entry::{Contents, Entry, FileError, MAX_FILES, is_junk};
use super::names::tidy_name;

/// What is unpacked stays in memory until the command ends, so all its zips share this.
static BUDGET: Mutex<Budget> = Mutex::new(Budget::FULL);

/// A file on the disk or in a zip.
#[derive(Clone, Debug, PartialEq)]
pub enum FileSource {
    Disk(PathBuf),
    Loaded(Contents),
}

impl FileSource {
    pub fn read(&self) -> Result<Cow<'_, [u8]>, FileError> {
        let failed = |error: std::io::Error| FileError::Unreadable(error.to_string());
        match self {
            Self::Loaded(bytes) => bytes.as_ref().map(|bytes| Cow::from(&bytes[..])).map_err(Clone::clone),
            Self::Disk(path) => {
                // Opening a pipe would wait for a writer.
                let metadata = fs::metadata(path).map_err(failed)?;
                if !metadata.is_file() {
                    return Err(FileError::NotAFile);
                }
                FileError::check_size(&path.to_string_lossy(), metadata.len())?;
                fs::read(path).map(Cow::from).map_err(failed)
            }
        }
    }

    /// Why it cannot be read, if that is known already.
    pub fn error(&self) -> Option<&FileError> {
        if let Self::Loaded(Err(error)) = self { Some(error) } else { None }
    }
}

/// Lists the files at or under `root`, with those in zips. Reading gives an error for a folder or zip that could not
/// be opened, and for a file in one whose name fails `is_wanted`.
///
/// # Errors
/// If `root` itself cannot be read, or holds too many files.
pub fn list(root: &Path, is_wanted: fn(&str) -> bool) -> Result<Vec<Entry<FileSource>>> {
    fs::metadata(root).with_context(|| name_of(root))?;
    let mut files = Vec::new();
    let loaded = |Entry { path, handle }| Entry { path, handle: FileSource::Loaded(handle) };
    let failed = |path, error| loaded(Entry { path, handle: Err(error) });
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for file in walk.filter_entry(|file| file.depth() == 0 || !is_junk(&file.file_name().to_string_lossy())) {
        match file {
            Err(error) => files.push(failed(
                name_of(error.path().unwrap_or(root)),
                FileError::Unreadable(error.to_string()),
            )),
            Ok(file) if file.file_type().is_dir() => {}
            Ok(file) => {
                let (path, is_root) = (name_of(file.path()), file.depth() == 0);
                let handle = FileSource::Disk(file.into_path());
                if is_zip(&path) {
                    let budget = &mut BUDGET.lock().unwrap_or_else(PoisonError::into_inner);
                    match handle.read().and_then(|bytes| Ok(unpack(&path, &bytes, is_wanted, budget)?)) {
                        Ok(inner) => files.extend(inner.into_iter().map(loaded)),
                        Err(error) => files.push(failed(path, error)),
                    }
                } else if is_root || is_wanted(&path) {
                    files.push(Entry { path, handle });
                } else {
                    files.push(failed(path, FileError::OtherKind));
                }
            }
        }
        ensure!(files.len() <= MAX_FILES, "{}: it holds more than {MAX_FILES} files", name_of(root));
    }
    Ok(files)
}

/// The absolute path of `root`.
///
/// # Errors
/// If the path is empty.
pub fn absolute(root: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(root)?.components().collect())
}

/// The [`name_of`] the [`absolute`] path.
pub fn absolute_name(root: &Path) -> Result<String> {
    Ok(name_of(&absolute(root)?))
}

/// A path as it is shown and compared, with `/` between its parts.
pub fn name_of(path: &Path) -> String {
    tidy_name(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
