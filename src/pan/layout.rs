//! Sorts a file tree into PAN's folders and other documents, by names alone.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::document::is_document;

/// A file: its path with `/` between the parts, and whatever its owner needs to read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<H> {
    pub path: String,
    pub handle: H,
}

/// The X of `problem-X.txt`, in the order of numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    number: u64,
    /// With any leading zeros.
    digits: usize,
}

impl Id {
    fn parse(text: &str) -> Option<Self> {
        let number = text.parse().ok().filter(|_| text.bytes().all(|b| b.is_ascii_digit()))?;
        Some(Self { number, digits: text.len() })
    }
}

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self { number, digits: number.to_string().len() }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:01$}", self.number, self.digits)
    }
}

/// The kinds of file in PAN's folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Truth,
    Solution,
}

impl Kind {
    fn affixes(self) -> (&'static str, &'static str) {
        [("problem-", ".txt"), ("truth-problem-", ".json"), ("solution-problem-", ".json")][self as usize]
    }

    pub fn file_name(self, id: &Id) -> String {
        let (prefix, suffix) = self.affixes();
        format!("{prefix}{id}{suffix}")
    }

    /// The kind and the problem of the file at `path`, in any letter case.
    pub fn of(path: &str) -> Option<(Self, Id)> {
        let name = path.rsplit('/').next()?.to_ascii_lowercase();
        [Self::Text, Self::Truth, Self::Solution].into_iter().find_map(|kind| {
            let (prefix, suffix) = kind.affixes();
            Some((kind, Id::parse(name.strip_prefix(prefix)?.strip_suffix(suffix)?)?))
        })
    }
}

/// The files of one kind in one folder.
pub type Files<H> = BTreeMap<Id, H>;

/// Whether a file or folder of this name is one that a system or an editor leaves behind.
pub fn is_junk(name: &str) -> bool {
    name == "__MACOSX" || name.starts_with("~$") || name.starts_with('.') && !matches!(name, "." | "..")
}

/// What a file tree holds.
pub struct Layout<H> {
    /// By path: each folder's texts, truth files and solutions, indexed by [`Kind`].
    pub folders: BTreeMap<String, [Files<H>; 3]>,
    /// Documents that are not PAN's, in order of path.
    pub documents: Vec<Entry<H>>,
    /// Files of no known kind.
    pub others: Vec<Entry<H>>,
}

impl<H> Layout<H> {
    pub fn of(entries: impl IntoIterator<Item = Entry<H>>) -> Self {
        let mut layout = Self { folders: BTreeMap::new(), documents: Vec::new(), others: Vec::new() };
        for entry in entries {
            match Kind::of(&entry.path) {
                Some((kind, id)) => {
                    let folder = entry.path.rsplit_once('/').map_or("", |(folder, _)| folder);
                    layout.folders.entry(folder.to_owned()).or_default()[kind as usize]
                        .insert(id, entry.handle);
                }
                None if is_document(&entry.path) => layout.documents.push(entry),
                None => layout.others.push(entry),
            }
        }
        layout.documents.sort_by(|a, b| a.path.cmp(&b.path));
        layout
    }
}
