//! The words and habits that tie an unknown text to a candidate.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::model::RidgeModel;
use crate::detect::Marker;
use crate::stylometry::{HABITS, Scan};

const MOST_WORDS: usize = 12;
const MOST_HABITS: usize = 4;

/// Something that the unknown text shares with a candidate more than with the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub what: Marker,
    /// As [`Marker::rate`] gives it: in the unknown text, in the candidate's, and in the others'.
    pub rates: [f32; 3],
    /// Its bytes in the part of the unknown text that is shown.
    pub places: Vec<Range<usize>>,
}

/// What is counted in each piece of a model.
pub struct Counter<'a> {
    model: &'a RidgeModel<'a>,
    /// For each word or mark that is not a name: the pieces that have it, and how often.
    uses: FxHashMap<u64, FxHashMap<usize, u32>>,
    /// For each piece: its words, and its count of each habit.
    habits: Vec<(u32, Vec<u32>)>,
}

impl<'a> Counter<'a> {
    pub fn new(model: &'a RidgeModel<'a>) -> Self {
        let mut uses: FxHashMap<_, FxHashMap<_, _>> = FxHashMap::default();
        for (piece, tokens) in model.tokens.iter().enumerate() {
            for token in tokens.iter().filter(|token| !token.is_name && !token.text.trim().is_empty()) {
                *uses.entry(token.lower).or_default().entry(piece).or_default() += 1;
            }
        }
        let scans = model.pieces.iter().map(|piece| Scan::new(piece.text));
        Self { model, uses, habits: scans.map(|scan| (scan.word_count(), scan.counts().collect())).collect() }
    }

    /// The clues that tie the unknown text of `pieces`, of which `shown` is the start, to `candidate`.
    pub fn clues(&self, pieces: Range<usize>, candidate: usize, shown: &str) -> Vec<Clue> {
        let owners = &self.model.owners;
        let (own, others) = (0..owners.len()).partition(|&piece| owners[piece] == candidate);
        let sides: [Vec<_>; 3] = [pieces.clone().collect(), own, others];
        let clue = |what: Marker, count: &dyn Fn(usize) -> u32| {
            let sum = |side: &Vec<usize>, count: &dyn Fn(usize) -> u32| {
                side.iter().map(|&piece| count(piece)).sum()
            };
            let rates = sides
                .each_ref()
                .map(|side| what.rate(sum(side, count), sum(side, &|piece| self.habits[piece].0)));
            Clue { what, rates, places: Vec::new() }
        };

        // A word's weight in the model, where the candidate has it in more than one piece.
        let mut seen = FxHashSet::default();
        let tokens = self.model.tokens[pieces]
            .iter()
            .flatten()
            .filter(|token| !token.is_name && seen.insert(token.lower));
        let weighted = tokens.filter_map(|token| {
            let uses = self.uses.get(&token.lower)?;
            let known = uses.keys().filter(|&&piece| piece < owners.len());
            let weight: f64 = known.clone().map(|&piece| self.model.word_weights[(piece, candidate)]).sum();
            let is_habit = known.clone().filter(|&&piece| owners[piece] == candidate).count() > 1;
            is_habit.then(|| {
                (weight * (1.0 + libm::log(owners.len() as f64 / known.count() as f64)).powi(2), token, uses)
            })
        });
        let mut weighted: Vec<_> = weighted.filter(|word| word.0 > 0.0).collect();
        weighted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let words = weighted.into_iter().map(|(_, token, uses)| {
            clue(Marker::Word(token.text.to_lowercase()), &|piece| uses.get(&piece).copied().unwrap_or(0))
        });
        let words = words.filter(|clue| clue.rates[1] > 1.5 * clue.rates[2]).take(MOST_WORDS);

        // Habits in which the text and the candidate both stand well apart from the others, on one side.
        let habits = (0..HABITS.len()).filter(|&habit| HABITS[habit].is_shown);
        let habits = habits.map(|habit| clue(Marker::Habit(habit), &|piece| self.habits[piece].1[habit]));
        let gap = |clue: &Clue| {
            let [text, own] = [0, 1].map(|side| clue.rates[side].sqrt() - clue.rates[2].sqrt());
            if text * own > 0.0 { text.abs().min(own.abs()) } else { 0.0 }
        };
        let mut habits: Vec<_> = habits.filter(|clue| gap(clue) > 0.25).collect();
        habits.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        let scan = Scan::new(shown);
        let placed = |clue: Clue| Clue { places: clue.what.places_in(&scan), ..clue };
        habits.into_iter().take(MOST_HABITS).chain(words).map(placed).collect()
    }
}
