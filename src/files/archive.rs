//! Zip files, in and out.

use std::io::{Cursor, Read, Write};

use rustc_hash::FxHashSet;
use serde_bytes::ByteBuf;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::budget::{Budget, MAX_UNPACKED_BYTES};
use super::entry::{Contents, Entry, FileError, is_junk};
use super::names::tidy_name;

/// The most zips inside each other.
const MAX_DEPTH: usize = 4;
/// The budget's charge for each file covers a path of this many bytes.
const USUAL_PATH: usize = 300;

/// Why a zip cannot be used. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it cannot be unpacked, because {0}. Unpack it yourself and use the folder")]
    Unreadable(&'static str),
    #[error(
        "it unpacks to too much: many times its own size, or over {} MB with the other zips. Unpack it yourself and use the folder",
        MAX_UNPACKED_BYTES / 1_000_000
    )]
    TooLarge,
    #[error("it lies inside {MAX_DEPTH} other zips. Unpack it yourself and use the folder")]
    TooDeep,
}

const DAMAGED: ArchiveError = ArchiveError::Unreadable("it is damaged or incomplete");

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => {
                Self::Unreadable("it is locked with a password")
            }
            ZipError::Io(_) | ZipError::InvalidArchive(_) | ZipError::FileNotFound => DAMAGED,
            _ => Self::Unreadable("it is packed in a way that Seamline does not read"),
        }
    }
}

impl From<std::io::Error> for ArchiveError {
    fn from(_: std::io::Error) -> Self {
        DAMAGED
    }
}

impl From<ArchiveError> for FileError {
    fn from(error: ArchiveError) -> Self {
        Self::Rejected(error.to_string())
    }
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// The files in the zip at `path`, as if it were a folder. A file whose name fails `is_wanted`, or that cannot be
/// unpacked, has the reason in place of its bytes.
///
/// # Errors
/// If the zip as a whole is damaged, or does not fit the `budget`. Nothing is unpacked then.
pub fn unpack(
    path: &str,
    bytes: &[u8],
    is_wanted: fn(&str) -> bool,
    budget: &mut Budget,
) -> Result<Vec<Entry<Contents>>, ArchiveError> {
    budget.lend(bytes.len(), |budget| {
        let mut unpacker = Unpacker { entries: Vec::new(), budget, is_wanted };
        unpacker.add(path, bytes, 1).map(|()| unpacker.entries)
    })
}

struct Unpacker<'a> {
    entries: Vec<Entry<Contents>>,
    budget: &'a mut Budget,
    is_wanted: fn(&str) -> bool,
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A file's index in its zip and the size that it claims, or why it is not unpacked.
type Place = Result<(usize, u64), FileError>;

impl Unpacker<'_> {
    fn add(&mut self, folder: &str, bytes: &[u8], depth: usize) -> Result<(), ArchiveError> {
        if depth > MAX_DEPTH {
            return Err(ArchiveError::TooDeep);
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        for Entry { path, handle } in self.plan(folder, &archive, bytes)? {
            let contents = handle.and_then(|(index, size)| Ok(read(&mut archive, index, size)?));
            let handle = match contents {
                Ok(inner) if is_zip(&path) => match self.add(&path, &inner, depth + 1) {
                    Ok(()) => continue,
                    Err(error) => Err(error.into()),
                },
                contents => contents,
            };
            self.entries.push(Entry { path, handle });
        }
        Ok(())
    }

    /// Lists the files from the zip's directory alone, and takes their sizes from the budget.
    fn plan(
        &mut self,
        folder: &str,
        archive: &Archive,
        bytes: &[u8],
    ) -> Result<Vec<Entry<Place>>, ArchiveError> {
        let (mut files, mut left) = (Vec::new(), *self.budget);
        let mut add = |name: &str, place: Place| {
            let name = tidy_name(&name.replace('\\', "/"));
            if !name.ends_with('/') && !name.split('/').any(is_junk) {
                let is_wanted = (self.is_wanted)(&name) || is_zip(&name);
                let handle = if is_wanted { place } else { Err(FileError::OtherKind) };
                let handle = handle.and_then(|place| FileError::check_size(&name, place.1).map(|()| place));
                let path = format!("{folder}/{name}");
                let size =
                    handle.as_ref().map_or(0, |place| place.1) + path.len().saturating_sub(USUAL_PATH) as u64;
                left = left.after(size).ok_or(ArchiveError::TooLarge)?;
                files.push(Entry { path, handle });
            }
            Ok::<_, ArchiveError>(())
        };
        for index in 0..archive.len() {
            let file = archive.by_index_data(index)?;
            let name = file.name().unwrap_or_else(|_| String::from_utf8_lossy(file.name_raw()));
            add(&name, Ok((index, file.size())))?;
        }
        if archive.has_duplicate_names() {
            let mut seen = FxHashSet::default();
            for name in directory_names(archive, bytes).filter(|&name| !seen.insert(name)) {
                add(&String::from_utf8_lossy(name), Err(FileError::SameName))?;
            }
        }
        *self.budget = left;
        Ok(files)
    }
}

fn read(archive: &mut Archive, index: usize, size: u64) -> Result<ByteBuf, ArchiveError> {
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // One byte more than it claims, so that the checksum is reached and tested.
    archive.by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
    match bytes.len() as u64 > size {
        true => Err(DAMAGED),
        false => Ok(bytes.into()),
    }
}

/// Every name in the central directory. The library shows only one of several files with the same name.
fn directory_names<'a>(archive: &Archive, bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let mut rest = bytes.get(archive.central_directory_start() as usize..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (header, after) =
            rest.split_first_chunk::<46>().filter(|(header, _)| header.starts_with(b"PK\x01\x02"))?;
        let [name, extra, comment] =
            [28, 30, 32].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        rest = after.get(name + extra + comment..)?;
        Some(&after[..name])
    })
}

