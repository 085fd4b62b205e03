//! Names of files, as they are shown and compared.

use unicode_normalization::UnicodeNormalization;

/// A name in Unicode's composed form, so that it is equal on every system, and [printable](printable_name).
pub fn tidy_name(name: &str) -> String {
    printable_name(&name.nfc().collect::<String>())
}

/// A name on one line. Characters that a terminal would obey, or that reorder the text, are written as escapes.
pub fn printable_name(name: &str) -> String {
    let is_special =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut printable = String::with_capacity(name.len());
    for c in name.chars() {
        if is_special(c) { printable.extend(c.escape_default()) } else { printable.push(c) }
    }
    printable
}

/// `name` if it is free, or else the first free one of `name (2)`, `name (3)` and so on.
pub fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} ({number})")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
