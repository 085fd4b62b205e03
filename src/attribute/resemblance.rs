//! How alike all texts of a case are, by cosine Delta: their distances, a tree and a map.

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::delta::{Delta, MOST_WORDS};
use super::pieces::sample;
use super::texts::{Text, Texts};
use crate::numeric::lanes::LANES;
use crate::numeric::{Strided, Tree, add_product};

/// Beyond this many texts, an even sample is taken. Half of the places are kept for known texts.
const MOST_TEXTS: usize = 240;
/// Draws of the words, with replacement, that give the tree its support.
pub const ROUNDS: usize = 100;
/// A word is compared for every so many that a usual text has, since rarer ones would be noise.
const WORDS_FOR_EACH: usize = 4;
const FEWEST_WORDS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub name: String,
    /// `None` for an unknown text.
    pub candidate: Option<usize>,
    /// On the first two principal components.
    pub at: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resemblance {
    pub points: Vec<Point>,
    /// The texts of the case, of which the points may be a sample.
    pub texts: usize,
    /// The number of commonest words that were compared.
    pub words: usize,
    /// 1 less the cosine, from 0 to 2.
    pub distances: DMatrix<f32>,
    pub tree: Tree,
    /// The share of the variance that each axis of the map shows.
    pub explained: [f32; 2],
}

/// The cosines between texts, from their z-scores of some `words`. `scores` has a row for each text.
fn cosines(scores: &DMatrix<f32>, words: &[usize]) -> DMatrix<f32> {
    let (texts, padded) = (scores.nrows(), scores.nrows().next_multiple_of(LANES));
    let chosen = scores.select_columns(words);
    let (by_text, by_word) = (chosen.transpose(), chosen.resize_vertically(padded, 0.0));
    let (a, b) = (
        Strided { values: by_text.as_slice(), stride: words.len() },
        Strided { values: by_word.as_slice(), stride: padded },
    );
    let mut products = vec![0.0; texts * padded];
    add_product(&mut products, padded, a, b, [texts, words.len(), padded]);
    let product = |a: usize, b: usize| products[a * padded + b];
    DMatrix::from_fn(texts, texts, |a, b| product(a, b) / (product(a, a) * product(b, b)).sqrt().max(1e-9))
}

/// The first two principal components of unit vectors that have these `cosines`, and their shares of the variance.
fn components(cosines: &DMatrix<f32>) -> (DMatrix<f32>, [f32; 2]) {
    let (count, means) = (cosines.nrows(), cosines.column_mean());
    let centred = cosines.map_with_location(|a, b, cosine| cosine - means[a] - means[b] + means.mean());
    let mut basis = DMatrix::from_fn(count, 2, |a, b| libm::sinf((1 + a * (b + 1) + b * b) as f32));
    for _ in 0..300 {
        basis = (&centred * basis).qr().q();
    }
    let variances = basis.tr_mul(&(&centred * &basis)).diagonal().map(|variance| variance.max(0.0));
    let explained = [0, 1].map(|axis| variances[axis] / centred.trace().max(1e-9));
    (basis * DMatrix::from_diagonal(&variances.map(f32::sqrt)), explained)
}

impl Resemblance {
    /// `None` for fewer than three texts, or for texts without words.
    pub fn new(texts: &Texts) -> Option<Self> {
        let known: Vec<_> = texts.known.iter().map(|(candidate, text)| (Some(*candidate), text)).collect();
        let unknown: Vec<_> = texts.unknown.iter().map(|text| (None, text)).collect();
        let all = known.len() + unknown.len();
        let unknown = sample(unknown, MOST_TEXTS - known.len().min(MOST_TEXTS / 2));
        let drawn: Vec<(_, &Text)> = [sample(known, MOST_TEXTS - unknown.len()), unknown].concat();
        let profiles: Vec<_> = drawn.iter().map(|(_, text)| &text.profile).collect();
        let mut lengths: Vec<_> = profiles.iter().map(|text| text.words).collect();
        lengths.sort_unstable();
        let most = (lengths.get(lengths.len() / 2)? / WORDS_FOR_EACH).clamp(FEWEST_WORDS, MOST_WORDS);
        let delta = Delta::new(&profiles, most);
        let scores =
            DMatrix::from_rows(&Vec::from_iter(profiles.iter().map(|text| delta.z_scores(text).transpose())));
        let (count, words) = scores.shape();
        if count < 3 || words == 0 {
            return None;
        }
        let tree = |cosines: &DMatrix<f32>| Tree::new(count, |a, b| 1.0 - cosines[(a, b)]);
        let mut rng = Pcg64::seed_from_u64(0);
        let mut resampled = || {
            let drawn: Vec<_> = (0..words).map(|_| rng.random_range(0..words as u32) as usize).collect();
            tree(&cosines(&scores, &drawn))
        };
        let cosines = cosines(&scores, &Vec::from_iter(0..words));
        let (places, explained) = components(&cosines);
        let point = |(row, (candidate, text)): (usize, (_, &Text))| Point {
            name: text.name.to_owned(),
            candidate,
            at: [places[(row, 0)], places[(row, 1)]],
        };
        Some(Self {
            points: drawn.into_iter().enumerate().map(point).collect(),
            texts: all,
            words,
            distances: cosines
                .map_with_location(|a, b, cosine| if a == b { 0.0 } else { (1.0 - cosine).max(0.0) }),
            tree: tree(&cosines).with_support((0..ROUNDS).map(|_| resampled())),
            explained,
        })
    }
}
