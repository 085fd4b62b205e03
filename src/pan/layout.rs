//! Sorts a file tree into PAN's folders and other documents, by names alone.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::edition::{Edition, Level};
use super::levels::{joined_names, level_of};
use crate::document::{is_corpus, is_document};
use crate::files::{Contents, Entry};

/// Lists the problems of an attribution collection.
pub const COLLECTION_INFO: &str = "collection-info.json";
/// Records the edition and the profile of a dataset that Seamline built.
pub const DATASET_INFO: &str = "dataset-info.json";

/// What a file is known by in its dataset or run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Id {
    /// The X of `problem-X.txt`, whose `digits` include any leading zeros.
    Problem { level: Option<Level>, number: u64, digits: usize },
    /// Any other file, by its path in the folder.
    Path(String),
}

impl Id {
    pub fn level(&self) -> Option<Level> {
        if let Self::Problem { level, .. } = self { *level } else { None }
    }

    /// What `files` would know it by. If they are all of one level, its name does not matter.
    pub fn among<H>(&self, files: &Files<H>) -> Self {
        self.at(only_level(files).unwrap_or(self.level()))
    }

    /// The same problem at another level.
    pub fn at(&self, level: Option<Level>) -> Self {
        match *self {
            Self::Problem { number, digits, .. } => Self::Problem { level, number, digits },
            Self::Path(_) => self.clone(),
        }
    }
}

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self::Problem { level: None, number, digits: number.to_string().len() }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Problem { number, digits, .. } => write!(f, "{number:0digits$}"),
            Self::Path(path) => f.write_str(path),
        }
    }
}

/// The kinds of file in PAN's folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum FileKind {
    Text,
    Truth,
    Solution,
    /// Truth or solution: from 2017 to 2019 both have the same name.
    Either,
    /// What describes a dataset.
    Info,
}

const AFFIXES: [(FileKind, &str, &str); 4] = [
    (FileKind::Text, "problem-", ".txt"),
    (FileKind::Truth, "truth-problem-", ".json"),
    (FileKind::Solution, "solution-problem-", ".json"),
    (FileKind::Either, "problem-", ".truth"),
];

impl FileKind {
    /// The path of a file in its dataset or run, with its level's folder if it has one.
    pub fn path(self, id: &Id, edition: Edition) -> String {
        let kind = if edition.is_early() && self != Self::Text { Self::Either } else { self };
        match (id, AFFIXES.iter().find(|affixes| affixes.0 == kind)) {
            (Id::Problem { level: Some(level), .. }, _) => {
                format!("{}/{}", edition.folder(*level), self.path(&id.at(None), edition))
            }
            (Id::Problem { .. }, Some((_, prefix, suffix))) => format!("{prefix}{id}{suffix}"),
            _ => id.to_string(),
        }
    }

    /// The kind and the id of the file at `path`, by its name in any letter case.
    pub fn of(path: &str) -> Option<(Self, Id)> {
        let name = path.rsplit('/').next()?.to_ascii_lowercase();
        let numbered = AFFIXES.into_iter().find_map(|(kind, prefix, suffix)| {
            let digits = name.strip_circumfix(prefix, suffix)?;
            let number = digits.parse().ok().filter(|_| digits.bytes().all(|b| b.is_ascii_digit()))?;
            Some((kind, Id::Problem { level: None, number, digits: digits.len() }))
        });
        let kind = match name.as_str() {
            _ if numbered.is_some() => return numbered,
            COLLECTION_INFO | DATASET_INFO | "problem-info.json" => Self::Info,
            "ground-truth.json" => Self::Truth,
            _ if name.starts_with("answers-") && name.ends_with(".json") => Self::Solution,
            _ => return None,
        };
        Some((kind, Id::Path(name)))
    }
}

/// The files of one kind in one folder.
pub type Files<H> = BTreeMap<Id, H>;

/// Files that have been read.
pub type Loaded = Files<Contents>;

/// Whether a file of this name is one of PAN's, or a document.
pub fn is_pan_or_document(name: &str) -> bool {
    FileKind::of(name).is_some() || is_document(name)
}

/// Whether Seamline has a use for a file of this name.
pub fn is_input(name: &str) -> bool {
    is_pan_or_document(name) || is_corpus(name)
}

/// The level of all `files`, unless they have several.
pub fn only_level<H>(files: &Files<H>) -> Option<Option<Level>> {
    let (first, last) = (files.keys().next()?.level(), files.keys().next_back()?.level());
    (first == last).then_some(first)
}

/// The files of a dataset or a run, by [`FileKind`]. Its levels lie in folders of their own.
pub struct Folder<H> {
    pub texts: Files<H>,
    pub truth: Files<H>,
    pub solutions: Files<H>,
    pub either: Files<H>,
    pub info: Files<H>,
}

impl<H> Default for Folder<H> {
    fn default() -> Self {
        Self {
            texts: Files::new(),
            truth: Files::new(),
            solutions: Files::new(),
            either: Files::new(),
            info: Files::new(),
        }
    }
}

