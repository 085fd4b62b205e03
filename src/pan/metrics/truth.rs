//! A dataset's truth and a run, read and lined up document by document.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::borders::Gaps;
use crate::files::{FileError, PathError};
use crate::pan::{
    self, Answers, Edition, FileKind, Format, Id, Level, Lineup, Loaded, NONE_OF_THEM, Task, only_level,
};

/// Something wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fault {
    /// PAN's script would give no score because of it, or misalign the answers. It ignores the other faults without a message.
    pub stops: bool,
    pub file: String,
    pub fault: String,
}

impl Fault {
    /// A fault of no single file.
    pub(super) fn of_run(stops: bool, fault: String) -> Self {
        Self { stops, file: "the run".to_owned(), fault }
    }
}

/// What is known of a document's text.
pub struct Shape {
    pub words: usize,
    /// For 2017.
    pub gaps: Option<Gaps>,
    /// For each true border, whether a paragraph ends there.
    pub at_paragraph_ends: Vec<bool>,
}

/// A document that is scored.
pub struct Item {
    pub id: Id,
    /// Its name for readers.
    pub name: String,
    /// The index of its level, or of its problem in a collection.
    pub group: usize,
    pub truth: Result<Answers, FileError>,
    pub shape: Option<Shape>,
}

/// A run's answers for one item.
pub enum Prediction {
    Given(Answers),
    Missing,
    /// Its file has a fault, which is already listed.
    Broken,
    /// The run has no solution at all for its level, which is already listed.
    LevelAbsent,
}

impl Prediction {
    pub fn labels(&self, task: Task) -> Option<&[i64]> {
        if let Self::Given(answers) = self { answers.labels(task) } else { None }
    }
}

/// A run, with a prediction for each item.
pub struct Predictions {
    pub name: String,
    pub predictions: Vec<Prediction>,
    pub faults: Vec<Fault>,
    /// The largest number of authors in any of its files, surplus ones too.
    pub most_authors: i64,
    /// The levels with a file that PAN's script cannot load. It then writes nothing, not even `None`.
    pub unloadable: BTreeSet<Option<Level>>,
}

pub struct Truth {
    pub format: Format,
    pub items: Vec<Item>,
    /// The levels that it has, or just `None`.
    pub levels: Vec<Option<Level>>,
    /// For attribution: the problems.
    pub lineups: Vec<Lineup>,
    /// The candidates of each, then any other true author.
    names: Vec<Vec<String>>,
}

impl Truth {
    /// `texts` may be empty, except in 2017.
    ///
    /// # Errors
    /// If a collection's own files cannot be read.
    pub fn new(format: Format, truth: &Loaded, info: &Loaded, texts: &Loaded) -> Result<Self, PathError> {
        let mut read =
            Self { format, items: Vec::new(), levels: Vec::new(), lineups: Vec::new(), names: Vec::new() };
        if format.edition.is_attribution() {
            read.add_collection(truth, info)?;
        } else {
            read.add_problems(truth, texts);
        }
        read.levels =
            read.items.iter().map(|item| item.id.level()).collect::<BTreeSet<_>>().into_iter().collect();
        for item in &mut read.items {
            let text = texts.get(&item.id.among(texts));
            item.shape = text.and_then(|text| Some(shape(text.as_ref().ok()?, format.edition, &item.truth)));
        }
        Ok(read)
    }

    fn add_problems(&mut self, truth: &Loaded, texts: &Loaded) {
        let edition = self.format.edition;
        // Up to 2019 the texts define the problems.
        let ids = truth
            .keys()
            .chain(texts.keys().filter(|id| edition.is_early() && id.level() == only_level(truth).flatten()));
        let has_levels = only_level(truth).is_none();
        for id in ids.filter(|id| matches!(id, Id::Problem { .. })).collect::<BTreeSet<_>>() {
            let file = truth.get(id).cloned().unwrap_or(Err(FileError::Missing));
            let level = if has_levels {
                id.level()
            } else {
                self.format.level.filter(|_| edition.levels().count() > 0)
            };
            let folder = level.filter(|_| has_levels).map(|level| format!("{}/", edition.folder(level)));
            self.items.push(Item {
                id: id.at(level),
                name: format!("{}problem-{id}", folder.unwrap_or_default()),
                group: level.filter(|_| edition == Edition::Y2020).map_or(0, |level| level.number() - 1),
                truth: file.and_then(|bytes| Answers::parse(&bytes, edition)),
                shape: None,
            });
        }
    }

    fn add_collection(&mut self, truth: &Loaded, info: &Loaded) -> Result<(), PathError> {
        self.lineups = Lineup::all(info)?;
        for (group, lineup) in self.lineups.iter().enumerate() {
            let mut names = lineup.candidates.clone();
            for verdict in lineup.truth(truth)? {
                if verdict.author != NONE_OF_THEM && !names.contains(&verdict.author) {
                    names.push(verdict.author.clone());
                }
                self.items.push(Item {
                    id: lineup.unknown_id(&verdict.text),
                    name: format!("{}/{}", lineup.name, verdict.text),
                    group,
                    truth: Ok(author(&names, &verdict.author)),
                    shape: None,
                });
            }
            self.names.push(names);
        }
        Ok(())
    }

    /// The number of blocks of columns that a measure over all items needs.
    pub fn groups(&self) -> usize {
        self.items.iter().map(|item| item.group + 1).max().unwrap_or(1)
    }

    /// The path of an item's file, as its user knows it.
    pub fn path(&self, kind: FileKind, id: &Id) -> String {
        kind.path(&id.at(id.level().filter(|_| self.levels.len() > 1)), self.format.edition)
    }

