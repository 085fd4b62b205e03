//! Words and habits as a person would count them, for the evidence that readers are shown.
//!
//! The models count finer tokens, to which `don't` is three and `83,000,000` is five.

use std::ops::Range;

use super::habits::{HABITS, Habit, Scan};
use super::words::{Word, words};

pub struct Tally<'a> {
    /// Each number, abbreviation, contraction and hyphenated word is one token.
    whole: Scan<'a>,
    /// The same, but cut at apostrophes and hyphens.
    parts: Scan<'a>,
}

/// Whether a mark with no space around it is inside a number, or inside an abbreviation such as `E.U.`
fn joins_digits_or_initials(before: &Word, mark: &str, after: &Word) -> bool {
    let is_initial = |word: &Word| word.is_alphabetic() && word.text.chars().count() == 1;
    let is_number = before.text.ends_with(char::is_numeric) && after.is_number();
    matches!(mark, "," | "." | ":") && is_number || mark == "." && is_initial(before) && is_initial(after)
}

/// Makes one token of each run that `joins` holds together.
fn joined<'a>(text: &'a str, tokens: &[Word<'a>], joins: impl Fn(&Word, &str, &Word) -> bool) -> Scan<'a> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = tokens.get(at) {
        while let [before, mark, after, ..] = &tokens[at..]
            && mark.spaces + after.spaces == 0
            && joins(before, mark.text, after)
        {
            at += 2;
        }
        let text = &text[first.start..tokens[at].span().end];
        found.push(Word { text, lower: text.to_lowercase(), ..*first });
        at += 1;
    }
    Scan::of_words(text, found)
}

impl<'a> Tally<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = words(text);
        let joins_words = |before: &Word, mark: &str, after: &Word| {
            let both_are_words =
                [before, after].iter().all(|word| word.text.starts_with(char::is_alphanumeric));
            matches!(mark, "'" | "’" | "-") && both_are_words || joins_digits_or_initials(before, mark, after)
        };
        Self {
            whole: joined(text, &tokens, joins_words),
            parts: joined(text, &tokens, joins_digits_or_initials),
        }
    }

    /// Without the punctuation.
    pub fn words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.whole.whole_words()
    }

    pub fn word_count(&self) -> u32 {
        self.whole.word_count()
    }

    /// The bytes at which `habit` shows.
    pub fn places(&self, habit: &Habit) -> impl Iterator<Item = Range<usize>> {
        let scan = if habit.is_inside_words { &self.parts } else { &self.whole };
        scan.places(habit).map(|index| scan.extent(index))
    }

    /// How often each of [`HABITS`] shows.
    pub fn counts(&self) -> impl Iterator<Item = u32> {
        HABITS.iter().map(|habit| self.places(habit).count() as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_what_a_reader_would() {
        let text =
            "I don't doubt the E.U. spent $83,000,000, i.e. 0.4% more, on well-being by 8:45. I'm sure.";
        let tally = Tally::new(text);
        let places = |name| {
            let habit = HABITS.iter().find(|habit| habit.name == name).unwrap();
            tally.places(habit).map(|place| &text[place]).collect::<Vec<_>>()
        };
        assert_eq!(tally.word_count(), 16);
        assert!(tally.words().all(|word| word.lower != "e"));
        assert_eq!(places("numbers in digits"), ["83,000,000", "0.4", "8:45"]);
        assert_eq!(places("commas").len(), 2);
        assert!(places("colons").is_empty());
        assert_eq!(places("contractions"), ["don't", "I'm"]);
        assert_eq!(places("hyphens"), ["-"]);
        assert_eq!(places("Latin abbreviations"), ["i.e"]);
        assert_eq!(places("uses of I, me and my"), ["I", "I"]);
        assert_eq!(places("words of 9 letters or more"), ["well-being"]);
        assert!(!places("words of 3 letters or fewer").iter().any(|word| ["don", "t", "E"].contains(word)));
    }
}
