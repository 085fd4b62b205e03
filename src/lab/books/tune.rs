//! Fits the weights that compare stretches, on splices whose writers the projection did not see.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use indicatif::ParallelProgressIterator;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::corpus::{self, FOLDS};
use super::splices::{Kind, Splice, splices};
use crate::detect::long::cluster::Hierarchy;
use crate::detect::long::pieces::Pieces;
use crate::detect::long::survey::Survey;
use crate::detect::long::text::LongText;
use crate::detect::{BySensitivity, Sensitivity};
use crate::lab::logistic::{self, Choice};
use crate::lab::statistics::{auc, percentage, print_table, share};
use crate::model::training::FileEntry;
use crate::model::{LongFit, LongSettings, PieceProjection};
use crate::numeric::{lanes, pairs};
use crate::report::table::{Cell, Table};

/// The most that is flagged of one writer's several texts, of one text, and of whole books.
const FALSE_ALARMS: BySensitivity<[f32; 3]> = BySensitivity {
    cautious: [0.02, 0.01, 0.02],
    standard: [0.075, 0.04, 0.06],
    sensitive: [0.16, 0.1, 0.15],
};
/// A seam is right if a change lies within this many words.
pub const NEAR: usize = 500;
/// The most pairs of single stretches that are taken from a document.
const PAIRS: usize = 12;

/// A splice as the product surveys it, with the truth.
struct Case<'a> {
    splice: &'a Splice,
    survey: Survey,
    has_dialogue: bool,
    /// Who wrote most of each stretch.
    writers: Vec<usize>,
    /// The words before each true change, and before each seam.
    changes: Vec<usize>,
    seams: Vec<usize>,
}

impl<'a> Case<'a> {
    fn new(splice: &'a Splice, text: &LongText, pieces: &Pieces, writers: &[usize]) -> Self {
        let survey = Survey::new(text, pieces, 2);
        let commonest = |stretch: &std::ops::Range<usize>| {
            let own: Vec<_> = pieces.starts[stretch.clone()]
                .iter()
                .map(|start| writers[text.paragraph_at(start + 128)])
                .collect();
            own.iter()
                .copied()
                .max_by_key(|writer| own.iter().filter(|other| *other == writer).count())
                .unwrap_or_default()
        };
        Self {
            splice,
            has_dialogue: text.has_dialogue,
            writers: survey.comparison.stretches.iter().map(commonest).collect(),
            changes: (1..writers.len())
                .filter(|&at| writers[at - 1] != writers[at])
                .map(|at| text.words[at])
                .collect(),
            seams: survey.seams.iter().map(|seam| text.words[seam.paragraph]).collect(),
            survey,
        }
    }

