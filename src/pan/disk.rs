//! PAN's datasets and runs on a disk.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::layout::{Files, Layout, Loaded, is_input};
use super::workspace::Workspace;
use crate::files::Entry;
use crate::files::disk::{FileSource, Listing, absolute, list};

/// Sorts the files at or under `root`, including those in zips. A folder or zip that cannot be opened is
/// listed among the documents, with the reason.
///
/// # Errors
/// As [`list`].
pub fn layout(root: &Path) -> Result<Layout<FileSource>> {
    let Listing { files, failures } = list(root, is_input)?;
    let mut layout = Layout::of(files);
    layout.documents.extend(failures);
    Ok(layout)
}

/// The datasets and runs at or under `root`. They are named by absolute path, which can show their edition.
///
/// # Errors
/// As [`layout`]; and if there are none and something could not be read, that.
pub fn workspace(root: &Path) -> Result<Workspace<FileSource>> {
    let layout = layout(&absolute(root)?)?;
    for Entry { path, handle } in layout.documents.iter().filter(|_| layout.folders.is_empty()) {
        if let FileSource::Loaded(Err(reason)) = handle {
            anyhow::bail!("{path}: {reason}");
        }
    }
    let mut workspace = Workspace::default();
    workspace.add(layout.folders);
    Ok(workspace)
}

/// Reads `files`.
pub fn load(files: &Files<FileSource>) -> Loaded {
    files
        .par_iter()
        .map(|(id, file)| (id.clone(), file.read().map(|bytes| bytes.into_owned().into())))
        .collect()
}
