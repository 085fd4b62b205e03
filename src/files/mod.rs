//! Trees of named files, from a disk, a drop or a zip; and safe writing.

mod archive;
mod budget;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod entry;
mod names;
#[cfg(not(target_arch = "wasm32"))]
pub mod output;

pub use archive::{is_zip, pack, unpack};
pub use budget::{Budget, MAX_UNPACKED_BYTES};
pub use entry::{Contents, Entry, FileError, PathError};
pub use names::{tidy_name, unique_name};
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use {
    entry::{MAX_FILES, is_junk},
    names::printable_name,
};
