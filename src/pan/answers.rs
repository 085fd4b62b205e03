//! PAN 2021's three answers for one document, as truth and solution files hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Id;

/// One of PAN 2021's questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    MultiAuthor,
    Changes,
    ParagraphAuthors,
}

impl Task {
    pub const ALL: [Self; 3] = [Self::MultiAuthor, Self::Changes, Self::ParagraphAuthors];

    /// Its key in truth and solution files.
    pub fn key(self) -> &'static str {
        ["multi-author", "changes", "paragraph-authors"][self as usize]
    }

    /// The official key of its score.
    pub fn measure(self) -> &'static str {
        ["task1_score", "task2_score", "task3_score"][self as usize]
    }

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        ["Task 1: one author or several", "Task 2: changes", "Task 3: authors"][self as usize]
    }
}

/// The files of one side by problem, each with its answers or with what is wrong with it.
pub type Sheets = BTreeMap<Id, Result<Answers, String>>;

/// The answers in one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    /// For each [`Task`]: nothing, the labels, or why they cannot be read.
    tasks: [Option<Result<Vec<i64>, String>>; 3],
    /// It has the further keys of PAN 2021's own truth files.
    pub is_from_pan: bool,
}

impl Answers {
    /// All three answers, from each paragraph's author.
    pub fn from_authors(authors: &[u32]) -> Self {
        let changes: Vec<_> = authors.windows(2).map(|pair| i64::from(pair[0] != pair[1])).collect();
        let several = vec![i64::from(changes.contains(&1))];
        let authors = authors.iter().map(|&author| author.into()).collect();
        Self { tasks: [several, changes, authors].map(|labels| Some(Ok(labels))), is_from_pan: false }
    }

    /// Reads a truth or solution file.
    ///
    /// # Errors
    /// If it is not a JSON object. A bad value under one key leaves the others readable.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let parsed = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
            .map_err(|error| format!("it is not valid JSON ({error})"))?;
        let Value::Object(object) = parsed else {
            return Err("it is not a JSON object".to_owned());
        };
        let labels = |task: Task, value: &Value| match (task, value) {
            (Task::MultiAuthor, one) => label(one).map(|label| vec![label]).ok_or("a whole number"),
            (_, list) => {
                list.as_array().and_then(|l| l.iter().map(label).collect()).ok_or("a list of whole numbers")
            }
        };
        let read = |task: Task| {
            Some(
                labels(task, object.get(task.key())?)
                    .map_err(|what| format!("`{}` is not {what}", task.key())),
            )
        };
        let site = object.get("site").and_then(Value::as_str).unwrap_or_default();
        Ok(Self {
            tasks: Task::ALL.map(read),
            is_from_pan: site.ends_with(".7z") && object.contains_key("structure"),
        })
    }

    /// `None` if the file does not have the task's key.
    pub fn get(&self, task: Task) -> Option<Result<&[i64], &str>> {
        Some(self.tasks[task as usize].as_ref()?.as_deref().map_err(String::as_str))
    }

    /// The task's labels, if the file has them.
    pub fn labels(&self, task: Task) -> Option<&[i64]> {
        self.get(task)?.ok()
    }

    /// The task's labels as JSON.
    pub fn value(&self, task: Task) -> Option<Value> {
        let labels = self.labels(task)?;
        Some(if task == Task::MultiAuthor { labels[0].into() } else { labels.into() })
    }

    /// The contents of a solution file.
    pub fn to_json(&self) -> String {
        let line = |task: Task| Some(format!("  \"{}\": {}", task.key(), self.value(task)?));
        format!("{{\n{}\n}}\n", Task::ALL.into_iter().filter_map(line).collect::<Vec<_>>().join(",\n"))
    }
}

/// `true`, `1` and `1.0` are one answer.
fn label(value: &Value) -> Option<i64> {
    let whole = || value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    value.as_bool().map(i64::from).or_else(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_back_what_it_writes() {
        let answers = Answers::from_authors(&[1, 1, 2, 1]);
        assert_eq!(answers.labels(Task::Changes), Some(&[0, 1, 1][..]));
        assert_eq!(Answers::parse(answers.to_json().as_bytes()), Ok(answers));
    }

    #[test]
    fn a_bad_value_spoils_only_its_own_task() {
        let text =
            "\u{feff}{\"multi-author\": true, \"changes\": [1.0, false], \"paragraph-authors\": [\"a\"]}";
        let answers = Answers::parse(text.as_bytes()).unwrap();
        assert_eq!(answers.labels(Task::MultiAuthor), Some(&[1][..]));
        assert_eq!(answers.labels(Task::Changes), Some(&[1, 0][..]));
        assert_eq!(
            answers.get(Task::ParagraphAuthors),
            Some(Err("`paragraph-authors` is not a list of whole numbers"))
        );
    }
}
