//! Reads the texts that `attribute`, `build` and `detect --candidates` take.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::notice;
use crate::attribute::{Corpus, FileTexts};
use crate::count;
use crate::document::{Record, is_corpus, is_document};
use crate::files::Entry;
use crate::files::disk::{FileSource, list};

/// Names each file that it cannot read, and goes on with the others.
#[derive(Default)]
pub struct CorpusReader {
    failures: usize,
}

impl CorpusReader {
    /// The texts at or under `root`.
    pub fn read(&mut self, root: &Path) -> Result<Vec<Record>> {
        Ok(self.read_listed(&list(root, |name| is_document(name) || is_corpus(name))?))
    }

    pub fn read_listed(&mut self, files: &[Entry<FileSource>]) -> Vec<Record> {
        let texts = files.par_iter().map(|Entry { path, handle }| {
            (path.as_str(), handle.read().and_then(|bytes| FileTexts::read(path, &bytes)))
        });
        let Corpus { records, notes, failures } = Corpus::new(texts.collect());
        notes.iter().for_each(|note| notice(note));
        self.failures += failures;
        records
    }

    /// Fails if any file did. Call it once the results are out.
    pub fn finish(self) -> Result<()> {
        ensure!(self.failures == 0, "{} could not be read", count(self.failures, "file"));
        Ok(())
    }
}
