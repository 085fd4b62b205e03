//! The answers for one document, as the truth and solution files of any edition hold them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::edition::{Edition, Format, Task};
use crate::files::FileError;

/// The answers in one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// For each task that it has: the labels, or why they cannot be read.
    tasks: BTreeMap<Task, Result<Vec<i64>, FileError>>,
    /// Of a truth file, where it has them: its source, and the author of each stretch.
    pub site: Option<String>,
    pub structure: Vec<String>,
}

/// Reads a JSON file.
pub fn json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
        let place = format!("line {}, column {}", error.line(), error.column());
        match (error.is_data(), error.is_eof()) {
            (true, _) => FileError::WrongFormat(format!(
                "a key is missing or a value is of the wrong kind, by {place}"
            )),
            (_, true) => FileError::InvalidJson("its end is missing".to_owned()),
            _ => FileError::InvalidJson(format!("see {place}")),
        }
    })
}

impl Answers {
    /// PAN 2021's three answers and the number of authors, from each paragraph's author.
    pub fn from_authors(authors: &[u32]) -> Self {
        let changes: Vec<_> = authors.array_windows().map(|[a, b]| i64::from(a != b)).collect();
        Self::default()
            .with(Task::MultiAuthor, [changes.contains(&1).into()])
            .with(Task::Changes, changes)
            .with(Task::ParagraphAuthors, authors.iter().map(|&author| author.into()))
            .with(Task::AuthorCount, [authors.iter().copied().max().unwrap_or(1).into()])
    }

    #[must_use]
    pub fn with(mut self, task: Task, labels: impl IntoIterator<Item = i64>) -> Self {
        self.tasks.insert(task, Ok(labels.into_iter().collect()));
        self
    }

    /// Reads a truth or solution file of the style change task.
    ///
    /// # Errors
    /// If it is not a JSON object. A bad value under one key leaves the others readable.
    pub fn parse(bytes: &[u8], edition: Edition) -> Result<Self, FileError> {
        let object: Map<_, _> = json(bytes)?;
        let labels = |task: Task, value: &Value| match task {
            Task::AuthorCount => count(value).map(|count| vec![count]).ok_or("a number from 1 to 1000"),
            Task::MultiAuthor => label(value).map(|label| vec![label]).ok_or("a whole number"),
            _ => {
                value.as_array().and_then(|l| l.iter().map(label).collect()).ok_or("a list of whole numbers")
            }
        };
        let read = |&task: &Task| {
            let key = task.key(edition);
            Some((
                task,
                labels(task, object.get(key)?).map_err(|expected| FileError::WrongValue {
                    key: key.to_owned(),
                    expected: expected.to_owned(),
                }),
            ))
        };
        let tasks: &[_] = match edition.is_early() {
            true => &[Task::MultiAuthor, Task::Borders, Task::AuthorCount],
            false => &[Task::MultiAuthor, Task::Changes, Task::ParagraphAuthors, Task::AuthorCount],
        };
        let structure = object.get("structure").and_then(Value::as_array).into_iter().flatten();
        Ok(Self {
            tasks: tasks.iter().filter_map(read).collect(),
            site: object.get("site").and_then(Value::as_str).map(String::from),
            structure: structure.map(Value::to_string).collect(),
        })
    }

    /// `None` if the file does not have the task's key.
    pub fn get(&self, task: Task) -> Option<Result<&[i64], &FileError>> {
        Some(self.tasks.get(&task)?.as_deref())
    }

    /// The task's labels, if the file has them.
    pub fn labels(&self, task: Task) -> Option<&[i64]> {
        self.get(task)?.ok()
    }

    /// The first label that the task does not have, and the ones that it has.
    pub fn invalid_label(&self, task: Task) -> Option<(i64, &'static str)> {
        let (valid, expected) = match task {
            Task::MultiAuthor | Task::Changes => (0..=1, "0 or 1"),
            Task::ParagraphAuthors => (1..=i64::MAX, "a number from 1"),
            _ => return None,
        };
        self.labels(task)?.iter().find(|label| !valid.contains(label)).map(|&label| (label, expected))
    }

