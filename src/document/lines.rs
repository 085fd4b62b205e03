//! Lines with their geometry, which is what shows where wrapped paragraphs end.

use std::ops::Range;

use super::scripts::is_unspaced;
use super::{MAX_BLOCKS, ReadError, Role, Split};

/// A line that is not blank. Widths are in characters.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Trimmed.
    pub text: String,
    pub span: Range<usize>,
    /// Where it starts and ends, from the margin.
    pub indent: f32,
    pub end: f32,
    /// The room that its first word would have taken on the line before.
    pub first_word: f32,
    /// It is indented by one tab, as the first line of a typed paragraph is.
    pub tabbed: bool,
    /// There is a blank line before it.
    pub gap: bool,
    /// Known from a code fence.
    pub role: Option<Role>,
}

const FENCE: &str = "```";
/// The longest text has fewer lines than this, even if it is wrapped narrowly.
const MAX_LINES: usize = 3 * MAX_BLOCKS;

/// A carriage return ends a line only in a text that has no line feeds.
pub fn ending(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Refuses a text of too many lines, before memory is spent on each.
pub fn check_count(text: &str) -> Result<(), ReadError> {
    let mut lines =
        text.split([ending(text), '\u{2029}']).filter(|line| !line.trim_matches(is_blank).is_empty());
    lines.nth(MAX_LINES).map_or(Ok(()), |_| Err(ReadError::TooManyBlocks))
}

pub fn of_text(text: &str, split: Split) -> Result<Vec<Line>, ReadError> {
    let ending = ending(text);
    let is_fence = |line: &str| line.trim().strip_prefix(FENCE).is_some_and(|rest| !rest.contains(FENCE));
    let endings = [ending, if split == Split::Lines { ending } else { '\u{2029}' }];
    check_count(text)?;
    let mut fences = text.split(ending).filter(|line| is_fence(line)).count();
    let (mut lines, mut at, mut gap, mut fenced) = (Vec::new(), 0, false, false);
    for raw in text.split_inclusive(endings) {
        let lead = &raw[..raw.len() - raw.trim_start_matches(is_blank).len()];
        let (start, line) = (at + lead.len(), raw.trim_matches(is_blank));
        at += raw.len();
        if line.is_empty() {
            gap = true;
            continue;
        }
        let was_fenced = fenced;
        if is_fence(line) {
            fences = fences.saturating_sub(1);
            // A fence that nothing closes is ordinary text.
            fenced = !fenced && fences > 0;
        }
        let width = |c| match c {
            '\t' => 4.0,
            ' ' | '\u{a0}' => 1.0,
            _ => 0.0,
        };
        let indent: f32 = lead.chars().map(width).sum();
        lines.push(Line {
            text: line.to_owned(),
            span: start..start + line.len(),
            indent,
            end: indent + line.chars().count() as f32,
            first_word: 1.0 + line.chars().take_while(|&c| c != ' ' && !is_unspaced(c)).count() as f32,
            tabbed: lead == "\t",
            gap: std::mem::take(&mut gap),
            role: (fenced || was_fenced).then_some(Role::Code),
        });
    }
    Ok(lines)
}

/// Whether `text` ends as a sentence does, or as one that introduces something.
pub fn ends_sentence(text: &str) -> bool {
    let closing = ['"', '\'', '”', '’', ')', ']', '*', '_', '»', '」', '』', '）'];
    text.trim_end_matches(closing).ends_with(['.', '!', '?', '…', ':', '。', '！', '？', '؟', '۔', '।', '॥'])
}

/// Whether a sentence goes on from `line` into `next`.
pub fn runs_on(line: &str, next: &str) -> bool {
    let is_small = |c: char| c.is_alphabetic() && !c.is_uppercase();
    !ends_sentence(line) && next.trim_start_matches(['>', ' ']).starts_with(is_small)
}

/// `12`, `- 12 -`, `Page 3 of 9` and the like.
pub fn is_page_number(text: &str) -> bool {
    let filler = |word: &str| ["", "page", "p", "of"].iter().any(|f| f.eq_ignore_ascii_case(word));
    text.len() < 20
        && text.contains(|c: char| c.is_ascii_digit())
        && !ends_sentence(text)
        && text.split(|c: char| !c.is_alphabetic()).all(filler)
}

/// Whether `text` starts with a bullet.
pub fn has_bullet(text: &str) -> bool {
    text.starts_with(['•', '◦', '▪', '‣', '●', '·', '\u{f0b7}'])
        || ["- ", "* ", "+ ", "-\t"].iter().any(|b| text.starts_with(b))
}

/// Whether `text` starts with `1.`, `2)`, `(c)` or the like.
pub fn has_number(text: &str) -> bool {
    let first = text.split([' ', '\t']).next().unwrap_or_default();
    let Some(label) = first.trim_start_matches('(').strip_suffix(['.', ')']) else {
        return false;
    };
    let all = |test: fn(char) -> bool| label.chars().all(test);
    (1..=3).contains(&label.len())
        && (all(|c| c.is_ascii_digit())
            || all(|c| "ivx".contains(c))
            || label.len() == 1 && all(char::is_lowercase))
}
