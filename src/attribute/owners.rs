//! Infers each file's author from its folder or file name.

use std::collections::BTreeSet;

/// Names of a folder or an author that mark texts as unknown. `secondary_set` is stylo's.
const UNKNOWN: &str = "unknown unknowns anonymous anon disputed questioned secondary_set";
/// Folders that only gather the known texts.
const WRAPPERS: &str = "known candidates authors corpus primary_set";
/// Words that name a kind of text, or a group of texts or people, and not an author. A final `s` is ignored.
const KINDS: &str = "archive article assignment book candidates chapter class corpus course coursework data desktop doc \
    document download draft essay exam file final folder homework known letter note novel old paper part poem post primary \
    report sample scan stories story students submission term test text thesis train week work writers writing authors";

/// An author's name, or `None` for an unknown text.
pub type Owner = Option<String>;

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|other| other.eq_ignore_ascii_case(name))
}

/// Whether a name stands for an author who is not known.
pub fn is_unknown(name: &str) -> bool {
    is_among(UNKNOWN, name)
}

/// Whether `name` says what the texts are, or when they were written.
fn is_generic(name: &str) -> bool {
    let is_year =
        |digits: &str| digits.len() == 4 && ["19", "20"].iter().any(|start| digits.starts_with(start));
    let is_kind = |word: &str| is_among(KINDS, word) || is_among(KINDS, word.trim_end_matches('s'));
    name.split(|c: char| !c.is_alphabetic()).any(is_kind)
        || !name.contains(char::is_alphabetic) && name.split(['-', '.', '_', ' ']).any(is_year)
}

/// Whether `name` is written as a person's is.
fn is_personal(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()) && !is_generic(name)
}

/// A file's folders and its name.
#[derive(Clone, Copy)]
struct Place<'a> {
    folders: &'a [&'a str],
    file: &'a str,
}

impl<'a> Place<'a> {
    /// The two parts of `Author_Title.txt`.
    fn author_and_title(self) -> Option<(&'a str, &'a str)> {
        self.file.split_once('_').filter(|(author, _)| !author.is_empty() && !is_generic(author))
    }

    fn named_author(self) -> Option<&'a str> {
        self.author_and_title().map(|(author, _)| author)
    }
}

/// The number of folders that all `places` start with.
fn shared(places: &[Place]) -> usize {
    let is_shared = |depth: &usize| {
        let first = places.first().and_then(|place| place.folders.get(*depth));
        first.is_some() && places.iter().all(|place| place.folders.get(*depth) == first)
    };
    (0..).take_while(is_shared).count()
}

/// Whether `places`, which lie directly in `folder`, are named for several authors. If not, the folder is one author's.
fn are_named_for_several(folder: &str, places: &[Place]) -> bool {
    let named: Vec<_> = places.iter().filter_map(|place| place.author_and_title()).collect();
    let authors = BTreeSet::from_iter(named.iter().map(|(author, _)| author));
    // Against a folder that is named like a person, the files must clearly be so too.
    let are_clear = authors.iter().all(|author| is_personal(author))
        && (authors.len() < named.len() || !named.iter().any(|(_, title)| is_generic(title)));
    2 * named.len() > places.len()
        && (authors.len() > 1 || named.len() < places.len() && !is_personal(folder) || is_generic(folder))
        && (are_clear || !is_personal(folder))
}

/// The owner of each of `paths`: the folder that it lies in, or else the `Author` of `Author_Title.txt`.
pub fn owners(paths: &[&str]) -> Vec<Owner> {
    let parts: Vec<Vec<_>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let places: Vec<_> = parts
        .iter()
        .filter_map(|parts| parts.split_last())
        .map(|(file, folders)| Place { folders, file })
        .collect();
    let root = shared(&places);
    let is_flat = places.iter().all(|place| place.folders.len() == root);
    let is_marked = |place: &Place| {
        place.folders[root.saturating_sub(is_flat.into())..].iter().any(|folder| is_unknown(folder))
    };
    let is_loose = |place: &Place| !is_flat && place.folders.len() == root;

    // Unknown texts may lie beside a folder that wraps all the known ones.
    let known: Vec<_> =
        places.iter().copied().filter(|place| !is_marked(place) && !is_loose(place)).collect();
    let depth = shared(&known);
    let (direct, deeper): (Vec<_>, Vec<_>) = known.iter().partition(|place| place.folders.len() == depth);
    let above = known.first().map_or(&[][..], |place| &place.folders[..depth]);
    let is_one_author = above.last().is_some_and(|&folder| match deeper.is_empty() {
        true => !is_among(WRAPPERS, folder) && !are_named_for_several(folder, &direct),
        // Their sub-folders sort their texts, as `Ann/2019` and `Ann/drafts` do.
        false => {
            is_personal(folder)
                && (direct.len() > deeper.len()
                    || deeper.iter().all(|place| place.folders[depth..].iter().all(|name| is_generic(name))))
        }
    });
    let sole = match above {
        [.., person, kind] if is_generic(kind) && is_personal(person) => Some(*person),
        _ => above.last().copied(),
    };
    let owner = |place: &Place| {
        let author = if is_loose(place) {
            place.named_author().filter(|author| known.is_empty() || is_personal(author))
        } else if is_one_author {
            sole
        } else {
            let mut folders =
                place.folders.iter().copied().skip(depth).filter(|name| !is_among(WRAPPERS, name));
            let by_name = place.named_author().filter(|author| is_personal(author));
            folders
                .clone()
                .find(|name| !is_generic(name))
                .or(by_name)
                .or(folders.next())
                .or(place.named_author())
        };
        author.filter(|author| !is_marked(place) && !is_unknown(author)).map(str::to_owned)
    };
    places.iter().map(owner).collect()
}

