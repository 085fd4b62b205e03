//! A confusion matrix as a table, with precision and recall for each class.

use super::table::{Cell, Table};
use crate::numeric::Confusion;
use crate::pan::metrics::formula::Statistic;

/// More classes than this are not tabulated.
const MOST_CLASSES: usize = 60;

impl Confusion {
    /// `None` if it is empty or too large to read.
    pub fn table(&self, title: String, name: impl Fn(i64) -> String) -> Option<Table> {
        let classes = self.classes();
        let count = |right: i64, given: i64| self.count(right, given);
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
