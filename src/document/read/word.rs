//! Word files (.docx), as Word shows them: without hidden text, tracked deletions and comments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ReadError;
use super::package::{Package, resolve};
use super::styled::{Format, Styled};
use super::styles::{Style, Styles, points, role_of};
use super::writer::{Element, Writer};
use super::xml::{self, Node, Tag};
use crate::document::Role;

pub const USUAL_MAIN_PART: &str = "word/document.xml";

pub fn read(package: &mut Package) -> Result<Vec<Styled>, ReadError> {
    let main = relationships(package, "")?.remove("officeDocument").unwrap_or_else(|| USUAL_MAIN_PART.into());
    let related = relationships(package, &main)?;
    let mut part = |kind: &str| {
        let name = related.get(kind).cloned().unwrap_or_else(|| resolve(&main, &format!("{kind}.xml")));
        package.part(&name).map(Option::unwrap_or_default)
    };
    let (styles, default_style) = styles(&part("styles")?)?;
    let bullets = bullets(&part("numbering")?)?;
    let notes = [part("footnotes")?, part("endnotes")?];
    let mut body = Body { styles, default_style, bullets, ..Body::default() };
    for xml in [package.needed(&main)?].iter().chain(&notes) {
        xml::walk(xml, |node| body.visit(node))?;
    }
    body.writer.text(&body.carried);
    body.writer.finish()
}

/// The parts that `part` is related to, by the last word of each relationship's type.
pub fn relationships(package: &mut Package, part: &str) -> Result<FxHashMap<String, String>, ReadError> {
    let file = part.rsplit('/').next().unwrap_or_default();
    let mut found = FxHashMap::default();
    xml::tags(&package.part(&resolve(part, &format!("_rels/{file}.rels")))?.unwrap_or_default(), |tag| {
        if let (Some(kind), Some(target)) = (tag.attribute("Type"), tag.attribute("Target")) {
            found.insert(kind.rsplit('/').next().unwrap_or_default().to_owned(), resolve(part, &target));
        }
    })?;
    Ok(found)
}

fn is_on(value: Option<String>) -> bool {
    !matches!(value.as_deref(), Some("0" | "false" | "off" | "none"))
}

/// Records one property of a paragraph, a run or a style.
fn set(style: &mut Style, tag: &Tag) {
    let value = tag.attribute("val");
    match tag.name() {
        "basedOn" | "pStyle" | "rStyle" => style.parent = value,
        "name" => style.role = value.as_deref().and_then(role_of),
        "vanish" => style.hidden = Some(is_on(value)),
        "jc" => style.centred = Some(value.is_some_and(|side| side == "center")),
        "numId" => style.list = value,
        "ilvl" => style.level = value,
        "ind" => {
            // A length in hundredths of a character wins over one in points, unless it is zero.
            let length = |name: &str| {
                let characters =
                    tag.attribute(&format!("{name}Chars")).and_then(|count| count.parse::<f32>().ok());
                let in_points = characters.filter(|count| count.is_normal()).map(|count| 0.11 * count);
                in_points.or_else(|| points(&tag.attribute(name)?))
            };
            style.left = length("left").or_else(|| length("start"));
            style.first_line = length("hanging").map(|hanging| -hanging).or_else(|| length("firstLine"));
        }
        _ => {}
    }
}

/// Each style, and the name of that of a paragraph which names none.
fn styles(xml: &str) -> Result<(Styles, Option<String>), ReadError> {
    let (mut styles, mut default, mut id) = (Styles::default(), None, String::new());
    xml::tags(xml, |tag| {
        if tag.name() == "style" {
            id = tag.attribute("styleId").unwrap_or_default();
            if tag.has("type", "paragraph") && tag.attribute("default").is_some_and(|on| is_on(Some(on))) {
                default = Some(id.clone());
            }
        }
        set(styles.0.entry(id.clone()).or_default(), &tag);
    })?;
    Ok((styles, default))
}

/// The levels of lists that have bullets and not numbers.
#[derive(Default)]
struct Bullets {
    /// The abstract list that defines each list.
    definitions: FxHashMap<String, String>,
    levels: FxHashSet<(String, String)>,
}

fn bullets(xml: &str) -> Result<Bullets, ReadError> {
    let (mut bullets, mut id, mut level) = (Bullets::default(), String::new(), String::new());
    xml::tags(xml, |tag| {
        let attribute = |name| tag.attribute(name).unwrap_or_default();
        match tag.name() {
            "abstractNum" => id = attribute("abstractNumId"),
            "num" => id = format!("list {}", attribute("numId")),
            "lvl" => level = attribute("ilvl"),
            "numFmt" if tag.has("val", "bullet") => _ = bullets.levels.insert((id.clone(), level.clone())),
            "abstractNumId" => _ = bullets.definitions.insert(id.clone(), attribute("val")),
            _ => {}
        }
    })?;
    Ok(bullets)
}

impl Bullets {
    fn has(&self, list: &str, level: &str) -> bool {
        let definition = self.definitions.get(&format!("list {list}"));
        definition.is_some_and(|id| self.levels.contains(&(id.clone(), level.to_owned())))
    }
}

