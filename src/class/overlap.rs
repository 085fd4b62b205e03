//! Passages that stand word for word in two documents. One index of all documents finds them, in linear time.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::tokens::{Token, Wording, shingles, tokens};
use crate::document::{Document, Split};

/// A match starts with this many equal words in a row. With the prompt, [`PROMPT_SHINGLE`] are enough.
const SHINGLE: usize = 8;
const PROMPT_SHINGLE: usize = 4;
/// Matches are one passage if at most this many words lie between them, in both documents.
const GAP: usize = 6;
/// A match does not reach into another sentence for this many words or fewer.
const STRAY: usize = 2;
/// The fewest equal words in a passage.
const SHORTEST: usize = 12;
/// From this many unexplained words, an overlap with one other document counts as evidence.
const LARGE: usize = 30;
/// The index keeps this many places for a shingle, so a passage is shown beside a few of its copies, not all.
const MOST_PLACES: usize = 4;
/// Words are common if this many documents have them. A [long](LONG) run must be in a quarter of all documents too.
const FEWEST_COMMON: usize = 5;
const LONG: usize = 50;

/// What one document shares with the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// The unquoted words of its unquoted passages, each counted once.
    pub words: usize,
    /// Unquoted ones first, and then in the order of the text.
    pub passages: Vec<Passage>,
}

impl Overlap {
    pub fn is_large(&self) -> bool {
        self.words >= LARGE && self.partners().first().is_some_and(|&(_, words)| words >= LARGE)
    }

    /// The documents that it shares unquoted passages with, and how many words with each; the most first.
    pub fn partners(&self) -> Vec<(&str, usize)> {
        let mut words = BTreeMap::<&str, usize>::new();
        for passage in self.passages.iter().filter(|passage| passage.wording == Wording::Unquoted) {
            *words.entry(&passage.other).or_default() += passage.words;
        }
        crate::numeric::sorted_by(&Vec::from_iter(words), |a, b| b.1.cmp(&a.1))
    }

