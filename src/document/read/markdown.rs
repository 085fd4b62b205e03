//! Markdown, through pulldown-cmark. It may hold any HTML, so it is read as the HTML that it stands for.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::ReadError;
use super::html::{self, StyleSheet};
use super::styled::Styled;
use super::writer::Writer;
use crate::document::lines;
use crate::document::roles::is_prose;

pub fn read(text: &str) -> Result<Vec<Styled>, ReadError> {
    lines::check_count(text)?;
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    // A line of prose that starts with a tab is code by Markdown's rules, but not by its writer's wish.
    let mut in_tabbed_prose = false;
    let events = Parser::new_ext(text, options).into_offset_iter().map(|(event, range)| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if is_prose(text[range].trim_end()) => {
            in_tabbed_prose = true;
            Event::Start(Tag::Paragraph)
        }
        Event::End(TagEnd::CodeBlock) if std::mem::take(&mut in_tabbed_prose) => {
            Event::End(TagEnd::Paragraph)
        }
        Event::Text(lines) if in_tabbed_prose => {
            Event::Html(html_escape::encode_text(&lines).replace('\n', "<br>").into())
        }
        // Kept, since some writers end each paragraph with one line break.
        Event::SoftBreak => Event::HardBreak,
        event => event,
    });
    let (mut page, mut writer) = (String::new(), Writer::default());
    pulldown_cmark::html::push_html(&mut page, events);
    html::write(&html::parse(&page)?, &mut StyleSheet::default(), &mut writer);
    writer.finish()
}
