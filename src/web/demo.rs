//! The examples, all written for the demo.

/// Titles and texts.
pub const DOCUMENTS: [(&str, &str); 3] = [
    ("An essay with a borrowed passage", include_str!("../../demo/documents/borrowed-passage.txt")),
    ("A column by one writer", include_str!("../../demo/documents/one-writer.txt")),
    ("Three different voices", include_str!("../../demo/documents/three-voices.txt")),
];

macro_rules! files {
    ($folder:literal, $prefix:literal, $suffix:literal: $($name:literal)*) => {
        &[$((
            concat!("demo-", $folder, "/", $prefix, $name, $suffix),
            include_str!(concat!("../../demo/", $folder, "/", $prefix, $name, $suffix)),
        )),*]
    };
}

/// The paths and contents of the files in one of the demo's folders. Only a worker holds them.
pub fn files(folder: &str) -> Vec<(String, String)> {
    let all: [&[(&str, &str)]; 10] = [
        files!("dataset", "problem-", ".txt": 1 2 3 4 5 6 7 8),
        files!("dataset", "truth-problem-", ".json": 1 2 3 4 5 6 7 8),
        files!("run", "solution-problem-", ".json": 1 2 3 4 5 6 7 8),
        files!("class", "Student ", ".txt": "A" "B" "C" "D" "E"),
        files!("class", "earlier/Student ", ".txt": "B/Learning to swim" "D/Homework"),
        files!("class", "", ".txt": "prompt"),
        files!("authors", "Diarist/", ".txt": "allotment" "bicycle" "choir"),
        files!("authors", "Essayist/", ".txt": "clocks" "maps" "queues"),
        files!("authors", "Reporter/", ".txt": "ferry" "library" "market"),
        files!("authors", "unknown/", ".txt": "first" "second" "third"),
    ];
    let own = all.into_iter().flatten().filter(|(path, _)| path.split(['-', '/']).nth(1) == Some(folder));
    own.map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}
