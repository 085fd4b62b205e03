//! Infers each file's author from its folder or file name.

use std::collections::BTreeSet;

/// Names of a folder or an author that mark texts as unknown. `secondary_set` is stylo's.
const UNKNOWN: [&str; 7] =
    ["unknown", "unknowns", "anonymous", "anon", "disputed", "questioned", "secondary_set"];
/// Folders that only gather the known texts.
const WRAPPERS: [&str; 5] = ["known", "candidates", "authors", "corpus", "primary_set"];

/// An author's name, or `None` for an unknown text.
pub type Owner = Option<String>;

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

/// Whether a name stands for an author who is not known.
pub fn is_unknown(name: &str) -> bool {
    is_among(&UNKNOWN, name)
}

/// The owner of each of `paths`: the sub-folder that it lies in, or else the `Author` of `Author_Title.txt`.
pub fn owners(paths: &[&str]) -> Vec<Owner> {
    let parts: Vec<Vec<_>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let is_shared =
        |depth: &usize| parts.iter().all(|own| *depth + 1 < own.len() && own[*depth] == parts[0][*depth]);
    let shared = if parts.is_empty() { 0 } else { (0..).take_while(is_shared).count() };
    fn prefix<'a>(parts: &[&'a str]) -> Option<&'a str> {
        parts.last()?.split_once('_').map(|(author, _)| author).filter(|author| !author.is_empty())
    }
    let prefixes: Option<BTreeSet<_>> = parts.iter().map(|own| prefix(own)).collect();
    let is_flat = parts.iter().all(|own| own.len() == shared + 1);
    // One author's folder, dropped by itself, unless its files are named for several.
    let named_for_several = prefixes.map_or_else(
        || 2 * parts.iter().filter_map(|own| prefix(own)).count() > parts.len(),
        |all| all.len() > 1,
    );
    let first = if is_flat && !named_for_several { shared.saturating_sub(1) } else { shared };
    let owner = |own: &Vec<&str>| {
        let folders = &own[first..own.len() - 1];
        let author = folders.iter().copied().find(|folder| !is_among(&WRAPPERS, folder)).or(prefix(own))?;
        (!folders.iter().chain([&author]).any(|name| is_unknown(name))).then(|| author.to_owned())
    };
    parts.iter().map(owner).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_folders_and_stylo_names() {
        let cases: [&[(&str, &str)]; 6] = [
            &[
                ("c/Ann/draft_1.txt", "Ann"),
                ("c/Bo/old/a.docx", "Bo"),
                ("c/Unknown/a.txt", ""),
                ("c/loose.txt", ""),
            ],
            &[
                ("c/Ann_One.txt", "Ann"),
                ("c/Bo_Two_2.txt", "Bo"),
                ("c/Anon_Three.txt", ""),
                ("c/letter.txt", ""),
            ],
            &[("primary_set/Ann_One.txt", "Ann"), ("secondary_set/Ann_Two.txt", "")],
            &[("x/Ann/essay_1.txt", "Ann"), ("x/Ann/essay_2.txt", "Ann")],
            &[("Ann_One.txt", "Ann")],
            &[("letter.txt", "")],
        ];
        for case in cases {
            let (paths, expected): (Vec<_>, Vec<_>) = case.iter().copied().unzip();
            assert_eq!(
                super::owners(&paths).iter().map(|o| o.as_deref().unwrap_or("")).collect::<Vec<_>>(),
                expected
            );
        }
    }
}