    /// Reads a run.
    pub fn read_run(&self, name: &str, run: &Loaded) -> Predictions {
        let mut read = Predictions {
            name: name.to_owned(),
            predictions: Vec::new(),
            faults: Vec::new(),
            most_authors: 1,
            unloadable: BTreeSet::new(),
        };
        if self.format.edition.is_attribution() {
            self.read_attributions(run, &mut read);
            return read;
        }
        let edition = self.format.edition;
        let ids_in_run = self.items.iter().map(|item| match self.levels.len() {
            1 => item.id.among(run),
            _ => item.id.clone(),
        });
        let ids_in_run: Vec<_> = ids_in_run.collect();
        let wanted: BTreeSet<_> = ids_in_run.iter().collect();
        let levels: BTreeSet<_> = wanted.iter().map(|id| id.level()).collect();
        let mut parsed = BTreeMap::new();
        for (id, file) in run.iter().filter(|(id, _)| levels.contains(&id.level())) {
            let answers =
                file.as_ref().map_err(FileError::clone).and_then(|bytes| Answers::parse(bytes, edition));
            let prediction = answers.map(Prediction::Given).unwrap_or_else(|fault| {
                // From 2019 on, the scripts load surplus solutions too.
                let is_fatal = match fault {
                    FileError::InvalidJson(_) => wanted.contains(id) || edition >= Edition::Y2019,
                    FileError::WrongFormat(_) => wanted.contains(id),
                    _ => false,
                };
                if is_fatal {
                    read.unloadable.insert(if self.levels.len() == 1 { self.levels[0] } else { id.level() });
                }
                read.faults.push(Fault {
                    stops: is_fatal || wanted.contains(id),
                    file: self.path(FileKind::Solution, id),
                    fault: fault.to_string(),
                });
                Prediction::Broken
            });
            read.most_authors =
                read.most_authors.max(prediction.labels(Task::AuthorCount).map_or(1, |count| count[0]));
            parsed.insert(id, prediction);
        }
        let answered: BTreeSet<_> = run.keys().map(Id::level).collect();
        let absent: Vec<_> =
            levels.difference(&answered).copied().filter(|_| self.levels.len() > 1).collect();
        read.faults.extend(self.level_faults(run, &absent));
        read.predictions.extend(ids_in_run.iter().map(|id| match parsed.remove(id) {
            Some(prediction) => prediction,
            None if absent.contains(&id.level()) => Prediction::LevelAbsent,
            None => Prediction::Missing,
        }));
        read
    }

    /// `absent` are the truth's levels for which the run has no solution.
    fn level_faults(&self, run: &Loaded, absent: &[Option<Level>]) -> Vec<Fault> {
        let edition = self.format.edition;
        let folder = |level| edition.folder(level);
        match (only_level(run), &self.levels[..]) {
            (Some(None), [_, _, ..]) => vec![Fault::of_run(
                true,
                "it has no folder for each level. Score it against the truth of its own level only"
                    .to_owned(),
            )],
            (Some(Some(own)), &[Some(right)]) if own != right => vec![Fault::of_run(
                false,
                format!("its path says {}, and it is scored as {}", folder(own), folder(right)),
            )],
            _ => {
                let fault =
                    |&level| format!("it has no solutions for {}, which gets no score", folder(level));
                absent
                    .iter()
                    .flatten()
                    .map(|level| Fault::of_run(edition < Edition::Y2022, fault(level)))
                    .collect()
            }
        }
    }

    fn read_attributions(&self, run: &Loaded, read: &mut Predictions) {
        for items in self.items.chunk_by(|a, b| a.group == b.group) {
            let lineup = &self.lineups[items[0].group];
            match lineup.answers(run) {
                Ok(verdicts) => {
                    // Of several answers for one text, the first counts.
                    let by_id = verdicts
                        .iter()
                        .rev()
                        .map(|verdict| (lineup.unknown_id(&verdict.text), &verdict.author));
                    let by_id: rustc_hash::FxHashMap<_, _> = by_id.collect();
                    let prediction = |item: &Item| {
                        by_id.get(&item.id).map_or(Prediction::Missing, |a| {
                            Prediction::Given(author(&self.names[item.group], a))
                        })
                    };
                    read.predictions.extend(items.iter().map(prediction));
                }
                Err(PathError { path, error }) => {
                    read.faults.push(Fault { stops: true, file: path, fault: error.to_string() });
                    read.predictions.extend(items.iter().map(|_| Prediction::Broken));
                }
            }
        }
    }

    /// The name of a label of [`Task::Author`].
    pub fn author_name(&self, group: usize, label: i64) -> &str {
        (label as usize).checked_sub(1).map_or(NONE_OF_THEM, |index| &self.names[group][index])
    }
}

fn author(names: &[String], name: &str) -> Answers {
    let number = names.iter().position(|candidate| candidate == name).map_or(0, |index| index + 1);
    Answers::default().with(Task::Author, [number as i64])
}

fn shape(bytes: &[u8], edition: Edition, truth: &Result<Answers, FileError>) -> Shape {
    let text = pan::text(bytes, edition);
    let borders = truth.as_ref().ok().and_then(|truth| truth.labels(Task::Borders)).unwrap_or_default();
    let characters: Vec<_> = if borders.is_empty() { Vec::new() } else { text.chars().collect() };
    let ends_paragraph = |&border: &i64| {
        let (before, after) = characters.split_at(border.clamp(0, characters.len() as i64) as usize);
        let space = |c: &&char| c.is_whitespace();
        before.iter().rev().take_while(space).chain(after.iter().take_while(space)).any(|&c| c == '\n')
    };
    Shape {
        words: text.split_whitespace().count(),
        gaps: (edition == Edition::Y2017).then(|| Gaps::of(&text)),
        at_paragraph_ends: borders.iter().map(ends_paragraph).collect(),
    }
}
