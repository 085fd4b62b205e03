//! Lines to paragraphs, undoing hard wrapping.

use std::ops::Range;

use super::hyphens::Hyphens;
use super::lines::{self, Line, ends_sentence, has_bullet, has_number, is_page_number};
use super::{MAX_TEXT_BYTES, ReadError, Role, Split};

/// Lines that belong together.
#[derive(Default)]
pub struct Paragraph {
    pub text: String,
    pub span: Range<usize>,
    /// The least indent of its lines.
    pub indent: f32,
    pub lines: usize,
    /// Its first line is indented by one tab.
    pub tabbed: bool,
    /// Its role, if the file states it.
    pub role: Option<Role>,
    /// The file numbers it, though the number is not in its text.
    pub numbered: bool,
    /// Its first line starts further left than the others.
    pub hanging: bool,
}

/// The paragraphs of plain text, and whether any break between them was guessed.
pub fn of_text(text: &str, split: Split) -> Result<(Vec<Paragraph>, bool), ReadError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(ReadError::TooMuchText);
    }
    let lines = lines::of_text(text, split)?;
    let wrap = Wrap::of(&lines).filter(|wrap| split == Split::Auto && wrap.is_evident);
    Ok(join(lines, split, wrap))
}

fn join(lines: Vec<Line>, split: Split, wrap: Option<Wrap>) -> (Vec<Paragraph>, bool) {
    let hyphens = Hyphens::of(&lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>());
    let mut done: Vec<Paragraph> = Vec::new();
    // Page numbers wait for the end of the paragraph that they interrupt.
    let mut waiting: Vec<Paragraph> = Vec::new();
    let (mut previous, mut guessed): (Option<Line>, _) = (None, false);
    for mut line in lines {
        if wrap.is_some() && line.gap && is_page_number(&line.text) {
            waiting.push(Paragraph::new(&line));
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
            tabbed: line.tabbed,
            role: line.role,
            ..Self::default()
        }
    }

    fn append(&mut self, line: &Line, hyphens: &Hyphens) {
        let quoted = line.text.strip_prefix('>').filter(|_| self.text.starts_with('>'));
        let text = quoted.map_or(line.text.as_str(), str::trim_start);
        if self.role == Some(Role::Code) {
            self.text.extend(["\n", text]);
        } else {
            hyphens.append(&mut self.text, text);
        }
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
    lines::runs_on(&line.text, &next.text)
}

fn reach(line: &Line, next: &Line) -> f32 {
    line.end + next.first_word
}

fn is_indented(line: &Line, than: &Line) -> bool {
    line.indent > than.indent + 1.5
}

impl Wrap {
    fn of(lines: &[Line]) -> Option<Self> {
        let plain = lines.array_windows().map(|[line, next]| (line, next));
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
