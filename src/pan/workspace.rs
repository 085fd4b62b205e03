//! The open datasets and runs. They may be added together or separately, in any order.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::layout::{Files, Folder};

/// Texts, their truth, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset<H> {
    pub name: String,
    pub texts: Rc<Files<H>>,
    pub truth: Rc<Files<H>>,
    pub info: Rc<Files<H>>,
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
    /// An index into `datasets`.
    pub selected: usize,
}

impl<H> Default for Workspace<H> {
    fn default() -> Self {
        Self { datasets: Vec::new(), runs: Vec::new(), undecided: Vec::new(), selected: 0 }
    }
}

impl<H> Workspace<H> {
    pub fn dataset(&self) -> Option<&Dataset<H>> {
        self.datasets.get(self.selected)
    }

    /// Adds the folders of a [`Layout`](super::Layout), each in place of an earlier one of its name,
    /// and selects the dataset that the user most likely means.
    pub fn add(&mut self, folders: BTreeMap<String, Folder<H>>) {
        let mut added = Vec::new();
        let mut has_run = false;
        for (name, Folder { texts, truth, solutions, either, info }) in folders {
            let [texts, mut truth, solutions, either, info] =
                [texts, truth, solutions, either, info].map(Rc::new);
            if !solutions.is_empty() {
                has_run = true;
                self.add_run(Run { name: name.clone(), solutions });
            }
            if texts.is_empty() && !either.is_empty() {
                self.undecided.retain(|folder| folder.name != name);
                self.undecided.push(Run { name: name.clone(), solutions: either });
            } else if truth.is_empty() {
                truth = either;
            }
            if !texts.is_empty() || !truth.is_empty() {
                added.push(self.add_dataset(Dataset { name, texts, truth, info }));
            }
        }
        // Copies of the texts beside a run do not displace the truth that it is to be scored against.
        let keeps_truth = has_run && self.dataset().is_some_and(|dataset| !dataset.truth.is_empty());
        added.retain(|&index| !keeps_truth || !self.datasets[index].truth.is_empty());
        let rank = |&index: &usize| {
            let Dataset { name, truth, .. } = &self.datasets[index];
            let last = name.rsplit('/').next().unwrap_or(name).to_lowercase();
            (!last.contains("valid"), truth.is_empty(), name.matches('/').count())
        };
        self.selected = added.into_iter().min_by_key(rank).unwrap_or(self.selected);
        self.settle();
    }

    /// Takes one of the [`Self::undecided`] as the truth, or as a run.
    pub fn decide(&mut self, name: &str, is_truth: bool) {
        let Some(index) = self.undecided.iter().position(|folder| folder.name == name) else { return };
        let Run { name, solutions } = self.undecided.remove(index);
        if is_truth {
            self.selected = self.add_dataset(Dataset {
                name,
                texts: Rc::default(),
                truth: solutions,
                info: Rc::default(),
            });
            self.settle();
        } else {
            self.add_run(Run { name, solutions });
        }
    }

    /// Takes the selected dataset as a run, which it may be if it has `problem-X.truth` files beside its texts.
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn make_run(&mut self) {
        if self.selected < self.datasets.len() {
            let Dataset { name, truth, .. } = self.datasets.remove(std::mem::take(&mut self.selected));
            self.add_run(Run { name, solutions: truth });
        }
    }

    /// Once there is a truth, the other folders are runs.
    fn settle(&mut self) {
        if self.dataset().is_some_and(|dataset| !dataset.truth.is_empty()) {
            std::mem::take(&mut self.undecided).into_iter().for_each(|run| self.add_run(run));
        }
    }

    fn add_run(&mut self, new: Run<H>) {
        self.runs.retain(|run| run.name != new.name);
        self.runs.push(new);
    }