/// A zip of these names and contents.
///
/// # Errors
/// If two have one name.
pub fn pack(files: impl IntoIterator<Item = (String, String)>) -> Result<Vec<u8>, ArchiveError> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        // Solutions and truth files are too small to gain from compression.
        let method = if contents.len() < 500 {
            zip::CompressionMethod::Stored
        } else {
            zip::CompressionMethod::Deflated
        };
        writer.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        writer.write_all(contents.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;
    use crate::document::is_document;

    fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            writer.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            writer.write_all(contents).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    /// Each path, with its text or its error.
    fn listed(zip: &[u8]) -> Vec<String> {
        let line = |Entry { path, handle }: Entry<Contents>| match handle {
            Ok(bytes) => format!("{path}: {}", String::from_utf8_lossy(&bytes)),
            Err(error) => format!("{path}: {error}"),
        };
        unpack("a.zip", zip, is_document, &mut Budget::FULL.clone()).unwrap().into_iter().map(line).collect()
    }

    #[test]
    fn unpacks_nested_zips_without_the_junk_and_names_other_kinds() {
        let names = ["set\\problem-1.txt", "__MACOSX/set/._problem-1.txt", "set/.DS_Store", "photo.png"];
        let inner = pack(names.map(|name| (name.to_owned(), "text".to_owned()))).unwrap();
        assert_eq!(
            listed(&zip_of(&[("b.ZIP", &inner)])),
            [
                "a.zip/b.ZIP/set/problem-1.txt: text",
                "a.zip/b.ZIP/photo.png: it is not of a kind that Seamline reads"
            ]
        );
    }

    #[test]
    fn a_damaged_or_endless_inner_zip_loses_no_neighbour() {
        let nested = (1..MAX_DEPTH).fold(zip_of(&[("a.txt", b"a")]), |inner, _| zip_of(&[("a.zip", &inner)]));
        let found = listed(&zip_of(&[("cut.zip", &nested[..40]), ("deep.zip", &nested), ("b.txt", b"b")]));
        assert!(
            found[0].starts_with("a.zip/cut.zip: it cannot be unpacked, because it is damaged"),
            "{found:?}"
        );
        assert!(
            found[1].contains("it lies inside 4 other zips") && found[2] == "a.zip/b.txt: b",
            "{found:?}"
        );
    }

    #[test]
    fn a_second_file_of_the_same_name_is_named() {
        let mut zip = zip_of(&[("first.txt", b"1"), ("other.txt", b"2")]);
        while let Some(at) = zip.windows(5).position(|bytes| bytes == b"other") {
            zip[at..at + 5].copy_from_slice(b"first");
        }
        assert_eq!(
            listed(&zip),
            ["a.zip/first.txt: 2".to_owned(), format!("a.zip/first.txt: {}", FileError::SameName)]
        );
    }

    #[test]
    fn zips_share_one_budget_and_one_that_does_not_fit_takes_nothing() {
        let (zip, budget) = (zip_of(&[("a.txt", &vec![b'a'; 1_000_000])]), &mut Budget::FULL.share(1));
        assert!((0..2).all(|_| unpack("a.zip", &zip, is_document, budget).is_ok()));
        assert_matches!(unpack("a.zip", &zip, is_document, budget), Err(ArchiveError::TooLarge));
        assert!(unpack("b.zip", &zip_of(&[("b.txt", b"b")]), is_document, budget).is_ok());
    }

    #[test]
    fn too_long_a_text_is_refused_before_it_is_unpacked() {
        let zip = zip_of(&[("a.txt", &vec![b'a'; 41_000_000])]);
        let found = unpack("a.zip", &zip, is_document, &mut Budget::FULL.share(1)).unwrap();
        assert_eq!(found[0].handle, Err(crate::document::ReadError::TooMuchText.into()));
    }

    #[test]
    fn a_small_zip_does_not_get_the_whole_budget() {
        let zip = zip_of(&[("a.html", &vec![b'a'; 41_000_000])]);
        assert_matches!(
            unpack("a.zip", &zip, is_document, &mut Budget::FULL.clone()),
            Err(ArchiveError::TooLarge)
        );
    }

    #[test]
    fn names_are_composed_and_printable() {
        assert_eq!(listed(&zip_of(&[("Zoe\u{308}\n\u{1b}.txt", b"a")])), ["a.zip/Zoë\\n\\u{1b}.txt: a"]);
    }
}