    fn is_mixed(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Pairs of single stretches, and the first writer's against the second's or, with one writer, its halves.
    fn pairs(&self) -> Vec<Choice> {
        let count = self.writers.len();
        let mut singles: Vec<_> = pairs(count).collect();
        singles.shuffle(&mut rand_pcg::Pcg64::seed_from_u64(count as u64));
        let mut groups: Vec<_> = singles.into_iter().take(PAIRS).map(|(a, b)| [vec![a], vec![b]]).collect();
        let by =
            |writer: usize| (0..count).filter(|&stretch| self.writers[stretch] == writer).collect::<Vec<_>>();
        let pooled = match self.writers.iter().find(|&&writer| writer != self.writers[0]) {
            Some(&second) => [by(self.writers[0]), by(second)],
            None => [(0..count / 2).collect(), (count / 2..count).collect()],
        };
        groups.extend(std::iter::repeat_n(pooled, groups.len().div_ceil(3)));
        let choice = |[a, b]: &[Vec<usize>; 2]| Choice {
            weight: 1.0 / (groups.len() as f32).sqrt(),
            ..logistic::binary(self.survey.comparison.terms([a, b]), self.writers[a[0]] != self.writers[b[0]])
        };
        groups.iter().map(choice).collect()
    }

    fn is_near_change(&self, seam: usize) -> bool {
        self.changes.iter().any(|change| change.abs_diff(self.seams[seam]) <= NEAR)
    }
}

/// With yes and no weighed equally, so that the log-odds start from even.
fn fit_evenly(mut choices: Vec<Choice>) -> Vec<f32> {
    let totals =
        [0, 1].map(|right| choices.iter().filter(|c| c.right == right).map(|c| c.weight).sum::<f32>());
    choices.iter_mut().for_each(|choice| choice.weight *= totals[1] / totals[choice.right]);
    logistic::fit(&choices, 2.0)
}

/// The F1 of the changes that the division gives, in documents that have some.
fn f1_of_changes(mixed: &[(&Case, &Hierarchy)], link: f32) -> f32 {
    let of_case = |(case, hierarchy): &(&Case, &Hierarchy)| {
        let authors = hierarchy.authors(hierarchy.author_count(link));
        let claimed: Vec<_> =
            (0..case.seams.len()).filter(|&seam| authors[seam] != authors[seam + 1]).collect();
        2.0 * claimed.iter().filter(|&&seam| case.is_near_change(seam)).count() as f32
            / (claimed.len() + case.changes.len()) as f32
    };
    mixed.iter().map(of_case).sum::<f32>() / mixed.len() as f32
}

/// The lowest that keeps within [`FALSE_ALARMS`], and is not below even odds. The limit for one writer's
/// several texts holds separately for those with dialogue and those without.
fn threshold(cases: &[Case], scores: &[f32], has_dialogue: bool, sensitivity: Sensitivity) -> f32 {
    let lowest = |(kind, rate): (Kind, f32)| {
        let counts = |case: &Case| {
            case.splice.kind == kind
                && !case.is_mixed()
                && (kind != Kind::Subjects || case.has_dialogue == has_dialogue)
        };
        let mut single: Vec<_> =
            cases.iter().zip(scores).filter(|(case, _)| counts(case)).map(|(_, &score)| score).collect();
        single.sort_by(|a, b| b.total_cmp(a));
        single[(rate * single.len() as f32) as usize].next_up()
    };
    [Kind::Subjects, Kind::AsWritten, Kind::Book]
        .into_iter()
        .zip(FALSE_ALARMS[sensitivity])
        .map(lowest)
        .fold(0.0, f32::max)
}

fn fit(cases: &[Case]) -> LongSettings {
    let pair = fit_evenly(cases.iter().flat_map(Case::pairs).collect());
    let hierarchies: Vec<_> =
        cases.iter().map(|case| Hierarchy::new(&case.survey.comparison, &pair)).collect();
    let both = || cases.iter().zip(&hierarchies);
    let terms: Vec<_> = both().map(|(case, hierarchy)| hierarchy.terms(&case.survey.comparison)).collect();
    let verdict = fit_evenly(
        cases
            .iter()
            .zip(&terms)
            .map(|(case, terms)| logistic::binary(terms.clone(), case.is_mixed()))
            .collect(),
    );
    let scores: Vec<_> = terms.iter().map(|terms| lanes::dot(terms, &verdict)).collect();

    let thresholds = [false, true].map(|has_dialogue| {
        BySensitivity::from_fn(|sensitivity| threshold(cases, &scores, has_dialogue, sensitivity))
    });
    let mixed: Vec<_> = both().filter(|(case, _)| case.is_mixed()).collect();
    let links = (-4..=8).map(|step| step as f32 / 2.0).map(|link| (f1_of_changes(&mixed, link), link));
    let link = links.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
    let seams = mixed.iter().flat_map(|(case, hierarchy)| {
        let terms = case.survey.seam_terms(hierarchy, link).into_iter().enumerate();
        terms.map(|(seam, terms)| logistic::binary(terms, case.is_near_change(seam)))
    });
    let seam = logistic::fit(&seams.collect::<Vec<_>>(), 1.0);
    print_results(cases, &scores, thresholds.map(|all| all.standard));
    println!("F1 of changes, given several authors: {:.3}\n", f1_of_changes(&mixed, link));
    LongSettings { pair, verdict, seam, link, thresholds }
}

fn print_results(cases: &[Case], scores: &[f32], thresholds: [f32; 2]) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (case, &score) in cases.iter().zip(scores) {
        for genre in BTreeSet::from([case.splice.genre, "all"]) {
            groups.entry((case.splice.kind, genre)).or_default().push((case, score));
        }
    }
    let row = |((kind, genre), group): (&(Kind, &str), &Vec<(&Case, f32)>)| {
        let [single, mixed] = [false, true].map(|is_mixed| {
            group
                .iter()
                .filter(|(case, _)| case.is_mixed() == is_mixed)
                .map(|(_, score)| *score)
                .collect::<Vec<_>>()
        });
        let flagged = |is_mixed| {
            let own = group.iter().filter(|(case, _)| case.is_mixed() == is_mixed);
            percentage(share(own.map(|(case, score)| *score >= thresholds[usize::from(case.has_dialogue)])))
        };
        let placed = |within: usize| {
            let of_case = |case: &Case| {
                case.changes
                    .iter()
                    .map(|change| case.seams.iter().any(|seam| seam.abs_diff(*change) <= within))
                    .collect::<Vec<_>>()
            };
            percentage(share(group.iter().flat_map(|(case, _)| of_case(case))))
        };
        let area = Some(f64::from(auc(&mixed, &single))).filter(|area| area.is_finite());
        vec![
            format!("{kind}: {genre}").into(),
            Cell::Count(group.len()),
            area.into(),
            flagged(false),
            flagged(true),
            placed(NEAR),
            placed(0),
        ]
    };
    let header = ["Splices of", "Documents", "AUC", "False alarms", "Found", "Changes near a seam", "At one"];
    print_table(&Table::new("", &header, groups.iter().map(row)));
}

/// Writes `long.json`, without rates, from the projections that `training/train_pieces.py` left in `folder`.
pub fn tune(data: &Path, folder: &Path, models: &Path) -> Result<()> {
    let parts = corpus::read(data)?;
    let load =
        |fold| Ok(PieceProjection::load(&fs::read(folder.join(format!("without-{fold}.safetensors")))?)?);
    let projections = (0..FOLDS).map(load).collect::<Result<Vec<_>>>()?;
    let splices = splices(&parts);
    let surveyed = splices.par_iter().progress().map(|splice| {
        let (document, writers) = splice.document(&parts);
        let text = LongText::new(&document);
        let pieces = Pieces::new(&text.stream, Some(&projections[splice.fold]));
        let english = Case::new(splice, &text, &pieces, &writers);
        (english, Case::new(splice, &text, &Pieces { style: None, ..pieces }, &writers))
    });
    let (english, other): (Vec<_>, Vec<_>) = surveyed.unzip();
    let [english, other] =
        [("With the projection", english), ("With what needs no English", other)].map(|(title, cases)| {
            println!("## {title}\n");
            fit(&cases)
        });
    let projection_hash = FileEntry::of(&fs::read(models.join(PieceProjection::FILE))?).hash;
    super::write_fit(models, &LongFit { projection_hash, english, other, rates: BTreeMap::new() })
}
