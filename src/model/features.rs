//! The feature model: scores for units and pairs of units, from their n-grams and habits.

use super::habit_network::{HabitNetwork, KINDS};
use super::overlap::{self, Overlap, Posting};
use super::schema;
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::pairs;
use crate::stylometry::{Features, Gram, SLOTS};

pub struct FeatureModel {
    overlap: Overlap,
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
            overlap: Overlap::load(&file)?,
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

    /// Fills the `features` and `overlap` columns. Those of a pair are log-odds of one author.
    pub fn fill(&self, window: &mut Window, units: &[&Features]) {
        let mut by_grams = vec![[self.steps[2], self.steps[5]]; pairs(units.len()).count()];
        for postings in overlap::by_view(&self.overlap.fill(window, units)) {
            self.add_view(postings, units.len(), &mut by_grams);
        }
        window.pairs.fill(["features.grams_forum", "features.grams_prose"], by_grams);
        window.pairs.fill(["features.habits_forum", "features.habits_prose"], self.habits.compare(units));
        window
            .units
            .fill(["features.chatbot_register"], units.iter().map(|unit| [self.register_score(unit)]));
    }

    fn register_score(&self, unit: &Features) -> f32 {
        let of_view = |grams: &[Gram]| {
            let sum: i32 = grams.iter().map(|gram| i32::from(self.register[gram.slot()])).sum();
            sum as f32 / (grams.len() as f32).sqrt()
        };
        let register: f32 = unit.grams.chunk_by(|a, b| a.view() == b.view()).map(of_view).sum();
        (register * self.register_line[0] + self.register_line[1]) / 3.0
    }

    /// Adds the n-gram model's scores for one view.
    fn add_view(&self, postings: &[Posting], units: usize, scores: &mut [[f32; KINDS]]) {
        // The weight for each kind, and a count.
        let terms = |a: &Posting, b: &Posting, _| {
            let weights = &(if a.unit == b.unit { &self.own } else { &self.shared })[a.gram.slot() * KINDS..];
            [weights[0].into(), weights[1].into(), 1.0]
        };
        let (own, shared) = overlap::sums(postings, units, terms);
        for (((a, b), shared), scores) in pairs(units).zip(shared).zip(scores) {
            let (size_a, size_b) = (own[a][KINDS].max(1.0), own[b][KINDS].max(1.0));
            for (kind, steps) in self.steps.chunks(3).enumerate() {
                scores[kind] += steps[0] * shared[kind] / (size_a * size_b).sqrt()
                    + steps[1] * (own[a][kind] / size_a + own[b][kind] / size_b);
            }
        }
    }
}
