//! Lines to paragraphs, by the gaps, indents and short lines with which a page shows them.

use super::layout::{Kind, Layout, Line};
use super::quantile;
use crate::document::citations::{is_cited_as_block, opens_references};
use crate::document::hyphens::Hyphens;
use crate::document::lines::{ends_sentence, has_bullet, has_number, runs_on};
use crate::document::read::styled::{Format, Styled};
use crate::document::{Role, roles};

/// Indents that differ by less than this, in multiples of the type's size, are the same.
const SLACK: f64 = 0.7;
/// A justified line ends this near its margin. A hyphen or a comma may hang outside.
const FLUSH: f64 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Join,
    Break,
    /// The likelier of the two, where the page does not show which is right.
    LikelyJoin,
    LikelyBreak,
}

/// The paragraphs, and whether anything about them was guessed.
pub fn paragraphs(layout: &Layout) -> (Vec<Styled>, bool) {
    let is_aside = |line: &Line| matches!(line.kind, Kind::Footnote | Kind::Furniture);
    let text: Vec<_> = layout.lines.iter().filter(|line| !is_aside(line)).collect();
    let hyphens = Hyphens::of(&text.iter().map(|line| line.text.as_str()).collect::<Vec<_>>());
    let mut builder = Builder {
        habits: Habits::of(&text, layout.is_rough),
        hyphens,
        size: layout.size,
        done: Vec::new(),
        in_references: false,
        guessed: false,
    };
    // Notes and page numbers wait for the end of the paragraph that they interrupt.
    let (mut start, mut index, mut waiting) = (0, 0, Vec::new());
    for line in &layout.lines {
        if is_aside(line) {
            waiting.push(line);
            continue;
        }
        if index > 0 {
            let step = builder.step(&text[start..index], line, text.get(index + 1).copied());
            builder.guessed |= matches!(step, Step::LikelyJoin | Step::LikelyBreak);
            if matches!(step, Step::Break | Step::LikelyBreak) {
                builder.push(&text[std::mem::replace(&mut start, index)..index]);
                builder.push_notes(&std::mem::take(&mut waiting));
            }
        }
        index += 1;
    }
    builder.push(&text[start..]);
    builder.push_notes(&waiting);
    (builder.done, builder.guessed)
}

fn is_ended(line: &Line) -> bool {
    let in_citation =
        line.text.rsplit_once('(').is_some_and(|(_, inside)| inside.len() < 30 && !inside.contains(')'));
    ends_sentence(&line.text) && !in_citation || is_cited_as_block(&line.text)
}

/// Whether the first word of `next` would not have fitted on `line`, less an `inset` on its right.
fn is_full(line: &Line, next: &Line, inset: f64) -> bool {
    line.room - inset < next.first_word + 0.5
}

fn is_clearly_short(line: &Line, next: &Line) -> bool {
    !is_full(line, next, 0.2 * (line.indent + line.width + line.room))
}

fn is_centred(line: &Line) -> bool {
    (line.indent - line.room).abs() < 1.5
}

fn is_item(line: &Line) -> bool {
    has_number(&line.text) || has_bullet(&line.text)
}

/// A dash or a number can also start a line in the middle of a paragraph.
fn starts_item(lines: &[&Line], next: &Line, full: bool) -> bool {
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let follows_item = is_item(first) && next.indent < first.indent + SLACK;
    is_item(next)
        && (!full || follows_item || last.text.ends_with(':') || is_ended(last) && next.text.contains('\t'))
}

/// A heading in the type of the text is a short line that starts like a sentence and does not end like one.
fn is_heading(line: &Line, after: &Line) -> bool {
    line.text.starts_with(char::is_uppercase)
        && !is_ended(line)
        && is_clearly_short(line, after)
        && !is_full(line, after, line.indent)
}

/// How a document is set.
struct Habits {
    /// A longer step from one line to the next, in usual steps, is a gap.
    gap: f64,
    /// The usual step.
    pitch: f64,
    /// The indent of the first line of its paragraphs, if it has one.
    first_line: Option<f64>,
    /// It has gaps between its paragraphs.
    is_spaced: bool,
    /// Each line takes every word that fits, so one that does not has ended its paragraph.
    fills_lines: bool,
    /// Each line but the last of a paragraph reaches the right margin.
    is_justified: bool,
}

