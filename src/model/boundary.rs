//! The boundary model: whether a unit starts or ends one writer's part, and whether it continues the one before.
//!
//! Unlike the other scorers, it knows which of two units comes first, and how each starts and ends. It has
//! an output head for each kind of text. It does not read the encoder, which fits the training units so
//! closely that nothing else would be learned. `training/boundary.py` has the same forward pass.

use super::bag::{BAG_WIDTH, Bag};
use super::dense::Dense;
use super::schema;
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{pair_index, pairs};
use crate::stylometry::{Features, RATES};

const VECTOR: usize = 2 * BAG_WIDTH;
const HIDDEN: usize = 64;
const HEADS: usize = 12;
/// The width of a row of outputs, two for each head, as [`Dense`] pads it.
const OUTPUTS: usize = (2 * HEADS).next_multiple_of(LANES);

/// The first three are log-odds. The last says how much the unit reads like a moderator's notice.
const UNIT_COLUMNS: [&str; 4] =
    ["boundary.opens", "boundary.closes", "boundary.change_before", "boundary.moderation"];
/// Scales the unit columns to about the range of the others.
pub const UNIT_DIVISOR: f32 = 3.0;

pub struct BoundaryModel {
    shift: Vec<f32>,
    scale: Vec<f32>,
    bag: Bag,
    mix: Dense,
    earlier: Dense,
    later: Dense,
    both: Dense,
    of_pair: Dense,
    of_unit: Dense,
}

impl BoundaryModel {
    pub const FILE: &str = "boundaries.safetensors";

    pub fn load(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = Weights::open(Self::FILE, bytes, schema::of_boundaries())?;
        let dense = |name, inputs, outputs| Dense::load(&file, &format!("turns.{name}"), inputs, outputs);
        Ok(Self {
            shift: file.array("turns.shift", RATES)?,
            scale: file.array("turns.scale", RATES)?,
            bag: Bag::load(&file, "turns")?,
            mix: dense("mix", RATES, VECTOR)?,
            earlier: dense("earlier", VECTOR, HIDDEN)?,
            later: dense("later", VECTOR, HIDDEN)?,
            both: dense("both", 2 * VECTOR, HIDDEN)?,
            of_pair: dense("of_pair", HIDDEN, 2 * HEADS)?,
            of_unit: dense("of_unit", VECTOR, 2 * HEADS)?,
        })
    }

    fn vector(&self, unit: &Features) -> Vec<f32> {
        let rates = unit.rates.iter().zip(&self.shift).zip(&self.scale);
        let rates = rates.map(|((rate, shift), scale)| (rate - shift) * scale);
        let mut vector = self.mix.apply(&rates.collect::<Vec<_>>());
        for view in unit.grams.chunk_by(|a, b| a.view() == b.view()) {
            self.bag.add(&mut vector, view.iter().map(|gram| gram.slot()));
        }
        self.bag.add(&mut vector, unit.edges.iter().copied());
        vector.into_iter().map(|x| 2.0 * libm::tanhf(x)).collect()
    }

    /// Fills the `boundary` columns, from one output `head`.
    pub fn fill(&self, window: &mut Window, units: &[&Features], head: usize) {
        let vectors: Vec<_> = units.iter().flat_map(|unit| self.vector(unit)).collect();
        let mut inputs = Vec::with_capacity(units.len() * units.len() * VECTOR);
        for (later, earlier) in pairs(units.len()) {
            let both = vectors[later * VECTOR..][..VECTOR].iter().zip(&vectors[earlier * VECTOR..]);
            inputs.extend(both.clone().map(|(a, b)| a * b));
            inputs.extend(both.map(|(a, b)| (a - b).abs()));
        }
        let mut hidden = self.both.apply(&inputs);
        let (as_earlier, as_later) = (self.earlier.apply(&vectors), self.later.apply(&vectors));
        for ((later, earlier), row) in pairs(units.len()).zip(hidden.chunks_mut(HIDDEN)) {
            lanes::add(row, &as_earlier[earlier * HIDDEN..][..HIDDEN]);
            lanes::add(row, &as_later[later * HIDDEN..][..HIDDEN]);
        }
        lanes::relu(&mut hidden);
        let (of_pairs, of_units) = (self.of_pair.apply(&hidden), self.of_unit.apply(&vectors));
        let output = |rows: &[f32], row: usize, which: usize| rows[row * OUTPUTS + 2 * head + which];
        let scores = |unit: usize| {
            let change = unit.checked_sub(1).map(|before| output(&of_pairs, pair_index(unit, before), 1));
            [
                output(&of_units, unit, 0),
                output(&of_units, unit, 1),
                change.unwrap_or(0.0),
                15.0 * units[unit].moderation_share.sqrt(),
            ]
            .map(|score| score / UNIT_DIVISOR)
        };
        let same = (0..of_pairs.len() / OUTPUTS).map(|pair| [output(&of_pairs, pair, 0)]);
        window.units.fill(UNIT_COLUMNS, (0..units.len()).map(scores));
        window.pairs.fill(["boundary.same_author"], same);
    }
}
