//! The habits that differ between two parts of a document by more than chance would give.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use crate::document::{Document, sentences};
use crate::model::UnitKind;
use crate::stylometry::{HABITS, SENTENCES, Tally, content_stem, is_function_word};

/// The significance level: at most this share of comparisons within one style shows any difference.
const CHANCE: f64 = 0.05;
/// The part of it that goes to the test of sentence length.
const LENGTH_CHANCE: f64 = 0.01;
const MOST_SHOWN: usize = 8;
/// The sentences that are given for a difference.
const MOST_EXAMPLES: usize = 3;
/// An effect is the difference that shows in a sentence of this many words.
const TYPICAL_SENTENCE: f64 = 20.0;
/// Content words that are read on each side to compare subjects, at least and at most.
const SUBJECT_WORDS: Range<usize> = 30..300;

/// What to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Focus {
    /// The text before this boundary against the text after it, as far as the next changes.
    Boundary(usize),
    /// This author against all others.
    Author(u32),
    /// This author against the one whose voice an editor wants to keep, with sentences to look at.
    Voice { author: u32, kept: u32 },
}

/// A style marker: something that can be counted in a text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Marker {
    /// One of [`Marker::habits`].
    Habit(usize),
    /// A function word.
    Word(String),
}

impl Marker {
    /// The named habits that readers are shown.
    pub fn habits() -> impl Iterator<Item = Self> {
        (0..HABITS.len()).filter(|&h| HABITS[h].is_shown).map(Self::Habit)
    }

    /// `count` in `words` words, as readers would compare it.
    pub fn rate(&self, count: u32, words: u32) -> f32 {
        match self {
            Self::Habit(SENTENCES) => words as f32 / count.max(1) as f32,
            _ => 100.0 * count as f32 / words.max(1) as f32,
        }
    }

    /// The byte ranges at which it shows in `text`.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        self.places_in(&Tally::new(text))
    }

    pub(crate) fn places_in(&self, tally: &Tally) -> Vec<Range<usize>> {
        match self {
            Self::Habit(habit) => tally.places(&HABITS[*habit]).collect(),
            Self::Word(word) => tally.words().filter(|w| w.lower == *word).map(|w| w.span()).collect(),
        }
    }

    /// How often it shows in `text`, and in how many words.
    pub fn count(&self, text: &str) -> (u32, u32) {
        let tally = Tally::new(text);
        (self.places_in(&tally).len() as u32, tally.word_count())
    }
}

/// A marker that one side has more of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub what: Marker,
    pub counts: [u32; 2],
    /// How far apart typical sentences of the two sides are, in standard deviations.
    pub effect: f32,
    /// For [`Focus::Voice`]: the author's sentences that show it most or, if it is the kept voice that
    /// has the habit, that voice's.
    pub examples: Vec<Example>,
}

/// A sentence, by its bytes in a block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub block: usize,
    pub span: Range<usize>,
}

impl Example {
    pub fn text<'a>(&self, document: &'a Document) -> &'a str {
        &document.blocks[self.block].text[self.span.clone()]
    }
}

/// Whether two sides are about the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Same,
    Changed,
    Unknown,
}

/// How two sides differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The blocks of each side, and their number of words.
    pub sides: [Vec<usize>; 2],
    pub words: [u32; 2],
    /// The largest effect first.
    pub differences: Vec<Difference>,
    pub subject: Subject,
}

