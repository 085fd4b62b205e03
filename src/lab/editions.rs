//! The accuracy tables of PAN's sets, by the product's own detector, methods and scorer.

use std::path::Path;

use anyhow::{Context, Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bench::{Bench, calibration_tables};
use super::sources::{folder_of, is_test_of_2017, whole};
use super::statistics::print_table;
use crate::attribute::{self};
use crate::detect::{BySensitivity, Profile, Rates};
use crate::pan::answer_lineup;
use crate::pan::baselines::{Baseline, DetectionMethod};
use crate::pan::metrics::{Assessment, Material, Resampling};
use crate::pan::{Answers, Edition, Format, Id, Lineup, Loaded, Problem, Task, disk};

/// A shorter sentence can recur by chance.
const SHORTEST_COPY: usize = 20;

struct Set {
    format: Format,
    texts: Loaded,
    truth: Loaded,
    info: Loaded,
}

impl Set {
    fn read(folder: &Path, format: Format) -> Result<Self> {
        let workspace = disk::workspace(folder)?;
        let dataset = workspace.dataset().with_context(|| folder.display().to_string())?;
        let [texts, truth, info] =
            [&dataset.texts, &dataset.truth, &dataset.info].map(|files| disk::load(files));
        Ok(Self { format, texts, truth, info })
    }

    /// The documents that a profile is measured on.
    fn of(profile: Profile, data: &Path) -> Result<Self> {
        let part = if profile.id() == "pan17" { "train" } else { "validation" };
        let mut set = Self::read(&data.join(folder_of(profile)).join(part), Format::of(profile))?;
        set.keep(|id| {
            profile.id() != "pan17" || matches!(id, Id::Problem { number, .. } if is_test_of_2017(*number))
        });
        Ok(set)
    }

    fn keep(&mut self, keep: impl Fn(&Id) -> bool) {
        [&mut self.texts, &mut self.truth].into_iter().for_each(|files| files.retain(|id, _| keep(id)));
    }

    fn problems(&self, profile: Profile) -> Result<Vec<Problem>> {
        self.texts
            .values()
            .map(|text| {
                Ok(Problem::new(text.as_ref().map_err(|e| Error::msg(e.clone()))?, self.format, profile)?)
            })
            .collect()
    }

    fn run(&self, answers: impl IntoIterator<Item = Answers>) -> Loaded {
        self.texts
            .keys()
            .cloned()
            .zip(answers.into_iter().map(|answers| Ok(answers.to_json(self.format).into_bytes().into())))
            .collect()
    }

    fn print(&self, runs: &[(&str, &Loaded)]) -> Result<Assessment> {
        let material =
            Material { format: self.format, truth: &self.truth, info: &self.info, texts: &self.texts };
        let assessment = Assessment::new(material, runs, Resampling::default()).map_err(Error::msg)?;
        println!("{} documents.\n", assessment.documents.len());
        print_table(&assessment.leaderboard(assessment.ranked_by()));
        Ok(assessment)
    }
}

/// Prints a profile's scores. Gives its error rates, unless it presumes several authors.
pub fn report(bench: &Bench, profile: Profile, data: &Path) -> Result<Option<BySensitivity<Rates>>> {
    let mut set = Set::of(profile, data)?;
    let problems = set.problems(profile)?;
    let analyses = bench.analyse(&problems)?;
    let run = set.run(
        problems
            .iter()
            .zip(&analyses)
            .map(|(problem, analysis)| problem.answers(&analysis.paragraph_authors)),
    );
    set.print(&[("Seamline", &run)])?;
    let authors = |(problem, truth): (&Problem, &crate::files::Contents)| {
        let truth = Answers::parse(truth.as_ref().ok()?, set.format.edition).ok()?;
        let by_border = |borders: &[i64]| {
            problem.starts().iter().map(|&at| borders.partition_point(|&b| b <= at as i64) as u32).collect()
        };
        truth
            .labels(Task::Borders)
            .map(by_border)
            .or(truth.labels(Task::ParagraphAuthors).map(|all| all.iter().map(|&a| a as u32).collect()))
    };
    let rates = (!profile.presumes_several()).then(|| {
        let truths: Vec<Vec<_>> =
            problems.iter().zip(set.truth.values()).map(|case| authors(case).unwrap_or_default()).collect();
        calibration_tables(&analyses.iter().zip(truths.iter().map(Vec::as_slice)).collect::<Vec<_>>())
    });
    if profile.id() == "pan18" {
        let training: FxHashSet<_> =
            whole(data, profile)?.into_iter().flat_map(|source| source.units).map(|unit| unit.text).collect();
        let is_clean = |problem: &Problem| {
            let mut seen = FxHashSet::default();
            let mut long =
                problem.blocks().iter().map(|block| &block.text).filter(|text| text.len() >= SHORTEST_COPY);
            long.all(|text| !training.contains(text) && seen.insert(text))
        };
        let clean: FxHashSet<_> =
            set.texts.keys().zip(&problems).filter(|(_, p)| is_clean(p)).map(|(id, _)| id.clone()).collect();
        set.keep(|id| clean.contains(id));
        println!("Those that share no sentence with training and repeat none:");
        let assessment = set.print(&[("Seamline", &run)])?;
        print_table(&assessment.breakdown_table(&assessment.breakdowns[0], 0));
    }
    Ok(rates)
}

/// Prints the scores of the reference methods, and of all methods of attribution.
pub fn methods(data: &Path) -> Result<()> {
    use DetectionMethod::*;
    let compared: [(_, &[_]); 3] = [
        ("pan17", &[Never]),
        ("pan18", &[Rnd1, Rnd2, C99, Khan]),
        ("pan21", &[Random, Never, Always, Singh]),
    ];
    for (id, methods) in compared {
        let profile = id.parse()?;
        let set = Set::of(profile, data)?;
        let problems = set.problems(profile)?;
        let solve = |&method| {
            set.run(problems.par_iter().map(|p| Baseline { method, seed: 0 }.solve(p)).collect::<Vec<_>>())
        };
        let runs: Vec<_> = methods.iter().map(solve).collect();
        set.print(&methods.iter().map(|method| method.title()).zip(&runs).collect::<Vec<_>>())?;
    }
    for (folder, edition) in
        [("attribution18", Edition::Attribution2018), ("attribution19", Edition::Attribution2019)]
    {
        let (set, is_open) = (
            Set::read(&data.join(folder), Format { edition, level: None })?,
            edition == Edition::Attribution2019,
        );
        let lineups = Lineup::all(&set.info).map_err(Error::msg)?;
        let methods = &attribute::Method::ALL[..if is_open { 1 } else { 5 }];
        let answer = |lineup: &Lineup, method| {
            (
                Id::Path(lineup.answers_file()),
                answer_lineup(lineup, &set.texts, method, is_open)
                    .map(|json| json.into_bytes().into())
                    .map_err(|error| crate::files::FileError::Rejected(error.to_string())),
            )
        };
        let runs: Vec<Loaded> = methods
            .iter()
            .map(|&method| lineups.par_iter().map(|lineup| answer(lineup, method)).collect())
            .collect();
        let assessment =
            set.print(&methods.iter().map(|method| method.title()).zip(&runs).collect::<Vec<_>>())?;
        assessment
            .breakdowns
            .iter()
            .take(3)
            .for_each(|breakdown| print_table(&assessment.breakdown_table(breakdown, 0)));
    }
    Ok(())
}
