//! Counts a run for one measure as PAN's script would, and lists every file that the script would fail on or skip.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::formula::{Counts, Formula, Labels, label_counts};
use super::grouping::Overlap;
use super::measures::{Measure, Metric};
use super::truth::{Fault, Item, Prediction, Predictions, Truth};
use crate::numeric::mean;
use crate::pan::{Answers, Edition, FileKind, Task};

/// 2019's measure takes the square of the number of authors.
const MOST_AUTHORS: i64 = 60;

/// A run's result on one measure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Over the documents that could be scored.
    pub value: Option<f64>,
    /// PAN's script would give this number.
    pub is_complete: bool,
    /// The documents with an answer that could be scored, and all that the measure is of.
    pub scored: usize,
    pub problems: usize,
    /// The unanswered documents that cost the run nothing.
    pub skipped: usize,
    /// No solution, or no truth file, answers its task.
    pub is_absent: bool,
    /// 95%, by the bootstrap.
    pub interval: Option<[f64; 2]>,
}

/// A run as counts for one measure.
pub struct Tally {
    pub formula: Formula,
    /// For each item; nothing if it is not scored.
    pub counts: Vec<Counts>,
    /// For each item, whether it has an answer that could be scored.
    pub answered: Vec<bool>,
    /// The number of columns.
    pub width: usize,
    pub score: Score,
}

impl Tally {
    pub fn sums(&self, items: impl IntoIterator<Item = usize>) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        items
            .into_iter()
            .flat_map(|item| &self.counts[item])
            .for_each(|&(column, count)| sums[column] += count);
        sums
    }

    /// The measure on one class, of which `members` are all the true items. Its precision needs the others too.
    pub fn class_value(&self, members: &[usize]) -> Option<f64> {
        let Formula::Macro(statistic, ..) = self.formula else { return self.value(members.iter().copied()) };
        let first = self.counts[*members.first()?].iter().find(|(column, _)| column % 3 == 1)?.0 - 1;
        Some(statistic.of(*self.sums(0..self.counts.len())[first..].first_chunk()?))
    }

    /// The score of a group of items, whose `value` is given.
    pub fn score_of(&self, members: &[usize], value: Option<f64>) -> Score {
        let scored = members.iter().filter(|&&item| self.answered[item]).count();
        let Score { is_complete, is_absent, .. } = self.score;
        Score { value, is_complete, is_absent, scored, problems: members.len(), ..Score::default() }
    }

    /// The measure on some of the items alone.
    pub fn value(&self, items: impl IntoIterator<Item = usize>) -> Option<f64> {
        self.formula.mean_value(&self.sums(items))
    }
}

/// To three places, by the exact value and with halves to even, as Python prints.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.3}").parse().unwrap_or(value)
}

/// What is the same for all runs on one measure, so that their counts can be exchanged.
pub struct Scorer<'a> {
    truth: &'a Truth,
    measure: &'a Measure,
    /// Of a macro average, in order.
    pub labels: Vec<i64>,
    true_authors: i64,
    side: usize,
}

impl<'a> Scorer<'a> {
    pub fn new(truth: &'a Truth, measure: &'a Measure, runs: &[Predictions]) -> Self {
        let right = |task| {
            truth.items.iter().filter_map(move |item| item.truth.as_ref().ok()?.labels(task)).flatten()
        };
        let given = runs
            .iter()
            .flat_map(|run| &run.predictions)
            .filter_map(|prediction| prediction.labels(measure.task))
            .flatten();
        let labels = match measure.metric {
            Metric::Macro(_, Labels::All, labels) => labels.to_vec(),
            Metric::Macro(..) => {
                let counts = |&label: &i64| label != 0 || truth.format.edition != Edition::Attribution2019;
                let labels: BTreeSet<_> = right(measure.task).chain(given).copied().filter(counts).collect();
                labels.into_iter().collect()
            }
            _ => Vec::new(),
        };
        let true_authors = right(Task::AuthorCount).copied().max().unwrap_or(1);
        let side = runs.iter().map(|run| run.most_authors).fold(true_authors, i64::max).min(MOST_AUTHORS);
        Self { truth, measure, labels, true_authors, side: side as usize }
    }

    /// Whether the measure is of this item.
    pub fn covers(&self, item: &Item) -> bool {
        self.measure.about.covers(&item.id)
    }

