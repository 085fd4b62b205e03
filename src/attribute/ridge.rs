//! Kernel ridge regression in each view of n-grams, with the views' scores averaged in units of their noise.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::kernel::ViewKernel;
use super::pieces::{Piece, cut};
use super::ranking::{Known, Progress, candidates};
use super::views::{View, annotate, tokens};
use crate::numeric::{mean, pairs};

const RIDGE: f64 = 0.05;
/// Added to the kernel, it leaves the intercept free. Centred pieces add up to nothing, so without that
/// a piece that is left out would be known from all the others.
const INTERCEPT: f64 = 10.0;
/// The least spread that the similarities of different authors' pieces are taken to have.
const LEAST_SPREAD: f64 = 0.008;

/// The model of some known texts, with its scores for some unknown ones.
pub struct RidgeModel<'a> {
    /// The known pieces, then the unknown.
    pub(super) pieces: Vec<Piece<'a>>,
    /// The candidate of each known piece.
    pub(super) owners: Vec<usize>,
    /// A row for each piece and a column for each candidate. A known piece is scored with its text left out.
    scores: DMatrix<f64>,
    /// Each piece against each known piece, summed over the views.
    cosines: DMatrix<f64>,
    /// What each known piece counts for each candidate, in the view of single words.
    pub(super) word_weights: DMatrix<f64>,
}

impl<'a> RidgeModel<'a> {
    pub fn fit(known: &[Known<'a>], unknown: &[&'a str], progress: Progress) -> Self {
        let [mut pieces, others] = cut(known, unknown);
        let owners: Vec<_> = pieces.iter().map(|piece| known[piece.of].candidate).collect();
        pieces.extend(others);
        let (n, count) = (owners.len(), candidates(known));
        let mut tokens: Vec<_> = pieces.iter().map(|piece| tokens(piece.text)).collect();
        annotate(&mut tokens, n);
        let mut model = Self {
            scores: DMatrix::zeros(pieces.len(), count),
            cosines: DMatrix::zeros(pieces.len(), n),
            word_weights: DMatrix::zeros(n, count),
            pieces,
            owners,
        };
        for (index, &view) in View::ALL.iter().enumerate() {
            progress(index, View::ALL.len());
            let kernel = ViewKernel::new(view, &tokens[..n]);
            let mut cosines = kernel.of_known().resize_vertically(model.pieces.len(), 0.0);
            cosines.rows_range_mut(n..).copy_from(&kernel.of_unknown(&tokens[n..]));
            model.cosines += &cosines;
            model.add_view(view, model.centred(cosines));
        }
        model
    }

    /// The cosines as seen from the mean of the candidates, who all have equal weight.
    fn centred(&self, mut cosines: DMatrix<f64>) -> DMatrix<f64> {
        let (n, count) = (self.owners.len(), self.scores.ncols());
        let share = |&owner: &usize| {
            1.0 / (count * self.owners.iter().filter(|&&other| other == owner).count()) as f64
        };
        let shares = DVector::from_iterator(n, self.owners.iter().map(share));
        let with_mean = &cosines * &shares;
        let of_mean = shares.dot(&with_mean.rows(0, n));
        let lengths = with_mean.map(|product| (1.0 - 2.0 * product + of_mean).max(1e-4).sqrt());
        for (b, mut column) in cosines.column_iter_mut().enumerate() {
            for (a, cosine) in column.iter_mut().enumerate() {
                *cosine = (*cosine - with_mean[a] - with_mean[b] + of_mean) / (lengths[a] * lengths[b]);
            }
        }
        cosines
    }

    fn add_view(&mut self, view: View, similarity: DMatrix<f64>) {
        let (n, count) = (self.owners.len(), self.scores.ncols());
        let known = similarity.rows(0, n);
        let system = known.add_scalar(INTERCEPT) + DMatrix::identity(n, n) * RIDGE;
        let Some(inverse) = system.cholesky().map(|factors| factors.inverse()) else { return };
        let targets =
            DMatrix::from_fn(n, count, |piece, candidate| f64::from(self.owners[piece] == candidate));
        let weights = &inverse * &targets;
        let mut scores = &similarity * &weights;

        // An outsider's score is about the length of the weight vector times the spread of similarity.
        let length = (0..count)
            .map(|c| weights.column(c).dot(&scores.view((0, c), (n, 1))).max(0.0).sqrt())
            .sum::<f64>()
            / count as f64;
        let spread = self.across(&similarity).variance().sqrt().max(LEAST_SPREAD);

        let intercepts = weights.row_sum() * INTERCEPT;
        let mut start = 0;
        for size in self.pieces[..n].chunk_by(|a, b| a.of == b.of).map(<[_]>::len) {
            if let Some(own) = inverse.view((start, start), (size, size)).into_owned().cholesky() {
                let mut without = targets.rows(start, size) - own.solve(&weights.rows(start, size));
                without.row_iter_mut().for_each(|mut row| row -= &intercepts);
                scores.rows_mut(start, size).copy_from(&without);
            }
            start += size;
        }
        let views = View::ALL.len() as f64;
        self.scores += scores / (length.max(0.1) * spread * views);
        if view == View::Words {
            self.word_weights = weights;
        }
    }

