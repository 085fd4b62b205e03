//! Trees of named files, from a disk, a drop or a zip.

mod archive;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod entry;
mod names;

pub use archive::{is_zip, pack, unpack};
pub use entry::{Contents, Entry, FileError, PathError};
pub use names::{tidy_name, unique_name};
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use {
    entry::{MAX_FILES, is_junk},
    names::printable_name,
};