    /// Counts `run`, and adds what is wrong with its files to `faults`.
    pub fn tally(&self, run: &Predictions, faults: &mut BTreeSet<Fault>) -> Tally {
        let (edition, task, side) = (self.truth.format.edition, self.measure.task, self.side);
        let largest = (self.true_authors.max(run.most_authors) as usize).min(side);
        let formula = match self.measure.metric {
            Metric::Macro(statistic, labels, _) => Formula::Macro(statistic, labels, self.labels.len()),
            Metric::Oci => Formula::Oci { side, largest },
            Metric::Rank => Formula::Rank { side, largest },
            _ => Formula::Ratio,
        };
        let covered = || self.truth.items.iter().zip(&run.predictions).filter(|(item, _)| self.covers(item));
        let lacks =
            |side: Vec<&Answers>| !side.is_empty() && side.iter().all(|answers| answers.get(task).is_none());
        let given = covered().filter_map(|(_, prediction)| {
            if let Prediction::Given(answers) = prediction { Some(answers) } else { None }
        });
        let key = task.key(edition);
        let run_lacks = lacks(given.collect());
        let truth_lacks = lacks(covered().filter_map(|(item, _)| item.truth.as_ref().ok()).collect());
        if self.measure.about.is_official && (run_lacks || truth_lacks) {
            let folder = self.measure.about.level.filter(|_| self.truth.levels.len() > 1);
            let place = folder.map(|level| format!(" for {}", edition.folder(level))).unwrap_or_default();
            let fault = Fault::of_run(true, format!("none of its files{place} has “{key}”"));
            faults.insert(if truth_lacks { Fault { file: "the truth".to_owned(), ..fault } } else { fault });
        }
        let is_absent = run_lacks
            || truth_lacks
            || covered().all(|(_, prediction)| matches!(prediction, Prediction::LevelAbsent));
        let mut score =
            Score { is_complete: !is_absent, is_absent, problems: covered().count(), ..Score::default() };

        let mut counts = vec![Counts::new(); run.predictions.len()];
        let mut answered = vec![false; run.predictions.len()];
        let items = self.truth.items.iter().zip(&run.predictions).zip(counts.iter_mut().zip(&mut answered));
        for ((item, prediction), (counts, answered)) in
            items.filter(|((item, _), _)| !is_absent && self.covers(item))
        {
            let (counted, fault) = self.count(item, prediction);
            score.is_complete &= !matches!(prediction, Prediction::Broken | Prediction::LevelAbsent)
                && fault.as_ref().is_none_or(|fault| !fault.stops);
            *answered = counted.is_some() && matches!(prediction, Prediction::Given(_));
            score.scored += usize::from(*answered);
            score.skipped +=
                usize::from(counted.is_none() || !*answered && self.measure.about.lower_is_better);
            let first = item.group * formula.columns();
            counts.extend(counted.into_iter().flatten().map(|(column, count)| (first + column, count)));
            faults.extend(fault);
        }
        score.is_complete &=
            run.predictions.iter().any(|prediction| matches!(prediction, Prediction::Given(_)))
                || edition == Edition::Y2017;
        score.is_complete &= edition != Edition::Y2020 || self.truth.levels.len() == 2;
        let mut tally =
            Tally { formula, counts, answered, width: self.truth.groups() * formula.columns(), score };
        let sums = tally.sums(0..run.predictions.len());
        let each = sums.chunks(formula.columns().max(1)).filter_map(|block| formula.value(block));
        tally.score.value = match edition {
            Edition::Attribution2018 => mean(each).map(rounded),
            Edition::Attribution2019 => mean(each.map(rounded)).map(rounded),
            _ => mean(each),
        };
        tally.score.is_complete &= tally.score.value.is_some();
        tally
    }