    /// The entries for known pieces of different candidates.
    fn across(&self, matrix: &DMatrix<f64>) -> DVector<f64> {
        let differ = pairs(self.owners.len()).filter(|&(a, b)| self.owners[a] != self.owners[b]);
        DVector::from_vec(differ.map(|at| matrix[at]).collect())
    }

    /// The pieces of each known text that has any, or of each unknown text.
    pub(super) fn texts(&self, known: bool) -> impl Iterator<Item = Range<usize>> {
        let range = if known { 0..self.owners.len() } else { self.owners.len()..self.pieces.len() };
        let sizes = self.pieces[range.clone()].chunk_by(|a, b| a.of == b.of).map(<[_]>::len);
        sizes.scan(range.start, |at, size| Some(std::mem::replace(at, *at + size)..*at))
    }

    /// The bytes of all known pieces, and of all unknown ones.
    pub fn sizes(&self) -> [usize; 2] {
        let (known, unknown) = self.pieces.split_at(self.owners.len());
        [known, unknown].map(|pieces| pieces.iter().map(|piece| piece.text.len()).sum())
    }

    /// The mean scores of some pieces.
    fn mean_scores(&self, pieces: Range<usize>) -> Vec<f64> {
        self.scores.rows_range(pieces).row_mean().iter().copied().collect()
    }

    /// How each candidate's score behaves on the known texts, each of which is left out.
    pub fn baselines(&self) -> Vec<Baseline> {
        let count = self.scores.ncols();
        let mut by_author = vec![Vec::new(); count];
        self.texts(true)
            .for_each(|pieces| by_author[self.owners[pieces.start]].push(self.mean_scores(pieces)));
        let baseline = |candidate: usize| {
            let of = |author: usize| by_author[author].iter().map(move |scores| scores[candidate]);
            Baseline {
                pieces: self.owners.iter().filter(|&&owner| owner == candidate).count(),
                own: of(candidate).filter(|_| by_author[candidate].len() > 1).collect(),
                others: mean(
                    (0..count).filter(|&author| author != candidate).filter_map(|author| mean(of(author))),
                )
                .unwrap_or(0.0),
            }
        };
        (0..count).map(baseline).collect()
    }

    /// For each unknown text: its number of pieces, and how it matches each candidate.
    pub fn matches(&self) -> Vec<(usize, Vec<Match>)> {
        let shared = self.across(&self.cosines).mean().max(1e-9);
        let of_text = |pieces: Range<usize>| {
            let (cosines, mut start) = (self.cosines.rows_range(pieces.clone()).row_mean() / shared, 0);
            let of_candidate = |(own, score): (&[usize], f64)| {
                let cosines = cosines.columns(start, own.len());
                start += own.len();
                Match { score, nearest: cosines.max(), mean: cosines.mean() }
            };
            let candidates = self.owners.chunk_by(|a, b| a == b).zip(self.mean_scores(pieces.clone()));
            (pieces.len(), candidates.map(of_candidate).collect())
        };
        self.texts(false).map(of_text).collect()
    }
}

/// What a candidate's scores rest on.
pub struct Baseline {
    pub pieces: usize,
    /// Their scores for their own texts, if they have several, and the mean for the other candidates' texts.
    pub own: Vec<f64>,
    pub others: f64,
}

impl Baseline {
    /// How much higher their own texts score than others do.
    pub fn lead(&self) -> Option<f64> {
        Some(mean(self.own.iter().copied())? - self.others)
    }
}

/// An unknown text against one candidate.
pub struct Match {
    pub score: f64,
    /// Its similarity to their nearest piece and to all, where 1 is the mean between different candidates.
    pub nearest: f64,
    pub mean: f64,
}
