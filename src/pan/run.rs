//! Runs the detector or a baseline on a dataset. The page and the command line differ only in how they
//! read files and spread the work.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::baselines::{Baseline, DetectionMethod, baseline_profile};
use super::edition::{Format, Level};
use super::layout::{Files, Id};
use super::problem::Problem;
use crate::count;
use crate::detect::{Detector, Options, Profile};
use crate::document::ReadError;

/// How each problem of a dataset is solved.
pub struct RunPlan {
    format: Format,
    levels: BTreeSet<Option<Level>>,
    baseline: Baseline,
    profile: Option<Profile>,
    options: Options,
}

impl RunPlan {
    /// `format` is from [`Format::choose`]. Without a `profile`, each level gets its own; that of `options`
    /// is not used.
    pub fn new<H>(
        texts: &Files<H>,
        format: Format,
        baseline: Baseline,
        profile: Option<Profile>,
        options: Options,
    ) -> Self {
        Self { format, levels: texts.keys().map(Id::level).collect(), baseline, profile, options }
    }

    /// Whether the method is our detector, which needs the model.
    pub fn needs_detector(&self) -> bool {
        self.baseline.method == DetectionMethod::Seamline
    }

    /// The job for a problem in the folder of `level`. A dataset with one level has the level of its format.
    pub fn job(&self, level: Option<Level>) -> ProblemJob {
        let format = if self.levels.len() == 1 { self.format } else { self.format.at(level) };
        let profile = match self.needs_detector() {
            true => self.profile.unwrap_or_else(|| format.profile()),
            false => baseline_profile(format),
        };
        ProblemJob { format, baseline: self.baseline, options: Options { profile, ..self.options } }
    }

    /// One job for each level.
    pub fn jobs(&self) -> impl Iterator<Item = ProblemJob> {
        self.levels.iter().map(|&level| self.job(level))
    }

    /// What users should know about a run that gave these `solutions`.
    pub fn notes<'a>(&self, solutions: impl Iterator<Item = &'a Solution>) -> Vec<String> {
        let formats = self.jobs().filter(|_| self.needs_detector()).map(|job| job.format);
        let mut notes: Vec<_> = formats.filter_map(Format::unmeasured).collect();
        notes.dedup();
        if let seen @ 1.. = solutions.filter(|solution| solution.was_trained_on).count() {
            notes.push(format!(
                "Seamline was trained on {} of this dataset, so this run scores better than it would on new text.",
                count(seen, "document")
            ));
        }
        notes
    }
}

/// All that is needed to solve one problem, apart from its text.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ProblemJob {
    pub format: Format,
    pub options: Options,
    baseline: Baseline,
}

#[derive(Serialize, Deserialize)]
pub struct Solution {
    /// The contents of the solution file.
    pub json: String,
    was_trained_on: bool,
}

impl ProblemJob {
    pub fn detect(self, detector: &Detector, text: &[u8]) -> Result<Solution, ReadError> {
        let problem = Problem::new(text, self.format, self.options)?;
        let answers = problem.answers(&detector.analyse_prepared(&problem.prepared).paragraph_authors);
        Ok(Solution {
            json: answers.to_json(self.format),
            was_trained_on: detector.trained_on(&problem.prepared.document),
        })
    }

    pub fn run_baseline(self, text: &[u8]) -> Result<Solution, ReadError> {
        let answers = self.baseline.solve(&Problem::new(text, self.format, self.options)?);
        Ok(Solution { json: answers.to_json(self.format), was_trained_on: false })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pan::{Edition, only_level};

    /// The profile of each level of a 2024 dataset with these folders, if the user states this `level`.
    fn profiles(folders: &[&str], level: &str) -> Vec<&'static str> {
        let texts: Files<()> = folders.iter().map(|name| (Id::from(1).at(Level::named(name)), ())).collect();
        let format =
            Format::choose(Some(Edition::Y2024), Level::named(level), only_level(&texts).flatten(), None);
        let ours = Baseline { method: DetectionMethod::Seamline, seed: 0 };
        let plan = RunPlan::new(&texts, format, ours, None, Options::default());
        plan.jobs().map(|job| job.options.profile.id()).collect()
    }

    #[test]
    fn a_stated_level_applies_only_to_a_dataset_with_one_level() {
        assert_eq!(profiles(&["hard"], ""), ["pan24-hard"]);
        assert_eq!(profiles(&["hard"], "medium"), ["pan24-medium"]);
        assert_eq!(profiles(&[""], ""), ["pan24-easy"]);
        assert_eq!(profiles(&["easy", "hard"], "medium"), ["pan24-easy", "pan24-hard"]);
    }
}
