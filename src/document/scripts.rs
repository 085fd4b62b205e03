//! Writing systems that have no capitals, or no spaces between words.

/// Whether `c` is Chinese or Japanese, or their punctuation.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}

/// Whether most letters of `text` are of a script without capitals.
pub fn is_caseless(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic());
    !text.is_ascii()
        && 2 * letters.clone().filter(|c| c.is_lowercase() || c.is_uppercase()).count() < letters.count()
}

/// About how many Latin letters would say as much as `text`.
pub fn latin_length(text: &str) -> usize {
    text.chars().map(|c| if is_unspaced(c) { 3 } else { 1 }).sum()
}

/// The words of `text` as a person counts them: "don't", "well-being" and "$83,000" are one each, and so
/// is each Chinese or Japanese character.
pub fn count_words(text: &str) -> usize {
    let spaced = text.split(|c: char| c.is_whitespace() || c == '—' || is_unspaced(c));
    let characters = text.chars().filter(|&c| is_unspaced(c) && c.is_alphabetic());
    spaced.filter(|word| word.contains(char::is_alphanumeric)).count() + characters.count()
}
