//! Writes files whole or not at all, and never over a file that Seamline did not write as that kind of output.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::disk::{FileSource, name_of};

/// The bytes at the start of a file by which its kind is recognised.
const START: u64 = 1024;
/// With a dot, so that what an interrupted command leaves behind is never read as input.
const TEMPORARY: &str = ".seamline-new-";
const LIST_HEADER: &str =
    "# The files that Seamline wrote here. It replaces one only while it has this hash.";

/// Writes `file`, and makes its folder. A file that is there already must be empty, or have a start that passes `is_own`.
///
/// # Errors
/// If the file is another one or cannot be written. It is then unchanged.
pub fn write(file: &Path, contents: impl AsRef<[u8]>, is_own: impl Fn(&str) -> bool) -> Result<()> {
    let write = || {
        let old = match fs::metadata(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return replace(file, contents.as_ref(), None);
            }
            old => old?,
        };
        if !old.is_file() {
            // A terminal or a pipe, such as /dev/stdout, has no contents to lose.
            return Ok(fs::write(file, &contents)?);
        }
        let mut start = Vec::new();
        File::open(file)?.take(START).read_to_end(&mut start)?;
        ensure!(
            start.is_empty() || is_own(&String::from_utf8_lossy(&start)),
            "it exists, and is not an earlier output of this kind, so it was left as it is. Choose another name"
        );
        ensure!(!old.permissions().readonly(), "it is read-only");
        replace(&file.canonicalize()?, contents.as_ref(), Some(old.permissions()))
    };
    write().with_context(|| name_of(file))
}

fn replace(file: &Path, contents: &[u8], permissions: Option<fs::Permissions>) -> Result<()> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().context("it is not the name of a file")?;
    fs::create_dir_all(folder)?;
    // Unlike the library's own temporary files, this one gets the usual permissions.
    let mut new =
        tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))?;
    new.as_file_mut().write_all(contents)?;
    permissions.map(|permissions| new.as_file().set_permissions(permissions)).transpose()?;
    new.as_file().sync_all()?;
    Ok(new.persist(&file).map(drop).map_err(|error| error.error)?)
}

/// A set of files in one folder that belong together, such as a run. Their contents do not show who wrote them,
/// so a hidden list in the folder does.
pub struct OutputFolder {
    folder: PathBuf,
    list: PathBuf,
    names: BTreeSet<String>,
}

fn line(name: &str, contents: &[u8]) -> String {
    format!("{:016x} {name}", xxh3_64(contents))
}

impl OutputFolder {
    /// The name of the list in a run's folder.
    pub const RUN: &str = ".seamline-run";
    /// The same, in a folder of exported tables.
    pub const TABLES: &str = ".seamline-tables";

    /// Makes sure that files of these `names` may be written, before any work is spent on them.
    ///
    /// # Errors
    /// If one exists that is not on the `list`, or the folder cannot be made.
    pub fn claim(folder: &Path, list: &str, names: impl IntoIterator<Item = String>) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| name_of(folder))?;
        let output =
            Self { folder: folder.to_owned(), list: folder.join(list), names: names.into_iter().collect() };
        output.check().map(|_| output)
    }

    /// Gives the lines of the list.
    fn check(&self) -> Result<BTreeSet<String>> {
        let list = FileSource::Disk(self.list.clone())
            .read()
            .ok()
            .map(|list| String::from_utf8_lossy(&list).into_owned());
        let lines: BTreeSet<_> =
            list.iter().flat_map(|list| list.lines().skip(1)).map(String::from).collect();
        // An empty list marks the whole folder as ours.
        let is_all_ours = list.is_some_and(|list| list.is_empty());
        for name in self.names.iter().filter(|_| !is_all_ours) {
            let file = self.folder.join(name);
            let is_own = |old: &[u8]| old.is_empty() || lines.contains(&line(name, old));
            ensure!(
                !file.exists() || FileSource::Disk(file.clone()).read().is_ok_and(|old| is_own(&old)),
                "{}: Seamline has no record of writing it, or it was changed since, so nothing was replaced. Choose another folder, or delete the old files",
                name_of(&file)
            );
        }
        Ok(lines)
    }

    /// Writes `files`, and removes the old files of all claimed names. All old ones go before any new one comes, so
    /// an interruption never leaves a mixture.
    ///
    /// # Errors
    /// If a file cannot be written. When the disk is full, the old files stay.
    pub fn write(self, files: &[(String, String)]) -> Result<()> {
        let mut lines = self.check()?;
        let mut write = || {
            let staging = tempfile::Builder::new().prefix(TEMPORARY).tempdir_in(&self.folder)?;
            let staged = |index: usize| staging.path().join(index.to_string());
            for (index, (name, contents)) in files.iter().enumerate() {
                fs::create_dir_all(self.folder.join(name).parent().unwrap_or(&self.folder))?;
                fs::write(staged(index), contents)?;
            }
            let list = |lines: &BTreeSet<String>| {
                let text = lines.iter().fold(format!("{LIST_HEADER}\n"), |text, line| text + line + "\n");
                replace(&self.list, text.as_bytes(), None)
            };
            let new: BTreeSet<_> =
                files.iter().map(|(name, contents)| line(name, contents.as_bytes())).collect();
            lines.extend(new.clone());
            list(&lines)?;
            for old in self.names.iter().map(|name| self.folder.join(name)).filter(|old| old.exists()) {
                fs::remove_file(old)?;
            }
            for (index, (name, _)) in files.iter().enumerate() {
                fs::rename(staged(index), self.folder.join(name))?;
            }
            lines.retain(|line| {
                new.contains(line) || line.split_once(' ').is_some_and(|(_, name)| !self.names.contains(name))
            });
            list(&lines)
        };
        write().with_context(|| name_of(&self.folder))
    }
}
