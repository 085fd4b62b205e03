//! Counts a run for one measure as PAN's script would, and lists every file that the script trips on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::formula::{Counts, Formula, Labels, label_counts, mean};
use super::grouping::Overlap;
use super::measures::{Measure, Method};
use super::truth::{Fault, Item, Sheet, Sheets, Truth};
use crate::pan::{Answers, Edition, Kind, Task};

/// 2019's measure takes the square of the number of authors.
const MOST_AUTHORS: i64 = 60;

/// A run's result on one measure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Over the documents that could be scored.
    pub value: Option<f64>,
    /// PAN's script would give this number.
    pub is_whole: bool,
    pub scored: usize,
    pub problems: usize,
    /// No solution, or no truth file, answers its task.
    pub is_absent: bool,
    /// 95%, by the bootstrap.
    pub interval: Option<[f64; 2]>,
}

impl Score {
    /// Why there is no whole score, if there is none.
    pub fn shortfall(&self) -> Option<String> {
        match self.value {
            _ if self.is_whole => None,
            _ if self.is_absent => Some("Not scored: the run or the truth does not answer this.".to_owned()),
            Some(value) => Some(format!(
                "No official score. {value:.3} on {} of {} problems.",
                self.scored, self.problems
            )),
            None => Some("Not scored.".to_owned()),
        }
    }
}

