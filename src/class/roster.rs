//! Tells essays, earlier work and the prompt apart by their paths, and finds each essay's student.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::document::is_in;

/// A folder of earlier work is named with one of these, and perhaps with some of [`WORK`].
const EARLIER: &str = "earlier previous prior past known old baseline";
const WORK: &str = "work essays papers texts writing samples assignments files";
/// Files are often called this, and students are not.
const TITLES: &str = "essay paper assignment homework report draft final document untitled copy";
/// The most words in a student's name.
const LONGEST_NAME: usize = 6;

/// What a file is to a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Essay,
    Earlier,
    Prompt,
}

/// Someone whose earlier work there is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    pub name: String,
    /// Indices of earlier files.
    pub earlier: Vec<usize>,
}

fn words(name: &str) -> Vec<&str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The same for `Ann Lee`, `lee_ann` and `Lee, Ann`.
fn key(words: &[&str]) -> String {
    let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    crate::numeric::sorted_by(&lower, Ord::cmp).join(" ")
}

fn is_earlier(folder: &str) -> bool {
    let words = words(folder.trim_end_matches(".zip"));
    words.iter().any(|word| is_in(EARLIER, word))
        && words.iter().all(|word| is_in(EARLIER, word) || is_in(WORK, word))
}

/// The folders of a path, and the file's name without its ending.
fn split(path: &str) -> (Vec<&str>, &str) {
    let mut folders: Vec<_> = path.split('/').collect();
    let file = folders.pop().unwrap_or_default();
    (folders, file.rsplit_once('.').map_or(file, |(stem, _)| stem))
}

/// The folder that all `paths` lie in, with its last `/`. It may be empty.
pub fn shared_folder<'a>(paths: &[&'a str]) -> &'a str {
    let shared = |folder: &'a str, path: &&str| {
        let length = folder.bytes().zip(path.bytes()).take_while(|(a, b)| a == b).count();
        &folder[..folder.as_bytes()[..length].iter().rposition(|&byte| byte == b'/').map_or(0, |at| at + 1)]
    };
    paths.iter().fold(paths.first().unwrap_or(&""), shared)
}

fn shared_depth(paths: &[&str]) -> usize {
    shared_folder(paths).matches('/').count()
}

/// The part of each of `paths`. The folders that all of them lie in say nothing, unless they `may_be_all_earlier`
/// and no folder further down is of earlier work.
pub fn parts(paths: &[&str], may_be_all_earlier: bool) -> Vec<Part> {
    let below = |depth: usize| {
        let part = |path: &&str| match split(path) {
            (_, stem) if stem.eq_ignore_ascii_case("prompt") => Part::Prompt,
            (folders, _) if folders[depth..].iter().any(|folder| is_earlier(folder)) => Part::Earlier,
            _ => Part::Essay,
        };
        paths.iter().map(part).collect::<Vec<_>>()
    };
    let parts = below(shared_depth(paths));
    if may_be_all_earlier && !parts.contains(&Part::Earlier) { below(0) } else { parts }
}

/// For each of `essays`, the student whose name stands in its path and in those of some `earlier` files.
/// A wrong match could make an honest essay look like somebody else's, so a name must point to one essay.
pub fn students(essays: &[&str], earlier: &[&str]) -> Vec<Option<Student>> {
    if earlier.is_empty() {
        return vec![None; essays.len()];
    }
    // The folder of a single essay may be its student's.
    let depth = |paths: &[&str]| shared_depth(paths).saturating_sub(usize::from(essays.len() == 1));
    let (places, shared) = (places(essays, depth(essays)), depth(&[essays, earlier].concat()));
    // Folders of earlier work are named either for students or for assignments.
    let [by_folder, by_file] = [true, false].map(|by_folder| {
        let mut found: Vec<Vec<Student>> = vec![Vec::new(); essays.len()];
        for (index, path) in earlier.iter().enumerate() {
            let known = |name: Vec<_>| Some((places.get(&key(&name))?, name));
            let Some((&Some(essay), name)) = names(path, shared, by_folder).into_iter().find_map(known)
            else {
                continue;
            };
            match found[essay].iter_mut().find(|student| key(&words(&student.name)) == key(&name)) {
                Some(student) => student.earlier.push(index),
                None => found[essay].push(Student { name: name.join(" "), earlier: vec![index] }),
            }
        }
        found.into_iter().map(longest).collect::<Vec<_>>()
    });
    if by_file.iter().flatten().count() > by_folder.iter().flatten().count() { by_file } else { by_folder }
}

/// For each run of words in the `essays`' paths: the one essay that has it as the whole name of a file or a
/// folder, or else the one that has it at all. `None` if there are several.
fn places(essays: &[&str], depth: usize) -> FxHashMap<String, Option<usize>> {
    let mut places: FxHashMap<String, (bool, Option<usize>)> = FxHashMap::default();
    for (essay, path) in essays.iter().enumerate() {
        let (folders, stem) = split(path);
        for name in folders[depth..].iter().chain([&stem]).map(|name| words(name)) {
            for run in (1..=LONGEST_NAME).flat_map(|length| name.windows(length)) {
                let own = (run.len() == name.len(), Some(essay));
                let place = places.entry(key(run)).or_insert(own);
                match own.0.cmp(&place.0) {
                    Ordering::Greater => *place = own,
                    Ordering::Equal if own != *place => place.1 = None,
                    _ => {}
                }
            }
        }
    }
    places.into_iter().map(|(key, (_, essay))| (key, essay)).collect()
}

