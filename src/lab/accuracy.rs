//! The accuracy tables of real writing, in Markdown: the product's own detector on the test folders.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::bench::{Bench, calibration_tables};
use super::statistics::{percentage, print_table, share};
use crate::detect::{Analysis, BySensitivity, Profile, Rates, UnitKind, Verdict};
use crate::pan::metrics::formula::{Formula, Labels, Statistic, label_counts};
use crate::pan::{Format, Problem, disk, text};
use crate::report::table::{Cell, Table};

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
    site: String,
    paragraphs: usize,
    /// The true author of each block.
    authors: Vec<u32>,
    analysis: Analysis,
}

impl Case {
    fn is_flagged(&self) -> bool {
        self.analysis.verdict == Verdict::SeveralAuthors
    }
}

/// Prints the tables of a prose profile. For the one by sentence, all line breaks are removed.
pub fn report(bench: &Bench, profile: Profile, data: &Path) -> Result<BySensitivity<Rates>> {
    let (mut problems, mut truths) = (Vec::new(), Vec::new());
    for folder in FOLDERS {
        let workspace = disk::workspace(&data.join("prose/check").join(folder))?;
        let dataset = workspace.dataset().context(folder)?;
        for (id, file) in dataset.texts.iter() {
            let truth: Truth =
                serde_json::from_slice(&dataset.truth[id].read().map_err(anyhow::Error::msg)?)?;
            let lines = text(&file.read().map_err(anyhow::Error::msg)?, Format::PAN_2021.edition);
            let read = if profile.unit_kind() == UnitKind::Paragraphs {
                lines.clone()
            } else {
                lines.replace('\n', " ")
            };
            let problem = Problem::new(
                read.as_bytes(),
                Format::PAN_2021,
                profile.with_unit_kind(UnitKind::Paragraphs),
            )?;
            let breaks: Vec<_> = lines.match_indices('\n').map(|(at, _)| at).collect();
            let middles = problem.blocks().iter().map(|block| block.span.start.midpoint(block.span.end));
            let authors: Vec<_> =
                middles.map(|middle| truth.authors[breaks.partition_point(|&at| at < middle)]).collect();
            truths.push((folder, truth, authors));
            problems.push(problem);
        }
    }
    let case = |((folder, truth, authors), analysis): ((_, Truth, _), _)| Case {
        folder,
        site: truth.site,
        paragraphs: truth.authors.len(),
        authors,
        analysis,
    };
    let cases: Vec<_> = truths.into_iter().zip(bench.analyse(&problems)?).map(case).collect();
    prose_tables(&cases);
    let main = select(&cases, |case| matches!(case.folder, "single" | "mixed"));
    Ok(calibration_tables(&main.iter().map(|case| (&case.analysis, &case.authors[..])).collect::<Vec<_>>()))
}

fn select(cases: &[Case], keep: impl Fn(&Case) -> bool) -> Vec<&Case> {
    cases.iter().filter(|case| keep(case)).collect()
}

fn changes_f1(cases: &[&Case]) -> f64 {
    let changes =
        |authors: &[u32]| authors.array_windows().map(|[a, b]| i64::from(a != b)).collect::<Vec<_>>();
    let counts = cases.iter().flat_map(|case| {
        label_counts(&[0, 1], &changes(&case.authors), &changes(&case.analysis.paragraph_authors))
    });
    let mut sums = [0.0; 6];
    counts.for_each(|(column, count)| sums[column] += count);
    Formula::Macro(Statistic::F1, Labels::All, 2).value(&sums).unwrap_or(0.0)
}

fn prose_tables(cases: &[Case]) {
    let flagged = |folder: &str, keep: &dyn Fn(&Case) -> bool| {
        percentage(share(
            cases.iter().filter(|case| case.folder == folder && keep(case)).map(Case::is_flagged),
        ))
    };
    let domains: BTreeSet<_> =
        cases.iter().filter(|c| c.folder == "single").map(|c| c.site.as_str()).collect();
    let by_domain = FOLDERS.map(|folder| {
        let documents = select(cases, |case| case.folder == folder).len();
        let each = domains.iter().map(|domain| flagged(folder, &|case| case.site == *domain));
        [folder.into(), Cell::Count(documents), flagged(folder, &|_| true)].into_iter().chain(each).collect()
    });
    print_table(&Table::new(
        "",
        &["Folder", "Documents", "All"].into_iter().chain(domains).collect::<Vec<_>>(),
        by_domain,
    ));
    let length = |case: &Case| LENGTHS.iter().position(|&(_, most)| case.paragraphs <= most);
    let by_length = FOLDERS.map(|folder| {
        let each = (0..LENGTHS.len()).map(|index| flagged(folder, &|case| length(case) == Some(index)));
        [folder.into()].into_iter().chain(each).collect()
    });
    print_table(&Table::new(
        "",
        &["Paragraphs"].into_iter().chain(LENGTHS.map(|(name, _)| name)).collect::<Vec<_>>(),
        by_length,
    ));

    let of = |folder| select(cases, |case| case.folder == folder);
    let strongest = of("mixed").into_iter().map(|case| {
        let probabilities = case.analysis.change_probabilities.iter().zip(case.authors.windows(2));
        probabilities.max_by(|a, b| a.0.total_cmp(b.0)).is_some_and(|(_, pair)| pair[0] != pair[1])
    });
    let paragraphs =
        of("insert").into_iter().flat_map(|case| case.analysis.paragraph_authors.iter().zip(&case.authors));
    let foreign = paragraphs.filter(|(given, _)| **given > 1).map(|(_, &right)| right > 1);
    let unsure = of("single").into_iter().map(|case| case.analysis.verdict == Verdict::CantTell);
    let rows = [
        ("mixed: the strongest boundary is a true change", percentage(share(strongest))),
        ("mixed: macro F1 of changes", Cell::Number(changes_f1(&of("mixed")))),
        ("insert: units given to a further author that are foreign", percentage(share(foreign))),
        ("single: can't tell", percentage(share(unsure))),
    ];
    print_table(&Table::new("", &["Measure", "Value"], rows.map(|(name, value)| vec![name.into(), value])));
}
