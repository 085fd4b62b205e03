//! File trees on a disk.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::archive::{is_zip, unpack};
use super::entry::{Contents, Entry, FileError, MAX_FILES, is_junk};
use super::names::tidy_name;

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
                FileError::check_size(fs::metadata(path).map_err(failed)?.len())?;
                fs::read(path).map(Cow::from).map_err(failed)
            }
        }
    }
}

/// The files at or under a path.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Entry<FileSource>>,
    /// The folders and zips that could not be opened. Reading one gives the reason.
    pub failures: Vec<Entry<FileSource>>,
}

/// Lists the files at or under `root`. Of those in zips, it keeps the ones whose names pass `is_wanted`.
///
/// # Errors
/// If `root` itself cannot be read, or holds too many files.
pub fn list(root: &Path, is_wanted: fn(&str) -> bool) -> Result<Listing> {
    fs::metadata(root).with_context(|| name_of(root))?;
    let Listing { mut files, mut failures } = Listing::default();
    let mut fail = |path, error| failures.push(Entry { path, handle: FileSource::Loaded(Err(error)) });
    let loaded = |Entry { path, handle }| Entry { path, handle: FileSource::Loaded(handle) };
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    for file in walk.filter_entry(|file| file.depth() == 0 || !is_junk(&file.file_name().to_string_lossy())) {
        match file {
            Err(error) => {
                fail(name_of(error.path().unwrap_or(root)), FileError::Unreadable(error.to_string()))
            }
            Ok(file) if file.file_type().is_dir() => {}
            Ok(file) => {
                let (path, handle) = (name_of(file.path()), FileSource::Disk(file.into_path()));
                if !is_zip(&path) {
                    files.push(Entry { path, handle });
                } else {
                    match handle.read().and_then(|bytes| Ok(unpack(&path, &bytes, is_wanted)?)) {
                        Ok(inner) => files.extend(inner.into_iter().map(loaded)),
                        Err(error) => fail(path, error),
                    }
                }
            }
        }
        ensure!(files.len() <= MAX_FILES, "{}: it holds more than {MAX_FILES} files", name_of(root));
    }
    Ok(Listing { files, failures })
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

/// Writes a file, and makes its folder.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let make_folder = |_| file.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = std::fs::write(file, &contents)
        .or_else(|error| make_folder(error).and_then(|()| std::fs::write(file, &contents)));
    written.with_context(|| file.display().to_string())
}
