//! Finds the level that a folder's path names, and the folders that are levels of one dataset or run.

use std::collections::{BTreeMap, BTreeSet};
use std::range::Range;

use super::edition::Level;

/// A level is looked for in this many of a path's last folders.
const DEPTH: usize = 3;
/// Stands for the level in the name of several joined folders.
const ANY_LEVEL: &str = "*";

/// A word of a path that names a level.
struct Mention {
    level: Level,
    bytes: Range<usize>,
    /// It is its folder's whole name, as in `hard` but not in `gpt2-medium`.
    is_whole: bool,
}

fn mentions(folder: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for name in folder.rsplit('/').take(DEPTH) {
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let is_filler =
            |word: &str| ["zip", "dataset"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
        let is_whole = words.iter().filter(|word| !is_filler(word)).count() == 1;
        for (index, &word) in words.iter().enumerate().rev() {
            // Systems are often called narrow or wide.
            let is_width = ["narrow", "wide"].iter().any(|width| word.eq_ignore_ascii_case(width));
            let counts =
                !is_width || is_whole || words[..index].last().is_some_and(|before| is_filler(before));
            let found = Level::named(word).filter(|_| counts).zip(folder.substr_range(word));
            mentions.extend(found.map(|(level, bytes)| Mention { level, bytes, is_whole }));
        }
    }
    // The one that counts comes first: the last whole name, or else the last word.
    mentions.sort_by_key(|mention| !mention.is_whole);
    mentions
}

/// The level that the end of a folder's path names.
pub fn level_of(folder: &str) -> Option<Level> {
    mentions(folder).first().map(|mention| mention.level)
}

/// The path with `*` for the word that names its level; and with `*` for each such word, as 2023's
/// folders need. Folders with an equal pattern are levels of one dataset or run.
pub fn patterns(folder: &str) -> [String; 2] {
    let mut mentions = if folder.contains(ANY_LEVEL) { Vec::new() } else { mentions(folder) };
    let level = mentions.first().map(|mention| mention.level);
    mentions.retain(|mention| Some(mention.level) == level);
    [1, usize::MAX].map(|most| {
        let mut ranges: Vec<_> = mentions.iter().take(most).map(|mention| mention.bytes).collect();
        ranges.sort_by_key(|range| range.start);
        let mut pattern = folder.to_owned();
        ranges.into_iter().rev().for_each(|range| pattern.replace_range(range, ANY_LEVEL));
        pattern
    })
}

/// For each folder, the pattern that it shares with other levels, or else its own path.
pub fn joined_names(folders: &[&str]) -> Vec<String> {
    let mut names: Vec<_> = folders.iter().map(|&folder| folder.to_owned()).collect();
    for kind in 0..2 {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, folder) in folders.iter().enumerate().filter(|&(index, &folder)| names[index] == folder) {
            groups.entry(patterns(folder)[kind].clone()).or_default().push(index);
        }
        for (pattern, members) in groups.into_iter().filter(|(_, members)| members.len() > 1) {
            // `easy` beside `dataset1` are two sets, not two levels.
            let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
            repeated.extend(
                members.iter().map(|&index| level_of(folders[index])).filter(|&level| !seen.insert(level)),
            );
            for index in members.into_iter().filter(|&index| !repeated.contains(&level_of(folders[index]))) {
                names[index].clone_from(&pattern);
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_word_in_a_runs_name_is_part_of_the_name() {
        assert_eq!(
            joined_names(&["gpt2-medium/easy", "gpt2-medium/medium", "gpt2-medium/hard"]),
            ["gpt2-medium/*"; 3]
        );
        assert_eq!(joined_names(&["easy/gpt2-medium", "medium/gpt2-medium"]), ["*/gpt2-medium"; 2]);
    }

    #[test]
    fn wide_and_narrow_systems_stay_apart() {
        assert_eq!(joined_names(&["cnn-wide", "cnn-narrow"]), ["cnn-wide", "cnn-narrow"]);
        assert_eq!(
            joined_names(&["cnn-wide/dataset-wide", "cnn-wide/dataset-narrow"]),
            ["cnn-wide/dataset-*"; 2]
        );
    }

    #[test]
    fn a_level_may_be_named_twice_but_not_far_up() {
        let folders = ["a/pan23-dataset1/pan23-dataset1-train", "a/pan23-dataset2/pan23-dataset2-train"];
        assert_eq!(joined_names(&folders), ["a/pan23-*/pan23-*-train"; 2]);
        assert_eq!(level_of("hard/a/b/c"), None);
    }
}
