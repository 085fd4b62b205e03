//! A run's confusion matrices.

use std::collections::{BTreeMap, BTreeSet};

use super::truth::{Predictions, Truth};
use crate::numeric::Confusion;
use crate::pan::Task;
use crate::report::table::Table;

/// A run's table for each of `tasks` or, in attribution, for each problem.
pub fn tables(truth: &Truth, run: &Predictions, tasks: &BTreeSet<Task>) -> Vec<Table> {
    let mut all: BTreeMap<(Task, usize), Confusion> = BTreeMap::new();
    for (item, prediction) in truth.items.iter().zip(&run.predictions) {
        for &task in tasks.iter().filter(|&&task| task != Task::Borders) {
            let sides =
                item.truth.as_ref().ok().and_then(|right| right.labels(task)).zip(prediction.labels(task));
            if let Some((right, given)) = sides.filter(|(right, given)| right.len() == given.len()) {
                all.entry((task, if task == Task::Author { item.group } else { 0 }))
                    .or_default()
                    .add(right, given);
            }
        }
    }
    let table = |((task, group), confusion): ((Task, usize), Confusion)| {
        let name = |class: i64| match (task, class) {
            (Task::MultiAuthor, 0) => "one".to_owned(),
            (Task::MultiAuthor, 1) => "several".to_owned(),
            (Task::Changes, 0) => "no change".to_owned(),
            (Task::Changes, 1) => "change".to_owned(),
            (Task::Author, _) => truth.author_name(group, class).to_owned(),
            _ => class.to_string(),
        };
        let subject = if task == Task::Author { &truth.lineups[group].name } else { task.title() };
        confusion.table(format!("{subject}: {}", run.name), name)
    };
    all.into_iter().filter_map(table).collect()
}
