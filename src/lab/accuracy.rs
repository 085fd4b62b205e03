//! The accuracy tables, in Markdown: the product's own detector and scorer on the test folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::share;
use crate::detect::{Analysis, Detector, Options, Profile, Rates, Sensitivity, Verdict};
use crate::document::Document;
use crate::measure::{PAN_2021, Scores};
use crate::pan::{Answers, Id, Sheets, Task, disk, problem};
use crate::style::Embedding;

const FOLDERS: [&str; 8] =
    ["single", "short", "long", "topic-shift", "mixed", "insert", "llm-insert", "contrast"];
const LENGTHS: [(&str, usize); 5] =
    [("2-4", 4), ("5-8", 8), ("9-16", 16), ("17-40", 40), ("41+", usize::MAX)];

#[derive(Deserialize)]
struct Truth {
    site: String,
    #[serde(rename = "paragraph-authors")]
    authors: Vec<u32>,
}

struct Case {
    folder: &'static str,
    truth: Truth,
    analysis: Analysis,
    /// Whether each sensitivity flags it.
    flags: [bool; 3],
}

impl Case {
    fn is_mixed(&self) -> bool {
        self.truth.authors.contains(&2)
    }

    fn is_flagged(&self) -> bool {
        self.flags[Sensitivity::Standard as usize]
    }
}

/// Gives an embedding for each unit.
pub type Encode<'a> = &'a dyn Fn(&[String]) -> Result<Vec<Embedding>>;

/// For each profile's id, the rates of each sensitivity.
pub type RatesTable = BTreeMap<String, [Rates; 3]>;

/// Prints the tables of `profiles`.
pub fn report(detector: &Detector, encode: Encode, profiles: &[Profile], data: &Path) -> Result<RatesTable> {
    let mut table = RatesTable::new();
    for &profile in profiles {
        let cases = match profile {
            Profile::Pan21 => run(detector, encode, profile, &data.join("pan21"), &["validation"])?,
            Profile::Prose => run(detector, encode, profile, &data.join("prose/check"), &FOLDERS)?,
        };
        let main = select(&cases, |case| matches!(case.folder, "validation" | "single" | "mixed"));
        match profile {
            Profile::Pan21 => pan_tables(&main),
            Profile::Prose => prose_tables(&cases),
        }
        table.insert(profile.id().to_owned(), calibration_tables(&main));
    }
    Ok(table)
}

fn run(
    detector: &Detector,
    encode: Encode,
    profile: Profile,
    root: &Path,
    folders: &[&'static str],
) -> Result<Vec<Case>> {
    let mut documents: Vec<(_, Document, Truth)> = Vec::new();
    for &folder in folders {
        let workspace = disk::workspace(&root.join(folder))?;
        let dataset = workspace.dataset().context(folder)?;
        for (id, text) in dataset.texts.iter() {
            let truth = serde_json::from_slice(&dataset.truth[id].read().map_err(anyhow::Error::msg)?)?;
            documents.push((folder, problem(&text.read().map_err(anyhow::Error::msg)?)?, truth));
        }
    }
    // The folders share most of their paragraphs.
    let units: BTreeSet<_> = documents.iter().flat_map(|(_, document, _)| profile.units(document)).collect();
    let units = Vec::from_iter(units);
    let encoded: FxHashMap<_, _> = units.iter().zip(encode(&units)?).collect();
    let case = |(folder, document, truth): (&'static str, Document, Truth)| {
        let embeddings: Vec<_> = profile.units(&document).iter().map(|unit| encoded[unit].clone()).collect();
        let analysis =
            detector.analyse_encoded(&document, &embeddings, Options { profile, ..Options::default() });
        let reaches = |s: Sensitivity| {
            analysis.reason.is_none()
                && analysis.probability >= analysis.thresholds.map(|all| all[s as usize])
        };
        let flags = [
            reaches(Sensitivity::Cautious),
            analysis.verdict == Verdict::SeveralAuthors,
            reaches(Sensitivity::Sensitive),
        ];
        Case { folder, truth, analysis, flags }
    };
    Ok(documents.into_par_iter().map(case).collect())
}

fn select(cases: &[Case], keep: impl Fn(&Case) -> bool) -> Vec<&Case> {
    cases.iter().filter(|case| keep(case)).collect()
}

fn cell(share: f32) -> String {
    if share.is_nan() { String::new() } else { format!("{:.1}%", 100.0 * share) }
}

fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    println!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    rows.into_iter().for_each(|row| println!("| {} |", row.join(" | ")));
    println!();
}

fn scores(cases: &[&Case]) -> [f64; 3] {
    let sheets = |authors: fn(&Case) -> &[u32]| -> Sheets {
        cases
            .iter()
            .zip(0..)
            .map(|(case, id)| (Id::from(id), Ok(Answers::from_authors(authors(case)))))
            .collect()
    };
    let scores =
        Scores::new(&sheets(|case| &case.truth.authors), &sheets(|case| &case.analysis.paragraph_authors));
    Task::ALL.map(|task| scores.official(task).unwrap_or(f64::NAN))
}

