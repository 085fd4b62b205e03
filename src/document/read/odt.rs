//! OpenDocument text, without hidden text, tracked deletions and comments.

use rustc_hash::FxHashSet;

use super::ReadError;
use super::styled::Styled;
use super::styles::{Style, Styles, points, role_of};
use super::writer::{Element, Writer};
use super::xml::{self, Node, Tag};
use crate::document::Role;

/// `shared` is the XML of the named styles, where they are not in `content`.
pub fn read(content: &str, shared: &str) -> Result<Vec<Styled>, ReadError> {
    let mut sheet = Sheet::default();
    for xml in [shared, content] {
        xml::tags(xml, |tag| sheet.add(&tag))?;
    }
    // Whether each open list has numbers.
    let (mut writer, mut lists) = (Writer::default(), Vec::new());
    xml::walk(content, |node| match node {
        Node::Open(tag) => {
            match tag.name() {
                "s" => writer.text(" "),
                "tab" => writer.text("\t"),
                "line-break" => writer.text("\n"),
                "list" => {
                    let own = tag.attribute("style-name").map(|name| sheet.numbered_lists.contains(&name));
                    lists.push(own.or(lists.last().copied()).unwrap_or(false));
                }
                _ => {}
            }
            writer.open(element(&tag, &sheet.styles, lists.last() == Some(&true)));
        }
        Node::Close(name) => {
            lists.pop_if(|_| name == "list");
            writer.close();
        }
        Node::Text(text) => writer.flowing_text(text),
    })?;
    writer.finish()
}

#[derive(Default)]
struct Sheet {
    styles: Styles,
    numbered_lists: FxHashSet<String>,
    /// The style or list style that is being defined.
    name: String,
}

impl Sheet {
    fn add(&mut self, tag: &Tag) {
        let length = |name| points(&tag.attribute(name)?);
        match (tag.name(), self.styles.0.get_mut(&self.name)) {
            ("style", _) => {
                self.name = tag.attribute("name").unwrap_or_default();
                let role = role_of(&self.name).filter(|_| tag.has("family", "paragraph"));
                let style = Style { parent: tag.attribute("parent-style-name"), role, ..Style::default() };
                self.styles.0.insert(self.name.clone(), style);
            }
            ("list-style" | "default-style" | "outline-style", _) => {
                self.name = tag.attribute("name").unwrap_or_default()
            }
            ("list-level-style-number", _) if tag.has("level", "1") => {
                _ = self.numbered_lists.insert(self.name.clone())
            }
            ("paragraph-properties", Some(style)) => {
                (style.left, style.first_line) = (length("margin-left"), length("text-indent"));
                style.centred = tag.attribute("text-align").map(|side| side == "center");
            }
            ("text-properties", Some(style)) => {
                style.hidden = tag.attribute("display").map(|shown| shown == "none")
            }
            _ => {}
        }
    }
}

fn element(tag: &Tag, styles: &Styles, in_numbered_list: bool) -> Element {
    match tag.name() {
        name @ ("p" | "h" | "span") => match styles.named(tag.attribute("style-name")) {
            Style { hidden: Some(true), .. } => Element::Hidden,
            _ if name == "span" => Element::Inline,
            _ if name == "h" => Role::Heading.into(),
            style => Element::Block(style.format()),
        },
        "list-item" if in_numbered_list => Element::numbered(),
        "list-item" => Role::ListItem.into(),
        "table-row" => Element::Row,
        "table-cell" => Element::Cell,
        "note-body" => Element::Aside(Role::Note),
        "text-box" | "custom-shape" => Element::Aside(Role::Table),
        "table-of-content" => Role::Note.into(),
        "bibliography" => Role::Reference.into(),
        "section" if tag.has("display", "none") => Element::Hidden,
        "meta" if tag.attribute("id").is_none() => Element::Hidden,
        "tracked-changes"
        | "annotation"
        | "note-citation"
        | "number"
        | "hidden-text"
        | "ruby-text"
        | "image"
        | "object"
        | "desc"
        | "title"
        | "table-of-content-source"
        | "bibliography-source"
        | "settings"
        | "scripts"
        | "styles"
        | "automatic-styles"
        | "master-styles"
        | "font-face-decls" => Element::Hidden,
        _ => Element::Inline,
    }
}
