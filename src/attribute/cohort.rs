//! English style vectors, and a cohort of outsiders to compare them with, as in the impostors method.
//!
//! `training/attribution/cohort.py` fits both. The file holds numbers and hashes, and no text.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector};
use rustc_hash::FxHashMap;

use super::profile::TextProfile;
use crate::model::{ModelError, Weights, feature_schema};
use crate::stylometry::{Word, each_gram};

/// The outsiders nearest to a text, who stand for its genre.
const NEAREST: usize = 20;

pub static COHORT: LazyLock<Cohort> = LazyLock::new(|| {
    Cohort::load(include_bytes!("../../models/attribution.cohort")).expect("a test reads this file")
});

/// The column of each n-gram that is counted, by its id.
pub struct Vocabulary(FxHashMap<u32, usize>);

/// The square roots of a text's rates of a vocabulary's n-grams, as a mean over its chunks.
pub struct Rates<'a> {
    vocabulary: &'a Vocabulary,
    sums: DVector<f32>,
    tokens: f32,
}

impl Vocabulary {
    pub fn new(ids: &[u32]) -> Self {
        Self(ids.iter().copied().zip(0..).collect())
    }

    pub fn rates(&self) -> Rates<'_> {
        Rates { vocabulary: self, sums: DVector::zeros(self.0.len()), tokens: 0.0 }
    }
}

impl Rates<'_> {
    pub fn add(&mut self, chunk: &str, words: &[Word]) {
        let (mut counts, tokens) = (vec![0.0f32; self.sums.len()], words.len() as f32);
        each_gram(chunk, words, |id| {
            self.vocabulary.0.get(&id).into_iter().for_each(|&at| counts[at] += 1.0)
        });
        self.sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += (count * tokens).sqrt());
        self.tokens += tokens;
    }

    pub fn roots(self) -> DVector<f32> {
        self.sums / self.tokens.max(1.0)
    }
}

pub struct Cohort {
    pub vocabulary: Vocabulary,
    /// Each n-gram's usual root, and its weight, which is high if it tells writers of one genre apart.
    centre: DVector<f32>,
    weights: DVector<f32>,
    /// A column for each of the main directions in which texts differ.
    directions: DMatrix<f32>,
    /// What each direction counts for: little, if one writer's texts differ along it.
    shrinkage: DVector<f32>,
    pub outsiders: Outsiders,
}

/// A column for each outsider: the start of their style vector, which has the main directions.
pub struct Outsiders(pub DMatrix<f32>);

impl Cohort {
    pub const FILE: &str = "attribution.cohort";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, feature_schema())?;
        let (ids, shrinkage) = (file.list::<u32>("ids")?, file.list::<f32>("shrinkage")?);
        let (size, rank, members) = (ids.len(), shrinkage.len(), file.list::<u32>("writers")?.len());
        Ok(Self {
            vocabulary: Vocabulary::new(&ids),
            centre: file.array("centre", size)?.into(),
            weights: file.array("weights", size)?.into(),
            directions: DMatrix::from_vec(size, rank, file.matrix("directions", rank, size)?),
            shrinkage: shrinkage.into(),
            outsiders: Outsiders(DMatrix::from_vec(rank, members, file.matrix("outsiders", members, rank)?)),
        })
    }

    /// The style vector for some [`Rates::roots`]: the main directions, and then all that they leave.
    pub fn style(&self, roots: DVector<f32>) -> DVector<f32> {
        let weighted = (roots - &self.centre).component_mul(&self.weights);
        let main = self.directions.tr_mul(&weighted);
        let (rest, main) = (weighted - &self.directions * &main, main.component_mul(&self.shrinkage));
        DVector::from_iterator(main.len() + rest.len(), main.iter().chain(&rest).copied())
    }
}

impl Outsiders {
    /// How some `texts`, whose mean is `style`, stand among all writers. First their mean cosine with the nearest
    /// outsiders: so much of any likeness to them comes from genre. Then how unusual they are.
    pub fn standing(&self, style: &DVector<f32>, texts: &[&TextProfile]) -> [f32; 2] {
        let mut products: Vec<_> = self.0.tr_mul(&style.rows(0, self.0.nrows())).data.into();
        products.sort_unstable_by(|a: &f32, b| b.total_cmp(a));
        let nearness = products.iter().take(NEAREST).sum::<f32>() / NEAREST as f32 / style.norm().max(1e-6);
        [nearness, texts.iter().map(|text| text.oddness).sum::<f32>() / texts.len() as f32]
    }
}

/// `vector` with a length of 1, unless it has none.
pub fn unit(vector: DVector<f32>) -> DVector<f32> {
    let length = vector.norm().max(1e-6);
    vector / length
}
