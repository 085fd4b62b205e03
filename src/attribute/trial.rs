//! Cross-validation on the known texts. Each is answered by the whole method, fitted again without it.

use serde::{Deserialize, Serialize};

use super::cohort::COHORT;
use super::lineup::{Counted, Lineup};
use super::pieces::sample;
use super::ranking::Progress;
use crate::numeric::Confusion;

/// The bytes that all folds together may fit on, and the least and the most folds.
const BUDGET: usize = 3_000_000;
const FOLDS: (usize, usize) = (3, 30);
/// Candidates are taken out of the lineup in this many groups.
const GROUPS: usize = 3;
/// The texts of one candidate that are tried as a stranger's.
const MOST_AS_STRANGER: usize = 10;

/// How the known texts are attributed when they are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub tested: usize,
    pub right: usize,
    /// Answered with "none of these".
    pub refused: usize,
    /// If there are fewer than texts, several were left out together.
    pub folds: usize,
    /// Some text was not tested, because it is its candidate's only one.
    pub has_untested: bool,
    /// The candidate with the most tested texts, and their number.
    pub largest: (usize, usize),
    /// The class after the last candidate is "none of these".
    pub confusion: Confusion,
    /// In an open set: of the texts whose author was taken out of the lineup, those that got "none of these", and
    /// all. With fewer than three candidates there are none.
    pub strangers: Option<[usize; 2]>,
}

/// The candidates that `tested` texts are given to, by a lineup of the other `known` ones.
fn answers(
    known: &[(usize, Counted)],
    is_known: impl Fn(usize) -> bool,
    tested: &[usize],
    open_set: bool,
) -> Vec<Option<usize>> {
    let (mut present, mut rest) = (Vec::new(), Vec::new());
    for (candidate, text) in (0..known.len()).filter(|&index| is_known(index)).map(|index| known[index]) {
        present.extend((present.last() != Some(&candidate)).then_some(candidate));
        rest.push((present.len() - 1, text));
    }
    let unknown: Vec<_> = tested.iter().map(|&index| known[index].1).collect();
    let lineup = Lineup::new(&rest, &unknown, &COHORT.outsiders, &|_, _| ());
    lineup.terms.iter().map(|terms| terms.ranking(open_set).best().map(|best| present[best])).collect()
}

impl Trial {
    /// `known` is in the order of its candidates, and one fit on it takes about `size` bytes.
    pub fn new(known: &[(usize, Counted)], size: usize, open_set: bool, progress: Progress) -> Self {
        let indices = Vec::from_iter(0..known.len());
        let candidates: Vec<_> = indices.chunk_by(|&a, &b| known[a].0 == known[b].0).collect();
        let testable: Vec<_> =
            candidates.iter().filter(|own| own.len() > 1).copied().flatten().copied().collect();
        let folds = (BUDGET / size.max(1)).clamp(FOLDS.0, FOLDS.1).min(testable.len());
        let groups = if open_set && candidates.len() >= GROUPS { GROUPS } else { 0 };
        let largest = candidates.iter().map(|own| own.len()).enumerate().rev().max_by_key(|own| own.1);
        let mut trial = Self {
            tested: testable.len(),
            folds,
            has_untested: testable.len() < known.len(),
            largest: largest.unwrap_or_default(),
            strangers: open_set.then_some([0, 0]),
            ..Self::default()
        };
        // A candidate's texts are neighbours, so no fold takes them all.
        for fold in 0..folds {
            progress(fold, folds + groups);
            let tested: Vec<_> = testable.iter().copied().skip(fold).step_by(folds).collect();
            let given = answers(known, |index| tested.binary_search(&index).is_err(), &tested, open_set);
            for (author, given) in tested.iter().map(|&index| known[index].0).zip(given) {
                trial.confusion.add(&[author as i64], &[given.unwrap_or(candidates.len()) as i64]);
                trial.right += usize::from(given == Some(author));
                trial.refused += usize::from(given.is_none());
            }
        }
        for group in 0..groups {
            progress(folds + group, folds + groups);
            let absent = candidates.iter().skip(group).step_by(groups);
            let tested: Vec<_> = absent.flat_map(|own| sample(own.to_vec(), MOST_AS_STRANGER)).collect();
            let given = answers(known, |index| known[index].0 % groups != group, &tested, true);
            let [refused, all] = trial.strangers.get_or_insert_default();
            *refused += given.iter().filter(|given| given.is_none()).count();
            *all += given.len();
        }
        trial
    }
}
