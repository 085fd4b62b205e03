//! The open datasets and runs. They may be added together or separately, in any order. Nothing that is added
//! takes the place of an earlier folder.

#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
mod corrections;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::edition::Level;
use super::layout::{Files, Folder, Id, only_level};
use super::levels::patterns;
use crate::count;
use crate::files::unique_name;

/// Texts, their truth, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset<H> {
    pub name: String,
    pub texts: Rc<Files<H>>,
    pub truth: Rc<Files<H>>,
    pub info: Rc<Files<H>>,
    /// Equal for datasets that share their texts. It stays the same when files are added.
    pub key: usize,
    /// Its truth is in `problem-X.truth` files, so it may be a run with copies of the texts.
    may_be_run: bool,
}

/// A system's solutions.
#[derive(Clone, Debug, PartialEq)]
pub struct Run<H> {
    pub name: String,
    pub solutions: Rc<Files<H>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Workspace<H> {
    pub datasets: Vec<Dataset<H>>,
    pub runs: Vec<Run<H>>,
    /// Folders of `problem-X.truth` files alone, which may be the truth or a run.
    pub undecided: Vec<Run<H>>,
    /// A few solutions that came without a folder, and may be corrections to one of several runs.
    pub loose: Rc<Files<H>>,
    /// An index into `datasets`.
    pub selected: usize,
    next_key: usize,
}

impl<H> Default for Workspace<H> {
    fn default() -> Self {
        let (datasets, runs, undecided) = Default::default();
        Self { datasets, runs, undecided, loose: Rc::default(), selected: 0, next_key: 0 }
    }
}

impl<H> Dataset<H> {
    fn problems(&self) -> &Files<H> {
        if self.texts.is_empty() { &self.truth } else { &self.texts }
    }
}

impl<H: Clone> Workspace<H> {
    pub fn dataset(&self) -> Option<&Dataset<H>> {
        self.datasets.get(self.selected)
    }

    /// Adds the folders of a [`Layout`](super::Layout), and selects the dataset that the user most likely means.
    /// Gives a sentence for each choice that they may not expect.
    pub fn add(&mut self, folders: BTreeMap<String, Folder<H>>) -> Vec<String> {
        let (mut added, mut notes, mut has_run) = (Vec::new(), Vec::new(), false);
        let before = self.dataset().cloned();
        for (name, Folder { texts, truth, solutions, either, info }) in folders {
            let [texts, mut truth, solutions, either, info] =
                [texts, truth, solutions, either, info].map(Rc::new);
            let mut may_be_run = false;
            if !solutions.is_empty() {
                has_run = true;
                notes.extend(self.add_run(Run { name: name.clone(), solutions }));
            }
            if texts.is_empty() && !either.is_empty() {
                let name = unique_name(&name, |name| self.undecided.iter().any(|other| other.name == name));
                self.undecided.push(Run { name, solutions: either });
            } else if truth.is_empty() {
                may_be_run = !either.is_empty()
                    && info.is_empty()
                    && !is_called(&name, &["train", "valid", "test", "truth"]);
                truth = either;
            }
            if let Some(old) = self.datasets.get_mut(self.selected)
                && name.is_empty()
                && texts.is_empty()
                && let [level] = correctable_levels(&old.truth, &truth)[..]
            {
                notes.push(correct(&mut old.truth, &truth, level, &old.name));
            } else if !texts.is_empty() || !truth.is_empty() {
                added.push(self.add_dataset(Dataset { name, texts, truth, info, key: 0, may_be_run }));
            }
        }
        let displaces = |&index: &usize| {
            let (new, Some(old)) = (&self.datasets[index], &before) else { return true };
            let has_truth = !old.truth.is_empty();
            let is_runs_copy = new.truth.is_empty() && has_run && has_truth;
            let is_doubtful = new.may_be_run && has_truth && same_problems(old.problems(), new.problems());
            let hides_texts = new.texts.is_empty() && !old.texts.is_empty() && !has_run;
            if hides_texts {
                notes.push(format!(
                    "{} is for other texts. To use it, choose it under Dataset.",
                    folder_name(&new.name)
                ));
            }
            !(is_runs_copy || is_doubtful || hides_texts)
        };
        added.retain(displaces);
        let rank = |&index: &usize| {
            let Dataset { name, truth, may_be_run, .. } = &self.datasets[index];
            (!is_called(name, &["valid"]), truth.is_empty(), *may_be_run, name.matches('/').count())
        };
        self.selected = added.into_iter().min_by_key(rank).unwrap_or(self.selected);
        notes.extend(self.settle());
        notes
    }

    /// Takes one of the [`Self::undecided`] as the truth, or as a run.
    pub fn decide(&mut self, name: &str, is_truth: bool) {
        let Some(index) = self.undecided.iter().position(|folder| folder.name == name) else { return };
        let Run { name, solutions } = self.undecided.remove(index);
        if is_truth {
            let (texts, info) = Default::default();
            self.selected =
                self.add_dataset(Dataset { name, texts, truth: solutions, info, key: 0, may_be_run: false });
            self.settle();
        } else {
            self.add_run(Run { name, solutions });
        }
    }

