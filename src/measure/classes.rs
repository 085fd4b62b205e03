//! Confusion matrices, with precision and recall for each class.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::Statistic;
use super::truth::{Sheets, Truth};
use crate::pan::Task;
use crate::table::{Cell, Table};

/// More classes than this are not tabulated.
const MOST_CLASSES: usize = 60;

/// How often each true class got each answer.
#[derive(Default)]
pub struct Confusion(BTreeMap<(i64, i64), usize>);

impl Confusion {
    pub fn add(&mut self, truth: &[i64], answers: &[i64]) {
        truth
            .iter()
            .zip(answers)
            .for_each(|(&right, &given)| *self.0.entry((right, given)).or_default() += 1);
    }

    /// `None` if it is empty or too large to read.
    pub fn table(&self, title: String, name: impl Fn(i64) -> String) -> Option<Table> {
        let classes: BTreeSet<_> = self.0.keys().flat_map(|&(right, given)| [right, given]).collect();
        let count = |right: i64, given: i64| self.0.get(&(right, given)).copied().unwrap_or(0);
        let row = |&class: &i64| {
            let sum = |count: &dyn Fn(i64) -> usize| {
                classes.iter().map(|&other| count(other)).sum::<usize>() as f64
            };
            let counts = [
                count(class, class) as f64,
                sum(&|given| count(class, given)),
                sum(&|right| count(right, class)),
            ];
            let statistics =
                [Statistic::Precision, Statistic::Recall, Statistic::F1].map(|s| Cell::Number(s.of(counts)));
            let cells = classes.iter().map(|&given| Cell::Count(count(class, given)));
            [Cell::Text(name(class))].into_iter().chain(statistics).chain(cells).collect()
        };
        let header = ["True class", "Precision", "Recall", "F1"].map(String::from);
        (1..=MOST_CLASSES).contains(&classes.len()).then(|| Table {
            title,
            note: "Each row is a true class, and each further column an answer.".to_owned(),
            header: header.into_iter().chain(classes.iter().map(|&class| name(class))).collect(),
            rows: classes.iter().map(row).collect(),
        })
    }
}

/// A run's table for each of `tasks` or, in attribution, for each problem.
pub fn tables(truth: &Truth, run: &Sheets, tasks: &BTreeSet<Task>) -> Vec<Table> {
    let mut all: BTreeMap<(Task, usize), Confusion> = BTreeMap::new();
    for (item, sheet) in truth.items.iter().zip(&run.sheets) {
        for &task in tasks.iter().filter(|&&task| task != Task::Borders) {
            let sides = item.truth.as_ref().ok().and_then(|right| right.labels(task)).zip(sheet.labels(task));
            if let Some((right, given)) = sides.filter(|(right, given)| right.len() == given.len()) {
                all.entry((task, if task == Task::Author { item.group } else { 0 }))
                    .or_default()
                    .add(right, given);
            }
        }
    }
    let table = |((task, group), confusion): ((Task, usize), Confusion)| {
        let name = |class: i64| match (task, class) {
            (Task::MultiAuthor, 0 | 1) => ["one", "several"][class as usize].to_owned(),
            (Task::Changes, 0 | 1) => ["no change", "change"][class as usize].to_owned(),
            (Task::Author, _) => truth.author_name(group, class).to_owned(),
            _ => class.to_string(),
        };
        let subject = if task == Task::Author { &truth.lineups[group].name } else { task.title() };
        confusion.table(format!("{subject}: {}", run.name), name)
    };
    all.into_iter().filter_map(table).collect()
}
