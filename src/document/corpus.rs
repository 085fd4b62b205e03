//! Many texts in one file: CSV or JSON Lines, with an author and a text in each record.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::read::extension;
use super::{MAX_BLOCKS, decode, lines};

/// The names of each column, the most usual first.
const AUTHOR: &[&str] = &["author", "writer", "author name", "author id"];
const TEXT: &[&str] = &["text", "paragraphs", "content", "body", "essay"];
const NAME: &[&str] = &["title", "name", "id", "file"];
const TOPIC: &[&str] = &["topic", "domain"];
const THREAD: &[&str] = &["thread"];
/// A title and notes may stand above the header, in up to this many rows.
const ROWS_ABOVE_HEADER: usize = 20;

/// One text of a corpus. Its names are trimmed, and in Unicode's composed form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The row of the table, or the line of the JSON, from 1.
    pub number: usize,
    /// `None` if its cell is empty, as for a text whose author is unknown.
    pub author: Option<String>,
    pub text: String,
    pub name: Option<String>,
    pub topic: Option<String>,
    pub thread: Option<String>,
}

/// Why a file is no corpus. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CorpusError {
    #[error(
        "it has no columns named “author” and “text”. Name them in its first row, or as keys on each line"
    )]
    NoColumns,
    #[error("it has no texts")]
    Empty,
    #[error("line {0} is not one whole JSON object, as each line must be")]
    NotAnObject(usize),
    #[error("record {0} has no “text”")]
    NoText(usize),
    #[error("row {0} has more cells than the header. Put its text in double quotes")]
    TooManyCells(usize),
    #[error("it has more than {MAX_BLOCKS} texts. Split it")]
    TooManyTexts,
}

/// Whether a file of this name is meant for [`read_corpus`].
pub fn is_corpus(name: &str) -> bool {
    ["csv", "tsv", "jsonl", "ndjson"].contains(&extension(name).as_str())
}

/// Reads JSON Lines, or a table whose cells are separated by commas, semicolons, tabs or bars.
///
/// # Errors
/// If a column is missing or a record is malformed; the error names the record.
pub fn read_corpus(bytes: &[u8]) -> Result<Vec<Record>, CorpusError> {
    let text = decode(bytes);
    let records = match text.trim_start().chars().next() {
        None => Vec::new(),
        Some('{' | '[') => json_lines(&text)?,
        Some(_) => table(&text)?,
    };
    match records.len() {
        0 => Err(CorpusError::Empty),
        _ if records.iter().all(|record| record.author.is_none()) => Err(CorpusError::NoColumns),
        1..=MAX_BLOCKS => Ok(records),
        _ => Err(CorpusError::TooManyTexts),
    }
}

/// The place of the first of `names` that is among `keys`.
fn column<'a>(keys: impl Iterator<Item = &'a str> + Clone, names: &[&str]) -> Option<usize> {
    let is_named = |key: &str, name| key.trim().replace('_', " ").eq_ignore_ascii_case(name);
    names.iter().find_map(|name| keys.clone().position(|key| is_named(key, name)))
}

fn record(number: usize, field: impl Fn(&[&str]) -> Option<String>) -> Result<Record, CorpusError> {
    let field = |names| field(names).filter(|value| !value.trim().is_empty());
    let name = |names| field(names).map(|name| name.trim().nfc().collect());
    let text = field(TEXT).ok_or(CorpusError::NoText(number))?;
    Ok(Record {
        number,
        author: name(AUTHOR),
        text,
        name: name(NAME),
        topic: name(TOPIC),
        thread: name(THREAD),
    })
}

fn json_lines(text: &str) -> Result<Vec<Record>, CorpusError> {
    let lines = (1..).zip(text.split(lines::ending(text)));
    let records = lines.filter(|(_, line)| !line.trim().is_empty()).map(|(number, line)| {
        let object: Map<_, _> = serde_json::from_str(line).map_err(|_| CorpusError::NotAnObject(number))?;
        record(number, |names| {
            match object.values().nth(column(object.keys().map(String::as_str), names)?)? {
                Value::String(text) => Some(text.clone()),
                Value::Number(number) => Some(number.to_string()),
                Value::Array(parts) => {
                    Some(parts.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join("\n\n"))
                }
                _ => None,
            }
        })
    });
    records.take(MAX_BLOCKS + 1).collect()
}

/// The rows of `text`, if its cells are separated by `delimiter`.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

fn table(text: &str) -> Result<Vec<Record>, CorpusError> {
    let is_header =
        |row: &csv::StringRecord| [AUTHOR, TEXT].iter().all(|names| column(row.iter(), names).is_some());
    let found = DELIMITERS.into_iter().find_map(|delimiter| {
        let mut rows = (1..).zip(rows(text, delimiter));
        let (_, header) = rows.by_ref().take(ROWS_ABOVE_HEADER + 1).find(|(_, row)| is_header(row))?;
        Some((header, rows))
    });
    let (header, rows) = found.ok_or(CorpusError::NoColumns)?;
    let is_filled = |cell: &str| !cell.trim().is_empty();
    let records = rows.filter(|(_, row)| row.iter().any(is_filled) && *row != header).map(|(number, row)| {
        if row.iter().skip(header.len()).any(is_filled) {
            return Err(CorpusError::TooManyCells(number));
        }
        record(number, |names| Some(row.get(column(header.iter(), names)?)?.to_owned()))
    });
    records.take(MAX_BLOCKS + 1).collect()
}
