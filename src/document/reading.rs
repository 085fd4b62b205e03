//! A file's text as the user sees and edits it, with the roles that the file gives its paragraphs.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::paragraphs::{self, Paragraph};
use super::{Block, Document, ReadError, Role, Split};

/// The text of a file. It has no marks for headings or quotations: `typed` holds the roles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    /// The paragraphs whose roles are known, in order. Plain text has none.
    pub typed: Vec<TypedSpan>,
    /// Some of its paragraph breaks were guessed from the layout.
    pub guessed: bool,
    pub notices: Vec<Notice>,
}

/// A paragraph of a [`Reading`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypedSpan {
    pub span: Range<usize>,
    pub role: Role,
}

/// A part of a file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Damaged(Pages),
    /// These pages have a picture and no text.
    Scanned(Pages),
    /// This many paragraphs have the role [`Role::Garbled`].
    Garbled(usize),
    /// One that a case file has kept, in its words.
    Saved(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged(pages) => write!(f, "The file is damaged: {pages} could not be read."),
            Self::Scanned(pages) => write!(f, "There is a picture but no readable text on {pages}."),
            Self::Saved(sentence) => f.write_str(sentence),
            Self::Garbled(1) => {
                write!(f, "1 paragraph was set aside, because its letters are stored wrongly.")
            }
            Self::Garbled(count) => {
                write!(f, "{count} paragraphs were set aside, because their letters are stored wrongly.")
            }
        }
    }
}

/// Some pages of a file, shown as `pages 2, 5–7 of 9`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pages {
    /// Rising, from 1.
    pub numbers: Vec<usize>,
    pub total: usize,
}

impl fmt::Display for Pages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let noun = if self.numbers.len() == 1 { "page" } else { "pages" };
        write!(f, "{noun} {} of {}", runs.collect::<Vec<_>>().join(", "), self.total)
    }
}

/// What stands between two typed paragraphs. None of them contains it.
const BLANK_LINE: &str = "\n\n";

impl Reading {
    /// Typed or pasted text, whose roles are all guessed.
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn of_blocks<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Self {
        let mut reading = Self::default();
        for block in blocks {
            if !reading.text.is_empty() {
                reading.text += BLANK_LINE;
            }
            let start = reading.text.len();
            reading.text += &block.text;
            reading.typed.push(TypedSpan { span: start..reading.text.len(), role: block.role });
        }
        reading
    }

    /// The reading after the user has changed its text to `text`. Paragraphs that are unchanged keep their
    /// roles, wherever they now stand. If none is left, the file's notices go too.
    #[must_use]
    pub fn edited(&self, text: impl Into<String>) -> Self {
        let text = text.into();
        let mut roles: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        for typed in &self.typed {
            roles.entry(self.text.get(typed.span.clone())).or_default().push_back(typed.role);
        }
        let kept = text.split(BLANK_LINE).map(str::trim).filter_map(|paragraph| {
            let role = roles.get_mut(&Some(paragraph))?.pop_front()?;
            Some(TypedSpan { span: text.substr_range(paragraph)?.into(), role })
        });
        let typed: Vec<_> = kept.collect();
        if typed.is_empty() {
            return Self::plain(text);
        }
        Self { text, typed, guessed: self.guessed, notices: self.notices.clone() }
    }

    /// Its blocks, with spans in `self.text`. `split` applies to the text whose roles are not known.
    ///
    /// # Errors
    /// As [`Document::new`].
    pub fn document(&self, split: Split) -> Result<Document, ReadError> {
        if self.text.len() > super::MAX_TEXT_BYTES {
            return Err(ReadError::TooMuchText);
        }
        let (mut all, mut known, mut guessed, mut at) = (Vec::new(), Vec::new(), self.guessed, 0);
        for typed in self.typed.iter().map(Some).chain([None]) {
            let end = typed.map_or(self.text.len(), |typed| typed.span.start);
            let (between, unsure) = paragraphs::of_text(self.text.get(at..end).unwrap_or_default(), split)?;
            guessed |= unsure;
            let moved = |p: Paragraph| Paragraph { span: at + p.span.start..at + p.span.end, ..p };
            all.extend(between.into_iter().map(moved));
            if let Some(TypedSpan { span, role }) = typed
                && let Some(text) = self.text.get(span.clone())
            {
                known.push((all.len(), text, *role));
                all.push(Paragraph {
                    text: text.into(),
                    span: span.clone(),
                    role: Some(*role),
                    ..Paragraph::default()
                });
                at = span.end;
            }
        }
        let mut blocks = super::blocks(all, split)?;
        for (index, text, role) in known {
            (blocks[index].text, blocks[index].role) = (text.into(), role);
        }
        Ok(Document { blocks, guessed, notices: self.notices.clone() })
    }

    /// Its text without the paragraphs that the file shows to be someone else's or not prose, for uses that
    /// take plain text. Headings stay, marked with `# `. If that leaves no running text, it is all of the text.
    pub fn into_own_text(self) -> String {
        if !self.typed.iter().any(|typed| typed.role == Role::Body) {
            return self.text;
        }
        let (mut own, mut at) = (String::new(), 0);
        for typed in self.typed.iter().filter(|typed| !matches!(typed.role, Role::Body | Role::Short)) {
            own += self.text.get(at..typed.span.start).unwrap_or_default();
            if typed.role == Role::Heading {
                own = own + "# " + self.text.get(typed.span.clone()).unwrap_or_default();
            }
            at = typed.span.end;
        }
        own + self.text.get(at..).unwrap_or_default()
    }
}
