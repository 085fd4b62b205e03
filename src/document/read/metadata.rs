//! What a file says of itself: who made it, when, and in how long.

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::DateTime;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::format::{self, Container, Markup};
use super::package::Package;
use super::xml::{self, Node};
use super::{decode, extension, rtf, word};

/// A longer value is cut.
const LONGEST_VALUE: usize = 200;

/// The properties of a Word, OpenDocument, Rich Text or PDF file. Anyone can change them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Metadata {
    pub author: Option<String>,
    pub last_saved_by: Option<String>,
    /// Dates are in ISO 8601, with a time zone if the file gives one.
    pub created: Option<String>,
    pub modified: Option<String>,
    /// `None` for 0 too, which is what programs write when they do not count.
    pub editing_minutes: Option<u32>,
    pub program: Option<String>,
}

/// What identifies a file, and what it says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileInfo {
    pub sha256: String,
    pub metadata: Metadata,
}

/// In hexadecimal, as `sha256sum` prints it.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl FileInfo {
    /// Properties that cannot be read are left out.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        Self { sha256: sha256(bytes), metadata: metadata(&extension(name), bytes).unwrap_or_default() }
    }
}

fn metadata(ending: &str, bytes: &[u8]) -> Option<Metadata> {
    match format::container(ending, bytes).ok()? {
        Container::Pdf => of_pdf(bytes),
        Container::Zip => of_package(&mut Package::open(bytes).ok()?),
        Container::Text => {
            let text = decode(bytes);
            match format::markup(ending, &text).ok()? {
                Markup::FlatOdt => Some(of_open_document(&text)),
                Markup::Rtf => {
                    let info = rtf::parse(&text).ok()?.info;
                    let [author, last_saved_by] = [info.author, info.operator].map(|name| tidy(&name?));
                    Some(Metadata { author, last_saved_by, ..Metadata::default() })
                }
                _ => None,
            }
        }
    }
}

fn of_package(package: &mut Package) -> Option<Metadata> {
    if let Some(xml) = package.part("meta.xml").ok()? {
        return Some(of_open_document(&xml));
    }
    let related = word::relationships(package, "").ok()?;
    let [core, app] = ["core-properties", "extended-properties"]
        .map(|kind| related.get(kind).and_then(|name| package.part(name).ok()?).unwrap_or_default());
    let [author, last_saved_by, created, modified] =
        values(&core, "coreProperties", ["creator", "lastModifiedBy", "created", "modified"]);
    let [minutes, program] = values(&app, "Properties", ["TotalTime", "Application"]);
    let editing_minutes = minutes.and_then(|minutes| minutes.parse().ok()).filter(|&minutes| minutes > 0);
    Some(Metadata { author, last_saved_by, created, modified, editing_minutes, program })
}

fn of_open_document(xml: &str) -> Metadata {
    let names = ["initial-creator", "creator", "creation-date", "date", "editing-duration", "generator"];
    let [author, last_saved_by, created, modified, duration, program] = values(xml, "meta", names);
    let editing_minutes = duration.as_deref().and_then(minutes).filter(|&minutes| minutes > 0);
    Metadata { author, last_saved_by, created, modified, editing_minutes, program }
}

/// The texts of the children of the element `parent` that have these `names`.
fn values<const N: usize>(xml: &str, parent: &str, names: [&str; N]) -> [Option<String>; N] {
    let (mut texts, mut is_inside, mut open) = (names.map(|_| String::new()), false, None);
    // What was read before a fault is kept.
    let _ = xml::walk(xml, |node| match node {
        Node::Open(tag) if tag.name() == parent => is_inside = true,
        Node::Open(tag) => open = names.iter().position(|&name| is_inside && name == tag.name()),
        Node::Close(name) => (is_inside, open) = (is_inside && name != parent, None),
        Node::Text(text) => open.into_iter().for_each(|index: usize| texts[index] += text),
    });
    texts.map(|text| tidy(&text))
}

/// The minutes of an ISO 8601 duration such as `P1DT2H3M4S`, rounded up.
fn minutes(duration: &str) -> Option<u32> {
    let (days, time) = duration.strip_prefix('P')?.split_once('T').unwrap_or((&duration[1..], ""));
    let amount = |text: &str, unit: char| {
        let digits = text.split_once(unit)?.0.rsplit(char::is_alphabetic).next()?;
        digits.parse::<f64>().ok()
    };
    let parts = [(days, 'D', 86_400.0), (time, 'H', 3600.0), (time, 'M', 60.0), (time, 'S', 1.0)];
    let seconds = parts.iter().filter_map(|&(text, unit, size)| Some(amount(text, unit)? * size));
    Some((seconds.sum::<f64>() / 60.0).ceil() as u32)
}

fn of_pdf(bytes: &[u8]) -> Option<Metadata> {
    let pdf = Pdf::new(bytes.to_vec()).ok()?;
    let own = pdf.metadata();
    // Without a byte order mark it is PDFDocEncoding, whose letters are those of Latin-1.
    let text = |bytes: &Option<Box<[u8]>>| tidy(&encoding_rs::WINDOWS_1252.decode(bytes.as_ref()?).0);
    // The library cannot tell UTC from a time with no zone, so none is claimed.
    let date = |&DateTime { year, month, day, hour, minute, second, .. }: &DateTime| {
        format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
    };
    Some(Metadata {
        author: text(&own.author),
        created: own.creation_date.as_ref().map(date),
        modified: own.modification_date.as_ref().map(date),
        program: text(&own.creator).or_else(|| text(&own.producer)),
        ..Metadata::default()
    })
}

/// On one line, and `None` if it is blank.
fn tidy(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line: String = words.collect::<Vec<_>>().join(" ").chars().take(LONGEST_VALUE).collect();
    (!line.is_empty()).then(|| crate::files::tidy_name(&line))
}
