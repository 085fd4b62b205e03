//! The tokeniser that all features use: it splits text into words and single punctuation marks.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// How a word is capitalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capital,
    Upper,
    Mixed,
}

/// A run of letters and digits, or one other visible character. `don't` is three words.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub lower: String,
    /// Byte offset in the scanned text.
    pub start: usize,
    /// Whitespace characters before it.
    pub spaces: usize,
}

impl Word<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Starts with a letter.
    pub fn is_alphabetic(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    /// Starts with a digit.
    pub fn is_number(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }

    pub fn case(&self) -> Case {
        let capitals = self.text.chars().filter(|c| c.is_uppercase()).count();
        match capitals {
            0 => Case::Lower,
            1 if self.text.starts_with(char::is_uppercase) => Case::Capital,
            _ if !self.text.contains(char::is_lowercase) => Case::Upper,
            _ => Case::Mixed,
        }
    }
}

/// The words and marks of `text`, in order.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut found = Vec::with_capacity(text.len() / 4);
    let mut chars = text.char_indices().peekable();
    let mut spaces = 0;
    while let Some((start, c)) = chars.next() {
        if c.is_whitespace() {
            spaces += 1;
            continue;
        }
        if c.is_alphanumeric() {
            let inside = |&(_, c): &(usize, char)| c.is_alphanumeric() || is_combining_mark(c);
            while chars.next_if(inside).is_some() {}
        }
        let text = &text[start..chars.peek().map_or(text.len(), |&(end, _)| end)];
        found.push(Word { text, lower: text.to_lowercase(), start, spaces: std::mem::take(&mut spaces) });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_case_and_spacing() {
        let found: Vec<_> = words("Don't  USE iOS").iter().map(|w| (w.text, w.case(), w.spaces)).collect();
        let expected = [
            ("Don", Case::Capital, 0),
            ("'", Case::Lower, 0),
            ("t", Case::Lower, 0),
            ("USE", Case::Upper, 2),
            ("iOS", Case::Mixed, 1),
        ];
        assert_eq!(found, expected);
    }
}
