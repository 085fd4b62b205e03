//! Lines to paragraphs, undoing hard wrapping.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lines::{Line, ends_sentence, has_bullet, has_number, is_page_number};
use super::{Role, Split};

/// Lines that belong together.
pub struct Paragraph {
    pub text: String,
    pub span: Range<usize>,
    /// The least indent of its lines.
    pub indent: f32,
    pub lines: usize,
    pub role: Option<Role>,
}

/// The paragraphs, and whether any break between them was guessed.
pub fn join(lines: Vec<Line>, split: Split) -> (Vec<Paragraph>, bool) {
    let wrap = Wrap::of(&lines).filter(|wrap| split == Split::Auto && wrap.is_evident);
    join_with(lines, split, wrap)
}

/// As [`join`], for lines that were set on a page and so are known to be wrapped.
pub fn join_typeset(lines: Vec<Line>) -> (Vec<Paragraph>, bool) {
    let wrap = Wrap::of(&lines);
    join_with(lines, Split::Auto, wrap)
}

fn join_with(lines: Vec<Line>, split: Split, wrap: Option<Wrap>) -> (Vec<Paragraph>, bool) {
    let hyphens = Hyphens::of(&lines);
    let mut done: Vec<Paragraph> = Vec::new();
    // Notes and page numbers wait for the end of the paragraph that they interrupt.
    let mut waiting: Vec<Paragraph> = Vec::new();
    let (mut previous, mut guessed): (Option<Line>, _) = (None, false);
    for mut line in lines {
        if wrap.is_some() && (line.role == Some(Role::Note) || line.gap && is_page_number(&line.text)) {
            match waiting.last_mut().filter(|_| !line.gap) {
                Some(note) => note.append(&line, &hyphens),
                None => waiting.push(Paragraph::new(&line)),
            }
            continue;
        }
        line.gap &= waiting.is_empty();
        let step = match (&previous, done.last(), &wrap) {
            (None, ..) | (_, None, _) => Step::Break,
            _ if split == Split::Lines => Step::Break,
            (Some(last), ..) if last.role != line.role => Step::Break,
            _ if line.role == Some(Role::Code) => Step::Join,
            (Some(last), Some(paragraph), Some(wrap)) => {
                wrap.step(paragraph, last, &line, !waiting.is_empty())
            }
            _ if split == Split::BlankLines && !line.gap => Step::Join,
            _ => Step::Break,
        };
        guessed |= step == Step::Guess;
        match done.last_mut().filter(|_| step == Step::Join) {
            Some(paragraph) => paragraph.append(&line, &hyphens),
            None => {
                done.append(&mut waiting);
                done.push(Paragraph::new(&line));
            }
        }
        previous = Some(line);
    }
    done.append(&mut waiting);
    (done, guessed)
}

impl Paragraph {
    fn new(line: &Line) -> Self {
        Self {
            text: line.text.clone(),
            span: line.span.clone(),
            indent: line.indent,
            lines: 1,
            role: line.role,
        }
    }

    fn append(&mut self, line: &Line, hyphens: &Hyphens) {
        let quoted = line.text.strip_prefix('>').filter(|_| self.text.starts_with('>'));
        let text = quoted.map_or(line.text.as_str(), str::trim_start);
        match broken_word(&self.text, text) {
            _ if self.role == Some(Role::Code) => self.text.push('\n'),
            Some(halves) if hyphens.is_soft(halves) => self.text.truncate(self.text.len() - 1),
            Some(_) => {}
            None if self.text.ends_with('\u{ad}') => {}
            None => self.text.push(' '),
        }
        self.text.push_str(text);
        self.span.end = line.span.end;
        self.indent = self.indent.min(line.indent);
        self.lines += 1;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Join,
    Break,
    /// A break that only the shortness of the line suggests.
    Guess,
}

/// How a text is wrapped.
struct Wrap {
    /// A line that would have stayed under this width with the next word on it was ended on purpose.
    limit: f32,
    /// Paragraphs are marked by blank lines or indents, so a line must be very short to end one.
    marked: bool,
    /// Enough lines stop mid-sentence at one width to show that the text is wrapped at all.
    is_evident: bool,
}

fn runs_on(line: &Line, next: &Line) -> bool {
    !ends_sentence(&line.text) && next.text.trim_start_matches(['>', ' ']).starts_with(char::is_lowercase)
}

fn reach(line: &Line, next: &Line) -> f32 {
    line.end + next.first_word
}

fn is_indented(line: &Line, than: &Line) -> bool {
    line.indent > than.indent + 1.5
}

impl Wrap {
    fn of(lines: &[Line]) -> Option<Self> {
        let plain = lines.windows(2).map(|pair| (&pair[0], &pair[1]));
        let plain = plain.filter(|(a, b)| a.role.is_none() && b.role.is_none());
        let touching = plain.clone().filter(|(_, b)| !b.gap);
        let running = touching.clone().filter(|(a, b)| runs_on(a, b) && a.end >= 20.0);
        let mut reaches: Vec<_> = running.map(|(a, b)| reach(a, b)).collect();
        reaches.sort_by(f32::total_cmp);
        let (running, usual) = (reaches.len(), *reaches.get(reaches.len() / 2)?);
        reaches.retain(|reach| (0.88 * usual..1.25 * usual).contains(reach));
        let limit = reaches[0];

        let full = touching.clone().filter(|(a, b)| reach(a, b) >= limit).count();
        let ends = |(a, _): &(&Line, &Line)| ends_sentence(&a.text);
        let marks = plain.filter(ends).filter(|(a, b)| b.gap || is_indented(b, a)).count();
        let short = touching.filter(ends).filter(|(a, b)| reach(a, b) < limit && !is_indented(b, a));
        Some(Self {
            limit,
            marked: marks > short.count(),
            is_evident: usual < 220.0
                && reaches.len() >= 2
                && 2 * reaches.len() > running
                && 4 * reaches.len() > full,
        })
    }

