//! A run's confusion matrices.

use std::collections::{BTreeMap, BTreeSet};

use super::truth::{Predictions, Truth};
use crate::numeric::Confusion;
use crate::pan::Task;
use crate::report::table::{Coverage, Table};

/// A run's table for each of `tasks` or, in attribution, for each problem.
pub fn tables(truth: &Truth, run: &Predictions, tasks: &BTreeSet<Task>) -> Vec<Table> {
    // With each matrix, the documents that are in it and those that should be.
    let mut all: BTreeMap<(Task, usize), (Confusion, usize, usize)> = BTreeMap::new();
    for (item, prediction) in truth.items.iter().zip(&run.predictions) {
        let asked = truth.format.at(item.id.level()).tasks().iter();
        for &task in asked.filter(|&task| tasks.contains(task) && *task != Task::Borders) {
            let (confusion, answered, documents) =
                all.entry((task, if task == Task::Author { item.group } else { 0 })).or_default();
            *documents += 1;
            let sides =
                item.truth.as_ref().ok().and_then(|right| right.labels(task)).zip(prediction.labels(task));
            if let Some((right, given)) = sides.filter(|(right, given)| right.len() == given.len()) {
                confusion.add(right, given);
                *answered += 1;
            }
        }
    }
    let table = |((task, group), (confusion, answered, documents)): ((Task, usize), (Confusion, _, _))| {
        let name = |class: i64| match (task, class) {
            (Task::MultiAuthor, 0) => "one".to_owned(),
            (Task::MultiAuthor, 1) => "several".to_owned(),
            (Task::Changes, 0) => "no change".to_owned(),
            (Task::Changes, 1) => "change".to_owned(),
            (Task::Author, _) => truth.author_name(group, class).to_owned(),
            _ => class.to_string(),
        };
        let subject = if task == Task::Author { &truth.lineups[group].name } else { task.title() };
        let mut table = confusion.table(format!("{subject}: {}", run.name), name)?;
        // The header is the one part that every export keeps.
        table.header[0] += &Coverage { answered, documents, is_official: true }.to_string();
        Some(table)
    };
    all.into_iter().filter_map(table).collect()
}
