//! Word (.docx) and OpenDocument (.odt) files, through zip and quick-xml.
//!
//! Tracked deletions, comments, footnotes and text boxes are left out.

use std::io::{Cursor, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::writer::{Element, Writer};
use super::{MAX_FILE_BYTES, ReadError, decode};
use crate::document::Role;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A paragraph that is indented by this many twentieths of a point, half an inch, may be a quotation.
const INSET: u32 = 700;

pub fn read(bytes: &[u8]) -> Result<String, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if let Some(body) = part(&mut archive, "word/document.xml")? {
        return word(&body, &part(&mut archive, "word/styles.xml")?.unwrap_or_default());
    }
    if part(&mut archive, "META-INF/manifest.xml")?.is_some_and(|xml| xml.contains("encryption-data")) {
        return Err(ReadError::Locked);
    }
    open_document(&part(&mut archive, "content.xml")?.ok_or(ReadError::Binary)?)
}

fn damaged(error: impl ToString) -> ReadError {
    ReadError::Damaged(error.to_string())
}

fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, ReadError> {
    let Some(index) = archive.index_for_name(name) else {
        return Ok(None);
    };
    let file = archive.by_index(index).map_err(damaged)?;
    if file.size() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(Some(decode(&bytes).into_owned()))
}

enum Node<'a> {
    Open(Tag<'a>),
    Close,
    Text(&'a str),
}

struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    /// Without its namespace prefix.
    fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    fn attribute(&self, name: &str) -> String {
        let mut attributes = self.0.attributes().flatten();
        let found = attributes.find(|attribute| attribute.key.local_name().into_inner() == name);
        found.map(|attribute| attribute.value.into_owned()).unwrap_or_default()
    }
}

fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), ReadError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => visit(Node::Open(Tag(&tag))),
            Event::End(_) => visit(Node::Close),
            Event::Text(text) => visit(Node::Text(&text)),
            Event::GeneralRef(name) => {
                visit(Node::Text(&unescape(&format!("&{};", &*name)).map_err(damaged)?))
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Both programs store their built-in styles under English names, whatever language they run in.
fn style_role(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    let roles: [(&[&str], _); 6] = [
        (&["heading", "title", "subtitle"], Role::Heading),
        (&["quot", "intense quote", "intensequote", "block"], Role::Quotation),
        (&["list bullet", "list number", "listbullet", "listnumber"], Role::ListItem),
        (&["preformatted", "html preformatted", "source", "code"], Role::Code),
        (&["bibliography"], Role::Reference),
        (&["caption", "toc", "contents"], Role::Note),
    ];
    roles.iter().find(|(starts, _)| starts.iter().any(|s| name.starts_with(s))).map(|found| found.1)
}

fn word(body: &str, styles: &str) -> Result<String, ReadError> {
    let (mut names, mut id) = (FxHashMap::default(), String::new());
    walk(styles, |node| match node {
        Node::Open(tag) if tag.name() == "style" => id = tag.attribute("styleId"),
        Node::Open(tag) if tag.name() == "name" => drop(names.insert(id.clone(), tag.attribute("val"))),
        _ => {}
    })?;
    let (mut writer, mut in_text) = (Writer::default(), false);
    walk(body, |node| match node {
        Node::Open(tag) => {
            in_text = tag.name() == "t";
            match tag.name() {
                "pStyle" => {
                    let id = tag.attribute("val");
                    style_role(names.get(&id).unwrap_or(&id))
                        .into_iter()
                        .for_each(|role| writer.set_role(role));
                }
                "numId" if tag.attribute("val") != "0" && writer.is_in(Role::Body) => {
                    writer.set_role(Role::ListItem)
                }
                "ind"
                    if writer.is_in(Role::Body)
                        && tag.attribute("left").parse().is_ok_and(|n: u32| n >= INSET) =>
                {
                    writer.text("    ");
                }
                "tab" => writer.text("\t"),
                "br" | "cr" => writer.text("\n"),
                "noBreakHyphen" => writer.text("-"),
                _ => {}
            }
            writer.open(match tag.name() {
                "p" => Element::Block(Role::Body),
                "tr" => Element::Block(Role::Table),
                "tc" => Element::Cell,
                "del" | "moveFrom" | "tabs" | "pPrChange" | "drawing" | "pict" | "Fallback" => {
                    Element::Hidden
                }
                _ => Element::Inline,
            });
        }
        Node::Close => {
            in_text = false;
            writer.close();
        }
        Node::Text(text) if in_text => writer.text(text),
        Node::Text(_) => {}
    })?;
    Ok(writer.finish())
}

fn open_document(content: &str) -> Result<String, ReadError> {
    let (mut writer, mut parents) = (Writer::default(), FxHashMap::default());
    walk(content, |node| match node {
        Node::Open(tag) => {
            match tag.name() {
                "style" => drop(parents.insert(tag.attribute("name"), tag.attribute("parent-style-name"))),
                "s" => writer.text(&" ".repeat(tag.attribute("c").parse().unwrap_or(1).min(16))),
                "tab" => writer.text("\t"),
                "line-break" => writer.text("\n"),
                _ => {}
            }
            writer.open(match tag.name() {
                "p" => {
                    let style = tag.attribute("style-name");
                    Element::Block(style_role(parents.get(&style).unwrap_or(&style)).unwrap_or(Role::Body))
                }
                "h" => Element::Block(Role::Heading),
                "list-item" => Element::Block(Role::ListItem),
                "table-row" => Element::Block(Role::Table),
                "table-cell" => Element::Cell,
                "tracked-changes" | "annotation" | "note" | "frame" | "table-of-content-source" => {
                    Element::Hidden
                }
                _ => Element::Inline,
            });
        }
        Node::Close => writer.close(),
        Node::Text(text) => writer.flowing_text(text),
    })?;
    Ok(writer.finish())
}