    /// Whether it gives answers that cannot all be true.
    pub fn contradicts_itself(&self) -> bool {
        let changes = self.labels(Task::Changes).map(|changes| changes.iter().map(|&c| c != 0).collect());
        let by_authors =
            self.labels(Task::ParagraphAuthors).map(|a| a.array_windows().map(|[a, b]| a != b).collect());
        let several = self.labels(Task::MultiAuthor).map(|several| several[0] != 0);
        let differs = |list: &Vec<bool>| several.is_some_and(|several| several != list.contains(&true));
        changes.iter().chain(&by_authors).any(differs) || changes.zip(by_authors).is_some_and(|(a, b)| a != b)
    }

    /// The keys and values of `tasks`, as `edition` writes them.
    pub fn values(&self, tasks: &[Task], edition: Edition) -> Vec<(&'static str, Value)> {
        let value = |&task: &Task| {
            let value = match self.labels(task)? {
                [several] if task == Task::MultiAuthor && edition == Edition::Y2018 => (*several != 0).into(),
                [one] if !task.is_list() => (*one).into(),
                list => list.into(),
            };
            Some((task.key(edition), value))
        };
        tasks.iter().filter_map(value).collect()
    }

    /// The contents of a solution file.
    pub fn to_json(&self, format: Format) -> String {
        object(self.values(format.tasks(), format.edition))
    }
}

/// A JSON object with a line for each key.
pub fn object(values: Vec<(&str, Value)>) -> String {
    let lines: Vec<_> = values.into_iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// `true`, `1` and `1.0` are one answer.
pub fn label(value: &Value) -> Option<i64> {
    let whole = || value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    value.as_bool().map(i64::from).or_else(whole)
}

/// A fraction is cut off, and a string of digits is accepted.
fn count(value: &Value) -> Option<i64> {
    let number = value.as_f64().map(|number| number as i64).or_else(|| value.as_str()?.trim().parse().ok());
    number.or(label(value)).filter(|count| (1..=1000).contains(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_each_edition_its_own_keys() {
        let answers = Answers::from_authors(&[1, 1, 2, 1]).with(Task::Borders, [7, 30]);
        let written = |edition| answers.to_json(Format { edition, level: None }).replace([' ', '\n'], "");
        assert_eq!(written(Edition::Y2017), r#"{"borders":[7,30]}"#);
        assert_eq!(written(Edition::Y2018), r#"{"changes":true,"positions":[7,30]}"#);
        assert_eq!(written(Edition::Y2019), r#"{"authors":2}"#);
        assert_eq!(written(Edition::Y2020), r#"{"multi-author":1,"changes":[0,1,1]}"#);
        assert_eq!(written(Edition::Y2025), r#"{"changes":[0,1,1]}"#);
    }

    #[test]
    fn a_bad_value_spoils_only_its_own_task() {
        let text =
            "\u{feff}{\"multi-author\": true, \"changes\": [1.0, false], \"paragraph-authors\": [\"a\"]}";
        let answers = Answers::parse(text.as_bytes(), Edition::Y2021).unwrap();
        assert_eq!(answers.labels(Task::MultiAuthor), Some(&[1][..]));
        assert_eq!(answers.labels(Task::Changes), Some(&[1, 0][..]));
        assert_eq!(
            answers.get(Task::ParagraphAuthors).unwrap().unwrap_err().to_string(),
            "“paragraph-authors” is not a list of whole numbers"
        );
    }

    #[test]
    fn finds_contradictions() {
        let agreed = Answers::from_authors(&[1, 2, 2]);
        assert!(!agreed.contradicts_itself());
        assert!(agreed.clone().with(Task::MultiAuthor, [0]).contradicts_itself());
        assert!(agreed.with(Task::Changes, [0, 1]).contradicts_itself());
    }
}
