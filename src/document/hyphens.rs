//! Joins wrapped lines, and mends the words that were split between them.

use rustc_hash::FxHashSet;

use super::is_in;
use super::scripts::is_unspaced;

/// Parts of English words that neither start nor end a compound.
const PREFIXES: &str = "com con dis div ef exp im imm inc ins sug sup un";
const SUFFIXES: &str = "able ably al ally ance ances ant ary ated ation ations ble cal ence ences ent er ers ful \
    ible ical ing ings ise ism ist ities ity ive ize ly ment ments ness ous sion sions ted ter ties tial \
    ting tion tional tions tive ture tures ty";
/// Words that seldom start a longer English word, and often a compound.
const COMPOUND_STARTS: &str = "best cross eighty far fifty first forty full half high ill long low middle ninety non \
    old one open part second self seventy short sixty small third thirty three twenty two well";
/// The short English words that a line may end with, before a hyphen that belongs there.
const SHORT_WORDS: &str = "a ad age air all and art bad bi big box by car co cut day de dog dry e end ex eye far few \
    fly get go gun hot ice ill in job key law low man mid neo net new no non of off oil old on one out pay per \
    pop pre pro re red run sea set sex six so sub sun t tax ten the tie to top two u up us war web wet win x";

/// The halves of a word that a hyphen splits across two lines, in lower case.
fn broken_word(line: &str, next: &str) -> Option<(String, String)> {
    let line = line.strip_suffix(['-', '‐'])?;
    let not_letter = |c: char| !c.is_alphanumeric();
    let head = line[line.floor_char_boundary(line.len().saturating_sub(60))..].rsplit(not_letter).next()?;
    let tail = next.split(not_letter).next()?;
    (!head.is_empty() && !tail.is_empty()).then(|| (head.to_lowercase(), tail.to_lowercase()))
}

/// Tells hyphens that only break a line from those that belong to the word, by the rest of the text.
pub struct Hyphens {
    words: FxHashSet<String>,
    /// The text breaks ordinary words across lines.
    hyphenates: bool,
}

impl Hyphens {
    pub fn of(lines: &[&str]) -> Self {
        let broken: Vec<_> =
            lines.array_windows().filter_map(|[line, next]| broken_word(line, next)).collect();
        let searched = if broken.is_empty() { &[] } else { lines };
        let words = searched.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '-'));
        let compounds = words.clone().filter(|word| word.trim_matches('-').contains('-')).count();
        let mut hyphens = Self { words: words.map(str::to_lowercase).collect(), hyphenates: false };
        let split = broken.iter().filter(|(head, tail)| hyphens.evidence(head, tail) == Some(true)).count();
        // Only about one compound in ten falls on the end of a line.
        hyphens.hyphenates = 4 * split > broken.len() || broken.len() > 2 + compounds;
        hyphens
    }

    /// Whether the halves are one word, if the text or their spelling shows it.
    fn evidence(&self, head: &str, tail: &str) -> Option<bool> {
        let is_fragment =
            head.len() <= 3 && head.is_ascii() && !is_in(SHORT_WORDS, head) && !self.words.contains(head);
        if self.words.contains(&format!("{head}-{tail}")) || head.contains(char::is_numeric) {
            Some(false)
        } else if self.words.contains(&format!("{head}{tail}")) || is_in(SUFFIXES, tail) {
            Some(true)
        } else if is_in(COMPOUND_STARTS, head) {
            Some(false)
        } else {
            (is_fragment || is_in(PREFIXES, head)).then_some(true)
        }
    }

    /// Adds the next `line` to a `paragraph`.
    pub fn append(&self, paragraph: &mut String, line: &str) {
        let is_soft = |(head, tail): &(String, String)| {
            line.starts_with(char::is_lowercase) && self.evidence(head, tail).unwrap_or(self.hyphenates)
        };
        let broken = broken_word(paragraph, line);
        let at_dash = paragraph.strip_suffix(['—', '–']).is_some_and(|rest| !rest.ends_with(' '));
        if paragraph.ends_with('\u{ad}') || broken.as_ref().is_some_and(is_soft) {
            paragraph.pop();
        } else if broken.is_none()
            && !at_dash
            && !(paragraph.ends_with(is_unspaced) && line.starts_with(is_unspaced))
        {
            paragraph.push(' ');
        }
        paragraph.push_str(line);
    }
}
