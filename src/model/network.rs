//! A profile's network: it turns the scores of all pairs in a window into log-odds.
//!
//! Each pair has a state vector. In each block, every unit attends to the units that it seems to share an
//! author with. A pair then reads the mean state between its two groups and within each.
//! `training/network.py` has the same forward pass.

use super::dense::Dense;
use super::manifest::Inputs;
use super::weights::{ModelError, Weights};
use super::window::Window;
use crate::numeric::lanes::{self, LANES};
use crate::numeric::{Strided, add_product, pair_index, pairs, vectorised};

/// The inputs that say where a pair is in its window.
const ORDER_INPUTS: usize = 10;
const BLOCKS: usize = 3;
const HEADS: usize = 4;
const VALUES: usize = 3;
const POOLED: usize = HEADS * VALUES;
/// Inputs are clipped to this many standard deviations, since near copies score far outside the training range.
const CLIP: f32 = 4.0;

/// A network's outputs for one window, in log-odds.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Logits {
    /// Of several authors.
    pub several: f32,
    /// Given several: of one author for each pair of units.
    pub same: Vec<f32>,
    /// Given several: of a change after each unit but the last.
    pub changes: Vec<f32>,
    /// Given one author: of a new subject after each unit but the last. Empty for PAN's profiles.
    pub subjects: Vec<f32>,
    /// Not a logit: the mean length of the units, on which the thresholds depend.
    pub mean_length: f32,
}

struct Block {
    attend: Dense,
    pair: Dense,
    unit: Dense,
    out: Dense,
}

pub struct Network {
    /// The length of a pair's state. Hidden layers are twice as wide.
    width: usize,
    shift: Vec<f32>,
    scale: Vec<f32>,
    first: Dense,
    second: Dense,
    blocks: Vec<Block>,
    read: Dense,
    pair_out: Dense,
    has_subjects: bool,
    summary: Dense,
    summary_out: Dense,
}

impl Network {
    /// All networks in a profile's file, of which there is at least one.
    pub fn load_all(file: &Weights, columns: &Inputs) -> Result<Vec<Self>, ModelError> {
        let indices = (0..).take_while(|&index| index == 0 || file.has(&format!("{index}.shift")));
        indices.map(|index| Self::load(file, index, columns)).collect()
    }

    /// The mean log-odds of one or more networks, on a window of at least two units.
    pub fn mean<'a>(networks: impl IntoIterator<Item = &'a Self>, window: &Window) -> Logits {
        let mut all: Vec<_> = networks.into_iter().map(|network| network.run(window)).collect();
        let (share, mut sum) = (1.0 / all.len() as f32, all.remove(0));
        for logits in all {
            sum.several += logits.several;
            lanes::add(&mut sum.same, &logits.same);
            lanes::add(&mut sum.changes, &logits.changes);
            lanes::add(&mut sum.subjects, &logits.subjects);
        }
        sum.several *= share;
        lanes::scale(&mut sum.same, share);
        lanes::scale(&mut sum.changes, share);
        lanes::scale(&mut sum.subjects, share);
        sum
    }

    fn load(file: &Weights, index: usize, columns: &Inputs) -> Result<Self, ModelError> {
        let dense =
            |name: &str, inputs, outputs| Dense::load(file, &format!("{index}.{name}"), inputs, outputs);
        let width = file.list::<f32>(&format!("{index}.second.bias"))?.len();
        let hidden = 2 * width;
        let block = |b| {
            Ok(Block {
                attend: dense(&format!("blocks.{b}.attend"), width, HEADS + POOLED)?,
                pair: dense(&format!("blocks.{b}.pair"), width + POOLED, hidden)?,
                unit: dense(&format!("blocks.{b}.unit"), width + POOLED, 3 * hidden)?,
                out: dense(&format!("blocks.{b}.out"), hidden, width)?,
            })
        };
        let pair_outputs = file.list::<f32>(&format!("{index}.pair_out.bias"))?.len();
        Ok(Self {
            width,
            shift: file.array(&format!("{index}.shift"), columns.pair.len())?,
            scale: file.array(&format!("{index}.scale"), columns.pair.len())?,
            first: dense("first", input_width(columns.pair.len(), columns.unit.len()), hidden)?,
            second: dense("second", hidden, width)?,
            blocks: (0..BLOCKS).map(block).collect::<Result<_, _>>()?,
            read: dense("read", width, hidden)?,
            pair_out: dense("pair_out", hidden, pair_outputs)?,
            has_subjects: pair_outputs > 2,
            summary: dense("summary", 2 * hidden, hidden)?,
            summary_out: dense("summary_out", hidden, 1)?,
        })
    }

    fn run(&self, window: &Window) -> Logits {
        let (n, width, hidden) = (window.size, self.width, 2 * self.width);
        let mut state = self.second.apply(&self.first.rectified(&self.inputs(window)));
        for block in &self.blocks {
            block.apply(&mut state, n, width);
        }
        let mut both_ways = Vec::with_capacity(n * n / 2 * width);
        for (i, j) in pairs(n) {
            let (a, b) = (row(&state, i * n + j, width), row(&state, j * n + i, width));
            both_ways.extend(a.iter().zip(b).map(|(a, b)| a + b));
        }
        let read = self.read.rectified(&both_ways);
        let mut summary = mean(&read, hidden);
        summary.resize(2 * hidden, 0.0);
        for pair in read.chunks(hidden) {
            summary[hidden..]
                .iter_mut()
                .zip(pair)
                .for_each(|(top, &x)| *top = if *top < x { x } else { *top });
        }
        let outputs = self.pair_out.apply(&read);
        let of_neighbours = |output| (1..n).map(|i| outputs[pair_index(i, i - 1) * LANES + output]).collect();
        Logits {
            mean_length: window.mean_length,
            several: self.summary_out.apply(&self.summary.rectified(&summary))[0],
            same: outputs.iter().step_by(LANES).copied().collect(),
            changes: of_neighbours(1),
            subjects: if self.has_subjects { of_neighbours(2) } else { Vec::new() },
        }
    }

    /// A row for each ordered pair, a unit with itself included.
    fn inputs(&self, window: &Window) -> Vec<f32> {
        let n = window.size;
        let size = libm::logf(n as f32) - 2.0;
        let mut inputs =
            Vec::with_capacity(n * n * input_width(self.shift.len(), window.units.columns.len()));
        for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
            if i == j {
                inputs.extend(std::iter::repeat_n(0.0, self.shift.len()));
            } else {
                let scores = window.pairs.row(pair_index(i.max(j), i.min(j))).iter().zip(&self.shift);
                inputs.extend(
                    scores
                        .zip(&self.scale)
                        .map(|((x, shift), scale)| ((x - shift) * scale).clamp(-CLIP, CLIP)),
                );
            }
            inputs.extend(window.units.row(i));
            inputs.extend(window.units.row(j));
            inputs.extend([i == j, i + 1 == j, i == j + 1].map(f32::from));
            let nearness = if i == j { 0.0 } else { 1.0 / i.abs_diff(j) as f32 };
            inputs.extend([f32::from(j.cmp(&i) as i8), nearness]);
            inputs.extend([i == 0, i == n - 1, j == 0, j == n - 1].map(f32::from));
            inputs.push(size);
        }
        inputs
    }
}