impl Evidence {
    pub fn new(document: &Document, analysis: &Analysis, focus: Focus) -> Self {
        let sides = sides(analysis, focus);
        let tallies = [0, 1]
            .map(|s| sides[s].iter().map(|&b| Tally::new(&document.blocks[b].text)).collect::<Vec<_>>());
        let words = [0, 1].map(|side| tallies[side].iter().map(Tally::word_count).sum::<u32>());
        let mut counts: BTreeMap<Marker, [u32; 2]> = BTreeMap::new();
        for (side, tally) in
            [0, 1].into_iter().flat_map(|side| tallies[side].iter().map(move |tally| (side, tally)))
        {
            for (habit, count) in tally.counts().enumerate().filter(|(habit, _)| HABITS[*habit].is_shown) {
                counts.entry(Marker::Habit(habit)).or_default()[side] += count;
            }
            for word in tally.words().filter(|word| is_function_word(&word.lower)) {
                counts.entry(Marker::Word(word.lower.clone())).or_default()[side] += 1;
            }
        }
        counts.remove(&Marker::Habit(SENTENCES));
        let sentences = [0, 1].map(|side| sentences_of(document, &sides[side], &tallies[side]));
        let mut differences = beyond_chance(counts, words);
        differences.sort_by(|a, b| b.effect.total_cmp(&a.effect));
        let length = length_difference(&sentences);
        differences.truncate(MOST_SHOWN - usize::from(length.is_some()));
        differences.extend(length);
        differences.sort_by(|a, b| b.effect.total_cmp(&a.effect));
        if matches!(focus, Focus::Voice { .. }) {
            let mut given = Vec::new();
            for difference in &mut differences {
                let mut all = examples(difference, words, &sentences, &tallies);
                // Among the best, those that no larger difference has.
                all.truncate(2 * MOST_EXAMPLES);
                all.sort_by_key(|example| given.contains(example));
                difference.examples = all.iter().copied().take(MOST_EXAMPLES).cloned().collect();
                given.extend(all.into_iter().take(MOST_EXAMPLES));
            }
        }
        Self { differences, subject: subject(&tallies), sides, words }
    }
}

struct Sentence {
    at: Example,
    /// The place of its block among those of its side.
    tally: usize,
    words: usize,
}

fn sentences_of(document: &Document, blocks: &[usize], tallies: &[Tally]) -> Vec<Sentence> {
    let mut found = Vec::new();
    for (tally, &block) in blocks.iter().enumerate() {
        let starts: Vec<_> = tallies[tally].words().map(|word| word.start).collect();
        let all = sentences(&document.blocks[block].text).into_iter();
        let all =
            all.map(|span| Sentence { words: within(&starts, &span), at: Example { block, span }, tally });
        found.extend(all.filter(|sentence| sentence.words > 0));
    }
    found
}

/// How many of the rising `starts` lie in `span`.
fn within(starts: &[usize], span: &Range<usize>) -> usize {
    starts.partition_point(|&at| at < span.end) - starts.partition_point(|&at| at < span.start)
}

/// Sentences end far more regularly than chance would end them, so a test of their number misses even a doubled
/// length. This is the Mann-Whitney test of their lengths, by its normal approximation.
fn length_difference(sentences: &[Vec<Sentence>; 2]) -> Option<Difference> {
    let [first, second] = sentences.each_ref().map(|side| {
        let mut logs: Vec<_> = side.iter().map(|sentence| libm::log(sentence.words as f64)).collect();
        logs.sort_by(f64::total_cmp);
        logs
    });
    let (n, m) = (first.len() as f64, second.len() as f64);
    let twice_below = |log: &f64| {
        second.partition_point(|other| other < log) + second.partition_point(|other| other <= log)
    };
    let wins = first.iter().map(|log| twice_below(log) as f64).sum::<f64>() / 2.0;
    let z = (wins - n * m / 2.0).abs() / (n * m * (n + m + 1.0) / 12.0).sqrt();
    (libm::erfc(z / std::f64::consts::SQRT_2) <= LENGTH_CHANCE).then(|| {
        let [a, b] = [&first, &second].map(|logs| {
            let mean = logs.iter().sum::<f64>() / logs.len() as f64;
            (mean, logs.iter().map(|log| (log - mean) * (log - mean)).sum::<f64>())
        });
        let spread = ((a.1 + b.1) / (n + m - 2.0)).sqrt().max(0.1);
        let (counts, effect) = ([n as u32, m as u32], ((a.0 - b.0).abs() / spread) as f32);
        Difference { what: Marker::Habit(SENTENCES), counts, effect, examples: Vec::new() }
    })
}

