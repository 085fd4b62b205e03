//! The feature model: scores for pairs of units from their n-grams and habits.

use super::common::is_housekeeping;
use super::grams::{Gram, SLOTS, SUBJECT_VIEWS, VIEWS, edges, grams};
use super::habit_network::HabitNetwork;
use super::habits::{HABITS, Scan};
use super::schema;
use crate::numeric::{ModelError, Weights};

/// Each learned score comes twice: as forums and as prose would have it.
pub const KINDS: usize = 2;

/// The numbers that describe a unit's habits: its length, then a rate for each habit.
pub const RATES: usize = 1 + HABITS.len();

/// The scores of a pair: a TF-IDF cosine for each view; the same, with n-grams counting for less the
/// more of the other units have them; the n-gram model's log-odds; the habit model's.
pub const FEATURE_SCORES: usize = 2 * VIEWS + 2 * KINDS;

/// The scores of a unit: the logarithm of its length; its quoted share; how much its register is
/// that of a chatbot's essay; and for each of the [`SUBJECT_VIEWS`], how much of its vocabulary is
/// used earlier, starts here and is used later, and ends here.
pub const UNIT_SCORES: usize = 3 + 3 * SUBJECT_VIEWS.len();

/// A unit, and what is counted in it.
pub struct Features {
    pub text: String,
    pub grams: Vec<Gram>,
    /// The slots of how it starts and ends.
    pub edges: Vec<usize>,
    pub rates: Vec<f32>,
    quoted_share: f32,
    /// The share of its words that are about running a forum.
    pub housekeeping: f32,
}

impl Features {
    pub fn of(text: &str) -> Self {
        let scan = Scan::new(text);
        let words = scan.word_count().max(1);
        let rates = scan.counts().map(|count| (count as f32 / words as f32).sqrt());
        Self {
            text: text.to_owned(),
            grams: grams(text, &scan.words),
            edges: edges(&scan.words),
            rates: [libm::logf(words as f32)].into_iter().chain(rates).collect(),
            housekeeping: scan.words.iter().filter(|word| is_housekeeping(&word.lower)).count() as f32
                / words as f32,
            quoted_share: scan.quoted_share(),
        }
    }
}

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
    /// By slot and kind: what it says when two units share an n-gram, and when one has it at all.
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

    /// Whether a training document had this [`document_hash`](super::document_hash).
    pub fn has_seen(&self, hash: u64) -> bool {
        self.seen.binary_search(&hash).is_ok()
    }

    /// The scores of each unit, and of each of their [`pairs`].
    pub fn compare(&self, units: &[&Features]) -> (Vec<[f32; UNIT_SCORES]>, Vec<[f32; FEATURE_SCORES]>) {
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
                for (scores, chains) in of_units.iter_mut().zip(chains(view, units.len())) {
                    scores[3 + 3 * index..][..3].copy_from_slice(&chains);
                }
            }
        }
        (of_units, of_pairs)
    }

    /// Scores that hold what does not depend on the other units.
    fn unit_scores(&self, unit: &Features) -> [f32; UNIT_SCORES] {
        let of_view = |grams: &[Gram]| {
            let sum: i32 = grams.iter().map(|gram| i32::from(self.register[gram.slot()])).sum();
            sum as f32 / (grams.len() as f32).sqrt()
        };
        let register: f32 = unit.grams.chunk_by(|a, b| a.view() == b.view()).map(of_view).sum();
        let mut scores = [0.0; UNIT_SCORES];
        scores[0] = unit.rates[0] - 4.0;
        scores[1] = unit.quoted_share;
        scores[2] = (register * self.register_line[0] + self.register_line[1]) / 3.0;
        scores
    }

    /// Scores that hold the habit model's log-odds and the n-gram model's bias.
    fn habit_scores(&self, units: &[&Features]) -> Vec<[f32; FEATURE_SCORES]> {
        let start = |[forum, prose]: [f32; KINDS]| {
            let mut scores = [0.0; FEATURE_SCORES];
            scores[2 * VIEWS..].copy_from_slice(&[self.steps[2], self.steps[5], forum, prose]);
            scores
        };
        self.habits.compare(units).into_iter().map(start).collect()
    }

    /// Adds what one view says. The work is one step for each n-gram that a pair shares.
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
fn chains(postings: &[Posting], units: usize) -> impl Iterator<Item = [f32; 3]> {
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

/// Each of `units` with each earlier one: (1, 0), (2, 0), (2, 1), (3, 0) and so on.
pub fn pairs(units: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..units).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
}

/// The position of a pair among [`pairs`].
pub fn pair_index(later: usize, earlier: usize) -> usize {
    later * (later - 1) / 2 + earlier
}
