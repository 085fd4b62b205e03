//! EPUB: the chapters, in the order of the book's spine.

use rustc_hash::{FxHashMap, FxHashSet};

use super::html::{self, StyleSheet};
use super::package::{Package, resolve};
use super::styled::Styled;
use super::writer::{Element, Writer};
use super::{ReadError, damaged, xml};
use crate::document::Role;

/// What the guide of an EPUB 2 calls the pages that the publisher adds.
const PUBLISHERS: [&str; 5] = ["cover", "title-page", "toc", "copyright-page", "colophon"];

struct Item {
    part: String,
    kind: String,
}

pub fn read(package: &mut Package) -> Result<Vec<Styled>, ReadError> {
    let mut root = None;
    xml::tags(&package.needed("META-INF/container.xml")?, |tag| {
        root = root.take().or(tag.attribute("full-path"))
    })?;
    let root = root.ok_or_else(|| damaged("it does not name its list of chapters"))?;

    let (mut items, mut spine, mut publishers) = (FxHashMap::default(), Vec::new(), FxHashSet::default());
    let mut sheets = Vec::new();
    xml::tags(&package.needed(&root)?, |tag| {
        let attribute = |name| tag.attribute(name).unwrap_or_default();
        let part = resolve(&root, &attribute("href"));
        // A link to a place inside a part says nothing of the whole part.
        let is_guide = PUBLISHERS.contains(&attribute("type").as_str()) && !attribute("href").contains('#');
        if is_guide || attribute("properties").split(' ').any(|property| property == "nav") {
            publishers.insert(part.clone());
        }
        match tag.name() {
            "item" if tag.has("media-type", "text/css") => sheets.push(part),
            "item" => _ = items.insert(attribute("id"), Item { part, kind: attribute("media-type") }),
            "itemref" => spine.push((attribute("idref"), tag.has("linear", "no"))),
            _ => {}
        }
    })?;

    let mut encrypted = FxHashSet::default();
    xml::tags(&package.part("META-INF/encryption.xml")?.unwrap_or_default(), |tag| {
        encrypted.extend(tag.attribute("URI").map(|link| resolve("", &link)));
    })?;
    let mut sheet = StyleSheet::default();
    for part in sheets.iter().filter(|part| !encrypted.contains(*part)) {
        sheet.add(&package.part(part)?.unwrap_or_default());
    }
    let mut writer = Writer::default();
    for (id, is_extra) in spine {
        let Some(Item { part, .. }) = items.remove(&id).filter(|item| item.kind.contains("html")) else {
            continue;
        };
        if encrypted.contains(&part) {
            return Err(ReadError::Locked);
        }
        writer.open(if is_extra || publishers.contains(&part) {
            Role::Boilerplate.into()
        } else {
            Element::paragraph()
        });
        html::write(&html::parse(&package.needed(&part)?)?, &mut sheet, &mut writer);
        writer.close();
    }
    writer.finish()
}
