//! Causal grouped-query attention with rotary positions, over several texts laid end to end.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::tile::Row;
use crate::numeric::lanes::{LANES, exp, greater, load};
use crate::numeric::{Strided, add_product, vectorised};

const HEAD: usize = 64;
const QUERY_HEADS: usize = 9;
const KEY_HEADS: usize = 3;
pub const QUERIES: usize = QUERY_HEADS * HEAD;
pub const KEYS: usize = KEY_HEADS * HEAD;
const ROTARY_BASE: f32 = 100_000.0;

/// Where the tokens of one tile stand.
pub struct Positions {
    /// Among all tokens of the pass: the index of each, and that of the first token of its text.
    own: Row,
    start: Row,
    /// For each frequency, the sine and the cosine of each token's angle.
    angles: [[Row; 2]; HEAD / 2],
}

impl Positions {
    /// The tiles of texts of these `lengths`. Each lane that is left over is a text of its own.
    pub fn of(lengths: &[usize]) -> Vec<Self> {
        let mut starts = Vec::new();
        for &length in lengths {
            starts.extend(std::iter::repeat_n(starts.len(), length));
        }
        starts.extend(starts.len()..starts.len().next_multiple_of(LANES));
        let frequencies: [f32; HEAD / 2] =
            std::array::from_fn(|i| libm::powf(ROTARY_BASE, -2.0 * i as f32 / HEAD as f32));
        let tile = |(index, start): (usize, &[usize; LANES])| {
            let own: Row = std::array::from_fn(|lane| (index * LANES + lane) as f32);
            let start = start.map(|start| start as f32);
            let angles = frequencies.map(|frequency| {
                let both =
                    std::array::from_fn(|lane| libm::sincosf((1.0 + own[lane] - start[lane]) * frequency));
                [both.map(|(sine, _)| sine), both.map(|(_, cosine)| cosine)]
            });
            Self { own, start, angles }
        };
        starts.as_chunks().0.iter().enumerate().map(tile).collect()
    }
}

/// The keys and values of one layer, token by token.
pub struct Memory {
    /// For each head, a row for each token.
    keys: [Vec<f32>; KEY_HEADS],
    /// A row for each channel, with room for all tokens.
    values: Vec<f32>,
    tokens: usize,
    scores: Vec<Row>,
}

impl Memory {
    pub fn new(tiles: usize) -> Self {
        // With a row length that is a power of two, the rows would compete for the same cache lines.
        let tokens = (tiles | 1) * LANES;
        let keys = std::array::from_fn(|_| vec![0.0; tokens * HEAD]);
        Self { keys, values: vec![0.0; KEYS * tokens], tokens, scores: Vec::new() }
    }
}

vectorised! {
    /// Attends from one tile of queries, keys and values, after all tiles before it. The queries' usual
    /// scale is already in their weights. `sink` has the keys, then the values, of the token that starts every text.
    pub fn attend(simd, qkv: &mut [Row], sink: &[f32], positions: &Positions, memory: &mut Memory, out: &mut [Row]) {
        for head in qkv[..QUERIES + KEYS].as_chunks_mut::<HEAD>().0 {
            for (i, [sine, cosine]) in positions.angles.iter().enumerate() {
                let (sine, cosine) = (load(simd, sine), load(simd, cosine));
                let (a, b) = (load(simd, &head[i]), load(simd, &head[i + HEAD / 2]));
                (a * cosine - b * sine).store_slice(&mut head[i]);
                (b * cosine + a * sine).store_slice(&mut head[i + HEAD / 2]);
            }
        }
        let (queries, rest) = qkv.split_at(QUERIES);
        let (keys, values) = rest.split_at(KEYS);
        let (first, here) = (positions.start[0] as usize, positions.own[0] as usize);
        for (head, kept) in keys.as_chunks::<HEAD>().0.iter().zip(&mut memory.keys) {
            for (lane, kept) in kept[here * HEAD..][..LANES * HEAD].as_chunks_mut::<HEAD>().0.iter_mut().enumerate() {
                kept.iter_mut().zip(head).for_each(|(kept, row)| *kept = row[lane]);
            }
        }
        for (row, kept) in values.iter().zip(memory.values.chunks_exact_mut(memory.tokens)) {
            kept[here..][..LANES].copy_from_slice(row);
        }

        let count = here + LANES - first;
        let scores = &mut memory.scores;
        out.fill([0.0; LANES]);
        for (head, (queries, out)) in queries.chunks(HEAD).zip(out.chunks_mut(HEAD)).enumerate() {
            let shared = head / (QUERY_HEADS / KEY_HEADS);
            scores.clear();
            scores.resize(1 + count, [0.0; LANES]);
            let key = Strided { values: &sink[shared * HEAD..], stride: HEAD };
            add_product(&mut scores[0], LANES, key, rows(queries), [1, HEAD, LANES]);
            let keys = Strided { values: &memory.keys[shared][first * HEAD..], stride: HEAD };
            add_product(scores[1..].as_flattened_mut(), LANES, keys, rows(queries), [count, HEAD, LANES]);
            let total = exponentiate(simd, scores, first, positions);
            let value = Strided { values: &sink[KEYS + shared * HEAD..], stride: 1 };
            add_product(out.as_flattened_mut(), LANES, value, rows(scores), [HEAD, 1, LANES]);
            let values = &memory.values[shared * HEAD * memory.tokens + first..];
            let values = Strided { values, stride: memory.tokens };
            add_product(out.as_flattened_mut(), LANES, values, rows(&scores[1..]), [HEAD, count, LANES]);
            let factor = f32x16::splat(simd, 1.0) / total;
            for row in out {
                (load(simd, row) * factor).store_slice(row);
            }
        }
    }
}

fn rows(rows: &[Row]) -> Strided<'_> {
    Strided { values: rows.as_flattened(), stride: LANES }
}

/// The numerators of the softmax, for the sink and the keys from `first` on; and their total. A key
/// that a token may not see gets exactly 0.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [Row], first: usize, positions: &Positions) -> f32x16<S> {
    let (own, start) = (load(simd, &positions.own), load(simd, &positions.start));
    let (hidden, zero) = (f32x16::splat(simd, f32::MIN), f32x16::splat(simd, 0.0));
    let (mut top, mut total) = (load(simd, &scores[0]), zero);
    for (key, row) in (first..).zip(&mut scores[1..]) {
        let score = (start.simd_le(key as f32) & own.simd_ge(key as f32)).select(load(simd, row), hidden);
        top = greater(top, score);
        score.store_slice(row);
    }
    for row in scores {
        let score = load(simd, row);
        let power = score.simd_eq(hidden).select(zero, exp(simd, score - top));
        total += power;
        power.store_slice(row);
    }
    total
}
