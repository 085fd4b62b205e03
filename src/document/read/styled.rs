//! Paragraphs as a file formats them, and the roles that follow from their formats.

use crate::document::citations::before_citation;
use crate::document::lines::{ends_sentence, has_bullet, has_number, runs_on};
use crate::document::paragraphs::{self, Paragraph};
use crate::document::roles::SHORT;
use crate::document::{MAX_TEXT_BYTES, ReadError, Reading, Role, Split, blocks};

/// A paragraph that is indented by this many points more than the running text is a quotation.
const INSET: f32 = 13.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Format {
    /// `None` for an ordinary paragraph, whose role its text decides.
    pub role: Option<Role>,
    /// The indent of all lines but the first, in points.
    pub left: f32,
    /// How much further right the first line starts.
    pub first_line: f32,
    pub centred: bool,
    pub numbered: bool,
}

impl From<Role> for Format {
    fn from(role: Role) -> Self {
        Self { role: Some(role), ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Styled {
    /// With a line feed for each line break.
    pub text: String,
    pub format: Format,
}

impl Styled {
    /// Whether it could be running text or a quotation, of which only its indent tells.
    fn is_ordinary(&self) -> bool {
        let is_item = self.format.numbered || has_number(&self.text) || has_bullet(&self.text);
        let is_title =
            self.text.len() < SHORT && !ends_sentence(&self.text) && before_citation(&self.text).is_none();
        self.format.role.is_none() && !is_item && !is_title
    }

    /// Centred text is set off as an indented one is.
    fn indent(&self) -> f32 {
        self.format.left
            + self.format.first_line.min(0.0)
            + if self.format.centred { 2.0 * INSET } else { 0.0 }
    }

    fn is_hanging(&self) -> bool {
        self.format.first_line < -INSET / 2.0
    }
}

pub fn reading(styled: Vec<Styled>) -> Result<Reading, ReadError> {
    if styled.iter().map(|paragraph| paragraph.text.len() + 2).sum::<usize>() > MAX_TEXT_BYTES {
        return Err(ReadError::TooMuchText);
    }
    let (margin, typed_with_breaks) = (margin(&styled), is_typed_with_line_breaks(&styled));
    let (mut all, mut guessed) = (Vec::new(), false);
    for paragraph in &styled {
        let is_inset = paragraph.is_ordinary() && paragraph.indent() >= margin + INSET;
        let role = paragraph.format.role.or(is_inset.then_some(Role::Quotation));
        let texts = if role == Some(Role::Code) {
            let lines = paragraph.text.lines().map(str::trim_end).filter(|line| !line.is_empty());
            vec![lines.collect::<Vec<_>>().join("\n")]
        } else if paragraph.text.contains('\n') {
            let split = match role {
                None if typed_with_breaks => Split::Auto,
                None if is_verse_or_address(&paragraph.text) => Split::Lines,
                _ => Split::BlankLines,
            };
            let (parts, unsure) = paragraphs::of_text(&paragraph.text, split)?;
            guessed |= unsure;
            parts.into_iter().map(|part| part.text).collect()
        } else {
            vec![paragraph.text.clone()]
        };
        let (numbered, hanging) = (paragraph.format.numbered, paragraph.is_hanging());
        all.extend(texts.into_iter().map(|text| Paragraph {
            text,
            role,
            numbered,
            hanging,
            ..Paragraph::default()
        }));
    }
    Ok(Reading { guessed, ..Reading::of_blocks(&blocks(all, Split::Auto)?) })
}

/// The indent of the running text: the least that a good part of the text has.
fn margin(styled: &[Styled]) -> f32 {
    let ordinary = styled.iter().filter(|paragraph| paragraph.is_ordinary() && !paragraph.is_hanging());
    let mut indents: Vec<_> = ordinary.map(|paragraph| (paragraph.indent(), paragraph.text.len())).collect();
    indents.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = indents.iter().map(|(_, size)| size).sum::<usize>() / 4;
    let found = indents.into_iter().find(|&(_, size)| {
        left = left.saturating_sub(size);
        left == 0
    });
    found.map_or(0.0, |(indent, _)| indent)
}

/// Some writers end each paragraph with a line break. Then most paragraphs, or most of the text, hide in
/// what the file takes for one.
fn is_typed_with_line_breaks(styled: &[Styled]) -> bool {
    let long =
        styled.iter().filter(|paragraph| paragraph.format.role.is_none() && paragraph.text.len() >= SHORT);
    let ended = long.clone().flat_map(|paragraph| paragraph.text.split('\n').rev().skip(1));
    let breaks = ended.filter(|line| line.len() > 2 * SHORT && ends_sentence(line.trim_end())).count();
    let sizes = long.clone().map(|paragraph| paragraph.text.len());
    breaks >= long.count().max(2) || 4 * sizes.clone().max().unwrap_or(0) > 3 * sizes.sum::<usize>()
}

fn is_verse_or_address(text: &str) -> bool {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    text.len() < 50 * lines.len()
        && !ends_sentence(text)
        && !lines.array_windows().any(|[line, next]| runs_on(line, next))
}
