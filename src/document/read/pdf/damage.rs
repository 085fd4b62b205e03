//! Finds the pages that a PDF has lost. hayro draws what is left of them without complaint.

use std::io::{self, ErrorKind, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};

use crate::document::ReadError;
use crate::document::read::MAX_UNPACKED_BYTES;

/// Whether the file lacks the mark that ends every PDF.
pub fn is_cut_off(bytes: &[u8]) -> bool {
    let end = bytes.iter().rposition(|byte| *byte != 0).unwrap_or(0);
    !bytes[end.saturating_sub(2048)..=end].array_windows().any(|bytes| bytes == b"%%EOF")
}

/// How many pages the file says that it has.
pub fn stated_pages(pdf: &Pdf) -> Option<usize> {
    let count: usize = pdf.xref().get::<Dict>(pdf.xref().root_id())?.get::<Dict>("Pages")?.get("Count")?;
    (count < 100_000).then_some(count)
}

/// Whether a page's content and fonts are all there, and its content passes its checksum.
///
/// # Errors
/// If its content unpacks to more than the limit.
pub fn is_whole(page: &Page) -> Result<bool, ReadError> {
    let fonts = &page.resources().fonts;
    let has_resources =
        !page.raw().contains_key("Resources") || page.raw().get::<Dict>("Resources").is_some();
    let is_there = |font: Dict| {
        !font.contains_key("ToUnicode")
            || font.get_ref("ToUnicode").is_none()
            || font.get::<Stream>("ToUnicode").is_some()
    };
    let mut whole = has_resources && fonts.keys().all(|name| fonts.get::<Dict>(&*name).is_some_and(is_there));

    let streams: Vec<Stream> = if let Some(array) = page.raw().get::<Array>("Contents") {
        whole &= array.filter_iter::<Stream>().count() == array.raw_iter().count();
        array.filter_iter().collect()
    } else {
        let stream = page.raw().get("Contents");
        whole &= stream.is_some() || page.raw().get_ref("Contents").is_none();
        stream.into_iter().collect()
    };
    let mut budget = MAX_UNPACKED_BYTES;
    for stream in streams.iter().filter(|stream| stream.filters().first() == Some(&Filter::FlateDecode)) {
        match io::copy(&mut ZlibDecoder::new(&*stream.raw_data()).take(budget), &mut io::sink()) {
            Ok(size) if size == budget => return Err(ReadError::UnpacksTooLarge),
            Ok(size) => budget -= size,
            // Some programs leave the checksum out.
            Err(error) => whole &= error.kind() == ErrorKind::UnexpectedEof,
        }
    }
    Ok(whole)
}
