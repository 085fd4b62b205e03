//! HTML: the text that a browser shows.

mod article;
mod css;
mod parse;

use dom_query::{Document, NodeRef};

pub use self::css::StyleSheet;
pub use self::parse::parse;
use super::ReadError;
use super::styled::{Format, Styled};
use super::writer::{Element, Writer};
use crate::document::Role;

/// Reads a web page.
pub fn read(text: &str) -> Result<Vec<Styled>, ReadError> {
    let page = parse(text)?;
    let all = paragraphs(&page)?;
    Ok(article::keep_article(page, all))
}

fn paragraphs(page: &Document) -> Result<Vec<Styled>, ReadError> {
    let mut writer = Writer::default();
    write(page, &mut StyleSheet::default(), &mut writer);
    writer.finish()
}

/// Writes all that is visible of `page`, and takes what is hidden out of it.
pub fn write(page: &Document, sheet: &mut StyleSheet, writer: &mut Writer) {
    for style in page.select("style:not([media=print])").nodes() {
        sheet.add(&style.text());
    }
    // Each node to visit, or `None` for the end of an element.
    let mut stack = vec![Some(page.root())];
    while let Some(next) = stack.pop() {
        match next {
            None => writer.close(),
            Some(node) if node.is_text() && writer.is_in(Role::Code) => writer.text(&node.text()),
            Some(node) if node.is_text() => writer.flowing_text(&node.text()),
            Some(node) if node.has_name("br") => writer.text("\n"),
            Some(node) => match styled_element(&node, sheet) {
                // Readability looks for the title in the head.
                Element::Hidden if node.has_name("head") => {}
                Element::Hidden => node.remove_from_parent(),
                element => {
                    writer.open(element);
                    stack.push(None);
                    stack.extend(node.children_it(true).map(Some));
                }
            },
        }
    }
}

fn styled_element(node: &NodeRef, sheet: &StyleSheet) -> Element {
    let name = node.node_name().unwrap_or_default();
    let attribute = |name| node.attr(name).unwrap_or_default();
    let style = sheet.style(&attribute("class"), &attribute("id"), &attribute("style"));
    // ARIA, EPUB and Markdown's footnotes each have their own attribute for what an element is.
    let kinds = [attribute("role"), attribute("epub:type"), attribute("class")];
    let is = |known: &[&str]| {
        let mut words = kinds.iter().flat_map(|kind| kind.split_whitespace());
        words.any(|word| known.contains(&word.trim_prefix("doc-")))
    };
    let is_hidden = style.hidden == Some(true)
        || ["hidden", "aria-hidden"]
            .iter()
            .any(|name| node.attr(name).is_some_and(|value| css::hides(name, &value)))
        || ["dialog", "alertdialog"].contains(&&*attribute("role"))
        || is(&["noteref", "footnote-reference", "footnote-ref", "pagebreak", "pagenum"])
        || &*name == "sup" && is(&["reference"]);
    match element(&name) {
        // Pages hide these until a script has run.
        element if matches!(&*name, "html" | "body") => element,
        _ if is_hidden => Element::Hidden,
        Element::Block(_)
            if is(&["copyright-page", "colophon", "imprint", "titlepage", "toc", "pg-boilerplate"]) =>
        {
            Role::Boilerplate.into()
        }
        Element::Block(_) if is(&["footnote", "footnotes", "footnote-definition", "endnotes"]) => {
            Role::Note.into()
        }
        Element::Block(_) if is(&["bibliography", "references"]) => Role::Reference.into(),
        Element::Block(_) if is(&["epigraph", "blockquote", "blockquot", "pullquote"]) => {
            Role::Quotation.into()
        }
        Element::Block(_) if &*name == "li" && node.parent().is_some_and(|list| list.has_name("ol")) => {
            Element::numbered()
        }
        // The margins of larger elements lay out the page.
        Element::Block(format) if &*name == "p" || &*name == "div" && node.element_children().len() < 3 => {
            Element::Block(Format { role: format.role, ..style.format() })
        }
        element => element,
    }
}

fn element(name: &str) -> Element {
    match name {
        "p" | "div" | "section" | "article" | "main" | "header" | "body" | "center" | "hr" | "form"
        | "ul" | "ol" | "dl" | "table" | "figure" | "details" | "fieldset" => Element::paragraph(),
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "summary" | "legend" => Role::Heading.into(),
        "li" | "dt" | "dd" => Role::ListItem.into(),
        "blockquote" => Role::Quotation.into(),
        "pre" => Role::Code.into(),
        "figcaption" | "caption" | "aside" | "footer" | "address" => Role::Note.into(),
        "tr" => Element::Row,
        "td" | "th" => Element::Cell,
        "head" | "title" | "script" | "style" | "noscript" | "template" | "nav" | "svg" | "button"
        | "select" | "iframe" | "dialog" | "textarea" | "video" | "audio" | "canvas" | "object" | "rt"
        | "rp" | "annotation" => Element::Hidden,
        _ => Element::Inline,
    }
}
