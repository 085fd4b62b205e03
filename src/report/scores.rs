//! An assessment as tables.

use super::table::{Cell, Coverage, Table};
use crate::numeric::sorted_by;
use crate::pan::metrics::{Assessment, Bin, Breakdown, MeasureInfo, Score};

impl Assessment {
    /// The measure that PAN ranks systems by.
    pub fn ranked_by(&self) -> usize {
        self.measures.iter().position(|about| matches!(about.key.as_str(), "winF" | "rank")).unwrap_or(0)
    }

    /// The measure to break down first. An F1 over two classes says little of a group that has only one.
    pub fn broken_down_by(&self) -> usize {
        let find = |key: &str| self.measures.iter().position(|about| about.key == key);
        let covers_all =
            |&measure: &usize| self.documents.iter().all(|d| self.measures[measure].covers(&d.id));
        let choices = [find("multi_author_accuracy"), Some(self.ranked_by()), find("changes_accuracy")];
        choices.into_iter().flatten().find(covers_all).unwrap_or(self.ranked_by())
    }

    /// The runs, best first by `measure`. A document that a run skips counts as wrong here.
    pub fn ranking(&self, measure: usize) -> Vec<usize> {
        let key = |run: &usize| {
            let score = &self.runs[*run].scores[measure];
            let merit = |value: f64| if self.measures[measure].lower_is_better { 1.0 - value } else { value };
            let kept = 1.0 - score.skipped as f64 / score.problems.max(1) as f64;
            (!score.is_complete, score.value.map_or(f64::INFINITY, |value| -merit(value) * kept))
        };
        let runs: Vec<_> = (0..self.runs.len()).collect();
        sorted_by(&runs, |a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)))
    }

    pub fn leaderboard(&self, measure: usize) -> Table {
        let row = |run: usize| {
            let run = &self.runs[run];
            [Cell::Text(run.name.clone())].into_iter().chain(run.scores.iter().map(Score::cell)).collect()
        };
        let name = |about: &MeasureInfo| {
            format!("{}{}", about.title, if about.is_official { "" } else { " (unofficial)" })
        };
        let intervals =
            format!(" In brackets: 95% intervals from {} over documents.", self.rounds("bootstrap round"));
        Table {
            title: "Leaderboard".to_owned(),
            note: format!(
                "Ranked by {}{}.{}",
                self.measures[measure].title,
                if self.runs.iter().any(|run| run.scores[measure].skipped > 0) {
                    ", with skipped documents taken as wrong"
                } else {
                    ""
                },
                if self.resampling.rounds > 0 { &intervals } else { "" }
            ),
            header: ["Run".to_owned()].into_iter().chain(self.measures.iter().map(name)).collect(),
            rows: self.ranking(measure).into_iter().map(row).collect(),
        }
    }

    fn rounds(&self, noun: &str) -> String {
        format!("{} (seed {})", crate::count(self.resampling.rounds as usize, noun), self.resampling.seed)
    }

    /// Each run against each that ranks below it. `None` if there is nothing to test.
    pub fn significance(&self, measure: usize) -> Option<Table> {
        let order = self.ranking(measure);
        let name =
            |&run: &usize| format!("{}{}", self.runs[run].name, self.runs[run].scores[measure].coverage());
        let row = |(place, a): (usize, &usize)| {
            let cell = |(other, &b): (usize, &usize)| {
                Cell::from(self.p_values[measure][*a][b].filter(|_| other > place).map_or("", stars))
            };
            [Cell::Text(name(a))].into_iter().chain(order.iter().enumerate().skip(1).map(cell)).collect()
        };
        (order.len() > 1 && self.resampling.rounds > 0).then(|| Table {
            title: format!("Significance of differences in {}", self.measures[measure].title),
            note: format!(
                "Approximate randomisation, two-sided, {}: = not significant, * p < 0.05, ** p < 0.01, *** p < 0.001.",
                self.rounds("round")
            ),
            header: ["Run".to_owned()].into_iter().chain(order[1..].iter().map(name)).collect(),
            rows: order[..order.len() - 1].iter().enumerate().map(row).collect(),
        })
    }

    /// The groups of a breakdown as far as `measure` covers them, each with the scores of all runs.
    pub fn groups<'a>(&self, breakdown: &'a Breakdown, measure: usize) -> Vec<(Bin, &'a [Score])> {
        let covered = |(bin, scores): (&Bin, &'a Vec<Score>)| {
            let mut bin = bin.clone();
            bin.members.retain(|&member| self.measures[measure].covers(&self.documents[member].id));
            (!bin.members.is_empty()).then_some((bin, &scores[..]))
        };
        breakdown.bins.iter().zip(&breakdown.scores[measure]).filter_map(covered).collect()
    }

    /// A row for each of the [`Self::groups`], with its size and each run's value. [`Table::to_svg`] draws it.
    pub fn breakdown_table(&self, breakdown: &Breakdown, measure: usize) -> Table {
        let row = |(bin, scores): (Bin, &[Score])| {
            let start = [Cell::Text(bin.name), Cell::Count(bin.members.len())];
            start.into_iter().chain(scores.iter().map(Score::cell)).collect()
        };
        let runs = self.runs.iter().map(|run| run.name.clone());
        Table {
            title: format!("{}, by {}", self.measures[measure].title, breakdown.title.to_lowercase()),
            note: String::new(),
            header: [breakdown.title.clone(), "Documents".to_owned()].into_iter().chain(runs).collect(),
            rows: self.groups(breakdown, measure).into_iter().map(row).collect(),
        }
    }

    /// The documents on which two runs give different answers.
    pub fn disagreements(&self, a: usize, b: usize) -> Table {
        let (a, b) = (&self.runs[a], &self.runs[b]);
        let rows = self
            .documents
            .iter()
            .zip(a.marks.iter().zip(&b.marks))
            .filter(|(_, (a, b))| a.digest != b.digest);
        Table {
            title: format!("Where {} and {} disagree", a.name, b.name),
            note: String::new(),
            header: ["Document", "Truth", &a.name, &b.name].map(String::from).into(),
            rows: rows
                .map(|(d, (a, b))| {
                    [&d.name, &d.truth, &a.answer, &b.answer].map(|t| Cell::Text(t.clone())).into()
                })
                .collect(),
        }
    }
}

impl Score {
    pub fn coverage(&self) -> Coverage {
        Coverage { answered: self.scored, documents: self.problems, is_official: self.is_complete }
    }

    fn cell(&self) -> Cell {
        self.value.map_or("".into(), |value| Cell::Score(value, self.interval, self.coverage()))
    }

    /// Why there is no official score, if there is none.
    pub fn shortfall(&self) -> Option<String> {
        match self.value {
            _ if self.is_complete => None,
            _ if self.is_absent => Some("Not scored: the run or the truth does not answer this.".to_owned()),
            Some(value) => Some(format!(
                "No official score. {value:.3} on {} of {} problems.",
                self.scored, self.problems
            )),
            None => Some("Not scored.".to_owned()),
        }
    }
}

/// The notation of PAN 2018's overview.
fn stars(p_value: f64) -> &'static str {
    match p_value {
        ..0.001 => "***",
        ..0.01 => "**",
        ..0.05 => "*",
        _ => "=",
    }
}
