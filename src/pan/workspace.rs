//! The datasets and runs at hand, which may arrive together or one after the other, in any order.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::layout::Files;

/// Texts, their truth, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset<H> {
    pub name: String,
    pub texts: Rc<Files<H>>,
    pub truth: Rc<Files<H>>,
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
    /// An index into `datasets`.
    pub selected: usize,
}

impl<H> Default for Workspace<H> {
    fn default() -> Self {
        Self { datasets: Vec::new(), runs: Vec::new(), selected: 0 }
    }
}

impl<H> Workspace<H> {
    pub fn dataset(&self) -> Option<&Dataset<H>> {
        self.datasets.get(self.selected)
    }

    /// Adds the folders of a [`Layout`](super::Layout), each in place of an earlier one of its name,
    /// and selects the dataset that the user most likely means.
    pub fn add(&mut self, folders: BTreeMap<String, [Files<H>; 3]>) {
        let mut added = Vec::new();
        let mut has_run = false;
        for (name, files) in folders {
            let [texts, truth, solutions] = files.map(Rc::new);
            if !solutions.is_empty() {
                has_run = true;
                self.runs.retain(|run| run.name != name);
                self.runs.push(Run { name: name.clone(), solutions });
            }
            if !texts.is_empty() || !truth.is_empty() {
                added.push(self.add_dataset(Dataset { name, texts, truth }));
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

/// All sets number their problems from 1, so a mere overlap shows nothing.
fn same_problems<H>(texts: &Files<H>, truth: &Files<H>) -> bool {
    10 * texts.keys().filter(|id| truth.contains_key(id)).count() >= 9 * texts.len().max(truth.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pan::{Entry, Layout};

    /// Drops `problems` files for each pattern, in which `#` stands for the number.
    fn drop_into(workspace: &mut Workspace<u32>, patterns: &[&str], problems: u32) {
        let entry =
            |pattern: &str, n: u32| Entry { path: pattern.replace('#', &n.to_string()), handle: problems };
        workspace
            .add(Layout::of(patterns.iter().flat_map(|p| (1..=problems).map(move |n| entry(p, n)))).folders);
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
    fn a_run_dropped_again_is_replaced_and_the_truth_stays() {
        let mut workspace = Workspace::default();
        drop_into(&mut workspace, &["run/solution-problem-#.json"], 2);
        drop_into(&mut workspace, &["set/problem-#.txt", "set/truth-problem-#.json"], 3);
        drop_into(&mut workspace, &["run/solution-problem-#.json", "run/problem-#.txt"], 3);
        assert_eq!(workspace.runs.iter().map(|run| run.solutions.len()).collect::<Vec<_>>(), [3]);
        assert_eq!(workspace.dataset().unwrap().name, "set");
    }
}
