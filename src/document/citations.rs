//! References, and the citations that follow quotations.

use super::lines::ends_sentence;

/// Whether `text` is the heading of a list of references.
pub fn opens_references(text: &str) -> bool {
    let title = text.trim_matches(|c: char| !c.is_alphabetic());
    let titles = [
        "references",
        "reference list",
        "bibliography",
        "works cited",
        "literature cited",
        "sources",
        "notes",
        "endnotes",
    ];
    titles.iter().any(|known| known.eq_ignore_ascii_case(title))
}

/// Whether `text` could be a reference. Under a heading such as "References", little is needed.
pub fn is_reference(text: &str, in_references: bool) -> bool {
    let dated = is_dated(text);
    // `Okafor, N.`
    let named = text.split_once(", ").is_some_and(|(surname, rest)| {
        !surname.contains(' ') && matches!(rest.as_bytes(), [b'A'..=b'Z', b'.', b' ' | b',', ..])
    });
    let keyed = text.strip_prefix('[').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let pointed = dated || named || keyed || text.contains("http") || text.contains("www.");
    text.len() < 700
        && (in_references && (pointed || text.len() < 300 && ends_sentence(text))
            || dated && (named || keyed))
}

fn is_dated(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && ("1500".."2100").contains(&digits);
    text.split(|c: char| !c.is_ascii_digit()).any(is_year) || text.contains("n.d.")
}

/// Whether `text` has the form of a reference in APA, MLA, Harvard or a numbered style.
pub fn has_reference_form(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let is_small = |word: &&&str| word.starts_with(char::is_lowercase);
    // `Okafor, Nia.` or `Board of Health (2019)`: names, and then a full stop or a year.
    let names = words.iter().position(|word| word.ends_with('.') || is_dated(word)).map(|end| &words[..=end]);
    let starts_with_names = names
        .is_some_and(|names| names.len() <= 12 && 2 * names.iter().filter(is_small).count() < names.len());
    let year_after_stop = text.split(". (").skip(1).filter_map(|rest| rest.get(..4)).any(is_dated);
    // `Scribner, 2017.`, a range of pages or an address.
    let last = words[words.len() - 1].trim_end_matches('.');
    let ends_with_locator = last.contains("://")
        || last.contains("www.")
        || last.starts_with("doi")
        || last.ends_with(|c: char| c.is_ascii_digit());
    let has_titles = 5 * words.iter().filter(is_small).count() < 3 * words.len();
    let signs = [starts_with_names, year_after_stop, ends_with_locator, has_titles];
    (is_dated(text) || ends_with_locator) && signs.iter().filter(|&&sign| sign).count() >= 2
}

/// `text` without the citation at its end, such as `(Burke 12)` or `[3]`, if it has one.
pub fn before_citation(text: &str) -> Option<&str> {
    let (before, citation) = text.trim_suffix('.').strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let names_source = citation.contains(|c: char| c.is_ascii_digit())
        || citation.starts_with(char::is_uppercase) && !ends_sentence(citation);
    (citation.len() < 80 && names_source).then_some(before.trim_end())
}

/// Whether a citation follows the last full stop of `text`, as it does after a block quotation.
pub fn is_cited_as_block(text: &str) -> bool {
    before_citation(text).is_some_and(ends_sentence)
}

/// Whether folded `text` is one quotation in quotation marks, followed by its source.
pub fn is_cited_quotation(text: &str) -> bool {
    let before_name = || {
        let (before, name) = text.rsplit_once(" - ")?;
        (name.len() < 80 && name.starts_with(char::is_uppercase)).then_some(before)
    };
    let Some(quotation) = before_citation(text).or_else(before_name) else {
        return false;
    };
    let inside = |open, close| quotation.trim_end_matches(['.', ',']).strip_circumfix(open, close);
    // A closing mark after a comma or a full stop shows the writer's own words between two quotations.
    [('"', '"'), ('\'', '\''), ('«', '»'), ('「', '」')].into_iter().any(|(open, close)| {
        inside(open, close).is_some_and(|inside| {
            !inside.contains(&format!(",{close} ")) && !inside.contains(&format!(".{close} "))
        })
    })
}
