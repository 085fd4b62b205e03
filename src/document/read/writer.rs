//! Turns the nested elements of any markup into a flat list of paragraphs.

use super::styled::{Format, Styled};
use crate::document::roles::SHORT;
use crate::document::{MAX_BLOCKS, ReadError, Role};

/// What an element of the markup does to the text inside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    /// Nothing.
    Inline,
    /// Makes it a paragraph of its own. Roles and indents hold for the blocks inside it too.
    Block(Format),
    /// As a block, but the paragraph around it goes on afterwards, as it does around a footnote.
    Aside(Role),
    Row,
    Cell,
    /// Leaves it out.
    Hidden,
}

impl Element {
    pub fn paragraph() -> Self {
        Self::Block(Format::default())
    }

    pub fn numbered() -> Self {
        Self::Block(Format { numbered: true, ..Format::default() })
    }
}

impl From<Role> for Element {
    fn from(role: Role) -> Self {
        Self::Block(role.into())
    }
}

#[derive(Default)]
pub struct Writer {
    done: Vec<Styled>,
    current: String,
    /// The text of each paragraph that an open aside interrupts.
    interrupted: Vec<String>,
    open: Vec<Open>,
    /// The paragraphs before this one are in a row that has ended, so an outer table leaves them alone.
    settled: usize,
}

/// An open element, with what holds inside it.
#[derive(Clone, Copy)]
struct Open {
    element: Element,
    format: Format,
    hidden: bool,
    /// How many paragraphs were done when it opened.
    start: usize,
}

impl Writer {
    fn inside(&self) -> Open {
        let outermost = Open { element: Element::Inline, format: Format::default(), hidden: false, start: 0 };
        self.open.last().copied().unwrap_or(outermost)
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn is_in(&self, role: Role) -> bool {
        self.inside().format.role == Some(role)
    }

    pub fn open(&mut self, element: Element) {
        let Open { mut format, hidden, .. } = self.inside();
        let element = if hidden { Element::Hidden } else { element };
        match element {
            Element::Inline | Element::Hidden => {}
            Element::Aside(role) => {
                self.interrupted.push(std::mem::take(&mut self.current));
                format = role.into();
            }
            Element::Row | Element::Cell => self.end_paragraph(),
            Element::Block(own) => {
                self.end_paragraph();
                let is_outside_text = matches!(format.role, Some(Role::Boilerplate | Role::Reference));
                let role = if is_outside_text { format.role } else { own.role.or(format.role) };
                let (left, numbered) = (format.left + own.left, format.numbered || own.numbered);
                format = Format { role, left, numbered, ..own };
            }
        }
        self.open.push(Open { element, format, hidden: element == Element::Hidden, start: self.done.len() });
    }

    pub fn close(&mut self) {
        let Open { element, start, .. } = self.inside();
        if !matches!(element, Element::Inline | Element::Hidden) {
            self.end_paragraph();
        }
        self.open.pop();
        match element {
            Element::Aside(_) => self.current = self.interrupted.pop().unwrap_or_default(),
            Element::Cell if start >= self.settled => self.end_cell(start),
            Element::Row if start >= self.settled => self.end_row(start),
            _ => {}
        }
    }

    /// Closes a block whose paragraph the next block goes on with. Gives back its text so far.
    pub fn close_unfinished(&mut self) -> String {
        let text = std::mem::take(&mut self.current);
        self.close();
        text
    }

    /// Opens a block that goes on with the text from [`Self::close_unfinished`].
    pub fn open_after(&mut self, element: Element, unfinished: String) {
        self.open(element);
        self.current = unfinished;
    }

    /// A cell with running text only frames it, as the box of a form does.
    fn end_cell(&mut self, start: usize) {
        let cell = &mut self.done[start..];
        let longer_than = |size| cell.iter().filter(|paragraph| paragraph.text.len() >= size).count();
        if longer_than(SHORT) < 2 && longer_than(4 * SHORT) == 0 {
            cell.iter_mut().for_each(|paragraph| _ = paragraph.format.role.get_or_insert(Role::Table));
        }
    }

    /// A row of short cells is one block.
    fn end_row(&mut self, start: usize) {
        let is_short = |cell: &Styled| cell.format.role.is_some() && cell.text.len() < 3 * SHORT / 2;
        if self.done.len() > start + 1 && self.done[start..].iter().all(is_short) {
            let cells: Vec<_> = self.done.drain(start..).map(|cell| cell.text.replace('\n', " ")).collect();
            self.done.push(Styled { text: cells.join(" | "), format: Role::Table.into() });
        }
        self.settled = self.done.len();
    }

    pub fn text(&mut self, text: &str) {
        if !self.inside().hidden {
            self.current.push_str(text);
        }
    }

    /// Text in which any run of whitespace is one space, as in HTML.
    pub fn flowing_text(&mut self, text: &str) {
        let is_space = |c: char| c.is_ascii_whitespace();
        for piece in text.split_inclusive(is_space) {
            self.text(piece.trim_end_matches(is_space));
            if piece.ends_with(is_space) && !self.current.is_empty() && !self.current.ends_with(is_space) {
                self.text(" ");
            }
        }
    }

    /// Takes back the space before something that is left out of a sentence.
    pub fn trim_end(&mut self) {
        if !self.inside().hidden {
            self.current.truncate(self.current.trim_end().len());
        }
    }

    pub fn end_paragraph(&mut self) {
        if self.inside().hidden {
            return;
        }
        let text = std::mem::take(&mut self.current);
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        if !text.is_empty() && self.done.len() <= MAX_BLOCKS {
            self.done.push(Styled { text: text.replace('\r', ""), format: self.inside().format });
        }
    }

    pub fn finish(mut self) -> Result<Vec<Styled>, ReadError> {
        while !self.open.is_empty() {
            self.close();
        }
        self.end_paragraph();
        if self.done.len() > MAX_BLOCKS { Err(ReadError::TooManyBlocks) } else { Ok(self.done) }
    }
}
