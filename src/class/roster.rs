//! Tells essays, earlier work and the prompt apart by their paths, and finds each essay's student.

use rustc_hash::FxHashMap;

/// A folder of earlier work is named with one of these, and perhaps with some of [`WORK`].
const EARLIER: [&str; 7] = ["earlier", "previous", "prior", "past", "known", "old", "baseline"];
const WORK: [&str; 8] = ["work", "essays", "papers", "texts", "writing", "samples", "assignments", "files"];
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
    let folder = folder.to_lowercase();
    let words = words(folder.trim_end_matches(".zip"));
    words.iter().any(|word| EARLIER.contains(word))
        && words.iter().all(|word| EARLIER.contains(word) || WORK.contains(word))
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

/// The part of each of `paths`. The folders that all of them lie in say nothing, unless they `may_be_all_earlier`.
pub fn parts(paths: &[&str], may_be_all_earlier: bool) -> Vec<Part> {
    let depth = if may_be_all_earlier { 0 } else { shared_depth(paths) };
    let part = |path: &&str| match split(path) {
        (_, stem) if stem.eq_ignore_ascii_case("prompt") => Part::Prompt,
        (folders, _) if folders[depth..].iter().any(|folder| is_earlier(folder)) => Part::Earlier,
        _ => Part::Essay,
    };
    paths.iter().map(part).collect()
}

/// For each of `essays`, the student whose name stands in its path and in those of some `earlier` files.
/// A wrong match could make an honest essay look like somebody else's, so a name that fits several essays
/// counts only where it is the whole name of a file or a folder.
pub fn students(essays: &[&str], earlier: &[&str]) -> Vec<Option<Student>> {
    // For each run of words in a path: the essays that have it, and whether it is a whole name there.
    let mut places: FxHashMap<String, Vec<(usize, bool)>> = FxHashMap::default();
    // The folder of a single essay may be its student's.
    let depth = shared_depth(&[essays, earlier].concat()).saturating_sub(usize::from(essays.len() == 1));
    let class_depth = shared_depth(essays).saturating_sub(usize::from(essays.len() == 1));
    for (essay, path) in essays.iter().enumerate().filter(|_| !earlier.is_empty()) {
        let (folders, stem) = split(path);
        for name in folders[class_depth..].iter().chain([&stem]).map(|name| words(name)) {
            for run in (1..=LONGEST_NAME).flat_map(|length| name.windows(length)) {
                let (found, is_whole) = (places.entry(key(run)).or_default(), run.len() == name.len());
                match found.last_mut().filter(|last| last.0 == essay) {
                    Some(last) => last.1 |= is_whole,
                    None => found.push((essay, is_whole)),
                }
            }
        }
    }

    let mut known: FxHashMap<String, Student> = FxHashMap::default();
    for (index, path) in earlier.iter().enumerate() {
        let (folders, stem) = split(path);
        let own_folders = folders[depth..].iter().rev().filter(|folder| !is_earlier(folder));
        // Not at a space, since `Ann Roe` is not `Ann`.
        let ends = [stem.len()].into_iter().chain(stem.rmatch_indices(['_', '-', '(']).map(|(at, _)| at));
        let starts = ends.map(|end| words(&stem[..end]));
        let is_in_own_folder =
            folders.iter().rposition(|folder| is_earlier(folder)).is_some_and(|at| at + 1 < folders.len());
        let mut names = own_folders.map(|folder| words(folder)).chain(starts.filter(|_| !is_in_own_folder));
        let is_name =
            |name: &Vec<&str>| name.iter().any(|word| word.contains(char::is_alphabetic) || word.len() > 4);
        if let Some(name) = names.find(|name| is_name(name) && places.contains_key(&key(name))) {
            let student = || Student { name: name.join(" "), earlier: Vec::new() };
            known.entry(key(&name)).or_insert_with(student).earlier.push(index);
        }
    }

    let mut fitting = vec![Vec::new(); essays.len()];
    for (key, student) in &known {
        let places = &places[key];
        for &(essay, _) in places.iter().filter(|(_, is_whole)| *is_whole || places.len() == 1) {
            fitting[essay].push(student);
        }
    }
    let longest = |fitting: Vec<&Student>| {
        let length = |student: &Student| words(&student.name).len();
        let most = fitting.iter().map(|student| length(student)).max()?;
        let mut longest = fitting.into_iter().filter(|student| length(student) == most);
        longest.next().filter(|_| longest.next().is_none()).cloned()
    };
    fitting.into_iter().map(longest).collect()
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
        ] {
            assert_eq!(roster(paths), ["Ann Lee 2", "Bo 1"], "{paths}");
        }
        assert_eq!(roster("Ann/essay.txt | Ann/earlier/a.txt"), ["Ann 1"]);
        assert_eq!(roster("c/Ann Prior/a.txt | c/Bo/a.txt"), ["", ""]);
    }

    #[test]
    fn never_guesses_between_students() {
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
