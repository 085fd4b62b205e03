//! Zip files, in and out.

use std::io::{Cursor, Read, Write};

use serde_bytes::ByteBuf;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::entry::{Contents, Entry, FileError, MAX_FILES, is_junk};
use super::names::tidy_name;

const MAX_UNPACKED_BYTES: u64 = 1_000_000_000;
/// The most zips inside each other.
const MAX_DEPTH: usize = 4;

/// Why a zip cannot be used. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it cannot be unpacked ({0}). Unpack it yourself and use the folder")]
    Zip(#[from] zip::result::ZipError),
    #[error("it cannot be unpacked ({0}). Unpack it yourself and use the folder")]
    Io(#[from] std::io::Error),
    #[error("it holds more than {MAX_FILES} files, {} MB or {MAX_DEPTH} levels of zips", MAX_UNPACKED_BYTES / 1_000_000)]
    TooLarge,
}

impl From<ArchiveError> for FileError {
    fn from(error: ArchiveError) -> Self {
        Self::Rejected(error.to_string())
    }
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// The files in the zip at `path` whose names pass `is_wanted`, as if it were a folder. A file that cannot be
/// unpacked has the reason in place of its bytes.
///
/// # Errors
/// If the zip as a whole is damaged or past a limit.
pub fn unpack(
    path: &str,
    bytes: &[u8],
    is_wanted: fn(&str) -> bool,
) -> Result<Vec<Entry<Contents>>, ArchiveError> {
    let mut unpacker = Unpacker { entries: Vec::new(), room: MAX_UNPACKED_BYTES, is_wanted };
    unpacker.add(path, bytes, 1)?;
    Ok(unpacker.entries)
}

struct Unpacker {
    entries: Vec<Entry<Contents>>,
    room: u64,
    is_wanted: fn(&str) -> bool,
}

impl Unpacker {
    fn add(&mut self, folder: &str, bytes: &[u8], depth: usize) -> Result<(), ArchiveError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut wanted = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            let name = tidy_name(&file.name()?.replace('\\', "/"));
            if ((self.is_wanted)(&name) || is_zip(&name)) && !name.split('/').any(is_junk) {
                self.room = self.room.checked_sub(file.size()).ok_or(ArchiveError::TooLarge)?;
                wanted.push((index, format!("{folder}/{name}"), file.size()));
            }
        }
        if depth > MAX_DEPTH || self.entries.len() + wanted.len() > MAX_FILES {
            return Err(ArchiveError::TooLarge);
        }
        for (index, path, size) in wanted {
            let mut read = || -> Result<_, ArchiveError> {
                let mut bytes = Vec::new();
                // One byte more than it claims, so that the checksum is reached and tested.
                archive.by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
                if bytes.len() as u64 > size { Err(ArchiveError::TooLarge) } else { Ok(bytes) }
            };
            match read() {
                Ok(inner) if is_zip(&path) => self.add(&path, &inner, depth + 1)?,
                contents => self
                    .entries
                    .push(Entry { path, handle: contents.map(ByteBuf::from).map_err(FileError::from) }),
            }
        }
        Ok(())
    }
}

/// A zip of these names and contents.
///
/// # Errors
/// If two have one name.
pub fn pack(files: impl IntoIterator<Item = (String, String)>) -> Result<Vec<u8>, ArchiveError> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        // The files are too small to gain from compression.
        writer.start_file(
            name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        writer.write_all(contents.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;
    use crate::document::is_document;

    fn zip_of(name: &str, contents: &[u8]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(contents).unwrap();
        writer.finish().unwrap().into_inner()
    }

    #[test]
    fn unpacks_nested_zips_without_the_junk() {
        let names = ["set\\problem-1.txt", "__MACOSX/set/._problem-1.txt", "set/.DS_Store", "photo.png"];
        let inner = pack(names.map(|name| (name.to_owned(), "text".to_owned()))).unwrap();
        let found = unpack("a.zip", &zip_of("b.ZIP", &inner), is_document).unwrap();
        assert_eq!(
            found,
            [Entry { path: "a.zip/b.ZIP/set/problem-1.txt".to_owned(), handle: Ok(b"text".to_vec().into()) }]
        );
    }

    #[test]
    fn refuses_endless_nesting_and_damage() {
        let nested = (0..MAX_DEPTH).fold(zip_of("a.txt", b"a"), |inner, _| zip_of("a.zip", &inner));
        assert_matches!(unpack("a.zip", &nested, is_document), Err(ArchiveError::TooLarge));
        assert_matches!(unpack("a.zip", &nested[..40], is_document), Err(ArchiveError::Zip(_)));
    }
}
