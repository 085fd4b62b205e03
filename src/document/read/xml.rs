//! XML as a stream of nodes, through quick-xml.

use html_escape::decode_html_entities;
use quick_xml::events::{BytesStart, Event};

use super::{MAX_DEPTH, ReadError, damaged, too_deep};

pub enum Node<'a> {
    Open(Tag<'a>),
    /// With the element's name.
    Close(&'a str),
    Text(&'a str),
}

/// Names are without their namespace prefix.
pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|found| found.key.local_name().into_inner() == name);
        found.map(|attribute| decode_html_entities(&attribute.value).into_owned())
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|found| found == value)
    }
}

pub fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), ReadError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(|_| damaged("its XML is not well formed"))? {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(too_deep());
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(Tag(&tag)));
            }
            Event::End(tag) => {
                depth -= 1;
                visit(Node::Close(tag.local_name().into_inner()));
            }
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            // Older TEI files use HTML's entities.
            Event::GeneralRef(name) => visit(Node::Text(&decode_html_entities(&format!("&{};", &*name)))),
            Event::Eof if depth > 0 => return Err(damaged("its end is missing")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Visits the opening tags alone.
pub fn tags(xml: &str, mut visit: impl FnMut(Tag)) -> Result<(), ReadError> {
    walk(xml, |node| {
        if let Node::Open(tag) = node {
            visit(tag);
        }
    })
}