fn pan_tables(cases: &[&Case]) {
    let row = |name: String, scores: [Option<f64>; 3]| {
        [name].into_iter().chain(scores.map(|s| s.map(|s| format!("{s:.3}")).unwrap_or_default())).collect()
    };
    let published = PAN_2021.iter().map(|p| row(format!("{} (test set)", p.system), p.scores));
    let ours = row("**Seamline** (validation set)".to_owned(), scores(cases).map(Some));
    table(&["System", "Task 1", "Task 2", "Task 3"], [ours].into_iter().chain(published));
}

fn prose_tables(cases: &[Case]) {
    let flagged = |folder: &str, keep: &dyn Fn(&Case) -> bool| {
        cell(share(cases.iter().filter(|case| case.folder == folder && keep(case)).map(Case::is_flagged)))
    };
    let domains: BTreeSet<_> =
        cases.iter().filter(|c| c.folder == "single").map(|c| c.truth.site.as_str()).collect();
    let by_domain = FOLDERS.map(|folder| {
        let documents = select(cases, |case| case.folder == folder).len().to_string();
        let each = domains.iter().map(|domain| flagged(folder, &|case| case.truth.site == *domain));
        [format!("`{folder}`"), documents, format!("**{}**", flagged(folder, &|_| true))]
            .into_iter()
            .chain(each)
            .collect()
    });
    table(&["Folder", "Documents", "All"].into_iter().chain(domains).collect::<Vec<_>>(), by_domain);
    let band = |case: &Case| LENGTHS.iter().position(|&(_, most)| case.truth.authors.len() <= most);
    let by_length = FOLDERS.map(|folder| {
        let each = (0..LENGTHS.len()).map(|index| flagged(folder, &|case| band(case) == Some(index)));
        [format!("`{folder}`")].into_iter().chain(each).collect()
    });
    table(&["Paragraphs"].into_iter().chain(LENGTHS.map(|(name, _)| name)).collect::<Vec<_>>(), by_length);

    let of = |folder| select(cases, |case| case.folder == folder);
    let strongest = of("mixed").into_iter().map(|case| {
        let probabilities = case.analysis.change_probabilities.iter().zip(case.truth.authors.windows(2));
        probabilities.max_by(|a, b| a.0.total_cmp(b.0)).is_some_and(|(_, pair)| pair[0] != pair[1])
    });
    let paragraphs = of("insert")
        .into_iter()
        .flat_map(|case| case.analysis.paragraph_authors.iter().zip(&case.truth.authors));
    let foreign = paragraphs.filter(|(given, _)| **given > 1).map(|(_, &right)| right > 1);
    let unsure = of("single").into_iter().map(|case| case.analysis.verdict == Verdict::CantTell);
    let rows = [
        ("`mixed`: the strongest boundary is a true change", cell(share(strongest))),
        ("`mixed`: task 2 F1", format!("{:.3}", scores(&of("mixed"))[1])),
        ("`insert`: paragraphs given to a further author that are foreign", cell(share(foreign))),
        ("`single`: can't tell", cell(share(unsure))),
    ];
    table(&["Measure", "Value"], rows.map(|(name, value)| vec![name.to_owned(), value]));
}

/// The mean gap between probability and outcome, over ten bins of equal width.
fn calibration_error(points: impl Iterator<Item = (f32, bool)>) -> f32 {
    let (mut gaps, mut count) = ([0.0f32; 10], 0.0);
    for (probability, outcome) in points {
        gaps[((10.0 * probability) as usize).min(9)] += probability - f32::from(outcome);
        count += 1.0;
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f32>() / count
}

fn calibration_tables(cases: &[&Case]) -> [Rates; 3] {
    let rates = Sensitivity::ALL.map(|sensitivity| {
        let flagged = |mixed| {
            share(cases.iter().filter(|c| c.is_mixed() == mixed).map(|c| c.flags[sensitivity as usize]))
        };
        Rates { false_alarms: flagged(false), found: flagged(true) }
    });
    let row = |(s, r): (&Sensitivity, Rates)| vec![s.title().to_owned(), cell(r.false_alarms), cell(r.found)];
    table(
        &["Sensitivity", "One author, flagged", "Several authors, found"],
        Sensitivity::ALL.iter().zip(rates).map(row),
    );
    let verdicts = cases.iter().filter_map(|case| Some((case.analysis.probability?, case.is_mixed())));
    let boundaries = cases.iter().flat_map(|case| {
        case.analysis
            .change_probabilities
            .iter()
            .copied()
            .zip(case.truth.authors.windows(2).map(|pair| pair[0] != pair[1]))
    });
    println!(
        "Expected calibration error: {:.3} for the verdict, {:.3} for boundaries.\n",
        calibration_error(verdicts),
        calibration_error(boundaries)
    );
    rates
}
