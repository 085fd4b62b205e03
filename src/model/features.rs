//! The feature model: scores for units and pairs of units, from their n-grams and habits.

use super::habit_network::{HabitNetwork, KINDS};
use super::schema;
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::{pair_index, pairs};
use crate::stylometry::{Features, Gram, SLOTS, SUBJECT_VIEWS, VIEWS};

/// A TF-IDF cosine for each view. Then a local cosine, in which an n-gram counts for less the more units of
/// the window have it. Then the log-odds of one author, by the n-gram model and by the habit network.
const PAIR_COLUMNS: [&str; 20] = [
    "features.cosine_words",
    "features.cosine_cased_words",
    "features.cosine_word_pairs",
    "features.cosine_stems",
    "features.cosine_names",
    "features.cosine_characters",
    "features.cosine_four_characters",
    "features.cosine_masked",
    "features.local_cosine_words",
    "features.local_cosine_cased_words",
    "features.local_cosine_word_pairs",
    "features.local_cosine_stems",
    "features.local_cosine_names",
    "features.local_cosine_characters",
    "features.local_cosine_four_characters",
    "features.local_cosine_masked",
    "features.grams_forum",
    "features.grams_prose",
    "features.habits_forum",
    "features.habits_prose",
];
const FEATURE_SCORES: usize = 2 * VIEWS + 2 * KINDS;

/// The last six say, for each of the [`SUBJECT_VIEWS`], how much of a unit's vocabulary an earlier unit
/// has, only later units have, and only earlier units have.
const UNIT_COLUMNS: [&str; 9] = [
    "features.length",
    "features.quoted_share",
    "features.chatbot_register",
    "features.stems_seen_before",
    "features.stems_first_use",
    "features.stems_last_use",
    "features.names_seen_before",
    "features.names_first_use",
    "features.names_last_use",
];
const UNIT_SCORES: usize = 3 + 3 * SUBJECT_VIEWS.len();

/// An n-gram in one of the units that are being compared.
#[derive(Clone, Copy)]
struct Posting {
    gram: Gram,
    unit: usize,
    weight: f32,
}

pub struct FeatureModel {
    /// Inverse document frequency by slot, in sixteenths.
    rarity: Vec<u8>,
    /// By slot and kind: the weight of an n-gram that both units have, and of one that either has.
    shared: Vec<i8>,
    own: Vec<i8>,
    /// By kind: the step of `shared`, that of `own`, and a bias.
    steps: Vec<f32>,
    /// By slot, the weights of the register score; then their step, and a bias.
    register: Vec<i8>,
    register_line: Vec<f32>,
    habits: HabitNetwork,
    /// The hashes of the training documents, in order.
    seen: Vec<u64>,
}