    /// The words of its longest common passage, if that is too long to be a stock phrase.
    pub fn long_common_passage(&self) -> Option<usize> {
        let common = self.passages.iter().filter(|passage| passage.wording == Wording::Common);
        common.map(|passage| passage.words).max().filter(|&words| words >= LONG)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// The name of the other document.
    pub other: String,
    /// Unquoted if that many of its words would make a passage, and otherwise what explains the most of them.
    pub wording: Wording,
    /// The equal words.
    pub words: usize,
    /// In this document and in the other.
    pub excerpts: [Excerpt; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Where it starts, from 1.
    pub paragraph: usize,
    /// Its text in order. A piece with no wording is not in the other document.
    pub pieces: Vec<(String, Option<Wording>)>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Excerpt {
    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| piece.0.as_str()).collect()
    }
}

/// Equal tokens, here and in another document.
type Match = [Range<usize>; 2];

#[derive(Default)]
struct Places {
    documents: u32,
    last: u32,
    /// The document and the token, for the first few.
    first: [(u32, u32); MOST_PLACES],
}

/// For each of `documents`, which have names and whole paragraphs, what it shares with the others.
pub fn overlaps(documents: &[(&str, &Document)], prompt: &str) -> Vec<Overlap> {
    let mut all: Vec<_> = documents.iter().map(|(_, document)| tokens(document)).collect();
    let index = index(&all);
    let (prompt, common) = (prompt_shingles(prompt), FEWEST_COMMON.max(documents.len() / 4));
    for tokens in &mut all {
        let is_in = |fewest: usize| {
            let index = &index;
            move |shingle| index.get(&shingle).is_some_and(|places| places.documents as usize >= fewest)
        };
        let phrases = runs(tokens, SHINGLE, is_in(FEWEST_COMMON)).into_iter().filter(|run| run.len() < LONG);
        let common = phrases.chain(runs(tokens, SHINGLE, is_in(common))).map(|run| (run, Wording::Common));
        let prompted = runs(tokens, PROMPT_SHINGLE, |shingle| prompt.contains(&shingle));
        for (run, wording) in common.chain(prompted.into_iter().map(|run| (run, Wording::Prompt))) {
            tokens[run]
                .iter_mut()
                .filter(|token| token.wording != Wording::Quoted)
                .for_each(|token| token.wording = wording);
        }
    }

    let overlap = |own: usize| {
        let (mut passages, mut unquoted) = (Vec::new(), FxHashSet::default());
        for (other, matches) in matches(own, &all, &index) {
            let is_near =
                |a: &Match, b: &Match| (0..2).all(|s| (a[s].end..=a[s].end + GAP).contains(&b[s].start));
            for matches in matches.chunk_by(is_near) {
                let equal = matches.iter().flat_map(|found| found[0].clone());
                let Some(wording) = wording(equal.clone().map(|at| all[own][at].wording)) else { continue };
                if wording == Wording::Unquoted {
                    unquoted.extend(equal.clone().filter(|&at| all[own][at].wording == wording));
                }
                passages.push((matches[0][0].start, other, wording, equal.count(), matches.to_vec()));
            }
        }
        passages.sort_by_key(|&(start, other, wording, ..)| (wording != Wording::Unquoted, start, other));
        // What is explained is shown beside one other document only.
        passages.dedup_by(|next, kept| kept.2 != Wording::Unquoted && next.0 < kept.0 + kept.3);
        let passage = |(_, other, wording, words, matches): (_, usize, _, _, Vec<Match>)| {
            let excerpt = |(side, document): (usize, usize)| {
                excerpt(
                    documents[document].1,
                    &all[document],
                    matches.iter().map(|found| found[side].clone()),
                )
            };
            Passage {
                other: documents[other].0.to_owned(),
                wording,
                words,
                excerpts: [(0, own), (1, other)].map(excerpt),
            }
        };
        Overlap { words: unquoted.len(), passages: passages.into_iter().map(passage).collect() }
    };
    (0..documents.len()).map(overlap).collect()
}

/// The places of the shingles that several documents have. Those are few, and an entry for every shingle would
/// take ten times the memory of the text.
fn index(all: &[Vec<Token>]) -> FxHashMap<u64, Places> {
    let mut distinct = Vec::with_capacity(all.iter().map(Vec::len).sum());
    all.iter().for_each(|tokens| distinct.extend(FxHashSet::from_iter(shingles(tokens, SHINGLE))));
    distinct.sort_unstable();
    let shared = distinct.chunk_by(|a, b| a == b).filter(|copies| copies.len() > 1);
    let mut index: FxHashMap<_, _> = shared.map(|copies| (copies[0], Places::default())).collect();
    for (document, tokens) in (0..).zip(all) {
        for (at, shingle) in (0..).zip(shingles(tokens, SHINGLE)) {
            let Some(places) = index.get_mut(&shingle) else { continue };
            if places.documents == 0 || places.last != document {
                if let Some(place) = places.first.get_mut(places.documents as usize) {
                    *place = (document, at);
                }
                (places.documents, places.last) = (places.documents + 1, document);
            }
        }
    }
    index
}

fn prompt_shingles(prompt: &str) -> FxHashSet<u64> {
    let mut prompt = Document::new(prompt, Split::Auto).unwrap_or_default();
    // A prompt of one line looks like a heading.
    prompt.blocks.iter_mut().for_each(|block| block.role = crate::document::Role::Body);
    shingles(&tokens(&prompt), PROMPT_SHINGLE).collect()
}

/// The stretches of tokens whose shingles of this `length` pass the `test`.
fn runs(tokens: &[Token], length: usize, test: impl Fn(u64) -> bool) -> Vec<Range<usize>> {
    let starts: Vec<_> =
        (0..).zip(shingles(tokens, length)).filter_map(|(at, shingle)| test(shingle).then_some(at)).collect();
    starts.chunk_by(|a, b| b - a <= length).map(|run| run[0]..run[run.len() - 1] + length).collect()
}

/// For each other document, the longest matches with it, in the order of `own`.
fn matches(own: usize, all: &[Vec<Token>], index: &FxHashMap<u64, Places>) -> BTreeMap<usize, Vec<Match>> {
    let mut found: BTreeMap<usize, Vec<Match>> = BTreeMap::new();
    for (at, shingle) in shingles(&all[own], SHINGLE).enumerate() {
        let Some(places) = index.get(&shingle) else { continue };
        let first = places.first.iter().take(places.documents as usize);
        for (other, there) in
            first.map(|&(other, at)| (other as usize, at as usize)).filter(|place| place.0 != own)
        {
            let matches = found.entry(other).or_default();
            if matches.last().is_none_or(|last| last[0].end <= at) {
                let pairs = all[own][at..].iter().zip(&all[other][there..]);
                let length = pairs.take_while(|(a, b)| a.hash == b.hash).count();
                // The sentences around a passage often end or start alike by chance.
                let starts_sentence = |word: &usize| all[own][at + word].starts_sentence;
                let from =
                    (1..=STRAY).filter(|word| word + SHINGLE <= length).find(starts_sentence).unwrap_or(0);
                let to = (length.saturating_sub(STRAY).max(from + SHINGLE)..length)
                    .find(starts_sentence)
                    .unwrap_or(length);
                matches.extend((length >= SHINGLE).then_some([at + from..at + to, there + from..there + to]));
            }
        }
    }
    found
}

/// That of a passage with these words. `None` if they are too few.
fn wording(words: impl Iterator<Item = Wording> + Clone) -> Option<Wording> {
    let count = |wording: &Wording| words.clone().filter(|word| word == wording).count();
    let explained = Wording::VARIANTS.iter().copied().filter(|&wording| wording != Wording::Unquoted);
    match count(&Wording::Unquoted) {
        SHORTEST.. => Some(Wording::Unquoted),
        _ if words.clone().count() < SHORTEST => None,
        _ => explained.max_by_key(count),
    }
}

fn excerpt(document: &Document, tokens: &[Token], matches: impl Iterator<Item = Range<usize>>) -> Excerpt {
    let mut words = Vec::new();
    for found in matches {
        let gap = words.last().map_or(found.start, |&(at, _)| at + 1)..found.start;
        words.extend(gap.map(|at| (at, None)).chain(found.map(|at| (at, Some(tokens[at].wording)))));
    }
    let mut pieces: Vec<(String, _)> = Vec::new();
    for (place, &(at, wording)) in words.iter().enumerate() {
        let (token, is_last) = (&tokens[at], place + 1 == words.len());
        let text = &document.blocks[token.block as usize].text;
        // A word takes the marks after it, and the first of a paragraph those before it.
        let start = if at > 0 && tokens[at - 1].block == token.block { token.start as usize } else { 0 };
        let next = tokens.get(at + 1).filter(|next| next.block == token.block);
        let own = &text[start..next.map_or(text.len(), |next| next.start as usize)];
        let own = if is_last { own.trim_end() } else { own };
        let ending = if next.is_none() && !is_last { "\n" } else { "" };
        match pieces.last_mut().filter(|last| last.1 == wording) {
            Some(last) => last.0.extend([own, ending]),
            None => pieces.push(([own, ending].concat(), wording)),
        }
    }
    Excerpt { paragraph: words.first().map_or(0, |&(at, _)| tokens[at].block as usize) + 1, pieces }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BORROWED: &str = "The harbour lights were lit by hand until the last keeper retired, and the town \
        hasn't forgotten how he climbed the wet steps each evening with a can of oil.";
    const PROMPT: &str =
        "Should every small town be required to keep a public library open on Sundays and holidays?";

    /// Text that no other `writer` has.
    fn own(writer: usize) -> String {
        (0..30).map(|word| format!("w{writer}x{word} ")).collect::<String>() + "ends."
    }

    fn of(insertions: &[&str], prompt: &str) -> Vec<Overlap> {
        let document = |(writer, text)| {
            Document::new(
                &format!("{}\n\n{} {text} {}", own(writer), own(writer + 1000), own(writer + 2000)),
                Split::Auto,
            )
            .unwrap()
        };
        let documents: Vec<_> = insertions.iter().enumerate().map(document).collect();
        let names: Vec<_> = (0..documents.len()).map(|index| index.to_string()).collect();
        overlaps(&names.iter().map(String::as_str).zip(&documents).collect::<Vec<_>>(), prompt)
    }

    fn wordings(overlap: &Overlap) -> Vec<Wording> {
        overlap.passages.iter().map(|passage| passage.wording).collect()
    }

    #[test]
    fn a_copy_is_found_on_both_sides_whatever_its_typography() {
        let retyped = BORROWED.replace('\'', "’").replace(',', " —").to_uppercase();
        let found = of(&[BORROWED, "Nothing shared.", &retyped], "");
        assert_eq!(found.iter().map(|overlap| overlap.words).collect::<Vec<_>>(), [30, 0, 30]);
        let passage = &found[0].passages[0];
        assert_eq!((passage.other.as_str(), passage.excerpts[1].paragraph), ("2", 2));
        assert_eq!(passage.excerpts[0].pieces, [(BORROWED.to_owned(), Some(Wording::Unquoted))]);
        assert_eq!(passage.excerpts[1].pieces[0].0, retyped);
    }

    #[test]
    fn a_changed_word_does_not_end_a_passage() {
        let found = of(&[BORROWED, &BORROWED.replace("town", "whole village")], "");
        let [passage] = &found[1].passages[..] else { panic!("{found:?}") };
        assert_eq!(
            (passage.words, &passage.excerpts[0].pieces[1]),
            (29, &("whole village ".to_owned(), None))
        );
    }

    #[test]
    fn quotations_and_the_prompt_are_told_apart() {
        let found = of(&[&format!("As one writer says, “{BORROWED}”"), BORROWED], "");
        assert_eq!((wordings(&found[0]), found[0].words), (vec![Wording::Quoted], 0));
        assert!(found[1].is_large());

        assert_eq!(wordings(&of(&[PROMPT; 2], "")[0]), [Wording::Unquoted]);
        assert_eq!(wordings(&of(&[PROMPT; 2], PROMPT)[0]), [Wording::Prompt]);
        assert!(of(&[PROMPT; 6], "").iter().all(|overlap| wordings(overlap) == [Wording::Common]));
    }

    #[test]
    fn six_of_forty_share_a_phrase_by_chance_but_not_a_paragraph() {
        let class = |text: &str| of(&[&[text; 6][..], &[""; 34]].concat(), "");
        assert!(!class(BORROWED).iter().any(Overlap::is_large));
        assert!(class(&format!("{BORROWED} {}", own(999)))[..6].iter().all(Overlap::is_large));
    }

    #[test]
    fn a_passage_in_every_document_costs_no_more_than_one_in_a_few() {
        let found = of(&[BORROWED; 300], "");
        assert!(found.iter().all(|overlap| overlap.passages.len() == 1));
    }
}