/// The sentences that show a difference, the clearest first.
fn examples<'a>(
    Difference { what, counts, .. }: &Difference,
    words: [u32; 2],
    sentences: &'a [Vec<Sentence>; 2],
    tallies: &[Vec<Tally>; 2],
) -> Vec<&'a Example> {
    let has_more = what.rate(counts[0], words[0]) > what.rate(counts[1], words[1]);
    let mut scored: Vec<_> = if *what == Marker::Habit(SENTENCES) {
        let sign = if has_more { 1 } else { -1 };
        sentences[0].iter().map(|sentence| (sign * sentence.words as i64, &sentence.at)).collect()
    } else {
        let side = usize::from(!has_more);
        let starts = |tally| what.places_in(tally).iter().map(|place| place.start).collect::<Vec<_>>();
        let starts: Vec<_> = tallies[side].iter().map(starts).collect();
        let uses =
            sentences[side].iter().map(|one| (within(&starts[one.tally], &one.at.span) as i64, &one.at));
        uses.filter(|(uses, _)| *uses > 0).collect()
    };
    scored.sort_by_key(|(score, _)| -score);
    scored.into_iter().map(|(_, at)| at).collect()
}

fn sides(analysis: &Analysis, focus: Focus) -> [Vec<usize>; 2] {
    let authors = &analysis.paragraph_authors;
    // The most units that are read on each side of a change, and for an author.
    let (around_change, of_author) = match analysis.options.profile.unit_kind() {
        UnitKind::Paragraphs if analysis.overview.is_some() => (60, 1000),
        UnitKind::Sentences if analysis.overview.is_some() => (150, 3000),
        UnitKind::Paragraphs => (12, 400),
        UnitKind::Sentences => (50, 2000),
    };
    let compared = |&block: &usize| analysis.compared[block];
    match focus {
        Focus::Boundary(boundary) => {
            let before = (0..=boundary).rev().take_while(|&b| authors[b] == authors[boundary]);
            let after = (boundary + 1..authors.len()).take_while(|&b| authors[b] == authors[boundary + 1]);
            let mut before: Vec<_> = before.filter(compared).take(around_change).collect();
            before.reverse();
            [before, after.filter(compared).take(around_change).collect()]
        }
        Focus::Author(author) => [true, false].map(|own| {
            let blocks = (0..authors.len()).filter(compared).filter(|&b| (authors[b] == author) == own);
            blocks.take(of_author).collect()
        }),
        Focus::Voice { author, kept } => [author, kept].map(|author| {
            (0..authors.len()).filter(compared).filter(|&b| authors[b] == author).take(of_author).collect()
        }),
    }
}

/// Each marker gets an exact binomial test of how its uses fall on the two sides. The level is divided
/// by the number of markers that are common enough to reach it (Tarone's correction).
fn beyond_chance(counts: BTreeMap<Marker, [u32; 2]>, words: [u32; 2]) -> Vec<Difference> {
    if words.contains(&0) {
        return Vec::new();
    }
    let share = f64::from(words[0]) / f64::from(words[0] + words[1]);
    let mut least: Vec<_> =
        counts.values().map(|[a, b]| 2.0 * libm::pow(share.min(1.0 - share), f64::from(a + b))).collect();
    least.sort_by(f64::total_cmp);
    let chance = CHANCE - LENGTH_CHANCE;
    let tests =
        (1..=least.len()).find(|&k| least.partition_point(|&p| p <= chance / k as f64) <= k).unwrap_or(1);
    let difference = |(what, counts): (Marker, [u32; 2])| {
        // Twice the square root of a count has a standard deviation of about 1, whatever its mean.
        let [a, b] =
            [0, 1].map(|s| 2.0 * (TYPICAL_SENTENCE * f64::from(counts[s]) / f64::from(words[s])).sqrt());
        Difference { what, counts, effect: (a - b).abs() as f32, examples: Vec::new() }
    };
    let found = counts.into_iter().filter(|&(_, counts)| two_sided(counts, share) <= chance / tests as f64);
    found.map(difference).collect()
}

