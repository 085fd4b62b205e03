//! Our method: kernel ridge regression in each view, with the views' scores averaged in units of their noise.

use nalgebra::{DMatrix, DVector};

use super::calibration::{Context, probabilities};
use super::kernel::ViewKernel;
use super::pieces::{Piece, cut};
use super::ranking::{Known, Progress, Ranking, candidates};
use super::views::{Token, View, annotate, tokens};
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
    pub(super) tokens: Vec<Vec<Token<'a>>>,
    /// The candidate of each known piece.
    pub(super) owners: Vec<usize>,
    /// A row for each piece and a column for each candidate. A known piece is scored with its text left out.
    pub(super) scores: DMatrix<f64>,
    /// Each piece against each known piece, as a mean over the views.
    pub(super) similarity: DMatrix<f64>,
    /// The same, before centring.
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
        let (scores, similarity) = (DMatrix::zeros(pieces.len(), count), DMatrix::zeros(pieces.len(), n));
        let mut model = Self {
            pieces,
            tokens,
            owners,
            scores,
            cosines: similarity.clone(),
            similarity,
            word_weights: DMatrix::zeros(n, count),
        };
        for (index, &view) in View::ALL.iter().enumerate() {
            progress(index, View::ALL.len());
            let kernel = ViewKernel::new(view, &model.tokens[..n]);
            let mut cosines = kernel.of_known().resize_vertically(model.pieces.len(), 0.0);
            cosines.rows_range_mut(n..).copy_from(&kernel.of_unknown(&model.tokens[n..]));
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
        self.similarity += similarity / views;
        if view == View::Words {
            self.word_weights = weights;
        }
    }

    /// The entries for known pieces of different candidates.
    fn across(&self, matrix: &DMatrix<f64>) -> DVector<f64> {
        let differ = pairs(self.owners.len()).filter(|&(a, b)| self.owners[a] != self.owners[b]);
        DVector::from_vec(differ.map(|at| matrix[at]).collect())
    }

    /// The owner and the scores of each known text whose candidate has another.
    pub(super) fn left_out(&self) -> impl Iterator<Item = (usize, Vec<f64>)> {
        let is_one_of_several = |pieces: &std::ops::Range<usize>| {
            let own = self.owners.iter().filter(|&&owner| owner == self.owners[pieces.start]);
            own.count() > pieces.len()
        };
        self.texts(true)
            .filter(is_one_of_several)
            .map(|pieces| (self.owners[pieces.start], self.mean_scores(pieces)))
    }

    /// The pieces of each known text that has any, or of each unknown text.
    pub(super) fn texts(&self, known: bool) -> impl Iterator<Item = std::ops::Range<usize>> {
        let range = if known { 0..self.owners.len() } else { self.owners.len()..self.pieces.len() };
        let sizes = self.pieces[range.clone()].chunk_by(|a, b| a.of == b.of).map(<[_]>::len);
        sizes.scan(range.start, |at, size| Some(std::mem::replace(at, *at + size)..*at))
    }

    /// The mean scores of some pieces.
    fn mean_scores(&self, pieces: std::ops::Range<usize>) -> Vec<f64> {
        self.scores.rows_range(pieces).row_mean().iter().copied().collect()
    }

    /// For each unknown text: its scores, and what they rest on.
    pub fn evidence(&self) -> Vec<(Vec<f64>, Context)> {
        let size = |piece: usize| self.pieces[piece].text.chars().count();
        let mut known = vec![[0, 0]; self.scores.ncols()];
        self.owners
            .iter()
            .enumerate()
            .for_each(|(piece, &owner)| known[owner] = [known[owner][0] + size(piece), known[owner][1] + 1]);
        let usual_score = mean(self.left_out().map(|(owner, scores)| scores[owner]));
        let shared = self.across(&self.cosines).mean().max(1e-9);
        let of_text = |pieces: std::ops::Range<usize>| {
            let nearest = self.cosines.rows_range(pieces.clone()).row_mean().max();
            let (unknown, known) = (pieces.clone().map(size).sum(), known.clone());
            let context =
                Context { unknown, pieces: pieces.len(), known, usual_score, familiarity: nearest / shared };
            (self.mean_scores(pieces), context)
        };
        self.texts(false).map(of_text).collect()
    }

    pub fn rankings(&self, open_set: bool) -> Vec<Ranking> {
        let candidates = || (0..self.scores.ncols()).map(Some).chain([None]);
        let rank = |(scores, context): &(Vec<f64>, _)| {
            Ranking::new(candidates().zip(probabilities(scores, context, open_set)))
        };
        self.evidence().iter().map(rank).collect()
    }
}
