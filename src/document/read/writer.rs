//! Turns the nested elements of any markup into marked plain text.

use crate::document::Role;

/// What an element of the markup does to the text inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    /// Nothing.
    Inline,
    /// Makes it a block of its own, with this role unless it is [`Role::Body`] inside another.
    Block(Role),
    /// Makes it a cell in the row of a table.
    Cell,
    /// Leaves it out.
    Hidden,
}

/// A longer cell is a block of its own, since some documents are laid out in a table.
const LONGEST_CELL: usize = 200;

#[derive(Default)]
pub struct Writer {
    blocks: Vec<String>,
    current: String,
    open: Vec<Open>,
}

/// An open element, with what holds inside it.
#[derive(Clone, Copy)]
struct Open {
    element: Element,
    role: Role,
    hidden: bool,
    in_cell: bool,
}

impl Writer {
    fn inside(&self) -> Open {
        let outermost = Open { element: Element::Inline, role: Role::Body, hidden: false, in_cell: false };
        self.open.last().copied().unwrap_or(outermost)
    }

    pub fn is_in(&self, role: Role) -> bool {
        self.inside().role == role
    }

    pub fn open(&mut self, element: Element) {
        let mut open = Open { element, ..self.inside() };
        self.separate(open);
        match element {
            Element::Block(role) if role != Role::Body => open.role = role,
            Element::Cell => open.in_cell = true,
            Element::Hidden => open.hidden = true,
            _ => {}
        }
        self.open.push(open);
    }

    pub fn close(&mut self) {
        self.separate(self.inside());
        self.open.pop();
    }

    /// Gives the innermost block, and all that is open inside it, another role.
    pub fn set_role(&mut self, role: Role) {
        if self.inside().hidden {
            return;
        }
        for open in self.open.iter_mut().rev() {
            open.role = role;
            if open.element != Element::Inline {
                break;
            }
        }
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

    /// Ends the text so far at either edge of an element.
    fn separate(&mut self, open: Open) {
        let in_row = (open.in_cell || open.element == Element::Cell) && self.current.len() < LONGEST_CELL;
        match open.element {
            Element::Inline | Element::Hidden => {}
            _ if open.hidden => {}
            _ if !in_row => self.flush(),
            _ if self.current.trim_end().ends_with('|') || self.current.trim().is_empty() => {}
            _ => self.current.push_str(" | "),
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.current);
        let text = text.trim_end().trim_end_matches(" |").trim_start_matches('\n');
        if !text.trim().is_empty() {
            self.blocks.push(self.inside().role.mark(text));
        }
    }

    pub fn finish(mut self) -> String {
        self.flush();
        self.blocks.join("\n\n")
    }
}
