//! The examples, all written for the demo.

use std::rc::Rc;

use super::files::Handle;
use crate::pan::Entry;

/// Titles and texts.
pub const DOCUMENTS: [(&str, &str); 3] = [
    ("An essay with a borrowed passage", include_str!("../../demo/documents/borrowed-passage.txt")),
    ("A column by one writer", include_str!("../../demo/documents/one-writer.txt")),
    ("Three unlike voices", include_str!("../../demo/documents/three-voices.txt")),
];

macro_rules! problems {
    ($folder:literal, $prefix:literal, $suffix:literal) => {
        problems!($folder, $prefix, $suffix, 1 2 3 4 5 6 7 8)
    };
    ($folder:literal, $prefix:literal, $suffix:literal, $($number:literal)*) => {
        [$((
            concat!("demo-", $folder, "/", $prefix, $number, $suffix),
            include_str!(concat!("../../demo/", $folder, "/", $prefix, $number, $suffix)),
        )),*]
    };
}

/// The paths and contents of the dataset's files.
pub fn dataset() -> Vec<(String, String)> {
    owned(
        &[problems!("dataset", "problem-", ".txt"), problems!("dataset", "truth-problem-", ".json")].concat(),
    )
}

/// The paths and contents of the run's files.
pub fn run() -> Vec<(String, String)> {
    owned(&problems!("run", "solution-problem-", ".json"))
}

/// The dataset and the run, as if they had been dropped.
pub fn drop() -> Vec<Entry<Handle>> {
    let entry =
        |(path, text): (_, String)| Entry { path, handle: Handle::Loaded(Rc::new(Ok(text.into_bytes()))) };
    dataset().into_iter().chain(run()).map(entry).collect()
}

fn owned(files: &[(&str, &str)]) -> Vec<(String, String)> {
    files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}
