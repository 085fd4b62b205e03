//! Finds text whose font maps its glyphs to the wrong letters.

use crate::document::is_in;

/// Hardly any English paragraph lacks all of these.
const COMMONEST: &str =
    "and are as at be but by for from have he in is it not of on she that the they this to was we with you";

/// The words of `text`, and how many of them are among the commonest in English.
fn common_words(text: &str) -> (usize, usize) {
    let words = text.split_whitespace().map(|word| word.trim_matches(['.', ',', '"', '“', '”']));
    let is_common = |word: &&str| is_in(COMMONEST, word);
    (words.clone().count(), words.filter(is_common).count())
}

pub fn is_english(text: &str) -> bool {
    let (words, common) = common_words(text);
    8 * common > words
}

/// Whether `text` is no language at all. `among_english` says that its document is in English.
pub fn is_garbled(text: &str, among_english: bool) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    let length = count(|c| !c.is_whitespace());
    let unmapped =
        count(|c| matches!(c, '\u{fffd}' | '\u{e000}'..='\u{f8ff}') || c.is_control() && !c.is_whitespace());
    if length >= 20 && 8 * unmapped > length {
        return true;
    }
    let ((words, common), letters) = (common_words(text), count(|c| c.is_ascii_alphabetic()));
    if words < 12 || 25 * common > words || 4 * count(|c| c.is_numeric()) > length {
        return false;
    }
    // Languages in the Latin alphabet have a vowel in every four letters, or more.
    let lacks_vowels = 10 * letters > 7 * length && 9 * count(|c| "aeiouyAEIOUY".contains(c)) < 2 * letters;
    // A list of names has few common words too, but a capital in most of them.
    let is_names = 2 * text
        .split_whitespace()
        .filter(|word| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase))
        .count()
        > words;
    let is_unknown = || !whatlang::detect(text).is_some_and(|language| language.is_reliable());
    lacks_vowels || among_english && !is_names && (has_odd_spelling(text) || words >= 25 && is_unknown())
}

/// Whether text in plain Latin letters has few of the pairs of letters that are usual in Europe's languages.
fn has_odd_spelling(text: &str) -> bool {
    const USUAL: &str = "al an ar as at ch co de ed el en er es ha he ie in is it ka la le li ma me na nd ne ng ni nt \
        on or ou ra re ri ro se st ta te th ti to un";
    let letters = text.to_ascii_lowercase();
    let pairs =
        letters.as_bytes().array_windows::<2>().filter(|pair| pair.iter().all(u8::is_ascii_lowercase));
    let usual = pairs.clone().filter(|pair| USUAL.split(' ').any(|usual| usual.as_bytes() == *pair)).count();
    let is_plain = !text.chars().any(|c| c.is_alphabetic() && !c.is_ascii());
    is_plain && 5 * usual < pairs.count()
}
