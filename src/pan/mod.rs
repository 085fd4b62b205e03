//! PAN's layouts: recognising, reading, writing and building datasets and runs.
//!
//! A file tree is a list of [`Entry`], whatever it came from: a disk, a drop or a zip.

mod answers;
mod archive;
pub mod build;
mod collection;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod edition;
mod guess;
mod layout;
mod problem;
mod workspace;

pub use answers::{Answers, Task};
pub use archive::{ArchiveError, Contents, MAX_FILES, is_zip, pack, unpack};
pub use collection::{Lineup, NONE_OF_THEM, Verdict};
pub use edition::{Edition, Format, Level};
pub use guess::{Guess, guess};
pub use layout::{Entry, Files, Folder, Id, Kind, Layout, is_junk, level_of, only_level};
pub use problem::{Problem, text};
pub use workspace::{Dataset, Run, Workspace};

/// Files that have been read.
pub type Loaded = Files<Contents>;
