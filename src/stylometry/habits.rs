//! Named habits of writing. Each is tested at every word, which gives both its rate and the places to highlight.

use std::ops::Range;

use super::spelling::{is_american, is_british};
use super::words::{Case, Word, words};
use crate::document::sentences;

/// A unit's words, with the places where its sentences start.
pub struct Scan<'a> {
    pub words: Vec<Word<'a>>,
    /// For each word, how many words its sentence has if it is the first, and otherwise 0.
    opens: Vec<usize>,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::of_words(text, words(text))
    }

    pub(super) fn of_words(text: &str, words: Vec<Word<'a>>) -> Self {
        let mut opens = vec![0; words.len()];
        for sentence in sentences(text) {
            let index = |at| words.partition_point(|w| w.start < at);
            let mut counted = (index(sentence.start)..index(sentence.end)).filter(|&i| is_whole(&words, i));
            if let Some(first) = counted.next() {
                opens[first] = 1 + counted.count();
            }
        }
        Self { words, opens }
    }

    /// Words as a person would count them: no marks, and `don't` is just `don`.
    pub fn whole_words(&self) -> impl Iterator<Item = &Word<'a>> {
        (0..self.words.len()).filter(|&i| is_whole(&self.words, i)).map(|i| &self.words[i])
    }

    pub fn word_count(&self) -> u32 {
        self.whole_words().count() as u32
    }

    /// The bytes to highlight for the word at `index`: of an apostrophe, the whole contraction.
    pub fn extent(&self, index: usize) -> Range<usize> {
        match &self.words[index.saturating_sub(1)..] {
            [before, mark, after, ..] if index > 0 && is_apostrophe(mark) => before.start..after.span().end,
            _ => self.words[index].span(),
        }
    }

    /// The share of the unit that stands inside double quotation marks.
    pub fn quoted_share(&self) -> f32 {
        let mut inside = false;
        let quoted = self.words.iter().filter(|word| {
            inside ^= matches!(word.text, "\"" | "“" | "”");
            inside
        });
        quoted.count() as f32 / self.words.len().max(1) as f32
    }

    /// The index of each word at which `habit` shows.
    pub fn places(&self, habit: &Habit) -> impl Iterator<Item = usize> {
        let shows = habit.shows;
        (0..self.words.len()).filter(move |&index| shows(At { scan: self, index }))
    }

    /// How often each of [`HABITS`] shows.
    pub fn counts(&self) -> impl Iterator<Item = u32> {
        HABITS.iter().map(|habit| self.places(habit).count() as u32)
    }
}

fn is_apostrophe(word: &Word) -> bool {
    matches!(word.text, "'" | "’") && word.spaces == 0
}

fn is_whole(words: &[Word], i: usize) -> bool {
    let tail = i > 0 && words[i].spaces == 0 && is_apostrophe(&words[i - 1]);
    words[i].text.starts_with(char::is_alphanumeric) && !(tail && i > 1)
}

/// A word in its unit.
#[derive(Clone, Copy)]
struct At<'a> {
    scan: &'a Scan<'a>,
    index: usize,
}

impl<'a> At<'a> {
    fn word(self) -> &'a Word<'a> {
        &self.scan.words[self.index]
    }

    fn near(self, step: isize) -> Option<&'a Word<'a>> {
        self.scan.words.get(self.index.checked_add_signed(step)?)
    }

    /// The word `step` further on, in lower case; empty past either end.
    fn lower(self, step: isize) -> &'a str {
        self.near(step).map_or("", |word| &word.lower)
    }

    /// Of the word, without its hyphens and apostrophes.
    fn length(self) -> usize {
        self.lower(0).split(['-', '\'', '’']).map(str::len).sum()
    }

    fn sentence_length(self) -> usize {
        self.scan.opens[self.index]
    }

    fn opens(self) -> bool {
        self.sentence_length() > 0
    }

    fn touches_next(self) -> bool {
        self.near(1).is_some_and(|next| next.spaces == 0)
    }

    fn ends_with(self, endings: &[&str]) -> bool {
        let word = self.lower(0);
        word.len() > 5 && endings.iter().any(|ending| word.ends_with(ending))
    }

    fn is_last(self) -> bool {
        self.near(1).is_none()
    }
}

/// A habit, named in the plural as it reads after a number.
pub struct Habit {
    pub name: &'static str,
    /// False for habits of typography, which a word processor can change and prose ignores.
    pub is_shown: bool,
    /// Readers see it in the parts of a contraction or of a hyphenated word too.
    pub(super) is_inside_words: bool,
    shows: fn(At) -> bool,
}

const fn habit(name: &'static str, shows: fn(At) -> bool) -> Habit {
    Habit { name, is_shown: true, is_inside_words: false, shows }
}

