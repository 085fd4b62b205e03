//! Finds the level that a folder's path names, and the folders that are levels of one dataset or run.

use std::collections::BTreeMap;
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

/// From the end of the path to its start.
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
    mentions
}

/// The one that counts: the last whole name, or else the last word.
fn chief(mentions: &[Mention]) -> Option<&Mention> {
    mentions.iter().find(|mention| mention.is_whole).or(mentions.first())
}

/// The level that the end of a folder's path names.
pub fn level_of(folder: &str) -> Option<Level> {
    chief(&mentions(folder)).map(|mention| mention.level)
}

/// The path with `*` for the word that names its level; and with `*` for each such word, as 2023's
/// folders need. Folders with an equal pattern are levels of one dataset or run.
pub fn patterns(folder: &str) -> [String; 2] {
    let mut patterns = [folder.to_owned(), folder.to_owned()];
    let mentions = mentions(folder);
    if let Some(chief) = chief(&mentions).filter(|_| !folder.contains(ANY_LEVEL)) {
        patterns[0].replace_range(chief.bytes, ANY_LEVEL);
        for mention in mentions.iter().filter(|mention| mention.level == chief.level) {
            patterns[1].replace_range(mention.bytes, ANY_LEVEL);
        }
    }
    patterns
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
            let levels: Vec<_> = members.iter().map(|&index| level_of(folders[index])).collect();
            let is_single =
                |(_, level): &(usize, _)| levels.iter().filter(|other| other == level).count() == 1;
            for (index, _) in members.into_iter().zip(&levels).filter(is_single) {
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
