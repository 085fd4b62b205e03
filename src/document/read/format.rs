//! Recognises a file's format, and names those that are not read.

use quick_xml::events::Event;
use serde::de::IgnoredAny;

use super::ReadError;
use crate::document::corpus::{DELIMITERS, rows};
use crate::document::{is_in, lines};

/// A format shows within this many bytes.
const OPENING: usize = 16_000;

const MAIL: ReadError = ReadError::Unsupported("an email");
const SUBTITLES: ReadError = ReadError::Unsupported("a subtitle file");
pub const SPREADSHEET: ReadError = ReadError::Unsupported("a spreadsheet");
pub const PRESENTATION: ReadError = ReadError::Unsupported("a presentation");
pub const PAGES: ReadError = ReadError::Unsupported("an Apple Pages file");

pub enum Container {
    Pdf,
    Zip,
    Text,
}

pub enum Markup {
    None,
    Markdown,
    Html,
    Latex,
    Rtf,
    Tei,
    FlatOdt,
}

pub fn container(ending: &str, bytes: &[u8]) -> Result<Container, ReadError> {
    // A download may have put some bytes before a PDF's header.
    let has_pdf_header = || bytes[..bytes.len().min(1024)].array_windows().any(|bytes| bytes == b"%PDF-");
    match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(by_ending(ending).unwrap_or(ReadError::OldOrLockedWord)),
        [0xff, b'W', b'P', b'C', ..] => Err(ReadError::Unsupported("a WordPerfect file")),
        [b'P', b'K', 3, 4, ..] => Ok(Container::Zip),
        _ if bytes.starts_with(b"%PDF-") || ending == "pdf" && has_pdf_header() => Ok(Container::Pdf),
        _ => Ok(Container::Text),
    }
}

/// The refusal of a binary file whose ending shows what it is.
pub fn by_ending(ending: &str) -> Option<ReadError> {
    Some(match ending {
        "msg" => MAIL,
        "xls" | "xlsx" | "numbers" => SPREADSHEET,
        "ppt" | "pptx" | "key" => PRESENTATION,
        "pages" => PAGES,
        "seamline" => ReadError::CaseFile,
        "mobi" | "azw" | "azw3" => ReadError::Unsupported("a Kindle book"),
        _ => return None,
    })
}

