//! Markdown, through pulldown-cmark.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::writer::{Element, Writer};
use crate::document::Role;

pub fn read(text: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut writer = Writer::default();
    for event in Parser::new_ext(text, options) {
        match event {
            Event::Start(tag) => writer.open(element(&tag)),
            Event::End(_) => writer.close(),
            Event::Text(text) | Event::Code(text) => writer.text(&text),
            Event::Html(html) => writer.text(&(super::html::read(&html) + "\n")),
            // Left for the splitter, which can tell wrapped lines from paragraphs.
            Event::SoftBreak | Event::HardBreak => writer.text("\n"),
            _ => {}
        }
    }
    writer.finish()
}

fn element(tag: &Tag) -> Element {
    Element::Block(match tag {
        Tag::Paragraph | Tag::HtmlBlock => Role::Body,
        Tag::Heading { .. } => Role::Heading,
        Tag::BlockQuote(_) => Role::Quotation,
        Tag::CodeBlock(_) => Role::Code,
        Tag::Item => Role::ListItem,
        Tag::TableHead | Tag::TableRow => Role::Table,
        Tag::FootnoteDefinition(_) => Role::Note,
        Tag::TableCell => return Element::Cell,
        Tag::Image { .. } | Tag::MetadataBlock(_) => return Element::Hidden,
        _ => return Element::Inline,
    })
}