const fn typography(name: &'static str, shows: fn(At) -> bool) -> Habit {
    Habit { is_shown: false, ..habit(name, shows) }
}

const fn inside_words(name: &'static str, shows: fn(At) -> bool) -> Habit {
    Habit { is_inside_words: true, ..habit(name, shows) }
}

/// Whether the word at `$at`, or the one `$step` further on, is one of those listed.
macro_rules! is {
    ($at:ident, $words:pat) => {
        matches!($at.lower(0), $words)
    };
    ($at:ident[$step:literal], $words:pat) => {
        matches!($at.lower($step), $words)
    };
}

/// The position in [`HABITS`] of the count of sentences, which readers see as words per sentence.
pub const SENTENCES: usize = 0;

#[rustfmt::skip]
pub const HABITS: [Habit; 68] = [
    habit("sentences", |w| w.opens()),
    habit("sentences of under 9 words", |w| (1..9).contains(&w.sentence_length())),
    habit("sentences of over 30 words", |w| w.sentence_length() > 30),
    habit("sentences that start in lower case", |w| w.opens() && w.word().text.starts_with(char::is_lowercase)),
    habit("sentences that start with and, but or so", |w| w.opens() && is!(w, "and" | "but" | "so" | "or" | "yet")),
    inside_words("sentences that start with the, this or it", |w| w.opens() && is!(w, "the" | "this" | "these" | "it")),
    habit("one-word openers with a comma", |w| w.opens() && is!(w[1], ",")),
    habit("paragraphs without a closing mark", |w| w.is_last() && w.word().text.starts_with(char::is_alphanumeric)),
    habit("commas", |w| is!(w, ",")),
    habit("commas before and or or", |w| is!(w, ",") && is!(w[1], "and" | "or")),
    habit("commas before but or which", |w| is!(w, ",") && is!(w[1], "but" | "which")),
    habit("uses of but or which with no comma", |w| is!(w, "but" | "which") && w.near(-1).is_some_and(Word::is_alphabetic)),
    habit("semicolons", |w| is!(w, ";")),
    habit("colons", |w| is!(w, ":")),
    habit("question marks", |w| is!(w, "?")),
    habit("exclamation marks", |w| is!(w, "!")),
    habit("ellipses", |w| is!(w, "…") || is!(w, ".") && is!(w[1], ".") && !is!(w[-1], ".")),
    habit("parentheses", |w| is!(w, "(")),
    habit("square brackets", |w| is!(w, "[")),
    habit("dashes", |w| is!(w, "–" | "—") || is!(w, "-") && w.word().spaces > 0 && !w.touches_next()),
    typography("long or doubled dashes", |w| is!(w, "–" | "—") || is!(w, "-") && is!(w[1], "-")),
    inside_words("hyphens", |w| is!(w, "-") && w.word().spaces == 0 && w.touches_next()),
    habit("slashes", |w| is!(w, "/")),
    habit("ampersands", |w| is!(w, "&")),
    typography("other symbols", |w| is!(w, "*" | "+" | "=" | "<" | ">" | "%" | "$" | "#" | "@" | "~" | "`" | "_" | "\\")),
    habit("double quotation marks", |w| is!(w, "\"" | "“" | "”")),
    habit("single quotations", |w| is!(w, "'" | "‘") && w.word().spaces > 0),
    typography("curly quotes and apostrophes", |w| is!(w, "’" | "‘" | "“" | "”")),
    habit("stops inside the closing quote", |w| is!(w, "." | ",") && is!(w[1], "\"" | "”") && w.touches_next()),
    habit("stops outside the closing quote", |w| is!(w, "." | ",") && is!(w[-1], "\"" | "”")),
    typography("double spaces", |w| w.word().spaces > 1),
    typography("sentences after a single space", |w| w.opens() && w.word().spaces == 1),
    habit("spaces before punctuation", |w| w.word().spaces > 0 && is!(w, "," | "." | "?" | "!" | ":" | ";" | ")")),
    habit("commas with no space after", |w| is!(w, ",") && w.touches_next() && w.near(1).is_some_and(Word::is_alphabetic)),
    inside_words("contractions", |w| is_apostrophe(w.word()) && (is!(w[1], "t" | "re" | "ve" | "ll" | "d" | "m")
        || is!(w[1], "s") && is!(w[-1], "it" | "that" | "there" | "he" | "she" | "what" | "let" | "here" | "who"))),
    habit("negations written out", |w| is!(w, "cannot")
        || is!(w, "not") && is!(w[-1], "do" | "does" | "did" | "is" | "are" | "was" | "will" | "would" | "have" | "can")),
    habit("uses of it is, I am and the like", |w| is!(w, "is" | "am" | "are") && is!(w[-1], "it" | "i" | "that" | "there" | "you" | "we" | "they")),
    habit("contractions without the apostrophe", |w| is!(w, "dont" | "cant" | "im" | "ive" | "doesnt" | "didnt" | "isnt" | "thats" | "wont" | "youre")),
    habit("uses of i in lower case", |w| w.word().text == "i" && !is!(w[1], ".")),
    habit("words in capitals", |w| w.word().case() == Case::Upper),
    habit("capitalised words inside a sentence", |w| !w.opens() && w.word().text.len() > 1 && w.word().case() == Case::Capital),
    habit("numbers in digits", |w| w.word().is_number()),
    habit("numbers in words", |w| is!(w, "two" | "three" | "four" | "five" | "six" | "seven" | "eight" | "nine" | "ten" | "twenty" | "hundred")),
    habit("words of 9 letters or more", |w| w.word().is_alphabetic() && w.length() >= 9),
    habit("words of 3 letters or fewer", |w| w.word().is_alphabetic() && w.length() <= 3),
    habit("adverbs in -ly", |w| w.ends_with(&["ly"])),
    habit("words in -ing", |w| w.ends_with(&["ing"])),
    habit("words in -ed", |w| w.ends_with(&["ed"])),
    habit("abstract nouns, as in -tion and -ity", |w| w.ends_with(&["tion", "tions", "ment", "ments", "ity", "ness", "ance", "ence"])),
    inside_words("British spellings", |w| is_british(w.lower(0))),
    inside_words("American spellings", |w| is_american(w.lower(0))),
    inside_words("uses of I, me and my", |w| is!(w, "i" | "me" | "my" | "mine" | "myself")),
    inside_words("uses of we, us and our", |w| is!(w, "we" | "us" | "our" | "ours" | "ourselves")),
    inside_words("uses of you and your", |w| is!(w, "you" | "your" | "yours" | "yourself")),
    inside_words("uses of he, she, him and her", |w| is!(w, "he" | "she" | "him" | "her" | "his")),
    inside_words("uses of they, them and their", |w| is!(w, "they" | "them" | "their")),
    habit("articles", |w| is!(w, "the" | "a" | "an")),
    habit("prepositions", |w| is!(w, "of" | "in" | "on" | "at" | "by" | "for" | "with" | "from" | "into")),
    habit("uses of and and or", |w| is!(w, "and" | "or")),
    habit("uses of was, were and had", |w| is!(w, "was" | "were" | "had")),
    habit("uses of is, are and has", |w| is!(w, "is" | "are" | "has")),
    habit("modal verbs, such as would and may", |w| is!(w, "can" | "could" | "may" | "might" | "must" | "should" | "will" | "would")),
    habit("formal links, such as however and thus", |w| is!(w, "however" | "thus" | "therefore" | "moreover" | "furthermore" | "additionally" | "hence" | "nevertheless" | "consequently" | "overall")),
    habit("intensifiers, such as very and really", |w| is!(w, "very" | "really" | "quite" | "pretty" | "just" | "actually" | "totally" | "extremely")),
    habit("hedges, such as perhaps and seems", |w| is!(w, "perhaps" | "maybe" | "probably" | "possibly" | "likely" | "seems" | "seem" | "apparently")),
    habit("chatty words, such as ok and lol", |w| is!(w, "ok" | "okay" | "lol" | "omg" | "yeah" | "btw" | "gonna" | "kinda" | "tbh" | "haha" | "stuff" | "tho")),
    habit("old or legal words, such as shall and upon", |w| is!(w, "shall" | "upon" | "whom" | "hereby" | "herein" | "thereof" | "whereas" | "pursuant" | "thou" | "thee")),
    habit("Latin abbreviations", |w| is!(w, "etc" | "e.g" | "i.e" | "eg" | "ie" | "vs" | "cf") || is!(w[1], ".") && matches!((w.lower(0), w.lower(2)), ("e", "g") | ("i", "e"))),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_what_a_reader_would() {
        let scan = Scan::new("But it's Ann's colour, and we don't mind... Really - it is \"fine\".");
        let count = |name| scan.places(HABITS.iter().find(|h| h.name == name).unwrap()).count();
        assert_eq!(scan.word_count(), 12);
        for (name, expected) in [
            ("sentences", 2),
            ("contractions", 2),
            ("ellipses", 1),
            ("dashes", 1),
            ("hyphens", 0),
            ("British spellings", 1),
            ("commas before and or or", 1),
            ("stops outside the closing quote", 1),
        ] {
            assert_eq!(count(name), expected, "{name}");
        }
    }
}
