//! PAN's datasets and runs on a disk.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::layout::{Files, Layout, Loaded, is_pan_or_document};
use super::workspace::Workspace;
use crate::files::disk::{FileSource, absolute, list};
use crate::files::{Entry, PathError};

/// Sorts the files at or under `root`, including those in zips.
///
/// # Errors
/// As [`list`].
pub fn layout(root: &Path) -> Result<Layout<FileSource>> {
    Ok(Layout::of(list(root, is_pan_or_document)?))
}

/// The datasets and runs at or under `root`, and the folders and zips that could not be opened. They are named by
/// absolute path, which can show their edition.
///
/// # Errors
/// As [`layout`]; and if there are none and something could not be opened, that.
pub fn open(root: &Path) -> Result<(Workspace<FileSource>, Vec<PathError>)> {
    let Layout { folders, others, .. } = layout(&absolute(root)?)?;
    let failure = |Entry { path, handle }: &Entry<FileSource>| {
        Some(handle.error().filter(|error| error.is_failure())?.clone().at(path))
    };
    let failures: Vec<_> = others.iter().filter_map(failure).collect();
    if let Some(failure) = failures.first().filter(|_| folders.is_empty()) {
        return Err(failure.clone().into());
    }
    let mut workspace = Workspace::default();
    workspace.add(folders);
    Ok((workspace, failures))
}

/// As [`open`], for data that must be whole.
///
/// # Errors
/// If anything could not be opened.
#[cfg(feature = "lab")]
pub fn workspace(root: &Path) -> Result<Workspace<FileSource>> {
    let (workspace, failures) = open(root)?;
    failures.into_iter().next().map_or(Ok(workspace), |failure| Err(failure.into()))
}

/// Reads `files`.
pub fn load(files: &Files<FileSource>) -> Loaded {
    files
        .par_iter()
        .map(|(id, file)| (id.clone(), file.read().map(|bytes| bytes.into_owned().into())))
        .collect()
}
