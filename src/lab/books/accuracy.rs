//! The accuracy tables of long texts: the product's own detector on the test documents.

use std::fs;
use std::path::Path;

use anyhow::Result;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde::Deserialize;

use super::corpus::files;
use super::languages::{LANGUAGES, twins};
use super::tune::NEAR;
use crate::detect::{
    Analysis, BySensitivity, Detector, LongRates, Mark, Options, PreparedDocument, Profile, Sensitivity,
    Verdict,
};
use crate::document::{Split, count_words};
use crate::lab::statistics::{auc, calibration_error, percentage, print_table, share};
use crate::model::LongFit;
use crate::report::percent;
use crate::report::table::{Cell, Table};

#[derive(Deserialize)]
struct Truth {
    site: String,
    authors: u32,
    #[serde(rename = "paragraph-authors")]
    writers: Vec<u32>,
}

/// At most `sample` documents of a folder in PAN 2021's format, evenly spread, as a user would paste them.
fn problems(folder: &Path, sample: usize) -> Result<Vec<(String, Truth)>> {
    let count = files(folder, ".txt")?.len();
    let problem = |index: usize| {
        let number = 1 + index * count / sample.min(count);
        let text = fs::read_to_string(folder.join(format!("problem-{number}.txt")))?.replace('\n', "\n\n");
        Ok((text, serde_json::from_slice(&fs::read(folder.join(format!("truth-problem-{number}.json")))?)?))
    };
    (0..sample.min(count)).map(problem).collect()
}

fn analyse<'a>(
    detector: &Detector,
    options: Options,
    texts: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<Analysis>> {
    let analyse =
        |text: &&String| Ok(detector.analyse_prepared(&PreparedDocument::read(text, Split::Auto, options)?));
    texts.into_iter().collect::<Vec<_>>().par_iter().progress().map(analyse).collect()
}

fn is_flagged(analysis: &Analysis) -> bool {
    analysis.verdict == Verdict::SeveralAuthors
}

/// Documents by one author, and their twins by several.
#[derive(Clone, Default)]
struct Twins([Vec<Analysis>; 2]);

impl Twins {
    const HEADER: [&str; 6] = ["Twins", "Of each kind", "AUC", "False alarms", "Found", "Calibration error"];

    fn row(&self, name: &str) -> Vec<Cell> {
        let [single, mixed] = self
            .0
            .each_ref()
            .map(|all| all.iter().map(|one| one.probability.unwrap_or(0.0)).collect::<Vec<_>>());
        let points = single.iter().map(|&p| (p, false)).chain(mixed.iter().map(|&p| (p, true)));
        let [false_alarms, found] =
            self.0.each_ref().map(|all| percentage(share(all.iter().map(is_flagged))));
        let [area, error] =
            [auc(&mixed, &single), calibration_error(points)].map(|value| Cell::Number(value.into()));
        vec![name.into(), Cell::Count(single.len()), area, false_alarms, found, error]
    }

    fn rates(&self) -> BySensitivity<LongRates> {
        BySensitivity::from_fn(|sensitivity: Sensitivity| {
            let reaches = |one: &Analysis| {
                one.probability.zip(one.thresholds).is_some_and(|(p, all)| p >= all[sensitivity])
            };
            let [false_alarms, found] = self.0.each_ref().map(|all| share(all.iter().map(reaches)));
            LongRates { false_alarms, found }
        })
    }
}

fn english_twins(detector: &Detector, profile: Profile, data: &Path, sample: usize) -> Result<Twins> {
    let (mut twins, mut sites) = (Twins::default(), Vec::new());
    for (analyses, name) in twins.0.iter_mut().zip(["long-subjects", "long-strangers"]) {
        let problems = problems(&data.join("writing/check").join(name), sample)?;
        *analyses = analyse(detector, profile.into(), problems.iter().map(|(text, _)| text))?;
        sites = problems.into_iter().map(|(_, truth)| truth.site).collect();
    }
    let of_site = |site: &String| {
        let own = |all: &Vec<Analysis>| {
            all.iter().zip(&sites).filter(|(_, other)| *other == site).map(|(one, _)| one.clone()).collect()
        };
        Twins(twins.0.each_ref().map(own)).row(site)
    };
    let by_site = sites.iter().collect::<std::collections::BTreeSet<_>>().into_iter().map(of_site);
    print_table(&Table::new("", &Twins::HEADER, std::iter::once(twins.row("English")).chain(by_site)));
    Ok(twins)
}

fn other_twins(detector: &Detector, profile: Profile, data: &Path) -> Result<Twins> {
    let (mut all, mut rows) = (Twins::default(), Vec::new());
    for (name, code) in LANGUAGES {
        let texts = twins(data, code)?;
        let [single, mixed] =
            [0, 1].map(|side| analyse(detector, profile.into(), texts.iter().map(|twin| &twin[side])));
        let own = Twins([single?, mixed?]);
        rows.push(own.row(name));
        all.0.iter_mut().zip(own.0).for_each(|(all, own)| all.extend(own));
    }
    print_table(&Table::new("", &Twins::HEADER, std::iter::once(all.row("Other languages")).chain(rows)));
    Ok(all)
}