pub fn markup(ending: &str, text: &str) -> Result<Markup, ReadError> {
    let opening = text[..text.floor_char_boundary(OPENING)].trim_start();
    if opening.starts_with("{\\rtf") {
        return Ok(Markup::Rtf);
    }
    if 100 * text.bytes().filter(|b| matches!(b, 0..=8 | 14..=25)).count() > text.len() {
        let is_expected = ["pdf", "docx", "odt", "epub"].contains(&ending);
        let unnamed =
            if is_expected { super::damaged("its first bytes are wrong") } else { ReadError::Binary };
        return Err(by_ending(ending).unwrap_or(unnamed));
    }
    let is_markdown = matches!(ending, "md" | "markdown");
    if let Some(markup) = by_first_tag(opening, is_markdown)? {
        return Ok(markup);
    }
    if let Some(refusal) = not_prose(ending, opening, text) {
        return Err(refusal);
    }
    let has_line =
        |starts: &[&str]| lines(opening).any(|line| starts.iter().any(|start| line.starts_with(start)));
    let has_front_matter = ["---", "+++"].contains(&lines(opening).next().unwrap_or_default())
        && lines(opening)
            .nth(1)
            .is_some_and(|line| line.split([':', '=']).next().is_some_and(|key| is_key(key.trim())));
    Ok(match ending {
        _ if is_markdown => Markup::Markdown,
        "html" | "htm" | "xhtml" => Markup::Html,
        "tex" => Markup::Latex,
        _ if has_line(&["\\documentclass", "\\begin{document}", "\\section{", "\\chapter{"]) => Markup::Latex,
        _ if has_front_matter || has_line(&["<!--"]) || opening.contains("](http") => Markup::Markdown,
        _ => Markup::None,
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(lines::ending(text)).map(str::trim_end)
}

fn is_key(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

/// Markdown may start with HTML's tags, but not with those of a whole page.
fn by_first_tag(opening: &str, is_markdown: bool) -> Result<Option<Markup>, ReadError> {
    let mut reader = quick_xml::Reader::from_str(opening);
    let name = loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => break tag.name().into_inner().to_lowercase(),
            Ok(Event::DocType(name)) if name.to_lowercase().starts_with("html") => {
                return Ok(Some(Markup::Html));
            }
            Ok(Event::Text(text)) if text.trim().is_empty() => {}
            Ok(Event::Decl(_) | Event::PI(_) | Event::Comment(_) | Event::DocType(_)) => {}
            _ => return Ok(None),
        }
    };
    const FRAGMENTS: &str = "article b blockquote center div font h1 h2 h3 header link main meta nav ol p script section span style table title ul";
    Ok(Some(match name.trim_prefix("tei:") {
        "html" | "head" | "body" => Markup::Html,
        "tei" | "tei.2" | "teicorpus" => Markup::Tei,
        "office:document" => Markup::FlatOdt,
        _ if is_markdown => return Ok(None),
        name if is_in(FRAGMENTS, name) => Markup::Html,
        _ if opening.starts_with("<?xml")
            || opening.contains("xmlns")
            || opening.matches("</").count() > 2 =>
        {
            return Err(ReadError::Unsupported("XML of another kind than TEI"));
        }
        _ => return Ok(None),
    }))
}

fn not_prose(ending: &str, opening: &str, text: &str) -> Option<ReadError> {
    let is_cue = |line: &&str| line.contains(" --> ") && line.starts_with(|c: char| c.is_ascii_digit());
    let is_json = || {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        values.next().is_some_and(|first| first.is_ok()) && values.next().is_none_or(|second| second.is_ok())
    };
    Some(match ending {
        "eml" | "mbox" => MAIL,
        "mht" | "mhtml" => ReadError::Unsupported("a web archive"),
        "srt" | "vtt" | "sbv" | "ass" | "ssa" => SUBTITLES,
        "gdoc" => ReadError::Unsupported("a link to a Google Doc"),
        "bib" | "ris" => ReadError::Unsupported("a list of references"),
        "csv" | "tsv" => ReadError::Records("a table"),
        _ if has_mail_headers(opening) => MAIL,
        _ if opening.starts_with("WEBVTT") || opening.starts_with("[Script Info]") => SUBTITLES,
        _ if lines(opening).take(12).filter(is_cue).count() >= 2 => SUBTITLES,
        _ if opening.starts_with("%!PS") => ReadError::Unsupported("a PostScript file"),
        _ if opening.starts_with(['{', '[']) && is_json() => ReadError::Records("JSON"),
        _ if is_table(text.trim_start()) => ReadError::Records("a table"),
        _ => return None,
    })
}

/// A memo has "From" and "Subject" too, so it takes a header that only a mail program writes.
fn has_mail_headers(opening: &str) -> bool {
    let technical = ["mime-version", "message-id", "received", "return-path", "content-type", "delivered-to"];
    let mut names =
        lines(opening).take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(':'));
    let first = lines(opening).next().unwrap_or_default();
    (first.starts_with("From ") || first.split_once(':').is_some_and(|(name, _)| is_key(name)))
        && names.any(|(name, _)| technical.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// A header of short names, and then rows of as many cells.
fn is_table(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(100 * OPENING)];
    let is_name = |cell: &str| cell.len() < 30 && !cell.starts_with(' ');
    DELIMITERS.into_iter().any(|delimiter| {
        let rows: Vec<_> = rows(text, delimiter).take(30).collect();
        let header = rows.first().filter(|header| header.iter().filter(|name| !name.is_empty()).count() > 1);
        header.is_some_and(|header| {
            rows.len() > 2 && header.iter().all(is_name) && rows.iter().all(|row| row.len() == header.len())
        })
    })
}
