//! How alike pieces are in one view: the cosine of which n-grams they have, weighted by rarity.
//!
//! A piece is a row of bits. N-grams are ordered by how many known pieces have them, so that a block of
//! them shares one weight, and a product is a count of common bits.

use nalgebra::DMatrix;

use super::views::{Token, View};
use crate::numeric::vectorised;

/// Words of 64 bits in a block.
const BLOCK: usize = 4;
const BLOCK_BITS: usize = 64 * BLOCK;
/// The table of n-grams has at most 2 to this power of slots.
const MOST_BITS: u32 = 22;

type Row = Vec<[u64; BLOCK]>;

/// The known pieces in one view.
pub struct ViewKernel {
    view: View,
    shift: u32,
    /// For each slot, its bit; those that fewer than two known pieces have share a spare one.
    bits: Vec<u32>,
    /// For each block, the square of its weight. The spare bit's block has 0.
    weights: Vec<f32>,
    rows: Vec<Row>,
    lengths: Vec<f64>,
}

impl ViewKernel {
    pub fn new(view: View, known: &[Vec<Token>]) -> Self {
        let tokens: usize = known.iter().map(Vec::len).sum();
        let size = (6 * tokens).next_power_of_two().ilog2().clamp(12, MOST_BITS);
        let (shift, mut buffers) = (64 - size, Default::default());
        // For each slot: the last piece that had it, and how many did.
        let mut table = vec![[0u16; 2]; 1 << size];
        let mut slots: Vec<Vec<u32>> = Vec::new();
        for (piece, tokens) in (1..).zip(known) {
            let mut own = Vec::new();
            view.grams(tokens, &mut buffers, |hashes| {
                let mut end = own.len();
                own.resize(end + hashes.len(), 0);
                for slot in hashes.iter().map(|hash| (hash >> shift) as usize) {
                    let is_new = table[slot][0] != piece;
                    table[slot] = [piece, table[slot][1] + u16::from(is_new)];
                    own[end] = slot as u32;
                    end += usize::from(is_new);
                }
                own.truncate(end);
            });
            slots.push(own);
        }
        let mut by_count = vec![Vec::new(); known.len() + 1];
        (0..)
            .zip(&table)
            .filter(|(_, entry)| entry[1] >= 2)
            .for_each(|(slot, entry)| by_count[usize::from(entry[1])].push(slot));
        let order: Vec<usize> = by_count.concat();
        let rarity =
            |&slot: &usize| 1.0 + libm::logf((known.len() + 1) as f32 / f32::from(table[slot][1] + 1));
        let weight = |block: &[usize]| (block.iter().map(rarity).sum::<f32>() / block.len() as f32).powi(2);
        let weights = [0.0].into_iter().chain(order.chunks(BLOCK_BITS).map(weight)).collect();
        let mut bits = vec![0; table.len()];
        order.into_iter().zip(BLOCK_BITS as u32..).for_each(|(slot, bit)| bits[slot] = bit);

        let mut kernel = Self { view, shift, bits, weights, rows: Vec::new(), lengths: Vec::new() };
        for slots in slots {
            let mut row = vec![[0; BLOCK]; kernel.weights.len()];
            slots.into_iter().for_each(|slot| kernel.set(&mut row, slot as usize));
            kernel.lengths.push(kernel.length(&row));
            kernel.rows.push(row);
        }
        kernel
    }

    fn set(&self, row: &mut Row, slot: usize) {
        let bit = self.bits[slot] as usize;
        row.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
    }

    fn length(&self, row: &Row) -> f64 {
        let mut square = [0.0];
        products(row, std::slice::from_ref(row), &self.weights, &mut square);
        square[0].sqrt().max(1e-9)
    }

    /// The cosines of `row` with the first `count` known pieces.
    fn cosines(&self, row: &Row, count: usize) -> Vec<f64> {
        let (mut all, length) = (vec![0.0; count], self.length(row));
        products(row, &self.rows, &self.weights, &mut all);
        all.iter().zip(&self.lengths).map(|(product, other)| product / (length * other)).collect()
    }

    /// Each known piece against each.
    pub fn of_known(&self) -> DMatrix<f64> {
        let lower: Vec<_> =
            self.rows.iter().enumerate().map(|(piece, row)| self.cosines(row, piece + 1)).collect();
        DMatrix::from_fn(lower.len(), lower.len(), |a, b| lower[a.max(b)][a.min(b)])
    }

    /// A row for each of `pieces`, against each known piece.
    pub fn of_unknown(&self, pieces: &[Vec<Token>]) -> DMatrix<f64> {
        let mut buffers = Default::default();
        let cosines = pieces.iter().flat_map(|tokens| {
            let mut row = vec![[0; BLOCK]; self.weights.len()];
            self.view.grams(tokens, &mut buffers, |hashes| {
                hashes.iter().for_each(|hash| self.set(&mut row, (hash >> self.shift) as usize));
            });
            self.cosines(&row, self.rows.len())
        });
        DMatrix::from_row_iterator(pieces.len(), self.rows.len(), cosines)
    }
}

vectorised! {
    /// The weighted number of bits that `row` shares with each of `others`, as far as `out` goes.
    fn products(_simd, row: &Row, others: &[Row], weights: &[f32], out: &mut [f64]) {
        for (out, other) in out.iter_mut().zip(others) {
            let mut sum = 0.0;
            for ((a, b), weight) in row.iter().zip(other).zip(weights) {
                let mut shared = 0;
                for word in 0..BLOCK {
                    shared += (a[word] & b[word]).count_ones();
                }
                sum += weight * shared as f32;
            }
            *out = sum.into();
        }
    }
}