fn one_author(detector: &Detector, profile: Profile, data: &Path, sample: usize) -> Result<()> {
    let long = problems(&data.join("prose/check/long"), sample)?.into_iter().map(|(text, _)| text).collect();
    let novels = files(&data.join("books/check"), ".txt")?
        .into_iter()
        .map(fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    let row = |(name, texts): (&str, Vec<String>)| {
        let analyses = analyse(detector, profile.into(), &texts)?;
        let doubtful = analyses.iter().filter(|one| one.verdict == Verdict::NotEnoughEvidence).count();
        let counts = [texts.len(), analyses.iter().filter(|one| is_flagged(one)).count(), doubtful];
        Ok(std::iter::once(name.into()).chain(counts.map(Cell::Count)).collect())
    };
    let rows = [("prose/check/long", long), ("books/check", novels)]
        .into_iter()
        .map(row)
        .collect::<Result<Vec<_>>>()?;
    print_table(&Table::new(
        "",
        &["By one author", "Documents", "Several authors", "Not enough evidence"],
        rows,
    ));
    Ok(())
}

/// Puts the chatbot's paragraphs of an essay into the middle of each text that is long.
fn inserts(detector: &Detector, profile: Profile, data: &Path, sample: usize) -> Result<()> {
    let [hosts, essays] =
        ["long", "llm-insert"].map(|name| problems(&data.join("prose/check").join(name), sample));
    let mut found = Vec::new();
    for ((host, _), (essay, truth)) in hosts?.iter().zip(essays?) {
        let foreign = essay.split("\n\n").zip(&truth.writers).filter(|(_, writer)| **writer == 2);
        let insert = foreign.map(|(paragraph, _)| paragraph).collect::<Vec<_>>().join("\n\n");
        let breaks: Vec<_> = host.match_indices("\n\n").collect();
        let (before, after) = host.split_at(breaks[breaks.len() / 2].0);
        let prepared = PreparedDocument::read(&format!("{before}\n\n{insert}{after}"), Split::Auto, profile)?;
        if prepared.long.is_some() {
            let analysis = detector.analyse_prepared(&prepared);
            let is_edge = |boundary: usize| {
                let end = prepared.document.blocks[boundary].span.end;
                (before.len()..=before.len() + 2 + insert.len()).contains(&end)
            };
            found.push(analysis.changes().any(is_edge));
        }
    }
    let row = vec!["By a chatbot".into(), Cell::Count(found.len()), percentage(share(found))];
    print_table(&Table::new("", &["1 to 3 foreign paragraphs", "Documents", "A change at them"], [row]));
    Ok(())
}

fn composites(detector: &Detector, profile: Profile, data: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for (text, truth) in problems(&data.join("books/composite"), usize::MAX)? {
        let ends = |texts: &mut dyn Iterator<Item = &str>| -> Vec<usize> {
            texts
                .scan(0, |total, text| Some(*total + count_words(text)).inspect(|end| *total = *end))
                .collect()
        };
        let changes = ends(&mut text.split("\n\n"))
            .into_iter()
            .zip(truth.writers.array_windows())
            .filter(|(_, [a, b])| a != b);
        let changes: Vec<_> = changes.map(|(end, _)| end).collect();
        for authors in [None, Some(truth.authors)] {
            let prepared = PreparedDocument::read(&text, Split::Auto, Options { authors, ..profile.into() })?;
            let (analysis, ends) = (
                detector.analyse_prepared(&prepared),
                ends(&mut prepared.document.blocks.iter().map(|block| block.text.as_str())),
            );
            let counts = |kinds: &[Mark]| {
                let marks: Vec<_> = analysis
                    .marks()
                    .into_iter()
                    .filter(|(_, mark)| kinds.contains(mark))
                    .map(|(at, _)| ends[at])
                    .collect();
                let hits = changes
                    .iter()
                    .filter(|change| marks.iter().any(|mark| mark.abs_diff(**change) <= NEAR))
                    .count();
                format!("{hits} of {}, with {} marked", changes.len(), marks.len()).into()
            };
            let verdict = format!(
                "{}, {}",
                analysis.text_verdict().title(),
                percent(analysis.probability.unwrap_or(0.0))
            );
            let name =
                authors.map_or(truth.site.clone(), |count| format!("The same, told of {count} authors"));
            rows.push(vec![
                name.into(),
                verdict.into(),
                counts(&[Mark::Change]),
                counts(&[Mark::Change, Mark::PossibleChange]),
            ]);
        }
    }
    print_table(&Table::new("", &["Collaboration", "Verdict", "Changes", "With possible changes"], rows));
    Ok(())
}

/// Prints the tables of a profile, and writes its rates into `long.json`.
pub fn report(
    detector: &Detector,
    profile: Profile,
    data: &Path,
    sample: usize,
    models: &Path,
) -> Result<()> {
    let mut fit: LongFit = serde_json::from_slice(&fs::read(models.join(super::FIT))?)?;
    fit.rates.insert(profile.id().to_owned(), english_twins(detector, profile, data, sample)?.rates());
    one_author(detector, profile, data, sample)?;
    inserts(detector, profile, data, sample)?;
    composites(detector, profile, data)?;
    // The language model never reads other languages.
    if !profile.reads_language_model() {
        fit.rates.insert(LongFit::OTHER.to_owned(), other_twins(detector, profile, data)?.rates());
    }
    super::write_fit(models, &fit)
}
