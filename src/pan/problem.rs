//! A `problem-X.txt` as units, and authors of those units as PAN's answers.

use super::answers::Answers;
use super::edition::{Edition, Format, Task};
use crate::detect::{Options, PreparedDocument, UnitKind};
use crate::document::{Block, Document, ReadError, Split, decode};
use crate::numeric::number_by_appearance;

/// The text of a problem, as PAN's offsets count it.
pub fn text(bytes: &[u8], edition: Edition) -> String {
    let text = decode(bytes);
    if !edition.is_early() {
        return text.into_owned();
    }
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    mark.to_owned() + &text.replace("\r\n", "\n").replace('\r', "\n")
}

/// One document of a dataset.
pub struct Problem {
    pub text: String,
    /// Its blocks are PAN's units or, for a profile that reads sentences, their sentences.
    pub prepared: PreparedDocument,
    pub format: Format,
}

impl Problem {
    /// # Errors
    /// If it is blank or too long.
    pub fn new(bytes: &[u8], format: Format, options: impl Into<Options>) -> Result<Self, ReadError> {
        let text = text(bytes, format.edition);
        let split = if format.edition == Edition::Y2020 { Split::BlankLines } else { Split::Lines };
        let prepared = match format.lines() {
            UnitKind::Sentences => PreparedDocument::new(Document::new(&text, split)?, options.into()),
            UnitKind::Paragraphs => PreparedDocument::read(&text, split, options)?,
        };
        Ok(Self { text, prepared, format })
    }

    pub fn blocks(&self) -> &[Block] {
        &self.prepared.document.blocks
    }

    /// The code point at which each block starts.
    pub fn starts(&self) -> Vec<usize> {
        let (mut byte, mut code_point) = (0, 0);
        let starts = self.blocks().iter().map(|block| {
            let start = block.span.start.max(byte);
            code_point += self.text[std::mem::replace(&mut byte, start)..start].chars().count();
            code_point
        });
        starts.collect()
    }

    /// The answers that follow from an author for each block.
    pub fn answers(&self, authors: &[u32]) -> Answers {
        let by_block = Answers::from_authors(authors);
        if self.format.edition.is_early() {
            let changes = self.starts().into_iter().skip(1).zip(authors.windows(2));
            return by_block
                .with(Task::Borders, changes.filter(|(_, a)| a[0] != a[1]).map(|(at, _)| at as i64));
        }
        // A line that was cut into sentences goes to the author of its middle one.
        let blocks: Vec<_> = self.blocks().iter().zip(authors).collect();
        let lines = blocks.chunk_by(|_, next| next.0.continues).map(|line| line[line.len() / 2].1);
        match number_by_appearance(lines) {
            // A text of one line can have several authors, though it has no boundary to show them at.
            one if one.len() == 1 => {
                Answers::from_authors(&one).with(Task::MultiAuthor, [authors.contains(&2).into()])
            }
            lines => Answers::from_authors(&lines),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn borders_count_code_points_with_the_mark_and_without_carriage_returns() {
        let format = Format { edition: Edition::Y2017, level: None };
        let problem =
            Problem::new("\u{feff}Née 🙂.\r\nIt is. So on.".as_bytes(), format, format.profile()).unwrap();
        assert_eq!(problem.answers(&[1, 2, 1]).labels(Task::Borders), Some(&[8, 15][..]));
    }

    #[test]
    fn sentences_go_back_into_their_lines() {
        let problem =
            Problem::new(b"One. Two. Three.\nFour.", Format::PAN_2021, Format::PAN_2018.profile()).unwrap();
        assert_eq!(problem.answers(&[1, 2, 2, 3]), Answers::from_authors(&[1, 2]));
    }
}
