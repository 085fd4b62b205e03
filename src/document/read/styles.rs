//! The styles of Word and OpenDocument, each of which inherits what it does not set.

use rustc_hash::FxHashMap;

use super::styled::Format;
use crate::document::Role;

/// A longer chain of styles is taken for a loop.
const LONGEST_CHAIN: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub parent: Option<String>,
    pub role: Option<Role>,
    pub left: Option<f32>,
    pub first_line: Option<f32>,
    pub centred: Option<bool>,
    pub hidden: Option<bool>,
    /// The list that its paragraphs are items of, and their level in it.
    pub list: Option<String>,
    pub level: Option<String>,
}

impl Style {
    pub fn format(&self) -> Format {
        Format {
            role: self.role,
            left: self.left.unwrap_or(0.0),
            first_line: self.first_line.unwrap_or(0.0),
            centred: self.centred == Some(true),
            numbered: false,
        }
    }
}

#[derive(Default)]
pub struct Styles(pub FxHashMap<String, Style>);

impl Styles {
    /// `style` with all that it inherits.
    pub fn resolve(&self, mut style: Style) -> Style {
        for _ in 0..LONGEST_CHAIN {
            let Some(name) = style.parent.take() else { break };
            let undefined = Style { role: role_of(&name), ..Style::default() };
            let parent = self.0.get(&name).unwrap_or(&undefined);
            style = Style {
                parent: parent.parent.clone(),
                role: style.role.or(parent.role),
                left: style.left.or(parent.left),
                first_line: style.first_line.or(parent.first_line),
                centred: style.centred.or(parent.centred),
                hidden: style.hidden.or(parent.hidden),
                list: style.list.or_else(|| parent.list.clone()),
                level: style.level.or_else(|| parent.level.clone()),
            };
        }
        style
    }

    pub fn named(&self, name: Option<String>) -> Style {
        self.resolve(Style { parent: name, ..Style::default() })
    }
}

/// Both programs store their built-in styles under English names, whatever language they run in.
pub fn role_of(style: &str) -> Option<Role> {
    let name = style.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    Some(match name.as_str() {
        "heading" | "title" | "subtitle" | "tocheading" => Role::Heading,
        "blocktext" | "extract" | "epigraph" => Role::Quotation,
        _ if name.contains("quot") => Role::Quotation,
        "listbullet" => Role::ListItem,
        "preformattedtext" | "htmlpreformatted" | "sourcecode" | "code" => Role::Code,
        _ if name.contains("bibliography") => Role::Reference,
        _ if name.ends_with("caption") => Role::Note,
        "toc" | "contents" | "tableoffigures" => Role::Note,
        _ => return None,
    })
}

/// A length such as `1.27cm` in points. A bare number is in twentieths of a point, as Word writes them.
pub fn points(length: &str) -> Option<f32> {
    let length = length.trim();
    let number = length.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = match &length[number.len()..] {
        "" => 0.05,
        "pt" => 1.0,
        "px" => 0.75,
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 72.0 / 25.4,
        "pc" | "pi" | "em" | "rem" => 12.0,
        // Of a usual line.
        "%" => 4.5,
        _ => return None,
    };
    number.parse::<f32>().ok().map(|number| number * unit).filter(|points| points.is_finite())
}