impl Habits {
    fn of(lines: &[&Line], is_rough: bool) -> Self {
        let pairs = || lines.array_windows().filter(|[a, b]| a.kind == Kind::Text && b.kind == Kind::Text);
        let running = || pairs().filter(|[a, b]| runs_on(&a.text, &b.text));
        let usual_step = |pairs: &mut dyn Iterator<Item = &[&Line; 2]>| {
            quantile(pairs.filter_map(|[_, b]| b.step).collect(), 0.5)
        };
        let pitch = usual_step(&mut running()).or_else(|| usual_step(&mut pairs())).unwrap_or(1.2);
        let gap = if is_rough { 1.4 } else { 1.15 };
        let ends = || pairs().filter(|[a, b]| is_ended(a) && is_clearly_short(a, b) && b.step.is_some());
        let spaced = ends().filter(|[_, b]| b.step > Some(gap * pitch)).count();
        let starts = lines
            .array_windows()
            .filter(|[a, b]| is_full(a, b, 0.0) && b.indent < SLACK && runs_on(&a.text, &b.text));
        let indents: Vec<_> = starts.map(|[a, _]| a.indent).filter(|indent| *indent > SLACK).collect();
        let flush = || running().filter(|[a, _]| a.indent < SLACK);
        Self {
            gap,
            pitch,
            first_line: quantile(indents, 0.5),
            is_justified: 10 * flush().filter(|[a, _]| a.room < FLUSH).count() > 9 * flush().count().max(5),
            is_spaced: 2 * spaced > ends().count(),
            fills_lines: !is_rough
                && 20 * flush().filter(|[a, b]| !is_full(a, b, 0.0)).count() <= flush().count(),
        }
    }
}

struct Builder {
    habits: Habits,
    hyphens: Hyphens,
    size: f64,
    done: Vec<Styled>,
    in_references: bool,
    guessed: bool,
}

impl Builder {
    /// What comes between the `lines` of a paragraph so far and `next`, which `after` follows.
    fn step(&self, lines: &[&Line], next: &Line, after: Option<&Line>) -> Step {
        let last = lines[lines.len() - 1];
        let is_shifted = (next.indent - last.indent).abs() >= SLACK;
        // A quotation may be indented on its right as much as on its left.
        let full = is_full(last, next, if is_shifted { 0.0 } else { last.indent });
        let runs_on = runs_on(&last.text, &next.text);
        if last.kind != next.kind || self.is_gap(lines, next) && !(runs_on && full) {
            Step::Break
        } else if last.kind == Kind::Heading || self.goes_on_centred(lines, next) {
            Step::Join
        } else if starts_item(lines, next, full) {
            Step::Break
        } else if runs_on && (full || last.width > last.indent + last.room && !self.in_references) {
            Step::Join
        } else if is_ended(last) && !self.in_references && after.is_some_and(|after| is_heading(next, after))
        {
            Step::Break
        } else if is_shifted {
            if lines.len() == 1 && full { self.after_first_line(last, next) } else { Step::Break }
        } else if !full {
            self.after_short_line(last, next)
        } else if is_ended(last) {
            self.after_full_sentence(lines, next, after)
        } else {
            Step::Join
        }
    }

    /// `first` is full, and `next` has another indent.
    fn after_first_line(&self, first: &Line, next: &Line) -> Step {
        if next.indent > first.indent {
            let is_hanging = !is_ended(first) || self.in_references || is_item(first);
            return if is_hanging { Step::Join } else { Step::Break };
        }
        // It may be a quotation of one line.
        match is_ended(first) {
            true if is_cited_as_block(&first.text) => Step::Break,
            true if self.is_introduced() => Step::LikelyBreak,
            _ => Step::Join,
        }
    }

    /// Whether the last paragraph that is done ends with a colon.
    fn is_introduced(&self) -> bool {
        let mut recent = self.done.iter().rev().take(8);
        recent.find(|one| one.format.role.is_none()).is_some_and(|one| one.text.ends_with(':'))
    }

    /// A paragraph may be set closer or wider than the rest, so its own lines are the measure where it has any.
    fn is_gap(&self, lines: &[&Line], next: &Line) -> bool {
        let own = lines[1..].last().and_then(|line| line.step).filter(|step| *step > 0.5);
        next.step
            > Some(self.habits.gap * own.filter(|_| self.habits.fills_lines).unwrap_or(self.habits.pitch))
    }

