//! Whether a full stop only marks an abbreviation.

/// Those that a capital or a number usually follows within the sentence.
const NEVER_LAST: &[&str] = &[
    "al", "approx", "capt", "cf", "ch", "col", "dr", "e.g", "eq", "fig", "gen", "gov", "i.e", "lt", "messrs",
    "mr", "mrs", "ms", "mt", "pp", "prof", "rep", "rev", "sen", "sgt", "st", "u.k", "u.s", "v", "vol", "vs",
];
/// Those that end a sentence unless a number follows.
const BEFORE_NUMBERS: &[&str] = &[
    "apr", "art", "aug", "c", "ca", "chap", "dec", "eqs", "feb", "figs", "jan", "jul", "jun", "mar", "no",
    "nos", "nov", "oct", "p", "para", "sec", "sep", "sept", "vols",
];
/// Those that, like a row of initials, end one only before one of the [`OPENERS`].
const IN_NAMES: &[&str] =
    &["a.m", "bros", "co", "corp", "dept", "hon", "inc", "jr", "ltd", "mlle", "mme", "p.m", "ph.d", "sr"];
const OPENERS: &[&str] = &[
    "A", "After", "And", "As", "At", "But", "For", "He", "Her", "His", "However", "I", "If", "In", "It",
    "Its", "My", "On", "Our", "She", "So", "That", "The", "Their", "Then", "There", "These", "They", "This",
    "We", "What", "When", "You",
];

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}

fn is_capital(word: &str) -> bool {
    word.chars().count() == 1 && word.chars().all(char::is_uppercase)
}

/// The word before the full stop that ends `text`.
fn last_word(text: &str) -> Option<&str> {
    text.strip_suffix('.')?.rsplit(|c: char| c.is_whitespace() || "(\"“–—".contains(c)).next()
}

/// Whether `before` ends in an abbreviation, to judge also by the text `after` it.
pub fn is_likely(before: &str, after: &str) -> bool {
    let Some(word) = last_word(before).map(|word| word.trim_start_matches(['\'', '‘', '[', '*', '_']))
    else {
        return false;
    };
    let next = after.split(|c: char| !c.is_alphabetic() && c != '.').find(|word| !word.is_empty());
    let is_in_name = is_among(word, IN_NAMES) || word.contains('.') && word.split('.').all(is_capital);
    word != "I" && is_capital(word)
        || is_among(word, NEVER_LAST)
        || is_among(word, BEFORE_NUMBERS) && after.starts_with(|c: char| c.is_ascii_digit())
        || is_in_name && !next.is_some_and(|next| OPENERS.contains(&next))
}
