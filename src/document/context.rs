//! Corrects the roles of a whole document's paragraphs by what stands around them.

use super::citations::{has_reference_form, is_cited_as_block, is_cited_quotation, opens_references};
use super::lines::has_number;
use super::paragraphs::Paragraph;
use super::roles::{SHORT, is_prose, is_short};
use super::{Role, fold, is_in};

pub fn review(paragraphs: &[Paragraph], roles: &mut [Role]) {
    let folded: Vec<_> = paragraphs.iter().map(|paragraph| fold(&paragraph.text)).collect();
    running_text(paragraphs, &folded, roles);
    references(paragraphs, &folded, roles);
    quotations(paragraphs, &folded, roles);
    frames(&folded, roles);
    project_gutenberg(&folded, roles);
}

fn is_introduced(folded: &[String], index: usize) -> bool {
    index > 0 && folded[index - 1].ends_with(':')
}

/// A number, a tab or a heading's style does not stop a long paragraph from being running text.
fn running_text(paragraphs: &[Paragraph], folded: &[String], roles: &mut [Role]) {
    for (index, (paragraph, text)) in paragraphs.iter().zip(folded).enumerate() {
        let is_running = match roles[index] {
            Role::ListItem => {
                paragraph.role.is_none() && (paragraph.numbered || has_number(text)) && is_prose(text)
            }
            Role::Quotation => {
                let is_marked =
                    text.starts_with('>') || is_introduced(folded, index) || is_cited_as_block(text);
                paragraph.tabbed && paragraph.lines == 1 && !is_marked
            }
            Role::Heading => text.len() > 3 * SHORT && is_prose(text),
            _ => false,
        };
        if is_running {
            roles[index] = Role::Body;
        }
    }
}

/// A list of references starts at its heading, however early, and ends where running text begins again.
fn references(paragraphs: &[Paragraph], folded: &[String], roles: &mut [Role]) {
    let (mut after_heading, mut in_list) = (false, false);
    for ((paragraph, text), role) in paragraphs.iter().zip(folded).zip(roles) {
        if opens_references(text) {
            (after_heading, in_list) = (true, true);
        } else if paragraph.role.is_none() && matches!(role, Role::Body | Role::Reference) {
            let is_labelled =
                paragraph.hanging || paragraph.numbered || has_number(text) || text.starts_with('[');
            if in_list && is_labelled || (after_heading || paragraph.hanging) && has_reference_form(text) {
                *role = Role::Reference;
            } else if after_heading && !is_short(text) && !is_labelled && reads_as_sentences(text) {
                (*role, in_list) = (Role::Body, false);
            }
        }
    }
}

/// Few of its words are names or numbers, and it has a verb or a pronoun that titles seldom have.
fn reads_as_sentences(text: &str) -> bool {
    const SIGNS: &str =
        "are be been but can did had has have he i is it she that they this was we were which will would you";
    let words = text.split(' ');
    let small =
        words.clone().filter(|word| !word.starts_with(|c: char| c.is_uppercase() || c.is_numeric())).count();
    let is_sign = |word| is_in(SIGNS, word);
    3 * small > 2 * words.count() && (text.len() > 2 * SHORT || text.split([' ', '\'']).any(is_sign))
}

fn quotations(paragraphs: &[Paragraph], folded: &[String], roles: &mut [Role]) {
    for (index, (paragraph, text)) in paragraphs.iter().zip(folded).enumerate() {
        let is_quotation =
            || is_cited_quotation(text) || is_introduced(folded, index) && is_cited_as_block(text);
        if paragraph.role.is_none() && roles[index] == Role::Body && is_quotation() {
            roles[index] = Role::Quotation;
        }
    }
}

/// An essay that was typed into a form is most of the form's text, even beside long instructions.
fn frames(folded: &[String], roles: &mut [Role]) {
    let is_framed = |text: &str, role: Role| role == Role::Table && !text.contains(" | ") && is_prose(text);
    let size = |role| -> usize {
        let texts = folded.iter().zip(&*roles).filter(|(_, other)| **other == role);
        texts
            .filter(|(text, _)| role == Role::Body || is_framed(text, role))
            .map(|(text, _)| text.len())
            .sum()
    };
    if size(Role::Table) > size(Role::Body) {
        for (text, role) in folded.iter().zip(roles) {
            if is_framed(text, *role) {
                *role = Role::Body;
            }
        }
    }
}

/// Sets aside all that lies outside the lines with which Project Gutenberg marks a book.
fn project_gutenberg(folded: &[String], roles: &mut [Role]) {
    let mut outside_from = Some(0);
    let mut has_ended = false;
    for (index, text) in folded.iter().enumerate() {
        let is_marked = |word: &str| {
            let line = text
                .rsplit_once(word)
                .filter(|(before, _)| before.is_empty() || before.trim_end().ends_with('*'));
            line.is_some_and(|(_, rest)| {
                rest.len() < 400 && rest.to_lowercase().find("project gutenberg").is_some_and(|at| at < 8)
            })
        };
        if is_marked("START OF") || text.contains("*END*THE SMALL PRINT") {
            let has_credit = folded.get(index + 1).is_some_and(|next| next.starts_with("Produced by"));
            roles[outside_from.take().unwrap_or(index)..=index + usize::from(has_credit)]
                .fill(Role::Boilerplate);
            has_ended = false;
        } else if !has_ended && (is_marked("END OF") || is_marked("End of")) {
            (outside_from, has_ended) = (Some(index), true);
        }
    }
    if let Some(start) = outside_from.filter(|_| has_ended) {
        roles[start..].fill(Role::Boilerplate);
    }
}

/// The numbers of numbered paragraphs are layout, which a word processor keeps out of the text too.
pub fn drop_numbers(paragraphs: &mut [Paragraph], roles: &[Role]) {
    let numbered = paragraphs.iter().filter(|paragraph| has_number(&paragraph.text));
    let labels: Vec<_> =
        numbered.filter_map(|one| one.text.trim_prefix('(').split(['.', ')']).next()).collect();
    if !labels.array_windows().any(|[label, next]| counts_on(label, next)) {
        return;
    }
    for (paragraph, _) in paragraphs.iter_mut().zip(roles).filter(|(_, role)| **role == Role::Body) {
        if has_number(&paragraph.text)
            && let Some((_, rest)) = paragraph.text.split_once([' ', '\t'])
        {
            let label = paragraph.text.len() - rest.trim_start().len();
            paragraph.text.drain(..label);
        }
    }
}

/// Whether `next` follows `label`, as 2 follows 1, b follows a, and ii follows i.
fn counts_on(label: &str, next: &str) -> bool {
    let value = |label: &str| label.parse().or_else(|_| u32::from_str_radix(label, 36)).ok();
    value(label).is_some_and(|label| Some(label + 1) == value(next)) || next.strip_suffix('i') == Some(label)
}
