//! The scores of one or more runs against one truth.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

use serde::{Deserialize, Serialize};

use super::breakdown::{self, Bin};
use super::classes;
use super::halting::halted;
use super::measures::{self, Measure, MeasureInfo};
use super::output::{self, OutputFile};
use super::resample::Resampling;
use super::score::{Score, Scorer, Tally};
use super::truth::{Fault, Item, Prediction, Predictions, Truth};
use crate::files::PathError;
use crate::pan::{Answers, Edition, FileKind, Format, Id, Loaded, Task};
use crate::report::table::Table;

/// The files of a dataset. Its texts may be left out, except in 2017.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub format: Format,
    pub truth: &'a Loaded,
    pub info: &'a Loaded,
    pub texts: &'a Loaded,
}

/// Why no run can be scored against a dataset.
#[derive(Debug, thiserror::Error)]
pub enum AssessError {
    #[error("there is no truth in the format of {}", .0.title())]
    NoTruth(Edition),
    /// One of the files that describe an attribution collection cannot be read.
    #[error(transparent)]
    Collection(#[from] PathError),
}

impl From<AssessError> for String {
    fn from(error: AssessError) -> Self {
        error.to_string()
    }
}

/// How a run did on one document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentResult {
    /// Its answer in a few words.
    pub answer: String,
    /// The number of wrong answers, if all of them can be compared with the truth.
    pub mistakes: Option<usize>,
    /// Equal for runs that gave the same answers.
    pub digest: u32,
}

/// A run's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredRun {
    pub name: String,
    /// For each of the [`Assessment::measures`].
    pub scores: Vec<Score>,
    pub faults: Vec<Fault>,
    pub files: Vec<OutputFile>,
    pub classes: Vec<Table>,
    /// For each of the [`Assessment::documents`].
    pub marks: Vec<DocumentResult>,
}

impl ScoredRun {
    /// Whether PAN's script would give a number for every measure.
    pub fn is_complete(&self) -> bool {
        self.faults.iter().all(|fault| !fault.stops) && self.scores.iter().all(|score| score.is_complete)
    }
}

/// A document in the list of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentInfo {
    pub id: Id,
    pub name: String,
    pub words: Option<usize>,
    /// The right answer in a few words.
    pub truth: String,
}

/// The measures on groups of documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub title: String,
    pub bins: Vec<Bin>,
    /// By measure, bin and run. Each is of those members of its bin that the measure covers.
    pub scores: Vec<Vec<Vec<Score>>>,
}

/// Scores, faults, tests and breakdowns of any number of runs.
///
/// ```
/// use seamline::measure::{Assessment, Material, Resampling};
/// use seamline::pan::{Edition, Format, Id, Loaded};
///
/// let file = |json: &str| Loaded::from([(Id::from(1), Ok(json.as_bytes().to_vec().into()))]);
/// let (truth, run, none) = (file(r#"{"changes": [0, 1, 1]}"#), file(r#"{"changes": [0, 0, 1]}"#), Loaded::new());
/// let format = Format { edition: Edition::Y2023, level: None };
/// let material = Material { format, truth: &truth, info: &none, texts: &none };
/// let assessment = Assessment::new(material, &[("mine", &run)], Resampling::default())?;
/// assert_eq!(assessment.official(0), [("f1_score".to_owned(), 2.0 / 3.0)]);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub format: Format,
    pub resampling: Resampling,
    pub measures: Vec<MeasureInfo>,
    /// Notes on the truth that limit every run's score.
    pub remarks: Vec<String>,
    pub runs: Vec<ScoredRun>,
    pub documents: Vec<DocumentInfo>,
    pub breakdowns: Vec<Breakdown>,
    /// By measure and both runs.
    pub p_values: Vec<Vec<Vec<Option<f64>>>>,
}

