//! The measures of each edition: PAN's official ones, then some that it lacks.

use serde::{Deserialize, Serialize};

use super::formula::{Labels, Statistic};
use super::truth::Truth;
use crate::pan::{Edition, Id, Level, Task};

/// How a measure is counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    /// The share of answers that are right.
    Accuracy,
    /// The same, among the documents that have a solution.
    AccuracySolved,
    /// Over these labels or, if there are none, over those that occur.
    Macro(Statistic, Labels, &'static [i64]),
    /// One of [`Gaps::scores`](super::borders::Gaps::scores).
    Window(usize),
    SingleOrMulti,
    Oci,
    Rank,
    /// One of [`Overlap::der_and_jer`](super::grouping::Overlap::der_and_jer).
    Diarisation(usize),
    AdjustedRand,
    BCubed,
}

/// What readers are told of a measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasureInfo {
    /// The official key, or one of ours.
    pub key: String,
    pub title: String,
    pub explanation: String,
    pub is_official: bool,
    pub lower_is_better: bool,
    /// The folder of its level, where several levels share a key.
    pub folder: Option<String>,
    /// It is of this level's documents alone.
    pub level: Option<Level>,
}

impl MeasureInfo {
    /// Whether the measure is of this document.
    pub fn covers(&self, id: &Id) -> bool {
        self.level.is_none_or(|level| id.level() == Some(level))
    }

    /// Its key, with its level's folder where several levels share the key.
    pub fn full_key(&self) -> String {
        self.folder.as_ref().map_or(self.key.clone(), |folder| format!("{folder}/{}", self.key))
    }
}

pub struct Measure {
    pub about: MeasureInfo,
    pub task: Task,
    pub metric: Metric,
}

const CHANGES: Metric = Metric::Macro(Statistic::F1, Labels::All, &[0, 1]);
const POOLED_CHANGES: &str = "Macro F1 over all boundaries, pooled over documents.";
const BY_NUMBER: &str = "Macro F1 of author numbers, pooled over documents. It depends on numbering: correct groups with different numbers count as wrong.";

struct List {
    measures: Vec<Measure>,
    level: Option<Level>,
    is_official: bool,
}

impl List {
    fn add(&mut self, key: &str, title: &str, task: Task, metric: Metric, explanation: &str) {
        let about = MeasureInfo {
            key: key.to_owned(),
            title: title.to_owned(),
            explanation: explanation.to_owned(),
            is_official: self.is_official,
            lower_is_better: matches!(metric, Metric::Window(0) | Metric::Oci),
            folder: None,
            level: self.level,
        };
        self.measures.push(Measure { about, task, metric });
    }

    fn add_level(&mut self, truth: &Truth, level: Option<Level>) {
        let (edition, number) = (truth.format.edition, level.map_or(1, Level::number));
        let name = level.map_or("", |level| edition.folder(level));
        self.level = level;
        if truth.format.at(level).tasks() == [Task::ParagraphAuthors] {
            let (task, by_number) =
                (Task::ParagraphAuthors, Metric::Macro(Statistic::F1, Labels::All, &[1, 2, 3, 4, 5]));
            self.add("task2_f1_score", "Task 2: authors", task, by_number, BY_NUMBER);
            self.add("task2_der", "Task 2: DER", task, Metric::Diarisation(0), "The share of paragraphs that are right under the best renumbering. Despite its name, higher is better.");
            self.add(
                "task2_jer",
                "Task 2: JER",
                task,
                Metric::Diarisation(1),
                "The mean overlap of each author with their match. Despite its name, higher is better.",
            );
        } else if edition == Edition::Y2023 {
            self.add("f1_score", &format!("Changes, {name}"), Task::Changes, CHANGES, POOLED_CHANGES);
            let shared = (truth.levels.len() > 1).then(|| name.to_owned());
            self.measures.last_mut().into_iter().for_each(|measure| measure.about.folder = shared.clone());
        } else {
            let (key, title) = (format!("task{number}_f1_score"), format!("Task {number}: changes, {name}"));
            self.add(&key, &title, Task::Changes, CHANGES, POOLED_CHANGES);
        }
    }