    /// What comes between `last`, the last line of `paragraph` so far, and `next`.
    fn step(&self, paragraph: &Paragraph, last: &Line, next: &Line, interrupted: bool) -> Step {
        let (ended, fill) = (ends_sentence(&last.text), reach(last, next) / self.limit);
        let is_item = |text: &str| has_number(text) || has_bullet(text);
        let in_item = is_item(&paragraph.text);
        let marker = |line: &Line| line.text.chars().next().filter(|c| "#>|".contains(*c));
        // A dash can start a line in mid-sentence.
        let new_item = is_item(&next.text) && (in_item || last.text.ends_with(':') || fill < 1.0);
        let moved = is_indented(next, last) && !in_item || is_indented(last, next) && paragraph.lines > 1;
        if next.gap || new_item || marker(last) != marker(next) || matches!(marker(next), Some('#' | '|')) {
            Step::Break
        } else if last.role.is_some() {
            Step::Join
        } else if ended && moved || last.end > 1.6 * self.limit || next.end > 1.6 * self.limit {
            Step::Break
        } else if runs_on(last, next) && fill > 0.6 || fill >= 1.0 && !(interrupted && ended) {
            Step::Join
        } else if !ended && paragraph.lines == 1 && (fill < 0.8 || !self.marked) {
            Step::Break
        } else if fill < 0.8 || fill < 1.0 && ended && !self.marked {
            Step::Guess
        } else {
            Step::Join
        }
    }
}

/// The halves of a word that a hyphen splits across two lines.
fn broken_word<'a>(line: &'a str, next: &'a str) -> Option<(&'a str, &'a str)> {
    let not_letter = |c: char| !c.is_alphanumeric();
    let head = line.strip_suffix('-')?.rsplit(not_letter).next()?;
    let tail = next.split(not_letter).next()?;
    (!head.is_empty() && !tail.is_empty()).then_some((head, tail))
}

/// Tells hyphens that only break a line from those that belong to the word, by the rest of the text.
struct Hyphens {
    words: FxHashSet<String>,
    /// The text breaks ordinary words across lines.
    hyphenates: bool,
}

impl Hyphens {
    fn of(lines: &[Line]) -> Self {
        let broken: Vec<_> = lines.windows(2).filter_map(|l| broken_word(&l[0].text, &l[1].text)).collect();
        let searched = if broken.is_empty() { &[] } else { lines };
        let words = searched.iter().flat_map(|l| l.text.split(|c: char| !c.is_alphanumeric() && c != '-'));
        let words: FxHashSet<_> = words.map(str::to_lowercase).collect();
        let whole = broken.iter().filter(|(a, b)| words.contains(&format!("{a}{b}").to_lowercase()));
        Self { hyphenates: 6 * whole.count() > broken.len(), words }
    }

    fn is_soft(&self, (head, tail): (&str, &str)) -> bool {
        self.hyphenates
            && tail.starts_with(char::is_lowercase)
            && !self.words.contains(&format!("{head}-{tail}").to_lowercase())
    }
}