impl Assessment {
    /// Scores `runs`, each a name and its files.
    ///
    /// # Errors
    /// If the truth is not of this edition at all, or a collection's own files cannot be read.
    pub fn new(
        material: Material,
        runs: &[(&str, &Loaded)],
        resampling: Resampling,
    ) -> Result<Self, AssessError> {
        let Material { format, truth, info, texts } = material;
        let truth = Truth::new(format, truth, info, texts)?;
        if truth.items.is_empty() {
            return Err(AssessError::NoTruth(format.edition));
        }
        let measures = measures::of(&truth);
        let runs: Vec<_> = runs.iter().map(|(name, files)| truth.read_run(name, files)).collect();
        let mut faults: Vec<BTreeSet<_>> =
            runs.iter().map(|run| run.faults.iter().cloned().collect()).collect();
        let (mut tallies, mut p_values, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        for measure in &measures {
            let scorer = Scorer::new(&truth, measure, &runs);
            let mut of_runs: Vec<_> =
                runs.iter().zip(&mut faults).map(|(run, faults)| scorer.tally(run, faults)).collect();
            let items: Vec<_> =
                (0..truth.items.len()).filter(|&item| scorer.covers(&truth.items[item])).collect();
            let all: Vec<_> = of_runs.iter().collect();
            p_values.push(if all.len() > 1 { resampling.p_values(&all, &items) } else { Vec::new() });
            let intervals = resampling.intervals(&all, &strata(&truth, &items));
            of_runs.iter_mut().zip(intervals).for_each(|(tally, interval)| tally.score.interval = interval);
            tallies.push(of_runs);
            remarks.extend(scorer.cap());
        }
        if format.edition == Edition::Y2020 && truth.levels.len() < 2 {
            remarks.push(
                "The official scores are means over dataset-narrow and dataset-wide, and only one is here."
                    .to_owned(),
            );
        }
        let tasks = measures.iter().map(|measure| measure.task).collect();
        let mut scored_runs = Vec::new();
        for (index, (run, faults)) in runs.iter().zip(faults).enumerate() {
            let halted = halted(&truth, &measures, run, &faults, &column(&tallies, index));
            for (of_runs, halted) in tallies.iter_mut().zip(&halted) {
                of_runs[index].score.is_complete &= !halted;
            }
            let tallies = column(&tallies, index);
            let (marks, faults) = marks(&truth, &tasks, run, faults);
            scored_runs.push(ScoredRun {
                name: run.name.clone(),
                scores: tallies.iter().map(|tally| tally.score.clone()).collect(),
                faults,
                files: output::files(&truth, &measures, &tallies, &halted),
                classes: classes::tables(&truth, run, &tasks),
                marks,
            });
        }
        let breakdown = |(title, bins): (&str, Vec<Bin>)| {
            let of_bin = |bin: &Bin, measure: &Measure, runs: &[Tally]| {
                let mut members = bin.members.clone();
                members.retain(|&item| measure.about.covers(&truth.items[item].id));
                let value = |run: &Tally| match title {
                    breakdown::BY_AUTHOR => run.class_value(&members),
                    _ => run.value(members.iter().copied()),
                };
                runs.iter().map(|run| run.score_of(&members, value(run))).collect()
            };
            let of_measure =
                |(measure, runs): (_, &Vec<_>)| bins.iter().map(|bin| of_bin(bin, measure, runs)).collect();
            let scores = measures.iter().zip(&tallies).map(of_measure).collect();
            Breakdown { title: title.to_owned(), bins, scores }
        };
        let listed = |item: &Item| DocumentInfo {
            id: item.id.clone(),
            name: item.name.clone(),
            words: item.shape.as_ref().map(|shape| shape.words),
            truth: item.truth.as_ref().map(|answers| describe(&truth, item, answers)).unwrap_or_default(),
        };
        Ok(Self {
            format,
            resampling,
            remarks,
            runs: scored_runs,
            documents: truth.items.iter().map(listed).collect(),
            breakdowns: breakdown::of(&truth).into_iter().map(breakdown).collect(),
            measures: measures.into_iter().map(|measure| measure.about).collect(),
            p_values,
        })
    }

    /// The keys and values of a run that PAN's script would give.
    pub fn official(&self, run: usize) -> Vec<(String, f64)> {
        let scores = self.measures.iter().zip(&self.runs[run].scores);
        let whole = scores.filter(|(about, score)| about.is_official && score.is_complete);
        whole.filter_map(|(about, score)| Some((about.full_key(), score.value?))).collect()
    }
}

/// One run's tally on each measure.
fn column(tallies: &[Vec<Tally>], run: usize) -> Vec<&Tally> {
    tallies.iter().map(|of_runs| &of_runs[run]).collect()
}

/// The groups within which the bootstrap draws. In attribution each author is one: an author who dropped out
/// of a draw would drop out of the macro average too, which would raise it.
fn strata(truth: &Truth, items: &[usize]) -> Vec<Vec<usize>> {
    let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &index in items {
        let item = &truth.items[index];
        let author = item.truth.as_ref().ok().and_then(|answers| answers.labels(Task::Author));
        strata.entry(author.map(|author| (item.group, author))).or_default().push(index);
    }
    strata.into_values().collect()
}

/// How a run did on each document, and all its faults in the order in which they are shown.
fn marks(
    truth: &Truth,
    tasks: &BTreeSet<Task>,
    run: &Predictions,
    mut faults: BTreeSet<Fault>,
) -> (Vec<DocumentResult>, Vec<Fault>) {
    let mut marks = Vec::new();
    for (item, prediction) in truth.items.iter().zip(&run.predictions) {
        let Prediction::Given(answers) = prediction else {
            marks.push(DocumentResult { answer: "no answer".to_owned(), mistakes: None, digest: 0 });
            continue;
        };
        let own =
            truth.format.at(item.id.level()).tasks().iter().copied().filter(|task| tasks.contains(task));
        let mut note = |fault| {
            faults.insert(Fault { stops: false, file: truth.path(FileKind::Solution, &item.id), fault });
        };
        if answers.contradicts_itself() {
            note("its answers contradict each other, and each is scored separately".to_owned());
        }
        for task in own.clone() {
            if let Some((label, expected)) = answers.invalid_label(task) {
                note(format!(
                    "“{}” has {label}, not {expected}, which counts as wrong",
                    task.key(truth.format.edition)
                ));
            }
        }
        let wrong = |task| {
            let (right, given) = (item.truth.as_ref().ok()?.labels(task)?, answers.labels(task)?);
            match task {
                Task::Borders => {
                    Some(BTreeSet::from_iter(right).symmetric_difference(&BTreeSet::from_iter(given)).count())
                }
                _ => (right.len() == given.len())
                    .then(|| right.iter().zip(given).filter(|(a, b)| a != b).count()),
            }
        };
        let mistakes: Option<usize> = own.clone().map(wrong).sum();
        let unscored = if mistakes.is_none() { " (not fully scored)" } else { "" };
        marks.push(DocumentResult {
            answer: describe(truth, item, answers) + unscored,
            mistakes,
            digest: digest(own.map(|task| answers.labels(task)).collect::<Vec<_>>()),
        });
    }
    let mut faults = Vec::from_iter(faults);
    // Those that stop the script come first, and `problem-9` before `problem-10`.
    faults.sort_by_key(|fault| (!fault.stops, fault.file.len()));
    (marks, faults)
}

fn digest(answers: impl Hash) -> u32 {
    rustc_hash::FxBuildHasher.hash_one(answers) as u32
}

fn describe(truth: &Truth, item: &Item, answers: &Answers) -> String {
    if let Some(author) = answers.labels(Task::Author) {
        return truth.author_name(item.group, author[0]).to_owned();
    }
    let tasks = truth.format.at(item.id.level()).tasks();
    let counts_authors = tasks.contains(&Task::ParagraphAuthors) || tasks.contains(&Task::AuthorCount);
    let authors =
        breakdown::authors(answers).filter(|_| counts_authors).map(|count| crate::count(count, "author"));
    let several = answers
        .labels(Task::MultiAuthor)
        .map(|several| if several[0] == 0 { "one author" } else { "several authors" });
    let changes = breakdown::changes(answers).map(|count| crate::count(count, "change"));
    authors.or(several.map(String::from)).into_iter().chain(changes).collect::<Vec<_>>().join(", ")
}