    fn add_official(&mut self, truth: &Truth) {
        use Task::*;
        match truth.format.edition {
            Edition::Y2017 => {
                self.add(
                    "windowDiff",
                    "WindowDiff",
                    Borders,
                    Metric::Window(0),
                    "The share of windows with the wrong number of borders. Lower is better.",
                );
                self.add(
                    "winP",
                    "WinP",
                    Borders,
                    Metric::Window(1),
                    "Precision of borders, with credit for near misses.",
                );
                self.add(
                    "winR",
                    "WinR",
                    Borders,
                    Metric::Window(2),
                    "Recall of borders, with credit for near misses.",
                );
                self.add(
                    "winF",
                    "WinF",
                    Borders,
                    Metric::Window(3),
                    "The harmonic mean of WinP and WinR, averaged over documents. Systems are ranked by it.",
                );
            }
            Edition::Y2018 => {
                self.add(
                    "accuracy",
                    "Accuracy",
                    MultiAuthor,
                    Metric::Accuracy,
                    "The share of documents correctly classed as having one author or several.",
                );
                self.add(
                    "accuracy_solved",
                    "Accuracy on solved",
                    MultiAuthor,
                    Metric::AccuracySolved,
                    "The same, among the documents that have a solution.",
                );
            }
            Edition::Y2019 => {
                self.add(
                    "accuracy_sm",
                    "Accuracy",
                    AuthorCount,
                    Metric::SingleOrMulti,
                    "The share of documents correctly classed as having one author or several.",
                );
                self.add(
                    "OCI",
                    "OCI",
                    AuthorCount,
                    Metric::Oci,
                    "The error in the number of authors, where there are several. Lower is better.",
                );
                self.add(
                    "rank",
                    "Rank",
                    AuthorCount,
                    Metric::Rank,
                    "The mean of the accuracy and 1 minus OCI. Systems are ranked by it.",
                );
            }
            Edition::Y2020 => {
                self.add(
                    "task1_score",
                    "Task 1: one author or several",
                    MultiAuthor,
                    Metric::Accuracy,
                    "The share of documents that are right, as a mean of the two datasets.",
                );
                self.add(
                    "task2_score",
                    "Task 2: changes",
                    Changes,
                    Metric::Accuracy,
                    "The share of boundaries that are right, as a mean of the two datasets.",
                );
            }
            Edition::Y2021 => {
                self.add(
                    "task1_score",
                    "Task 1: one author or several",
                    MultiAuthor,
                    Metric::Macro(Statistic::F1, Labels::Given, &[]),
                    "Macro F1 over documents, with one author and several counting equally.",
                );
                self.add("task2_score", "Task 2: changes", Changes, CHANGES, POOLED_CHANGES);
                self.add(
                    "task3_score",
                    "Task 3: authors",
                    ParagraphAuthors,
                    Metric::Macro(Statistic::F1, Labels::All, &[1, 2, 3, 4]),
                    BY_NUMBER,
                );
            }
            Edition::Attribution2018 | Edition::Attribution2019 => {
                let by_author = |statistic| Metric::Macro(statistic, Labels::True, &[]);
                self.add(
                    "mean macro-f1",
                    "Macro F1",
                    Author,
                    by_author(Statistic::F1),
                    "The mean over problems of the mean F1 of their true authors.",
                );
                self.is_official = false;
                self.add(
                    "macro-precision",
                    "Macro precision",
                    Author,
                    by_author(Statistic::Precision),
                    "The same mean, of precision.",
                );
                self.add(
                    "macro-recall",
                    "Macro recall",
                    Author,
                    by_author(Statistic::Recall),
                    "The same mean, of recall.",
                );
                self.add(
                    "micro-accuracy",
                    "Micro accuracy",
                    Author,
                    Metric::Accuracy,
                    "The mean over problems of the share of texts that are right.",
                );
            }
            _ => truth.levels.iter().for_each(|&level| self.add_level(truth, level)),
        }
    }
}

/// The official measures, in the order of the output file, then the others.
pub fn of(truth: &Truth) -> Vec<Measure> {
    let mut list = List { measures: Vec::new(), level: None, is_official: true };
    list.add_official(truth);
    // 2022 writes the F1 of all three tasks first.
    list.measures.sort_by_key(|measure| matches!(measure.metric, Metric::Diarisation(_)));
    list.is_official = false;
    let by_f1 = |measure: &Measure| {
        matches!(measure.metric, Metric::Macro(..)).then_some((measure.task, measure.about.level))
    };
    let mut tasks: Vec<_> = list.measures.iter().filter_map(by_f1).collect();
    tasks.dedup_by_key(|(task, _)| *task);
    for (task, level) in tasks {
        list.level = level.filter(|_| truth.format.edition == Edition::Y2022);
        match task {
            Task::MultiAuthor => list.add(
                "multi_author_accuracy",
                "Verdicts that are right",
                task,
                Metric::Accuracy,
                "The share of documents correctly classed as having one author or several.",
            ),
            Task::Changes
                if level.is_none_or(|_| list.measures.iter().all(|m| m.about.key != "changes_accuracy")) =>
            {
                list.add(
                    "changes_accuracy",
                    "Boundaries that are right",
                    task,
                    Metric::Accuracy,
                    "The share of boundaries with the right answer.",
                );
            }
            Task::ParagraphAuthors => {
                list.add("adjusted_rand", "Adjusted Rand index", task, Metric::AdjustedRand, "Agreement on which paragraphs go together, beyond chance, as a mean over documents. It ignores numbering.");
                list.add("b_cubed_f1", "B-cubed F1", task, Metric::BCubed, "Precision and recall of each paragraph’s group, as a mean over documents. It ignores numbering.");
            }
            _ => {}
        }
    }
    list.measures
}