/// What may be the student's name in the path of an earlier file, the likeliest first.
fn names(path: &str, depth: usize, by_folder: bool) -> Vec<Vec<&str>> {
    let (folders, stem) = split(path);
    let mut names: Vec<_> =
        folders[depth..].iter().rev().copied().filter(|folder| by_folder && !is_earlier(folder)).collect();
    if names.is_empty() {
        // Not at a space, since `Ann Roe` is not `Ann`.
        let ends = [stem.len()].into_iter().chain(stem.rmatch_indices(['_', '-', '(']).map(|(at, _)| at));
        names.extend(ends.map(|end| &stem[..end]));
    }
    // A number of five digits or more may be a student's.
    let is_name = |word: &&str| {
        (word.contains(char::is_alphabetic) || word.len() > 4) && !is_in(WORK, word) && !is_in(TITLES, word)
    };
    names.into_iter().map(words).filter(|name| name.iter().any(is_name)).collect()
}

/// The student with the longest name, unless two are equally long.
fn longest(students: Vec<Student>) -> Option<Student> {
    let length = |student: &Student| words(&student.name).len();
    let most = students.iter().map(length).max()?;
    let mut longest = students.into_iter().filter(|student| length(student) == most);
    longest.next().filter(|_| longest.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each essay with its student and the number of their earlier files.
    fn roster(paths: &str) -> Vec<String> {
        let paths: Vec<_> = paths.split(" | ").collect();
        let of = |wanted| {
            let all = paths.iter().copied().zip(parts(&paths, false));
            all.filter_map(|(path, part)| (part == wanted).then_some(path)).collect::<Vec<_>>()
        };
        let describe = |student: Student| format!("{} {}", student.name, student.earlier.len());
        let students = students(&of(Part::Essay), &of(Part::Earlier));
        students.into_iter().map(|student| student.map(describe).unwrap_or_default()).collect()
    }

    #[test]
    fn reads_the_usual_layouts() {
        for paths in [
            "c/essays/Ann Lee.docx | c/essays/Bo.pdf | c/earlier/Ann Lee/1.txt | c/earlier/Ann Lee/2.txt | c/earlier/Bo/1.txt | c/Prompt.txt",
            "c/Ann Lee/essay.docx | c/Bo/essay.docx | c/Ann Lee/Earlier work/a.txt | c/Ann Lee/Earlier work/b.txt | c/Bo/previous/essay.txt",
            "Essay 2 - lee, ann.docx | bo_1234_essay.docx | past-essays/Ann_Lee_lab_1.txt | past-essays/Ann Lee.txt | past-essays/Bo - poem.txt",
            "/old/c.zip/Ann Lee_17_assignsubmission_file_/x.docx | /old/c.zip/Bo_18_assignsubmission_file_/x.docx | /old/c.zip/known.zip/Ann Lee/2025/x.txt | /old/c.zip/known.zip/Ann Lee/y.txt | /old/c.zip/known.zip/Bo/x.txt",
            "p1/Ann Lee.txt | p1/Bo.txt | earlier/p1/Essay 1/Ann Lee.txt | earlier/p1/Essay 2/Ann Lee.txt | earlier/p1/Essay 2/Bo.txt",
        ] {
            assert_eq!(roster(paths), ["Ann Lee 2", "Bo 1"], "{paths}");
        }
        assert_eq!(roster("Ann/essay.txt | Ann/earlier/a.txt"), ["Ann 1"]);
        assert_eq!(roster("c/Ann Prior/a.txt | c/Bo/a.txt"), ["", ""]);
    }

    #[test]
    fn never_guesses_between_students() {
        assert_eq!(roster("Ann/Hamlet.txt | Bo/Hamlet.txt | Cy/earlier/Hamlet.txt"), ["", ""]);
        assert_eq!(
            roster("Ann/Hamlet.txt | Bo/a.txt | Bo/earlier/b.txt | Cy/earlier/Hamlet.txt"),
            ["", "Bo 1"]
        );
        assert_eq!(roster("Ann Lee.txt | Ann Roe.txt | earlier/Ann/a.txt"), ["", ""]);
        assert_eq!(
            roster("Ann Lee.txt | Ann.txt | earlier/Ann/a.txt | earlier/Ann Lee/a.txt"),
            ["Ann Lee 1", "Ann 1"]
        );
        assert_eq!(roster("Ann and Bo.txt | Cy.txt | earlier/Ann/a.txt | earlier/Bo/a.txt"), ["", ""]);
        assert_eq!(roster("s1.txt | s12.txt | earlier/s1_a.txt"), ["s1 1", ""]);
        assert_eq!(roster("Ann essay.txt | Bo 2.txt | earlier/Cy/essay.txt | earlier/2.txt"), ["", ""]);
        assert_eq!(roster("Ann Lee.txt | Bo.txt | earlier/Ann Roe.txt"), ["", ""]);
    }
}
