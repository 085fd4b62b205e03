//! The texts of many files with their authors: documents by their paths, and tables by their columns.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::case::Sample;
use super::owners::{is_unknown, owners};
use crate::document::{self, CorpusError, Record, is_corpus, read_corpus};
use crate::files::{FileError, tidy_name};

/// The text of a document, or the texts of a table.
#[derive(Serialize, Deserialize)]
pub struct FileTexts {
    pub records: Vec<Record>,
    /// What could not be read of it.
    notices: Vec<String>,
}

impl FileTexts {
    /// Each record gets a name that shows its file.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if !is_corpus(path) {
            let reading = document::read(path, bytes)?;
            let notices = reading.notices.iter().map(ToString::to_string).collect();
            let record =
                Record { text: reading.into_own_text(), name: Some(path.to_owned()), ..Record::default() };
            return Ok(Self { records: vec![record], notices });
        }
        let records = read_corpus(bytes).map_err(|error| match error {
            CorpusError::NoColumns => FileError::OtherTable(error.to_string()),
            _ => FileError::Rejected(error.to_string()),
        })?;
        let named = |record: Record| Record {
            name: Some(format!(
                "{path}/{}",
                record.name.map_or(format!("record {}", record.number), |name| tidy_name(&name))
            )),
            author: record.author.filter(|author| !is_unknown(author)).map(|author| tidy_name(&author)),
            ..record
        };
        Ok(Self { records: records.into_iter().map(named).collect(), notices: Vec::new() })
    }
}

#[derive(Default)]
pub struct Corpus {
    pub records: Vec<Record>,
    /// A line for each file that was not read, or not wholly.
    pub notes: Vec<String>,
    /// The files that were meant to be read, and were not.
    pub failures: usize,
}

impl Corpus {
    /// From each file's path and what was read of it.
    pub fn new(files: Vec<(&str, Result<FileTexts, FileError>)>) -> Self {
        let is_document = |(path, texts): &(&str, Result<_, FileError>)| match texts {
            Ok(_) => !is_corpus(path),
            Err(_) => document::is_document(path),
        };
        let paths: Vec<_> = files.iter().filter(|file| is_document(file)).map(|file| file.0).collect();
        let (mut corpus, mut owners) = (Self::default(), owners(&paths).into_iter());
        for file in files {
            let owner = is_document(&file).then(|| owners.next().flatten());
            match file {
                (path, Ok(FileTexts { records, notices })) => {
                    corpus.notes.extend(notices.iter().map(|notice| format!("{path}: {notice}")));
                    let owned =
                        |record: Record| Record { author: owner.clone().unwrap_or(record.author), ..record };
                    corpus.records.extend(records.into_iter().map(owned));
                }
                (path, Err(error)) => {
                    corpus.failures += usize::from(error.is_failure());
                    corpus.notes.push(format!("{path}: {error}."));
                }
            }
        }
        corpus
    }
}

impl From<Record> for Sample {
    fn from(Record { name, author, text, .. }: Record) -> Self {
        Self { name: name.unwrap_or_default(), owner: author, text: Rc::new(text) }
    }
}