    /// Once there is a truth, the other folders are runs, unless their names say otherwise.
    fn settle(&mut self) -> Vec<String> {
        let has_truth = self.dataset().is_some_and(|dataset| !dataset.truth.is_empty());
        let runs: Vec<_> =
            self.undecided.extract_if(.., |run| has_truth && !is_called(&run.name, &["truth"])).collect();
        runs.into_iter().filter_map(|run| self.add_run(run)).collect()
    }

    /// The runs that `solutions` may be corrections to, each with the level.
    pub fn correctable(&self, solutions: &Files<H>) -> Vec<(usize, Option<Level>)> {
        let of_run = |(index, run): (usize, &Run<H>)| {
            correctable_levels(&run.solutions, solutions).into_iter().map(move |level| (index, level))
        };
        self.runs.iter().enumerate().flat_map(of_run).collect()
    }

    fn add_run(&mut self, new: Run<H>) -> Option<String> {
        match self.correctable(&new.solutions)[..] {
            [(index, level)] if new.name.is_empty() => {
                let run = &mut self.runs[index];
                return Some(correct(&mut run.solutions, &new.solutions, level, &run.name));
            }
            [_, _, ..] if new.name.is_empty() => {
                join(&mut self.loose, &new.solutions);
                return None;
            }
            _ => {}
        }
        for old in self.runs.iter_mut().rev() {
            if let Some(name) = joined_name((&old.name, &old.solutions), (&new.name, &new.solutions)) {
                join(&mut old.solutions, &new.solutions);
                old.name = name;
                return None;
            }
        }
        self.keep_run(new)
    }

    /// Adds a run beside the others, under a name of its own.
    fn keep_run(&mut self, Run { name, solutions }: Run<H>) -> Option<String> {
        let given = folder_name(&name);
        let name = unique_name(&given, |name| self.runs.iter().any(|run| run.name == name));
        let note = (name != given)
            .then(|| format!("A run called {given} is already open, so the new one is {name}."));
        self.runs.push(Run { name, solutions });
        note
    }

    fn add_dataset(&mut self, mut new: Dataset<H>) -> usize {
        for (index, old) in self.datasets.iter_mut().enumerate().rev() {
            let completes =
                new.texts.is_empty() && old.truth.is_empty() || new.truth.is_empty() && old.texts.is_empty();
            let name = match completes && same_problems(old.problems(), new.problems()) {
                true => Some(old.name.clone()),
                false => joined_name((&old.name, old.problems()), (&new.name, new.problems())),
            };
            if let Some(name) = name {
                old.name = name;
                join(&mut old.texts, &new.texts);
                join(&mut old.truth, &new.truth);
                return index;
            }
        }
        // A second truth for the open texts shares them.
        match self.dataset().filter(|old| new.texts.is_empty() && same_problems(&old.texts, &new.truth)) {
            Some(old) => (new.texts, new.key) = (Rc::clone(&old.texts), old.key),
            None => (new.key, self.next_key) = (self.next_key, self.next_key + 1),
        }
        new.name = unique_name(&new.name, |name| self.datasets.iter().any(|old| old.name == name));
        self.datasets.push(new);
        self.datasets.len() - 1
    }
}

/// A folder's name for readers.
pub fn folder_name(path: &str) -> String {
    if path.is_empty() { "Loose files" } else { path }.to_owned()
}

/// Whether the last name of a path has one of `words` in it.
fn is_called(path: &str, words: &[&str]) -> bool {
    let last = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    words.iter().any(|word| last.contains(word))
}

/// All sets number their problems from 1, so nearly all numbers must match.
fn same_problems<H>(first: &Files<H>, second: &Files<H>) -> bool {
    10 * first.keys().filter(|id| second.contains_key(id)).count() >= 9 * first.len().max(second.len())
}

fn levels<H>(files: &Files<H>) -> Vec<Option<Level>> {
    let mut levels: Vec<_> = files.keys().map(Id::level).collect();
    levels.dedup();
    levels
}

/// The name of two folders together, if they hold different levels of one dataset or run.
fn joined_name<H>(old: (&str, &Files<H>), new: (&str, &Files<H>)) -> Option<String> {
    let own = patterns(new.0);
    let name = patterns(old.0).into_iter().find(|pattern| own.contains(pattern))?;
    let (old, new) = (levels(old.1), levels(new.1));
    (!old.iter().any(|level| new.contains(level)) && !old.contains(&None) && !new.contains(&None))
        .then_some(name)
}

fn join<H: Clone>(old: &mut Rc<Files<H>>, new: &Files<H>) {
    if !new.is_empty() {
        Rc::make_mut(old).extend(new.iter().map(|(id, file)| (id.clone(), file.clone())));
    }
}

/// The levels of `old` beside which `new` is too few files to stand alone.
fn correctable_levels<H>(old: &Files<H>, new: &Files<H>) -> Vec<Option<Level>> {
    let size = |level| old.keys().filter(|id| id.level() == level).count();
    levels(old)
        .into_iter()
        .filter(|&level| only_level(new) == Some(None) && 2 * new.len() <= size(level))
        .collect()
}

/// Puts `new` in the place of the same problems of one level, and says so.
fn correct<H: Clone>(old: &mut Rc<Files<H>>, new: &Files<H>, level: Option<Level>, name: &str) -> String {
    Rc::make_mut(old).extend(new.iter().map(|(id, file)| (id.at(level), file.clone())));
    format!("Put {} into {}.", count(new.len(), "file"), folder_name(name))
}