#[cfg(test)]
mod tests {
    /// Each case has paths, each with its owner after `=`.
    fn check(cases: &[&str]) {
        for case in cases {
            let (paths, expected): (Vec<_>, Vec<_>) =
                case.split(", ").map(|file| file.split_once('=').unwrap()).unzip();
            let found = super::owners(&paths);
            assert_eq!(
                Vec::from_iter(found.iter().map(|owner| owner.as_deref().unwrap_or(""))),
                expected,
                "{case}"
            );
        }
    }

    #[test]
    fn reads_folders_and_stylo_names() {
        check(&[
            "c/Ann/draft_1.txt=Ann, c/Bo/old/a.docx=Bo, c/Unknown/a.txt=, c/loose.txt=",
            "c/Ann_One.txt=Ann, c/Bo_Two_2.txt=Bo, c/Anon_Three.txt=, c/letter.txt=",
            "primary_set/Ann_One.txt=Ann, secondary_set/Ann_Two.txt=",
            "Novels/austen_emma.txt=austen, Novels/bronte_jane.txt=bronte",
            "Federalist/Jay_2.txt=Jay, Federalist/Jay_3.txt=Jay, Federalist/Madison_10.txt=Madison",
            "class/Tom_essay.txt=Tom, class/Maria_essay.txt=Maria",
            "c/Student 1/a.txt=Student 1, c/17/Biology/a.txt=17, c/Bo_One.txt=Bo",
            "/unknown/c/Ann/a.txt=Ann, /unknown/c/Bo/a.txt=Bo",
            "c/Ann_One.txt=Ann, c/Bo_One.txt=Bo, c/unknown/Bo_Two.txt=",
            "unknown/Ann_One.txt=",
            "Ann_One.txt=Ann",
            "letter.txt=",
        ]);
    }

    #[test]
    fn a_folders_name_beats_an_underscore() {
        check(&[
            "x/Ann/essay_1.txt=Ann, x/Ann/essay_2.txt=Ann",
            "Tom Smith/essay_1.txt=Tom Smith, Tom Smith/essay_2.txt=Tom Smith, Tom Smith/cv.txt=Tom Smith",
            "Tom Smith/History_essay.txt=Tom Smith, Tom Smith/Biology_report.txt=Tom Smith",
            "Tom/rivers_one.txt=Tom, Tom/hills_two.txt=Tom",
            "maria/2019_spring.txt=maria, maria/2020_fall.txt=maria",
            "Maria/essays/a.txt=Maria, Maria/essays/b.txt=Maria",
            "Maria/2019/a.txt=Maria, Maria/drafts/b.txt=Maria",
            "c/Ann/a.txt=Ann, c/Bo/a.txt=Bo, c/mystery_one.txt=",
            "essay_1.txt=, 2019_spring.txt=",
        ]);
    }

    #[test]
    fn a_wrapper_is_no_author() {
        check(&[
            "c/Room 7/Ann/a.txt=Ann, c/Room 7/Bo/a.txt=Bo, c/unknown/a.txt=, c/loose.txt=",
            "c/mine/Ann_a.txt=Ann, c/mine/Bo_a.txt=Bo, c/unknown/a.txt=",
            "c/Class A/Ann/a.txt=Ann, c/Class B/Bo/a.txt=Bo, c/2019/Ann/b.txt=Ann",
            "c/Ann/a.txt=Ann, c/Ann/old/b.txt=Ann, c/unknown/a.txt=",
        ]);
    }
}