#[derive(Default)]
struct Body {
    styles: Styles,
    default_style: Option<String>,
    bullets: Bullets,
    writer: Writer,
    /// The open paragraphs: more than one inside a text box.
    paragraphs: Vec<OpenParagraph>,
    run: Style,
    /// The start of the next paragraph.
    carried: String,
    in_paragraph_properties: bool,
    in_run_properties: bool,
    in_text: bool,
    /// How many elements are open inside one that is skipped.
    skipped: usize,
}

#[derive(Default)]
struct OpenParagraph {
    style: Style,
    /// Its properties are known, and the writer has opened it.
    started: bool,
    /// It is a drop cap, or its end is deleted, so the next paragraph goes on with it.
    goes_on: bool,
}

impl Body {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(_) if self.skipped > 0 => self.skipped += 1,
            Node::Close(_) if self.skipped > 0 => self.skipped -= 1,
            Node::Open(tag) => self.open(&tag),
            Node::Close(name) => self.close(name),
            Node::Text(text) if self.in_text => self.text(text),
            Node::Text(_) => {}
        }
    }

    fn open(&mut self, tag: &Tag) {
        let paragraph = self.paragraphs.last_mut().filter(|_| self.in_paragraph_properties);
        match (tag.name(), paragraph) {
            ("pPrChange" | "rPrChange" | "sectPr" | "Fallback" | "rt", _) => self.skipped = 1,
            ("del" | "moveFrom", Some(paragraph)) => paragraph.goes_on = true,
            ("vanish", Some(paragraph)) => paragraph.goes_on = is_on(tag.attribute("val")),
            ("framePr", Some(paragraph)) => {
                paragraph.goes_on = tag.attribute("dropCap").is_some_and(|kind| kind != "none")
            }
            ("rStyle", Some(_)) => {}
            (_, Some(paragraph)) => set(&mut paragraph.style, tag),
            ("del" | "moveFrom", None) => self.skipped = 1,
            _ if self.in_run_properties => set(&mut self.run, tag),
            ("p", _) => {
                let style = Style { parent: self.default_style.clone(), ..Style::default() };
                self.paragraphs.push(OpenParagraph { style, ..OpenParagraph::default() });
            }
            ("pPr", _) => self.in_paragraph_properties = true,
            ("rPr", _) => self.in_run_properties = true,
            ("r", _) => self.run = Style::default(),
            ("t", _) => self.in_text = true,
            ("tab" | "ptab", _) => self.text("\t"),
            ("br" | "cr", _) => self.text("\n"),
            ("noBreakHyphen", _) => self.text("-"),
            ("sym", _) => self.text(&symbol(tag).to_string()),
            // In a formula.
            ("den", _) => self.text("/"),
            ("sup", _) => self.text("^"),
            ("tr", _) => self.writer.open(Element::Row),
            ("tc", _) => self.writer.open(Element::Cell),
            ("footnote" | "endnote", _) => self.writer.open(Element::Aside(Role::Note)),
            ("txbxContent", _) => {
                self.start_paragraph();
                self.writer.open(Element::Aside(Role::Table));
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "pPr" => self.in_paragraph_properties = false,
            "rPr" => {
                self.in_run_properties = false;
                self.run = self.styles.resolve(std::mem::take(&mut self.run));
            }
            "t" => self.in_text = false,
            "tr" | "tc" | "footnote" | "endnote" | "txbxContent" => self.writer.close(),
            "p" => {
                let goes_on = self.paragraphs.last().is_some_and(|paragraph| paragraph.goes_on);
                self.start_paragraph();
                self.paragraphs.pop();
                if goes_on { self.carried = self.writer.close_unfinished() } else { self.writer.close() }
            }
            _ => {}
        }
    }

    fn start_paragraph(&mut self) {
        let Some(paragraph) = self.paragraphs.last_mut().filter(|paragraph| !paragraph.started) else {
            return;
        };
        paragraph.started = true;
        paragraph.style = self.styles.resolve(std::mem::take(&mut paragraph.style));
        let style = &paragraph.style;
        let format = match style.list.as_deref() {
            Some(list) if list != "0" && style.role.is_none() => {
                if self.bullets.has(list, style.level.as_deref().unwrap_or("0")) {
                    Role::ListItem.into()
                } else {
                    Format { numbered: true, ..Format::default() }
                }
            }
            _ => style.format(),
        };
        self.writer.open_after(Element::Block(format), std::mem::take(&mut self.carried));
    }

    fn text(&mut self, text: &str) {
        self.start_paragraph();
        if self.run.hidden.or_else(|| self.paragraphs.last()?.style.hidden) != Some(true) {
            self.writer.text(text);
        }
    }
}

/// A character of the Symbol font, which has Greek and mathematics where ASCII has letters. Other fonts'
/// symbols are pictures, for which a bullet stands.
fn symbol(tag: &Tag) -> char {
    const FROM_SPACE: &str =
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
    const FROM_A0: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…";
    let code = tag.attribute("char").and_then(|code| u32::from_str_radix(&code, 16).ok()).unwrap_or(0);
    let found = match code as usize & 0xff {
        _ if (0x100..0xe000).contains(&code) => char::from_u32(code),
        _ if !tag.has("font", "Symbol") => None,
        code @ 0x20..0xa0 => FROM_SPACE.chars().nth(code - 0x20),
        code => code.checked_sub(0xa0).and_then(|index| FROM_A0.chars().nth(index)),
    };
    found.unwrap_or('•')
}
