//! The sentence splitter: Unicode's rules, corrected for abbreviations, quotations and text without capitals.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::abbreviations;

/// A quotation of up to this many characters is not cut.
const SHORT_QUOTATION: usize = 200;
/// The bytes after a break that are read to judge it: enough for a title, a name and a verb.
const LOOK_AHEAD: usize = 60;
/// Words that tie a quotation to its speaker.
const SAYING: [&str; 8] = ["said", "says", "asked", "asks", "cried", "replied", "shouted", "whispered"];

/// The byte range of each sentence of `text`, without the whitespace around it. A quotation stays with its speaker.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, piece) in text.split_sentence_bound_indices() {
        let start = at + piece.len() - piece.trim_start().len();
        let next = start..start + piece.trim().len();
        match found.last_mut() {
            _ if next.is_empty() => {}
            // With no space between them, as after the `?` of a URL, two pieces are one sentence.
            Some(last)
                if last.end == start
                    || goes_on(
                        &text[last.clone()],
                        &text[start..text.floor_char_boundary(start + LOOK_AHEAD)],
                    )
                    || is_quoted(text, last.end) =>
            {
                last.end = next.end;
            }
            _ => found.push(next),
        }
    }
    found.into_iter().flat_map(|range| at_lower_case(text, range)).collect()
}

fn goes_on(before: &str, after: &str) -> bool {
    let closes = before.strip_suffix(['"', '”', '\'', '’', ')']).is_some_and(|s| s.ends_with(['!', '?']));
    let mut opening = after.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(3);
    let is_label = before.len() < 5 && before.starts_with(|c: char| c.is_ascii_digit());
    is_label
        || abbreviations::is_likely(before, after)
        || closes && (after.starts_with(char::is_lowercase) || opening.any(|w| SAYING.contains(&w)))
}

/// Whether the space at `at` lies inside a short quotation.
fn is_quoted(text: &str, at: usize) -> bool {
    let is_mark = |&(_, (_, c)): &(usize, (usize, char))| "\"“”".contains(c);
    // A straight mark does not show its side, but the letter after an opening one does.
    let opens = |mark: usize| text[mark..].chars().nth(1).is_some_and(char::is_alphanumeric);
    let before = text[..at].char_indices().rev().take(SHORT_QUOTATION).enumerate().find(is_mark);
    before.filter(|&(_, (mark, _))| opens(mark)).is_some_and(|(length, _)| {
        let after = text[at..].char_indices().take(SHORT_QUOTATION - length).enumerate().find(is_mark);
        after.is_some_and(|(_, (mark, _))| !opens(at + mark))
    })
}

/// The words of a range, as ranges.
pub(super) fn words_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let pieces = text[range.clone()].split_inclusive(char::is_whitespace).scan(range.start, |at, piece| {
        Some(std::mem::replace(at, *at + piece.len())..*at - (piece.len() - piece.trim_end().len()))
    });
    pieces.filter(|word| !word.is_empty())
}

/// Unicode's rules take a full stop before a small letter for an abbreviation. In a sentence that itself
/// starts small, it ends a sentence.
fn at_lower_case(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    if !text[range.clone()].starts_with(char::is_lowercase) {
        return vec![range];
    }
    let ends = |word: &Range<usize>| {
        let stem = text[word.clone()].strip_suffix('.');
        stem.is_some_and(|stem| !stem.contains('.') && !["etc", "vs", "cf", "dr", "mr"].contains(&stem))
    };
    let words: Vec<_> = words_in(text, range).collect();
    words.split_inclusive(ends).map(span_of).collect()
}

pub(super) fn span_of(words: &[Range<usize>]) -> Range<usize> {
    words[0].start..words[words.len() - 1].end
}

#[cfg(test)]
mod tests {
    use super::sentences;

    #[test]
    fn splits_only_between_sentences() {
        let cases: &[&[&str]] = &[
            &["\"Stop!\" he cried.", "“Why?” Mrs. Hale asked.", "Nobody knew."],
            &[
                "He said, \"Go home. Now.\"",
                "She went.",
                "“Is it true? It is,” I said.",
                "\"Never shut.",
                "\"Again.\"",
            ],
            &["'Mr.\u{a0}Dean read J.R.R. Tolkien—Dr. Hale did not—at No. 10 (p. 12).", "I said no.", "Ask."],
            &["The U.N. Council met on Sept. 11, 2001 in Washington, D.C.", "Then A. A. Milne spoke."],
            &["1. Pay 3.50 at https://example.org/a?B=1 first.", "Bring pens, ink etc. and wait."],
            &["i got there late.", "nobody cared, e.g. the boss.", "so i left"],
            &["Dr. Hale met J. R. Finch.", "It cost 3.50 in all."],
            &["See https://example.org/a?B=1 for more.", "So did I.", "Why?"],
            &["\"Stop.\"", "He stopped (e.g. Monday)."],
            &[],
        ];
        for expected in cases {
            let text = format!(" {} ", expected.join("  "));
            let found: Vec<_> = sentences(&text).into_iter().map(|s| &text[s]).collect();
            assert_eq!(found, *expected);
        }
    }
}
