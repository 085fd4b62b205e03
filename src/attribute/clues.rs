//! The words and habits that tie an unknown text to a candidate.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::model::RidgeModel;
use crate::detect::{Marker, is_english};
use crate::stylometry::{HABITS, Tally, is_function_word};

const MOST_WORDS: usize = 12;
/// Of the habits that the text has more of than the others, and of those that it has less of.
const MOST_HABITS: [usize; 2] = [4, 2];
/// How many words count as function words in a language other than English.
const FUNCTION_WORDS: usize = 120;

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
    /// For each function word: the pieces that have it, and how often.
    uses: BTreeMap<String, FxHashMap<usize, u32>>,
    /// For each piece: its words, and its count of each habit.
    habits: Vec<(u32, Vec<u32>)>,
}

impl<'a> Counter<'a> {
    pub fn new(model: &'a RidgeModel<'a>) -> Self {
        let (mut uses, mut habits) = (FxHashMap::<_, FxHashMap<_, _>>::default(), Vec::new());
        let mut in_lower_case = FxHashSet::default();
        for (piece, tally) in model.pieces.iter().map(|piece| Tally::new(piece.text)).enumerate() {
            for word in tally.words().filter(|word| word.is_alphabetic()) {
                *uses.entry(word.lower.clone()).or_default().entry(piece).or_default() += 1;
                in_lower_case.extend((word.text == word.lower).then_some(word.text));
            }
            habits.push((tally.word_count(), tally.counts().collect()));
        }
        // Names and words of the subject are no habit. Outside English, a function word is taken to be one
        // of the most widespread, which is written in lower case and is not just one candidate's.
        let mut uses: Vec<_> = uses.into_iter().collect();
        if model.pieces.first().is_some_and(|piece| is_english(piece.text)) {
            uses.retain(|(word, _)| is_function_word(word));
        } else {
            let owners = |pieces: &FxHashMap<usize, u32>| {
                FxHashSet::from_iter(pieces.keys().filter_map(|&piece| model.owners.get(piece))).len()
            };
            uses.retain(|(word, pieces)| in_lower_case.contains(word.as_str()) && owners(pieces) > 1);
            uses.sort_by(|a, b| b.1.len().cmp(&a.1.len()).then(a.0.cmp(&b.0)));
            uses.truncate(FUNCTION_WORDS);
        }
        Self { model, uses: uses.into_iter().collect(), habits }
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
        let used = self.uses.iter().filter(|(_, uses)| pieces.clone().any(|piece| uses.contains_key(&piece)));
        let weighted = used.filter_map(|(word, uses)| {
            let known = uses.keys().filter(|&&piece| piece < owners.len());
            let weight: f64 = known.clone().map(|&piece| self.model.word_weights[(piece, candidate)]).sum();
            let is_habit = known.clone().filter(|&&piece| owners[piece] == candidate).count() > 1;
            is_habit.then(|| {
                (weight * (1.0 + libm::log(owners.len() as f64 / known.count() as f64)).powi(2), word, uses)
            })
        });
        let mut weighted: Vec<_> = weighted.filter(|word| word.0 > 0.0).collect();
        weighted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let words = weighted.into_iter().map(|(_, word, uses)| {
            clue(Marker::Word(word.clone()), &|piece| uses.get(&piece).copied().unwrap_or(0))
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
        let tally = Tally::new(shown);
        let placed = |clue: Clue| Clue { places: clue.what.places_in(&tally), ..clue };
        let (more, less): (Vec<_>, Vec<_>) =
            habits.into_iter().partition(|clue| clue.rates[0] > clue.rates[2]);
        let habits = more.into_iter().take(MOST_HABITS[0]).chain(less.into_iter().take(MOST_HABITS[1]));
        habits.chain(words).map(placed).collect()
    }
}
