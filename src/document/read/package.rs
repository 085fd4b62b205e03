//! Documents that are a zip of parts: Word, OpenDocument and EPUB.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::styled::Styled;
use super::{MAX_UNPACKED_BYTES, ReadError, damaged, epub, format, odt, word};

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes that may still be unpacked.
    budget: u64,
}

pub fn read(ending: &str, bytes: &[u8]) -> Result<Vec<Styled>, ReadError> {
    let mut package = Package::open(bytes)?;
    let kind = package.part("mimetype")?.unwrap_or_default();
    if package.has("xl/workbook.xml") || kind.contains("spreadsheet") {
        Err(format::SPREADSHEET)
    } else if package.has("ppt/presentation.xml") || kind.contains("presentation") {
        Err(format::PRESENTATION)
    } else if package.has("META-INF/container.xml") {
        epub::read(&mut package)
    } else if package.has("content.xml") {
        if package.part("META-INF/manifest.xml")?.is_some_and(|xml| xml.contains("encryption-data")) {
            return Err(ReadError::Locked);
        }
        odt::read(&package.needed("content.xml")?, &package.part("styles.xml")?.unwrap_or_default())
    } else if package.has("_rels/.rels") || package.has(word::USUAL_MAIN_PART) {
        word::read(&mut package)
    } else {
        let is_pages = package.has("Index/Document.iwa");
        let by_content =
            if is_pages { format::PAGES } else { ReadError::Unsupported("a zip of other files") };
        Err(format::by_ending(ending).unwrap_or(by_content))
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let archive =
            ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged("its list of parts is missing"))?;
        Ok(Self { archive, budget: MAX_UNPACKED_BYTES })
    }

    fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// The text of an XML part, which all three formats keep in UTF-8, or in UTF-16 with a byte order mark.
    pub fn part(&mut self, name: &str) -> Result<Option<String>, ReadError> {
        let Some(index) = self.archive.index_for_name(name) else {
            return Ok(None);
        };
        let unreadable = || damaged("a part of it cannot be unpacked");
        let file = self.archive.by_index(index).map_err(|_| unreadable())?;
        let size = file.size();
        self.budget = self.budget.checked_sub(size).ok_or(ReadError::UnpacksTooLarge)?;
        let mut bytes = Vec::new();
        file.take(size + 1).read_to_end(&mut bytes).map_err(|_| unreadable())?;
        if bytes.len() as u64 > size {
            return Err(unreadable());
        }
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    pub fn needed(&mut self, name: &str) -> Result<String, ReadError> {
        self.part(name)?.ok_or_else(|| damaged("a part with its text is missing"))
    }
}

/// The name of the part that `link` leads to from the part `from`.
pub fn resolve(from: &str, link: &str) -> String {
    let link =
        percent_encoding::percent_decode_str(link.split('#').next().unwrap_or_default()).decode_utf8_lossy();
    let mut path: Vec<_> = if link.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    path.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path.join("/")
}
