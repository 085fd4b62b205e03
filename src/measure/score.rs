//! Scores a run by PAN 2021's measures, and lists every file that the official script would trip on.

use serde::Serialize;

use super::f1::Tally;
use crate::pan::{Answers, Id, Kind, Sheets, Task};

/// What a task's score means, in a line.
pub fn explanation(task: Task) -> &'static str {
    match task {
        Task::MultiAuthor => "Macro F1 over documents, with one author and several counting equally.",
        Task::Changes => "Macro F1 over all boundaries, pooled over documents.",
        Task::ParagraphAuthors => {
            "Macro F1 of author numbers 1 to 4, pooled over documents. It depends on numbering: the right groups under other numbers are wrong."
        }
    }
}

/// Something wrong with a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub file: String,
    pub fault: String,
}

/// A task's score over the problems that could be scored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TaskScore {
    pub value: f64,
    pub scored: usize,
}

/// A run's scores.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    /// The number of truth files.
    pub problems: usize,
    pub faults: Vec<Fault>,
    /// Tasks that no solution, or no truth file, answers.
    pub absent: Vec<Task>,
    tasks: [Option<TaskScore>; 3],
}

impl Scores {
    pub fn new(truth: &Sheets, run: &Sheets) -> Self {
        let is_absent = |side: &Sheets, task| {
            let mut readable = side.values().flatten().peekable();
            readable.peek().is_some() && readable.all(|answers| answers.get(task).is_none())
        };
        let (absent, present): (Vec<_>, Vec<_>) =
            Task::ALL.iter().partition(|&&task| is_absent(truth, task) || is_absent(run, task));
        let mut tallies: [(Tally, usize); 3] = Default::default();
        let mut faults = Vec::new();
        let mut fault = |kind: Kind, id: &Id, fault: &str| {
            faults.push(Fault { file: kind.file_name(id), fault: fault.to_owned() })
        };
        for (id, right) in truth {
            match (right, run.get(id)) {
                (Err(reason), _) => fault(Kind::Truth, id, reason),
                (_, None) => fault(Kind::Solution, id, "it is missing"),
                (Ok(right), Some(Ok(given))) => {
                    for &task in &present {
                        match pair(task, right, given) {
                            Ok([right, given]) => {
                                let (tally, scored) = &mut tallies[task as usize];
                                tally.add(right, given);
                                *scored += 1;
                            }
                            Err((kind, reason)) => fault(kind, id, &reason),
                        }
                    }
                }
                // Listed below, with any surplus solution that is broken too.
                (_, Some(Err(_))) => {}
            }
        }
        for (id, given) in run {
            given.as_ref().err().into_iter().for_each(|reason| fault(Kind::Solution, id, reason));
        }
        let score = |task: Task| {
            let (tally, scored) = &tallies[task as usize];
            let labels = match task {
                Task::MultiAuthor => tally.labels(),
                Task::Changes => vec![0, 1],
                Task::ParagraphAuthors => vec![1, 2, 3, 4],
            };
            (*scored > 0).then(|| TaskScore { value: tally.macro_f1(&labels), scored: *scored })
        };
        Self { problems: truth.len(), faults, absent, tasks: Task::ALL.map(score) }
    }

    /// The task's official measure, if every problem could be scored for it.
    pub fn official(&self, task: Task) -> Option<f64> {
        self.tasks[task as usize].filter(|score| score.scored == self.problems).map(|score| score.value)
    }

    /// The task's score, if only some problems could be scored for it. It is not official.
    pub fn partial(&self, task: Task) -> Option<TaskScore> {
        self.tasks[task as usize].filter(|score| score.scored < self.problems)
    }

    /// Whether the official script would score this run, and give these numbers.
    pub fn is_complete(&self) -> bool {
        self.faults.is_empty() && self.absent.is_empty()
    }

    /// The contents of `evaluation.txt`, with a record for each [`Self::official`] score.
    pub fn evaluation_file(&self) -> String {
        let record = |task: Task| {
            let value = python_float(self.official(task)?);
            Some(format!("measure{{\n  key: \"{}\"\n  value: \"{value}\"\n}}\n", task.measure()))
        };
        Task::ALL.into_iter().filter_map(record).collect()
    }
}

