//! From a unit's n-grams and habits to a style vector. `training/prose/projections.py` has the same map.

use rustc_hash::FxHashMap;

use super::STYLE_WIDTH;
use crate::model::overlap::Overlap;
use crate::model::schema;
use crate::model::weights::{ModelError, Weights};
use crate::numeric::lanes;
use crate::stylometry::{Features, Gram, HABITS, SLOTS};

/// The author vector and the text vector.
const VECTORS: usize = STYLE_WIDTH - 1;

pub struct GramProjection {
    pub overlap: Overlap,
    /// The row of each of the commonest n-grams, by slot. The habits have the rows before those.
    rows: FxHashMap<usize, usize>,
    /// For each row: its usual count in one word, and its vector.
    usual: Vec<f32>,
    vectors: Vec<f32>,
    bias: Vec<f32>,
    /// By slot, the weight of an n-gram's presence in the chatbot score.
    chatbot: Vec<f32>,
}

impl GramProjection {
    pub const FILE: &str = "prose-grams.safetensors";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_features())?;
        let slots: Vec<u32> = file.list("slots")?;
        Ok(Self {
            overlap: Overlap::load(&file)?,
            usual: file.array("usual", HABITS.len() + slots.len())?,
            vectors: file.matrix("vectors", HABITS.len() + slots.len(), VECTORS)?,
            bias: file.array("bias", STYLE_WIDTH)?,
            chatbot: file.matrix("chatbot", 1, SLOTS)?,
            rows: slots.into_iter().map(|slot| slot as usize).zip(HABITS.len()..).collect(),
        })
    }

    pub fn style(&self, unit: &Features) -> Vec<f32> {
        let mut style = self.bias.clone();
        let habits = unit.rates[1..].iter().map(|root| root * root * unit.words).enumerate();
        let grams =
            unit.grams.iter().filter_map(|gram| Some((*self.rows.get(&gram.slot())?, gram.count as f32)));
        for (row, count) in habits.chain(grams) {
            // A rate, except that a burst far beyond the usual count adds little.
            let knee = 1.0 + 4.0 * self.usual[row] * unit.words;
            let rate = knee * libm::log1pf(count / knee) / unit.words;
            lanes::add_scaled(&mut style, &self.vectors[row * VECTORS..][..VECTORS], rate);
        }
        let of_view = |grams: &[Gram]| {
            grams.iter().map(|gram| self.chatbot[gram.slot()]).sum::<f32>() / (grams.len() as f32).sqrt()
        };
        style[VECTORS] += unit.grams.chunk_by(|a, b| a.view() == b.view()).map(of_view).sum::<f32>();
        style
    }
}
