//! Typography folded away, so that what a word processor did is not taken for the writer's habit.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Straightens quotes, writes every dash as ` - ` and an ellipsis as `...`, drops underscores and
/// invisible characters, undoes ligatures and makes whitespace single.
pub fn fold(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let text: Cow<str> = if text.is_ascii() { text.into() } else { text.nfkc().collect() };
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '‘' | '’' | '‚' | '‛' | '′' => plain.push('\''),
            '“' | '”' | '„' | '‟' => plain.push('"'),
            '–' | '—' | '―' => plain.push_str(" - "),
            '-' if chars.peek() == Some(&'-') => {
                while chars.next_if_eq(&'-').is_some() {}
                plain.push_str(" - ");
            }
            '‐' | '−' => plain.push('-'),
            '_'
            | '\u{ad}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{feff}' => {}
            _ => plain.push(c),
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn a_word_processor_changes_nothing() {
        let typed = "\"It's fine -- the first one...\"  she said";
        let processed = "“It’s ﬁne—the _first_ one…”\u{a0}she said ";
        assert_eq!(fold(typed), "\"It's fine - the first one...\" she said");
        assert_eq!(fold(processed), fold(typed));
    }

    #[test]
    fn a_hyphen_stays_a_hyphen() {
        assert_eq!(fold("well-kept, non‑breaking"), "well-kept, non-breaking");
    }
}
