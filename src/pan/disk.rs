//! File trees on a disk.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Contents, Entry, Files, Layout, Loaded, MAX_FILES, Workspace, is_junk, is_zip, unpack};
use crate::document::{MAX_FILE_BYTES, ReadError};

/// A file on the disk or in a zip.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Disk(PathBuf),
    Loaded(Contents),
}

impl Source {
    /// # Errors
    /// The reason, to follow the file's name.
    pub fn read(&self) -> Result<Cow<'_, [u8]>, String> {
        let failed = |error| format!("it cannot be read ({error})");
        match self {
            Self::Loaded(bytes) => bytes.as_ref().map(|bytes| Cow::from(&bytes[..])).map_err(String::clone),
            Self::Disk(path) if fs::metadata(path).map_err(failed)?.len() > MAX_FILE_BYTES => {
                Err(ReadError::TooLarge.to_string())
            }
            Self::Disk(path) => fs::read(path).map(Cow::from).map_err(failed),
        }
    }
}

/// Sorts the files at or under `root`, with those in zips. One that cannot be listed or unpacked is
/// among the documents, with the reason.
///
/// # Errors
/// If `root` itself cannot be read, or holds too many files.
pub fn layout(root: &Path) -> Result<Layout<Source>> {
    let name = with_slashes;
    fs::metadata(root).with_context(|| name(root))?;
    let (mut entries, mut failures) = (Vec::new(), Vec::new());
    let mut fail = |path, reason| failures.push(Entry { path, handle: Source::Loaded(Err(reason)) });
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    for file in walk.filter_entry(|file| file.depth() == 0 || !is_junk(&file.file_name().to_string_lossy())) {
        match file {
            Err(error) => fail(name(error.path().unwrap_or(root)), format!("it cannot be read ({error})")),
            Ok(file) if file.file_type().is_dir() => {}
            Ok(file) => {
                let (path, handle) = (name(file.path()), Source::Disk(file.into_path()));
                if !is_zip(&path) {
                    entries.push(Entry { path, handle });
                } else {
                    match handle
                        .read()
                        .and_then(|bytes| unpack(&path, &bytes).map_err(|error| error.to_string()))
                    {
                        Ok(inner) => entries.extend(
                            inner
                                .into_iter()
                                .map(|e| Entry { path: e.path, handle: Source::Loaded(e.handle) }),
                        ),
                        Err(reason) => fail(path, reason),
                    }
                }
            }
        }
        ensure!(entries.len() <= MAX_FILES, "{}: it holds more than {MAX_FILES} files", name(root));
    }
    let mut layout = Layout::of(entries);
    layout.documents.append(&mut failures);
    Ok(layout)
}

/// The whole path of `root`, by which its datasets and runs are named, since it shows their edition and level.
///
/// # Errors
/// If the path is empty.
pub fn name(root: &Path) -> Result<String> {
    Ok(with_slashes(&std::path::absolute(root)?.components().collect::<PathBuf>()))
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The datasets and runs at or under `root`.
///
/// # Errors
/// As [`layout`]; and if there are none and something could not be read, that.
pub fn workspace(root: &Path) -> Result<Workspace<Source>> {
    let layout = layout(Path::new(&name(root)?))?;
    for Entry { path, handle } in layout.documents.iter().filter(|_| layout.folders.is_empty()) {
        if let Source::Loaded(Err(reason)) = handle {
            anyhow::bail!("{path}: {reason}");
        }
    }
    let mut workspace = Workspace::default();
    workspace.add(layout.folders);
    Ok(workspace)
}

/// Reads `files`.
pub fn load(files: &Files<Source>) -> Loaded {
    files
        .par_iter()
        .map(|(id, file)| (id.clone(), file.read().map(|bytes| bytes.into_owned().into())))
        .collect()
}