impl<H> Folder<H> {
    fn of_kind(&mut self, kind: FileKind) -> &mut Files<H> {
        match kind {
            FileKind::Text => &mut self.texts,
            FileKind::Truth => &mut self.truth,
            FileKind::Solution => &mut self.solutions,
            FileKind::Either => &mut self.either,
            FileKind::Info => &mut self.info,
        }
    }
}

/// What a file tree holds.
pub struct Layout<H> {
    /// By path, with `*` for the name of the level if there are several.
    pub folders: BTreeMap<String, Folder<H>>,
    /// Documents that are not PAN's, in order of path.
    pub documents: Vec<Entry<H>>,
    /// Files of no known kind.
    pub others: Vec<Entry<H>>,
}

impl<H> Layout<H> {
    pub fn of(entries: Vec<Entry<H>>) -> Self {
        let folder_of = |path: &str| path.rfind('/').unwrap_or(0);
        let is_collection = |entry: &&Entry<H>| {
            entry.path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(COLLECTION_INFO))
        };
        let roots =
            entries.iter().filter(is_collection).map(|e| &e.path[..e.path.len() - COLLECTION_INFO.len()]);
        let roots: Vec<_> = roots.map(String::from).collect();
        let (mut documents, mut others) = (Vec::new(), Vec::new());
        let mut folders: BTreeMap<String, Folder<H>> = BTreeMap::new();
        for entry in entries {
            let root =
                roots.iter().filter(|root| entry.path.starts_with(*root)).max_by_key(|root| root.len());
            // Answers refer to a text by its file name, so only that keeps its letter case.
            let inside = |root: &str, kind| {
                let name = if kind == FileKind::Text {
                    entry.path.rfind('/').map_or(0, |at| at + 1)
                } else {
                    entry.path.len()
                };
                let path = entry.path[root.len()..name].to_lowercase() + &entry.path[name..];
                (root.trim_end_matches('/').to_owned(), kind, Id::Path(path))
            };
            // Outside a collection, one problem's folder is just authors' texts.
            let is_loose = |(kind, id): &(FileKind, Id)| {
                root.is_none()
                    && *kind != FileKind::Solution
                    && matches!(id, Id::Path(name) if name != DATASET_INFO)
            };
            let (folder, kind, id) = match (FileKind::of(&entry.path).filter(|found| !is_loose(found)), root)
            {
                (Some((kind @ (FileKind::Info | FileKind::Truth), Id::Path(_))), Some(root)) => {
                    inside(root, kind)
                }
                (Some((kind, id)), _) => (entry.path[..folder_of(&entry.path)].to_owned(), kind, id),
                (None, Some(root)) if is_document(&entry.path) => inside(root, FileKind::Text),
                (None, _) => {
                    if is_document(&entry.path) { &mut documents } else { &mut others }.push(entry);
                    continue;
                }
            };
            folders.entry(folder).or_default().of_kind(kind).insert(id, entry.handle);
        }
        documents.sort_by(|a, b| a.path.cmp(&b.path));
        Self { folders: join_levels(folders), documents, others }
    }
}

fn join_levels<H>(folders: BTreeMap<String, Folder<H>>) -> BTreeMap<String, Folder<H>> {
    let names = joined_names(&folders.keys().map(String::as_str).collect::<Vec<_>>());
    let mut joined: BTreeMap<String, Folder<H>> = BTreeMap::new();
    for ((path, mut folder), name) in folders.into_iter().zip(names) {
        let (level, into) = (level_of(&path), joined.entry(name).or_default());
        for kind in FileKind::iter() {
            into.of_kind(kind).extend(
                std::mem::take(folder.of_kind(kind)).into_iter().map(|(id, handle)| (id.at(level), handle)),
            );
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(paths: &[&str]) -> Vec<(String, [usize; 5])> {
        let entries = paths.iter().map(|&path| Entry { path: path.to_owned(), handle: () });
        let folders = Layout::of(entries.collect()).folders;
        folders
            .into_iter()
            .map(|(name, f)| {
                (name, [f.texts, f.truth, f.solutions, f.either, f.info].map(|files| files.len()))
            })
            .collect()
    }

    #[test]
    fn levels_join_and_parts_stay_apart() {
        let paths =
            ["p/easy/train/problem-1.txt", "p/Hard/train/problem-1.txt", "p/easy/validation/problem-1.txt"];
        let expected = [("p/*/train", [2, 0, 0, 0, 0]), ("p/easy/validation", [1, 0, 0, 0, 0])];
        assert_eq!(sorted(&paths), expected.map(|(name, counts)| (name.to_owned(), counts)));
    }

    #[test]
    fn a_collection_is_one_folder_and_its_run_another() {
        let paths = [
            "c/collection-info.json",
            "c/p1/problem-info.json",
            "c/p1/ground-truth.json",
            "c/p1/unknown/u1.txt",
            "c/run/answers-p1.json",
        ];
        assert_eq!(
            sorted(&paths),
            [("c".to_owned(), [1, 1, 0, 0, 2]), ("c/run".to_owned(), [0, 0, 1, 0, 0])]
        );
    }
}
