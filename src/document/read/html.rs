//! HTML, through scraper.

use ego_tree::iter::Edge;
use scraper::{Html, Node};

use super::writer::{Element, Writer};
use crate::document::Role;

pub fn read(text: &str) -> String {
    let mut writer = Writer::default();
    for edge in Html::parse_document(text).tree.root().traverse() {
        match edge {
            Edge::Open(node) => match node.value() {
                Node::Text(text) if writer.is_in(Role::Code) => writer.text(text),
                Node::Text(text) => writer.flowing_text(text),
                Node::Element(tag) => {
                    if tag.name() == "br" {
                        writer.text("\n");
                    }
                    writer.open(if tag.attr("hidden").is_some() {
                        Element::Hidden
                    } else {
                        element(tag.name())
                    });
                }
                _ => {}
            },
            Edge::Close(node) if node.value().is_element() => writer.close(),
            Edge::Close(_) => {}
        }
    }
    writer.finish()
}

fn element(name: &str) -> Element {
    Element::Block(match name {
        "p" | "div" | "section" | "article" | "main" | "header" | "body" | "center" | "hr" | "form" => {
            Role::Body
        }
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
        "li" | "dt" | "dd" => Role::ListItem,
        "blockquote" => Role::Quotation,
        "pre" => Role::Code,
        "tr" => Role::Table,
        "figcaption" | "caption" | "aside" | "footer" | "address" => Role::Note,
        "td" | "th" => return Element::Cell,
        "head" | "script" | "style" | "noscript" | "template" | "nav" | "svg" | "button" | "select"
        | "iframe" => {
            return Element::Hidden;
        }
        _ => return Element::Inline,
    })
}