/// A run as counts for one measure.
pub struct Tally {
    pub formula: Formula,
    /// For each item; nothing if it is not scored.
    pub counts: Vec<Counts>,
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
    pub fn new(truth: &'a Truth, measure: &'a Measure, runs: &[Sheets]) -> Self {
        let right = |task| {
            truth.items.iter().filter_map(move |item| item.truth.as_ref().ok()?.labels(task)).flatten()
        };
        let given =
            runs.iter().flat_map(|run| &run.sheets).filter_map(|sheet| sheet.labels(measure.task)).flatten();
        let labels = match measure.method {
            Method::Macro(_, Labels::All, labels) => labels.to_vec(),
            Method::Macro(..) => {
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
        self.measure.level.is_none_or(|level| item.id.level() == Some(level))
    }

    /// Counts `run`, and adds what is wrong with its files to `faults`.
    pub fn tally(&self, run: &Sheets, faults: &mut BTreeSet<Fault>) -> Tally {
        let (edition, task, side) = (self.truth.format.edition, self.measure.task, self.side);
        let largest = (self.true_authors.max(run.most_authors) as usize).min(side);
        let formula = match self.measure.method {
            Method::Macro(statistic, labels, _) => Formula::Macro(statistic, labels, self.labels.len()),
            Method::Oci => Formula::Oci { side, largest },
            Method::Rank => Formula::Rank { side, largest },
            _ => Formula::Ratio,
        };
        let covered = || self.truth.items.iter().zip(&run.sheets).filter(|(item, _)| self.covers(item));
        let lacks =
            |side: Vec<&Answers>| !side.is_empty() && side.iter().all(|answers| answers.get(task).is_none());
        let given = covered()
            .filter_map(|(_, sheet)| if let Sheet::Given(answers) = sheet { Some(answers) } else { None });
        let is_other_level = self.measure.level.is_some()
            && self.truth.levels.len() > 1
            && covered().all(|(_, sheet)| matches!(sheet, Sheet::Missing));
        let is_absent = is_other_level
            || lacks(given.collect())
            || lacks(covered().filter_map(|(item, _)| item.truth.as_ref().ok()).collect());
        let mut score =
            Score { is_whole: !is_absent, is_absent, problems: covered().count(), ..Score::default() };

        let mut counts = vec![Counts::new(); run.sheets.len()];
        let items = self.truth.items.iter().zip(&run.sheets).zip(&mut counts);
        for ((item, sheet), counts) in items.filter(|((item, _), _)| !is_absent && self.covers(item)) {
            let (counted, fault) = self.count(item, sheet);
            score.is_whole &=
                !matches!(sheet, Sheet::Broken) && fault.as_ref().is_none_or(|fault| !fault.stops);
            score.scored += usize::from(counted.is_some());
            let first = item.group * formula.columns();
            counts.extend(counted.into_iter().flatten().map(|(column, count)| (first + column, count)));
            faults.extend(fault);
        }
        score.is_whole &=
            run.sheets.iter().any(|sheet| matches!(sheet, Sheet::Given(_))) || edition == Edition::Y2017;
        score.is_whole &= edition != Edition::Y2020 || self.truth.levels.len() == 2;
        let mut tally = Tally { formula, counts, width: self.truth.groups() * formula.columns(), score };
        let sums = tally.sums(0..run.sheets.len());
        let each = sums.chunks(formula.columns().max(1)).filter_map(|block| formula.value(block));
        tally.score.value = match edition {
            Edition::Attribution2018 => mean(each).map(rounded),
            Edition::Attribution2019 => mean(each.map(rounded)).map(rounded),
            _ => mean(each),
        };
        tally.score.is_whole &= tally.score.value.is_some();
        tally
    }

    fn count(&self, item: &Item, sheet: &Sheet) -> (Option<Counts>, Option<Fault>) {
        let (edition, task, method) = (self.truth.format.edition, self.measure.task, self.measure.method);
        let key = task.key(edition);
        let fault =
            |kind, stops, fault: String| Some(Fault { stops, file: self.truth.path(kind, &item.id), fault });
        let labels = |answers: &'_ Answers| match answers.get(task) {
            Some(labels) => labels.map(<[_]>::to_vec).map_err(String::from),
            None => Err(format!("it has no `{key}`")),
        };
        let right = match item.truth.as_ref().map_err(String::clone).and_then(labels) {
            Ok(right) => right,
            Err(reason) => return (None, fault(Kind::Truth, true, reason)),
        };
        let passed = |what: &str| fault(Kind::Solution, false, what.to_owned());
        let given = match (sheet, edition) {
            (Sheet::Given(answers), _) => labels(answers),
            (Sheet::Broken, _) => return (None, None),
            (_, Edition::Y2017) => {
                return (
                    Some(vec![(1, 1.0)]),
                    passed("it is missing, so it adds 0 to each measure, which improves windowDiff"),
                );
            }
            (_, Edition::Y2018) => {
                let counts = (method == Method::Accuracy).then(|| vec![(1, 1.0)]);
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
                    format!("`{key}` has length {}, and the truth's has {}", given.len(), right.len());
                match edition >= Edition::Y2022 {
                    true => (None, passed(&format!("{lengths}, so it is skipped at no cost"))),
                    false => (None, fault(Kind::Solution, true, lengths)),
                }
            }
            Ok(given) => match self.compare(item, &right, &given) {
                Ok(counts) => (Some(counts), None),
                Err((kind, reason)) => (None, fault(kind, self.measure.about.is_official, reason)),
            },
            Err(reason) => (None, fault(Kind::Solution, true, reason)),
        }
    }

    fn compare(&self, item: &Item, right: &[i64], given: &[i64]) -> Result<Counts, (Kind, String)> {
        let one = |value: f64| vec![(0, value), (1, 1.0)];
        let too_many =
            |most: usize| (Kind::Solution, format!("it or its truth has no authors, or more than {most}"));
        let overlap = || Overlap::new(right, given).ok_or_else(|| too_many(Overlap::MOST_AUTHORS));
        let agrees = || one(((right[0] > 1) == (given[0] > 1)).into());
        let cell = |first: usize| match right[0].max(given[0]) > MOST_AUTHORS {
            true => Err(too_many(MOST_AUTHORS as usize)),
            false => Ok((right[0] > 1)
                .then(|| (first + (right[0] - 1) as usize * self.side + given[0] as usize - 1, 1.0))),
        };
        Ok(match self.measure.method {
            Method::Accuracy | Method::AccuracySolved => {
                vec![
                    (0, right.iter().zip(given).filter(|(a, b)| a == b).count() as f64),
                    (1, right.len() as f64),
                ]
            }
            Method::Macro(..) => label_counts(&self.labels, right, given),
            Method::Window(which) => {
                let gaps = item.shape.as_ref().and_then(|shape| shape.gaps.as_ref());
                one(gaps
                    .ok_or((Kind::Text, "it is missing, and 2017’s measures need it".to_owned()))?
                    .scores(right, given)[which])
            }
            Method::SingleOrMulti => agrees(),
            Method::Oci => cell(0)?.into_iter().collect(),
            Method::Rank => agrees().into_iter().chain(cell(2)?).collect(),
            Method::Diarisation(which) => one(overlap()?.der_and_jer()[which]),
            Method::AdjustedRand => one(overlap()?.adjusted_rand()),
            Method::BCubed => one(overlap()?.b_cubed()),
        })
    }

    /// A label of a fixed set that the truth never gives, which caps the score.
    pub fn cap(&self) -> Option<String> {
        let Method::Macro(_, Labels::All, labels) = self.measure.method else { return None };
        let items = self.truth.items.iter().filter(|item| self.covers(item));
        let given: BTreeSet<_> =
            items.filter_map(|item| item.truth.as_ref().ok()?.labels(self.measure.task)).flatten().collect();
        let absent: Vec<_> =
            labels.iter().filter(|label| !given.contains(label)).map(i64::to_string).collect();
        (!absent.is_empty() && !given.is_empty()).then(|| {
            format!(
                "The truth never has {} in `{}`, so {} cannot pass {}.",
                absent.join(" or "),
                self.measure.task.key(self.truth.format.edition),
                self.measure.about.full_key(),
                rounded(1.0 - absent.len() as f64 / labels.len() as f64)
            )
        })
    }
}