    fn add_dataset(&mut self, new: Dataset<H>) -> usize {
        let completes = |old: &Dataset<H>| match (new.texts.is_empty(), new.truth.is_empty()) {
            (true, _) => old.truth.is_empty() && same_problems(&old.texts, &new.truth),
            (_, true) => old.texts.is_empty() && same_problems(&new.texts, &old.truth),
            _ => false,
        };
        if let Some(index) = self.datasets.iter().rposition(completes) {
            let old = &mut self.datasets[index];
            if new.texts.is_empty() {
                old.truth = new.truth
            } else {
                old.texts = new.texts
            }
            return index;
        }
        match self.datasets.iter().position(|old| old.name == new.name) {
            Some(index) => {
                self.datasets[index] = new;
                index
            }
            None => {
                self.datasets.push(new);
                self.datasets.len() - 1
            }
        }
    }
}

/// All sets number their problems from 1, so nearly all numbers must match.
fn same_problems<H>(texts: &Files<H>, truth: &Files<H>) -> bool {
    10 * texts.keys().filter(|id| truth.contains_key(id)).count() >= 9 * texts.len().max(truth.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Entry;
    use crate::pan::Layout;

    /// Drops `problems` files for each pattern, in which `#` stands for the number.
    fn drop_into(workspace: &mut Workspace<u32>, patterns: &[&str], problems: u32) {
        let entry =
            |pattern: &str, n: u32| Entry { path: pattern.replace('#', &n.to_string()), handle: problems };
        workspace.add(
            Layout::of(patterns.iter().flat_map(|p| (1..=problems).map(move |n| entry(p, n))).collect())
                .folders,
        );
    }

    #[test]
    fn starts_on_validation_at_any_depth() {
        let mut workspace = Workspace::default();
        let patterns =
            ["a/train/truth-problem-#.json", "a/b/Validation/TRUTH-problem-#.JSON", "a/z/problem-#.txt"];
        drop_into(&mut workspace, &patterns, 3);
        assert_eq!(workspace.dataset().unwrap().name, "a/b/Validation");
    }

    #[test]
    fn joins_texts_and_truth_in_either_order_but_not_of_another_set() {
        let (texts, truth) = (["texts/problem-#.txt"], ["truth/truth-problem-#.json"]);
        for (first, second, problems, datasets) in
            [(texts, truth, 20, 1), (truth, texts, 20, 1), (texts, truth, 5, 2)]
        {
            let mut workspace = Workspace::default();
            drop_into(&mut workspace, &first, 20);
            drop_into(&mut workspace, &second, problems);
            assert_eq!(workspace.datasets.len(), datasets);
            assert_eq!(workspace.dataset().unwrap().truth.len(), problems as usize);
        }
    }

    #[test]
    fn asks_only_while_truth_and_run_cannot_be_told_apart() {
        let mut workspace = Workspace::default();
        drop_into(&mut workspace, &["a/problem-#.truth", "b/problem-#.truth"], 3);
        assert_eq!((workspace.undecided.len(), workspace.runs.len()), (2, 0));
        let mut with_texts = workspace.clone();
        workspace.decide("b", true);
        assert_eq!((workspace.dataset().unwrap().name.as_str(), workspace.runs[0].name.as_str()), ("b", "a"));
        drop_into(&mut with_texts, &["set/problem-#.txt", "set/problem-#.truth"], 3);
        assert_eq!((with_texts.undecided.len(), with_texts.runs.len()), (0, 2));
    }

    #[test]
    fn a_run_dropped_again_is_replaced_and_the_truth_stays() {
        let mut workspace = Workspace::default();
        drop_into(&mut workspace, &["run/solution-problem-#.json"], 2);
        drop_into(&mut workspace, &["set/problem-#.txt", "set/truth-problem-#.json"], 3);
        drop_into(&mut workspace, &["run/solution-problem-#.json", "run/problem-#.txt"], 3);
        assert_eq!(workspace.runs.iter().map(|run| run.solutions.len()).collect::<Vec<_>>(), [3]);
        assert_eq!(workspace.dataset().unwrap().name, "set");
    }
}