impl FeatureModel {
    pub const FILE: &str = "features.safetensors";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_features())?;
        Ok(Self {
            rarity: file.array("rarity", SLOTS)?,
            shared: file.array("shared", SLOTS * KINDS)?,
            own: file.array("own", SLOTS * KINDS)?,
            steps: file.array("steps", 3 * KINDS)?,
            register: file.array("register", SLOTS)?,
            register_line: file.array("register_line", 2)?,
            habits: HabitNetwork::load(&file)?,
            seen: file.list("seen")?,
        })
    }

    /// Whether a training document had this [`document_hash`](schema::document_hash).
    pub fn has_seen(&self, hash: u64) -> bool {
        self.seen.binary_search(&hash).is_ok()
    }

    /// Fills the `features` columns.
    pub fn fill(&self, window: &mut Window, units: &[&Features]) {
        let mut postings = Vec::with_capacity(units.iter().map(|u| u.grams.len()).sum());
        for (unit, features) in units.iter().enumerate() {
            postings.extend(features.grams.iter().map(|&gram| {
                let often = if gram.count == 1 { 1.0 } else { 1.0 + libm::logf(gram.count as f32) };
                Posting { gram, unit, weight: often * f32::from(self.rarity[gram.slot()]) }
            }));
        }
        postings.sort_by_key(|posting| posting.gram.id);

        let mut of_units: Vec<_> = units.iter().map(|unit| self.unit_scores(unit)).collect();
        let mut of_pairs = self.habit_scores(units);
        for view in postings.chunk_by(|a, b| a.gram.view() == b.gram.view()) {
            self.add_view(view, units.len(), &mut of_pairs);
            if let Some(index) = SUBJECT_VIEWS.iter().position(|&v| v == view[0].gram.view()) {
                for (scores, vocabulary_reuse) in of_units.iter_mut().zip(vocabulary_reuse(view, units.len()))
                {
                    scores[3 + 3 * index..][..3].copy_from_slice(&vocabulary_reuse);
                }
            }
        }
        window.units.fill(UNIT_COLUMNS, of_units);
        window.pairs.fill(PAIR_COLUMNS, of_pairs);
    }

    /// The scores of a unit that do not depend on the other units.
    fn unit_scores(&self, unit: &Features) -> [f32; UNIT_SCORES] {
        let of_view = |grams: &[Gram]| {
            let sum: i32 = grams.iter().map(|gram| i32::from(self.register[gram.slot()])).sum();
            sum as f32 / (grams.len() as f32).sqrt()
        };
        let register: f32 = unit.grams.chunk_by(|a, b| a.view() == b.view()).map(of_view).sum();
        let mut scores = [0.0; UNIT_SCORES];
        scores[0] = unit.length();
        scores[1] = unit.quoted_share;
        scores[2] = (register * self.register_line[0] + self.register_line[1]) / 3.0;
        scores
    }

    /// The starting scores of each pair: the habit network's log-odds, and the n-gram model's bias.
    fn habit_scores(&self, units: &[&Features]) -> Vec<[f32; FEATURE_SCORES]> {
        let start = |[forum, prose]: [f32; KINDS]| {
            let mut scores = [0.0; FEATURE_SCORES];
            scores[2 * VIEWS..].copy_from_slice(&[self.steps[2], self.steps[5], forum, prose]);
            scores
        };
        self.habits.compare(units).into_iter().map(start).collect()
    }

    /// Adds the scores of one view. The work is one step for each n-gram that a pair shares.
    fn add_view(&self, postings: &[Posting], units: usize, scores: &mut [[f32; FEATURE_SCORES]]) {
        // Both hold: the TF-IDF product, its local version, and the n-gram model's two kinds.
        let mut shared = vec![[0.0f32; 4]; scores.len()];
        let mut own = vec![[0.0f32; 4]; units];
        let mut sizes = vec![0.0f32; units];
        for same in postings.chunk_by(|a, b| a.gram.id == b.gram.id) {
            let local = 1.0 / (same.len().max(2) - 1) as f32;
            let at = same[0].gram.slot() * KINDS;
            let terms = |product: f32, table: &[i8]| {
                [product, product * local, table[at].into(), table[at + 1].into()]
            };
            for (index, a) in same.iter().enumerate() {
                sizes[a.unit] += 1.0;
                add(&mut own[a.unit], terms(a.weight * a.weight, &self.own));
                for b in &same[..index] {
                    add(&mut shared[pair_index(a.unit, b.unit)], terms(a.weight * b.weight, &self.shared));
                }
            }
        }
        let view = postings[0].gram.view();
        for (((a, b), shared), scores) in pairs(units).zip(shared).zip(scores) {
            // Square roots, since most cosines are near 0.
            let cosine = |k: usize| (shared[k] / (own[a][k] * own[b][k]).sqrt().max(1.0)).sqrt();
            (scores[view], scores[VIEWS + view]) = (cosine(0), cosine(1));
            let (size_a, size_b) = (sizes[a].max(1.0), sizes[b].max(1.0));
            for (kind, steps) in self.steps.chunks(3).enumerate() {
                let k = 2 + kind;
                scores[2 * VIEWS + kind] += steps[0] * shared[k] / (size_a * size_b).sqrt()
                    + steps[1] * (own[a][k] / size_a + own[b][k] / size_b);
            }
        }
    }
}

/// For each unit, the weighted shares of its n-grams that an earlier unit has, that only later ones
/// have, and that only earlier ones have.
fn vocabulary_reuse(postings: &[Posting], units: usize) -> impl Iterator<Item = [f32; 3]> {
    // The last is the total, which starts above 0 so that one or two n-grams count for little.
    let mut sums = vec![[0.0, 0.0, 0.0, 200.0]; units];
    for same in postings.chunk_by(|a, b| a.gram.id == b.gram.id) {
        for (index, posting) in same.iter().enumerate() {
            let (earlier, later) = (index > 0, index + 1 < same.len());
            let kinds = [earlier, !earlier && later, earlier && !later, true];
            add(&mut sums[posting.unit], kinds.map(|kind| f32::from(kind) * posting.weight));
        }
    }
    sums.into_iter()
        .map(|[old, first, last, all]| [old, first, last].map(|sum| 3.0 * (sum / all).sqrt() - 1.0))
}

fn add(to: &mut [f32; 4], terms: [f32; 4]) {
    *to = std::array::from_fn(|k| to[k] + terms[k]);
}
