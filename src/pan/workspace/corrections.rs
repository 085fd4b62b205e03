//! What the user can change in a workspace, and the questions that only they can answer.

use super::{Dataset, Level, Run, Workspace, correct, same_problems};
use crate::files::unique_name;

impl<H: Clone> Workspace<H> {
    /// A dataset that may be a run on the selected one, with copies of its texts.
    pub fn doubtful(&self) -> Option<usize> {
        let selected = self.dataset()?;
        let is_doubtful = |&index: &usize| {
            let other = &self.datasets[index];
            index != self.selected && other.may_be_run && same_problems(other.problems(), selected.problems())
        };
        (0..self.datasets.len()).find(is_doubtful)
    }

    /// Takes a dataset's truth files as a run.
    pub fn make_run(&mut self, index: usize) {
        if index < self.datasets.len() {
            let Dataset { name, truth, .. } = self.datasets.remove(index);
            self.selected = self.selected.saturating_sub(usize::from(index <= self.selected));
            self.keep_run(Run { name, solutions: truth });
        }
    }

    /// Selects a [`Self::doubtful`] dataset, whose truth files are the truth.
    pub fn confirm_truth(&mut self, index: usize) {
        if let Some(dataset) = self.datasets.get_mut(index) {
            (dataset.may_be_run, self.selected) = (false, index);
        }
    }

    /// Puts the [`Self::loose`] solutions into one of the [`Self::correctable`] runs, or else makes a run of them.
    pub fn place_loose(&mut self, target: Option<(usize, Option<Level>)>) {
        let solutions = std::mem::take(&mut self.loose);
        match target.and_then(|(index, level)| Some((self.runs.get_mut(index)?, level))) {
            Some((run, level)) => drop(correct(&mut run.solutions, &solutions, level, &run.name)),
            None => drop(self.keep_run(Run { name: String::new(), solutions })),
        }
    }

    /// A blank name changes nothing, and one that is taken gets a number.
    pub fn rename_run(&mut self, old: &str, new: &str) {
        let name =
            unique_name(new.trim(), |name| name != old && self.runs.iter().any(|run| run.name == name));
        if let Some(run) = self.runs.iter_mut().find(|run| run.name == old && !name.is_empty()) {
            run.name = name;
        }
    }
}