fn input_width(pair_columns: usize, unit_columns: usize) -> usize {
    pair_columns + 2 * unit_columns + ORDER_INPUTS
}

impl Block {
    fn apply(&self, state: &mut [f32], n: usize, width: usize) {
        let hidden = 2 * width;
        let mut pooled = vec![0.0; n * n * POOLED];
        pool(&self.attend.apply(state), n, &mut pooled);
        let (mut of_pairs, mut of_units) = (Vec::with_capacity(n * n * (width + POOLED)), Vec::new());
        for (state, pooled) in state.chunks_exact(width).zip(pooled.as_chunks::<POOLED>().0) {
            of_pairs.extend_from_slice(state);
            of_pairs.extend_from_slice(pooled);
        }
        for (i, states) in state.chunks(n * width).enumerate() {
            of_units.extend(mean(states, width));
            of_units.extend_from_slice(row(&pooled, i * n + i, POOLED));
        }
        // Each unit has a part as the first of a pair, a part as the second, and a part for all pairs.
        let units = self.unit.apply(&of_units);
        let mut mixed = self.pair.apply(&of_pairs);
        let to_all = mean(&units, 3 * hidden).split_off(2 * hidden);
        for (i, pairs) in mixed.chunks_exact_mut(n * hidden).enumerate() {
            let mut as_first = row(&units, 3 * i, hidden).to_vec();
            lanes::add(&mut as_first, &to_all);
            for (j, pair) in pairs.chunks_exact_mut(hidden).enumerate() {
                lanes::add(pair, &as_first);
                lanes::add(pair, row(&units, 3 * j + 1, hidden));
            }
        }
        lanes::relu(&mut mixed);
        lanes::add(state, &self.out.apply(&mixed));
    }
}

vectorised! {
    /// For each head, with A its attention and V one of its values, A V A'.
    fn pool(simd, attended: &[f32], n: usize, pooled: &mut [f32]) {
        let (padded, wide) = (n.next_multiple_of(LANES), (n * VALUES).next_multiple_of(LANES));
        let (mut weights, mut values) = (vec![0.0; n * padded], vec![0.0; n * wide]);
        for head in 0..HEADS {
            for (i, pairs) in attended.chunks_exact(n * (HEADS + POOLED)).enumerate() {
                for (j, pair) in pairs.as_chunks::<{ HEADS + POOLED }>().0.iter().enumerate() {
                    weights[i * padded + j] = pair[head];
                    values[i * wide + j * VALUES..][..VALUES].copy_from_slice(row(&pair[HEADS..], head, VALUES));
                }
                lanes::softmax(simd, &mut weights[i * padded..][..padded], n);
            }
            // Twice: multiply from the left, and transpose.
            for _ in 0..2 {
                let mut product = vec![0.0; n * wide];
                let (a, b) = (Strided { values: &weights, stride: padded }, Strided { values: &values, stride: wide });
                add_product(&mut product, wide, a, b, [n, n, wide]);
                for (i, line) in product.chunks_exact(wide).enumerate() {
                    for (to, from) in values.chunks_exact_mut(wide).zip(line.as_chunks::<VALUES>().0) {
                        to[i * VALUES..][..VALUES].copy_from_slice(from);
                    }
                }
            }
            for (pairs, line) in pooled.chunks_exact_mut(n * POOLED).zip(values.chunks_exact(wide)) {
                for (pair, from) in pairs.as_chunks_mut::<POOLED>().0.iter_mut().zip(line.as_chunks::<VALUES>().0) {
                    pair[head * VALUES..][..VALUES].copy_from_slice(from);
                }
            }
        }
    }
}

#[inline(always)]
fn row(matrix: &[f32], index: usize, width: usize) -> &[f32] {
    &matrix[index * width..][..width]
}

fn mean(matrix: &[f32], width: usize) -> Vec<f32> {
    let mut sum = vec![0.0; width];
    matrix.chunks_exact(width).for_each(|row| lanes::add(&mut sum, row));
    lanes::scale(&mut sum, width as f32 / matrix.len() as f32);
    sum
}
