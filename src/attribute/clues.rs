//! The words and habits that tie an unknown text to a candidate, or that set it apart from them.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::ranking::Ranking;
use super::ridge::RidgeModel;
use crate::detect::{Marker, is_english};
use crate::stylometry::{Tally, is_function_word};

const MOST_WORDS: usize = 12;
/// Of the habits that the text has more of than the others, and of those that it has less of.
const MOST_HABITS: [usize; 2] = [4, 2];
/// How many words count as function words in a language other than English.
const FUNCTION_WORDS: usize = 120;
/// A difference is shown if it is this many standard errors. They are those of a Poisson count, which habits exceed.
const CLEAR: f32 = 2.5;

/// A word or a habit that bears on an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub what: Marker,
    /// As [`Marker::rate`] gives it: in the unknown text, in the candidate's, and in the others'.
    pub rates: [f32; 3],
    /// Its bytes in the part of the unknown text that is shown.
    pub places: Vec<Range<usize>>,
}

/// The pieces of the unknown text, of the candidate, and of the others.
type Sides = [Vec<usize>; 3];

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

    /// The clues to the answer for the unknown text of `pieces`, of which `shown` is the start.
    pub fn clues(&self, pieces: Range<usize>, ranking: &Ranking, shown: &str) -> Vec<Clue> {
        let (owners, Some((candidate, _))) = (&self.model.owners, ranking.nearest()) else {
            return Vec::new();
        };
        let (own, others) = (0..owners.len()).partition(|&piece| owners[piece] == candidate);
        let sides = [pieces.collect(), own, others];
        let clues =
            if ranking.best().is_some() { self.ties(&sides, candidate) } else { self.differences(&sides) };
        let tally = Tally::new(shown);
        clues.into_iter().map(|clue| Clue { places: clue.what.places_in(&tally), ..clue }).collect()
    }

    /// How often `what` occurs on a side, and in how many words.
    fn count(&self, what: &Marker, side: &[usize]) -> [u32; 2] {
        let count = match what {
            Marker::Habit(habit) => side.iter().map(|&piece| self.habits[piece].1[*habit]).sum(),
            Marker::Word(word) => {
                let uses = &self.uses[word];
                side.iter().filter_map(|piece| uses.get(piece)).sum()
            }
        };
        [count, side.iter().map(|&piece| self.habits[piece].0).sum()]
    }

    fn clue(&self, what: Marker, sides: &Sides) -> Clue {
        let rates = sides
            .each_ref()
            .map(|side| self.count(&what, side))
            .map(|[count, words]| what.rate(count, words));
        Clue { what, rates, places: Vec::new() }
    }

    /// What the text shares with `candidate` more than with the others.
    fn ties(&self, sides: &Sides, candidate: usize) -> Vec<Clue> {
        // A word's weight in the model, where the candidate has it in more than one piece.
        let owners = &self.model.owners;
        let used = self.uses.iter().filter(|(_, uses)| sides[0].iter().any(|piece| uses.contains_key(piece)));
        let weighted = used.filter_map(|(word, uses)| {
            let known: Vec<_> = (0..owners.len()).filter(|piece| uses.contains_key(piece)).collect();
            let weight: f64 = known.iter().map(|&piece| self.model.word_weights[(piece, candidate)]).sum();
            let is_habit = known.iter().filter(|&&piece| owners[piece] == candidate).count() > 1;
            is_habit
                .then(|| (weight * (1.0 + libm::log(owners.len() as f64 / known.len() as f64)).powi(2), word))
        });
        let mut weighted: Vec<_> = weighted.filter(|word| word.0 > 0.0).collect();
        weighted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let words = weighted.into_iter().map(|(_, word)| self.clue(Marker::Word(word.clone()), sides));
        let words =
            words.filter(|clue| clue.rates[0].min(clue.rates[1]) > 1.5 * clue.rates[2]).take(MOST_WORDS);

        // Habits in which the text and the candidate both stand well apart from the others, on one side.
        let gap = |clue: &Clue| {
            let [text, own] = [0, 1].map(|side| clue.rates[side].sqrt() - clue.rates[2].sqrt());
            if text * own > 0.0 { text.abs().min(own.abs()) } else { 0.0 }
        };
        let habits = Marker::habits().map(|habit| self.clue(habit, sides));
        let mut habits: Vec<_> = habits.filter(|clue| gap(clue) > 0.25).collect();
        habits.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        let (more, less): (Vec<_>, Vec<_>) =
            habits.into_iter().partition(|clue| clue.rates[0] > clue.rates[2]);
        let habits = more.into_iter().take(MOST_HABITS[0]).chain(less.into_iter().take(MOST_HABITS[1]));
        habits.chain(words).collect()
    }

    /// What the text has clearly more or less of than the candidate.
    fn differences(&self, sides: &Sides) -> Vec<Clue> {
        let measured = |what: Marker| {
            let [[a, of_a], [b, of_b]] = [0, 1].map(|side| self.count(&what, &sides[side]).map(|n| n as f32));
            // The square root of a count has a variance of a quarter.
            let [text, own] = [(a / of_a).sqrt(), (b / of_b).sqrt()];
            let errors = 2.0 * (text - own).abs() / (1.0 / of_a + 1.0 / of_b).sqrt();
            (errors > CLEAR && text.max(own) > 1.2 * text.min(own)).then_some((errors, what))
        };
        let markers = Marker::habits().chain(self.uses.keys().cloned().map(Marker::Word));
        let mut found: Vec<_> = markers.filter_map(measured).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().take(MOST_WORDS).map(|(_, what)| self.clue(what, sides)).collect()
    }
}