/// Twice the probability of a split at least this uneven, if each use falls first with `share`.
fn two_sided([first, second]: [u32; 2], share: f64) -> f64 {
    let total = first + second;
    let log_factorial = |k: u32| libm::lgamma(f64::from(k) + 1.0);
    let probability = |k: u32| {
        let ways = log_factorial(total) - log_factorial(k) - log_factorial(total - k);
        libm::exp(ways + f64::from(k) * libm::log(share) + f64::from(total - k) * libm::log(1.0 - share))
    };
    let tail = if f64::from(first) < share * f64::from(total) { 0..=first } else { first..=total };
    (2.0 * tail.map(probability).sum::<f64>()).min(1.0)
}

/// The subject has changed if the sides' halves share far fewer content words across than within.
fn subject(tallies: &[Vec<Tally>; 2]) -> Subject {
    let [before, after] = [0, 1]
        .map(|side| tallies[side].iter().flat_map(Tally::words).filter_map(content_stem).collect::<Vec<_>>());
    if before.len().min(after.len()) < SUBJECT_WORDS.start {
        return Subject::Unknown;
    }
    let before = &before[before.len().saturating_sub(SUBJECT_WORDS.end)..];
    let after = &after[..after.len().min(SUBJECT_WORDS.end)];
    let ((a, b), (c, d)) = (before.split_at(before.len() / 2), after.split_at(after.len() / 2));
    // The number of equal pairs of words, and the number of pairs.
    let matches = |x: &[&str], y: &[&str]| {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        x.iter().for_each(|stem| *counts.entry(stem).or_default() += 1);
        (y.iter().filter_map(|stem| counts.get(stem)).sum::<usize>() as f32, (x.len() * y.len()) as f32)
    };
    let (first, second, across) = (matches(a, b), matches(c, d), matches(before, after));
    let within = (first.0 + second.0) / (first.1 + second.1);
    if across.0 > 1.0 && across.0 / across.1 > 0.45 * within { Subject::Same } else { Subject::Changed }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_binomial_test_matches_values_worked_by_hand() {
        assert!((two_sided([0, 6], 0.5) - 2.0 / 64.0).abs() < 1e-12);
        assert!((two_sided([3, 1], 0.25) - 2.0 * 13.0 / 256.0).abs() < 1e-12);
        assert_eq!(two_sided([2, 2], 0.5), 1.0);
    }

    #[test]
    fn chance_alone_seldom_shows_a_difference() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(7);
        let mut shows_any = || {
            let split = |habit: usize| {
                let first = (0..habit).filter(|_| rng.random_bool(0.3)).count() as u32;
                (Marker::Habit(habit), [first, habit as u32 - first])
            };
            !beyond_chance((0..60).map(split).collect(), [300, 700]).is_empty()
        };
        assert!((0..400).filter(|_| shows_any()).count() <= 20);
        let plain = BTreeMap::from([(Marker::Habit(1), [12, 0]), (Marker::Habit(2), [5, 4])]);
        let found = beyond_chance(plain, [200, 200]);
        assert_eq!(found.iter().map(|found| &found.what).collect::<Vec<_>>(), [&Marker::Habit(1)]);
    }

    #[test]
    fn a_doubled_sentence_length_is_found_and_an_equal_one_is_not() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(7);
        let mut found = |factor: usize| {
            let mut side = |factor: usize| {
                let at = Example { block: 0, span: 0..0 };
                let sentence =
                    |_| Sentence { at: at.clone(), tally: 0, words: factor * rng.random_range(6..22) };
                (0..12).map(sentence).collect()
            };
            (0..400).filter(|_| length_difference(&[side(factor), side(1)]).is_some()).count()
        };
        assert!(found(1) <= 8 && found(2) >= 320);
        assert_eq!(length_difference(&[Vec::new(), Vec::new()]), None);
    }
}