/// The labels of both sides, or the side at fault and why.
fn pair<'a>(task: Task, right: &'a Answers, given: &'a Answers) -> Result<[&'a [i64]; 2], (Kind, String)> {
    let key = task.key();
    let labels = |answers: &'a Answers, kind| match answers.get(task) {
        Some(labels) => labels.map_err(|reason| (kind, reason.to_owned())),
        None => Err((kind, format!("it has no `{key}`"))),
    };
    let (right, given) = (labels(right, Kind::Truth)?, labels(given, Kind::Solution)?);
    if right.len() != given.len() {
        return Err((
            Kind::Solution,
            format!("`{key}` has length {}, and the truth's has {}", given.len(), right.len()),
        ));
    }
    Ok([right, given])
}

/// As Python prints a float, which differs from Rust only in its exponent of at least two digits.
fn python_float(value: f64) -> String {
    let text = format!("{value:?}");
    text.split_once("e-").map_or(text.clone(), |(digits, exponent)| format!("{digits}e-{exponent:0>2}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheets(documents: &[&[u32]]) -> Sheets {
        documents
            .iter()
            .zip(1..)
            .map(|(authors, n)| (Id::from(n), Ok(Answers::from_authors(authors))))
            .collect()
    }

    fn truth() -> Sheets {
        sheets(&[&[1, 1, 1], &[1, 2, 2], &[1, 2, 3, 1]])
    }

    #[test]
    fn matches_values_worked_by_hand() {
        let scores = Scores::new(&truth(), &sheets(&[&[1, 1, 2], &[1, 2, 2], &[1, 2, 5, 1]]));
        // Task 1: label 0 has F1 0, label 1 has 4/5. Task 2: 4/5 and 8/9. Task 3: 10/11, 6/7, 0 and 0.
        let expected = [0.4, (0.8 + 8.0 / 9.0) / 2.0, (10.0 / 11.0 + 6.0 / 7.0) / 4.0];
        for (task, expected) in Task::ALL.into_iter().zip(expected) {
            assert!((scores.official(task).unwrap() - expected).abs() < 1e-12, "{task:?}");
        }
        assert!(scores.is_complete());
    }

    #[test]
    fn absent_labels_cap_tasks_2_and_3_but_not_task_1() {
        let one = sheets(&[&[1, 1]]);
        let record = |n, value| format!("measure{{\n  key: \"task{n}_score\"\n  value: \"{value}\"\n}}\n");
        assert_eq!(
            Scores::new(&one, &one).evaluation_file(),
            record(1, "1.0") + &record(2, "0.5") + &record(3, "0.25")
        );
    }

    #[test]
    fn wrong_lengths_that_cancel_are_not_scored_out_of_step() {
        let scores = Scores::new(&truth(), &sheets(&[&[1, 1, 1, 1], &[1, 2], &[1, 2, 3, 1]]));
        assert_eq!(scores.official(Task::MultiAuthor), Some(1.0));
        assert_eq!(scores.official(Task::Changes), None);
        assert_eq!(scores.partial(Task::Changes), Some(TaskScore { value: 0.5, scored: 1 }));
        assert_eq!(scores.faults.len(), 4);
        assert!(!scores.evaluation_file().contains("task2"));
    }

    #[test]
    fn names_missing_and_broken_files() {
        let mut run = truth();
        run.remove(&Id::from(1));
        run.insert(Id::from(9), Answers::parse(b"{"));
        let scores = Scores::new(&truth(), &run);
        let files: Vec<_> = scores.faults.iter().map(|fault| fault.file.as_str()).collect();
        assert_eq!(files, ["solution-problem-1.json", "solution-problem-9.json"]);
        assert_eq!(scores.evaluation_file(), "");
    }

    #[test]
    fn a_run_of_two_tasks_gets_those_two() {
        let run = Sheets::from([(Id::from(1), Answers::parse(br#"{"multi-author": 1, "changes": [1, 0]}"#))]);
        let scores = Scores::new(&sheets(&[&[1, 2, 2]]), &run);
        assert_eq!(Task::ALL.map(|task| scores.official(task)), [Some(1.0), Some(1.0), None]);
        assert_eq!((scores.faults.len(), &scores.absent[..]), (0, &[Task::ParagraphAuthors][..]));
    }

    #[test]
    fn prints_floats_as_python_does() {
        assert_eq!([0.0, 0.0001, 0.00005, 5.5e-17].map(python_float), ["0.0", "0.0001", "5e-05", "5.5e-17"]);
    }
}