    fn count(&self, item: &Item, prediction: &Prediction) -> (Option<Counts>, Option<Fault>) {
        let (edition, task, metric) = (self.truth.format.edition, self.measure.task, self.measure.metric);
        let key = task.key(edition);
        let fault =
            |kind, stops, fault: String| Some(Fault { stops, file: self.truth.path(kind, &item.id), fault });
        let labels = |answers: &'_ Answers| match answers.get(task) {
            Some(labels) => labels.map(<[_]>::to_vec).map_err(ToString::to_string),
            None => Err(format!("it has no “{key}”")),
        };
        let right = match item.truth.as_ref().map_err(ToString::to_string).and_then(labels) {
            Ok(right) => right,
            Err(reason) => return (None, fault(FileKind::Truth, true, reason)),
        };
        let passed = |what: &str| fault(FileKind::Solution, false, what.to_owned());
        let given = match (prediction, edition) {
            (Prediction::Given(answers), _) => labels(answers),
            (Prediction::Broken | Prediction::LevelAbsent, _) => return (None, None),
            (_, Edition::Y2017) => {
                return (
                    Some(vec![(1, 1.0)]),
                    passed("it is missing, so it adds 0 to each measure, which improves windowDiff"),
                );
            }
            (_, Edition::Y2018) => {
                let counts = (metric == Metric::Accuracy).then(|| vec![(1, 1.0)]);
                return (
                    counts,
                    passed("it is missing, so it counts as wrong, and accuracy_solved leaves it out"),
                );
            }
            _ if task == Task::Author => {
                let fault = Fault {
                    stops: false,
                    file: item.name.clone(),
                    fault: "it has no answer, which is taken as <UNK>".to_owned(),
                };
                return (self.compare(item, &right, &[0]).ok(), Some(fault));
            }
            _ => Err("it is missing".to_owned()),
        };
        match given {
            Ok(given) if task != Task::Borders && given.len() != right.len() => {
                let lengths =
                    format!("“{key}” has length {}, and the truth's has {}", given.len(), right.len());
                match edition >= Edition::Y2022 {
                    true => (None, passed(&format!("{lengths}, so it is skipped without a penalty"))),
                    false => (None, fault(FileKind::Solution, true, lengths)),
                }
            }
            Ok(given) => match self.compare(item, &right, &given) {
                Ok(counts) => (Some(counts), None),
                Err((kind, reason)) => (None, fault(kind, self.measure.about.is_official, reason)),
            },
            Err(reason) => (None, fault(FileKind::Solution, true, reason)),
        }
    }

    fn compare(&self, item: &Item, right: &[i64], given: &[i64]) -> Result<Counts, (FileKind, String)> {
        let one = |value: f64| vec![(0, value), (1, 1.0)];
        let too_many = |most: usize| {
            (FileKind::Solution, format!("it or its truth has no authors, or more than {most}"))
        };
        let overlap = || Overlap::new(right, given).ok_or_else(|| too_many(Overlap::MOST_AUTHORS));
        let agrees = || one(((right[0] > 1) == (given[0] > 1)).into());
        let cell = |first: usize| match right[0].max(given[0]) > MOST_AUTHORS {
            true => Err(too_many(MOST_AUTHORS as usize)),
            false => Ok((right[0] > 1)
                .then(|| (first + (right[0] - 1) as usize * self.side + given[0] as usize - 1, 1.0))),
        };
        Ok(match self.measure.metric {
            Metric::Accuracy | Metric::AccuracySolved => {
                vec![
                    (0, right.iter().zip(given).filter(|(a, b)| a == b).count() as f64),
                    (1, right.len() as f64),
                ]
            }
            Metric::Macro(..) => label_counts(&self.labels, right, given),
            Metric::Window(which) => {
                let gaps = item.shape.as_ref().and_then(|shape| shape.gaps.as_ref());
                one(gaps
                    .ok_or((FileKind::Text, "it is missing, and 2017’s measures need it".to_owned()))?
                    .scores(right, given)[which])
            }
            Metric::SingleOrMulti => agrees(),
            Metric::Oci => cell(0)?.into_iter().collect(),
            Metric::Rank => agrees().into_iter().chain(cell(2)?).collect(),
            Metric::Diarisation(which) => one(overlap()?.der_and_jer()[which]),
            Metric::AdjustedRand => one(overlap()?.adjusted_rand()),
            Metric::BCubed => one(overlap()?.b_cubed()),
        })
    }

    /// A label of a fixed set that the truth never gives, which caps the score.
    pub fn cap(&self) -> Option<String> {
        let Metric::Macro(_, Labels::All, labels) = self.measure.metric else { return None };
        let items = self.truth.items.iter().filter(|item| self.covers(item));
        let given: BTreeSet<_> =
            items.filter_map(|item| item.truth.as_ref().ok()?.labels(self.measure.task)).flatten().collect();
        let absent: Vec<_> =
            labels.iter().filter(|label| !given.contains(label)).map(i64::to_string).collect();
        (!absent.is_empty() && !given.is_empty()).then(|| {
            format!(
                "The truth never has {} in “{}”, so {} cannot be higher than {}.",
                absent.join(" or "),
                self.measure.task.key(self.truth.format.edition),
                self.measure.about.full_key(),
                rounded(1.0 - absent.len() as f64 / labels.len() as f64)
            )
        })
    }
}
