//! Sentences, by Unicode's rules with the breaks after English abbreviations and initials undone.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::abbreviations;

/// The byte range of each sentence of `text`, without the whitespace around it. The models were fitted
/// on habits that count these, so finer rules belong where a text is cut into units.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut goes_on = false;
    for (at, piece) in text.split_sentence_bound_indices() {
        let sentence = piece.trim();
        if sentence.is_empty() {
            continue;
        }
        let start = at + piece.len() - piece.trim_start().len();
        let end = start + sentence.len();
        match found.last_mut() {
            // With no space between them, as after the `?` of a URL, two pieces are one sentence.
            Some(last) if goes_on || last.end == start => last.end = end,
            _ => found.push(start..end),
        }
        goes_on = abbreviations::is_plain(sentence);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::sentences;

    #[test]
    fn splits_only_between_sentences() {
        let cases: &[&[&str]] = &[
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
