//! TEI XML: the text, without the header and with the editor's additions set aside.

use super::ReadError;
use super::styled::Styled;
use super::writer::{Element, Writer};
use super::xml::{self, Node, Tag};
use crate::document::Role;

pub fn read(text: &str) -> Result<Vec<Styled>, ReadError> {
    let (mut writer, mut parents) = (Writer::default(), Vec::<String>::new());
    // A line ended inside a word, so the whitespace of the XML after it is no space.
    let mut in_word = false;
    xml::walk(text, |node| match node {
        Node::Open(tag) => {
            if tag.has("break", "no") {
                writer.trim_end();
                in_word = true;
            } else if matches!(tag.name(), "lb" | "l") {
                writer.flowing_text(" ");
            }
            writer.open(element(&tag, parents.last().map_or("", String::as_str)));
            parents.push(tag.name().to_owned());
        }
        Node::Close(_) => {
            parents.pop();
            writer.close();
        }
        Node::Text(text) => {
            let text = if in_word { text.trim_start() } else { text };
            in_word &= text.is_empty();
            writer.flowing_text(text);
        }
    })?;
    writer.finish()
}

fn element(tag: &Tag, parent: &str) -> Element {
    let in_sentence =
        matches!(parent, "p" | "l" | "ab" | "s" | "said" | "q" | "hi" | "head" | "item" | "note" | "cell");
    match tag.name() {
        "teiHeader" | "facsimile" | "sourceDoc" | "standOff" | "del" | "fw" | "rdg" | "figDesc" | "gap" => {
            Element::Hidden
        }
        // Of an editor's pairs, the writer's spelling is kept, and a printer's mistake is not.
        "reg" | "expan" | "sic" if parent == "choice" => Element::Hidden,
        "front" | "back" => Role::Boilerplate.into(),
        "note" | "figure" => Element::Aside(Role::Note),
        "quote" | "cit" if tag.has("rend", "block") => Element::Aside(Role::Quotation),
        "quote" | "cit" | "epigraph" if !in_sentence => Role::Quotation.into(),
        "head" | "speaker" | "trailer" => Role::Heading.into(),
        "stage" if !in_sentence => Role::Note.into(),
        "bibl" | "listBibl" if !in_sentence => Role::Reference.into(),
        "item" => Role::ListItem.into(),
        "eg" | "egXML" => Role::Code.into(),
        "row" => Element::Row,
        "cell" => Element::Cell,
        "p" | "ab" | "lg" | "sp" | "opener" | "closer" | "body" => Element::paragraph(),
        name if name.starts_with("div") => Element::paragraph(),
        _ => Element::Inline,
    }
}