    fn goes_on_centred(&self, lines: &[&Line], next: &Line) -> bool {
        let (recent, last) = (&lines[lines.len().saturating_sub(4)..], lines[lines.len() - 1]);
        let is_long = last.width > 2.0 * (last.indent + last.room);
        // Full lines are centred too, by chance, and so are those of a quotation that is indented on both sides.
        let is_ragged = |line: &&Line| line.indent > SLACK && (line.indent - recent[0].indent).abs() > 0.1;
        let shows_no_gap = self.habits.is_spaced && next.step.is_some() && last.indent > SLACK;
        let stays_centred = next.indent > SLACK && (shows_no_gap || recent.iter().any(is_ragged));
        is_centred(next)
            && is_long
            && recent.iter().all(|line| is_centred(line))
            && (!is_ended(last) || stays_centred && !is_cited_as_block(&last.text))
    }

    /// `last` had room for the first word of `next`, which starts under it.
    fn after_short_line(&self, last: &Line, next: &Line) -> Step {
        let shows_breaks = self.habits.is_spaced && next.step.is_some()
            || self.habits.first_line.is_some() && next.indent < SLACK;
        match (is_clearly_short(last, next), is_ended(last)) {
            (true, _) => Step::Break,
            (false, true) if self.habits.fills_lines && !(self.habits.is_spaced && next.step.is_some()) => {
                Step::Break
            }
            (false, true) if !shows_breaks => Step::LikelyBreak,
            (false, false) if self.habits.fills_lines && self.in_references => Step::Break,
            (false, _) => Step::Join,
        }
    }

    /// A full line ends with a sentence, and `next` starts under it.
    fn after_full_sentence(&self, lines: &[&Line], next: &Line, after: Option<&Line>) -> Step {
        let last = lines[lines.len() - 1];
        if self.habits.is_spaced && next.step.is_some() {
            return Step::Join;
        }
        if last.indent < SLACK {
            if self.habits.is_justified && last.room > FLUSH {
                return Step::Break;
            }
            return match self.habits.first_line {
                // Where paragraphs are indented, references hang, so each starts at the margin.
                Some(_) if self.in_references => Step::Break,
                Some(_) => Step::Join,
                None => Step::LikelyJoin,
            };
        }
        // A first line may be indented just as far as the quotation before it.
        let returns = after.filter(|after| after.indent < next.indent - SLACK && is_full(next, after, 0.0));
        match returns {
            _ if is_cited_as_block(&last.text) => Step::Break,
            Some(_) if !is_ended(next) && !self.in_references => Step::Break,
            Some(_) if !is_cited_as_block(&next.text) && !self.in_references => Step::LikelyBreak,
            _ if lines.len() == 1 && self.habits.first_line.is_some() => Step::LikelyJoin,
            _ => Step::Join,
        }
    }

    fn text(&self, lines: &[&Line]) -> String {
        let mut text = lines[0].text.clone();
        lines[1..].iter().for_each(|line| self.hyphens.append(&mut text, &line.text));
        text
    }

    fn push(&mut self, lines: &[&Line]) {
        let Some((first, rest)) = lines.split_first() else { return };
        let text = self.text(lines);
        let left = match rest.iter().map(|line| line.indent).reduce(f64::min) {
            Some(least) => least,
            None if self.habits.first_line.is_some_and(|indent| (indent - first.indent).abs() < SLACK) => {
                // One indented line could be a paragraph or a quotation.
                let is_quotation = self.is_introduced() || is_cited_as_block(&text);
                self.guessed |= !is_cited_as_block(&text) && !roles::is_short(&text) && ends_sentence(&text);
                if is_quotation { first.indent } else { 0.0 }
            }
            None => first.indent,
        };
        let is_off_margin = |line: &&Line| line.indent > SLACK;
        let centred =
            !rest.is_empty() && lines.iter().all(|line| is_centred(line)) && rest.iter().any(is_off_margin);
        let points = |length: f64| (length * self.size) as f32;
        let first_line = if centred { 0.0 } else { points(first.indent - left) };
        let role = (first.kind == Kind::Heading).then_some(Role::Heading);
        self.in_references =
            opens_references(&text) || self.in_references && role.is_none() && first_line <= points(SLACK);
        self.done.push(Styled {
            text,
            format: Format { role, left: points(left), first_line, centred, numbered: false },
        });
    }

    fn push_notes(&mut self, lines: &[&Line]) {
        let goes_on =
            |a: &&Line, b: &&Line| a.kind == Kind::Footnote && b.kind == Kind::Footnote && is_full(a, b, 0.0);
        for note in lines.chunk_by(goes_on) {
            self.done.push(Styled { text: self.text(note), format: Role::Note.into() });
        }
    }
}
