//! Splits a text that holds many works at its headings, and reads their bylines.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::case::Sample;
use super::owners::{Owner, is_unknown};
use crate::document::{Block, Document, Role, Split};
use crate::files::tidy_name;
use crate::stylometry::{is_common, words};

/// A byline is among this many blocks after a work's heading, and has at most this many words.
const OPENING: usize = 8;
const BYLINE_WORDS: usize = 6;
/// Bytes of a heading that name a work, or that a numbered line may have.
const LONGEST_TITLE: usize = 80;

fn is_line(block: &Block) -> bool {
    block.role == Role::Heading || block.role == Role::Short && block.text.len() <= LONGEST_TITLE
}

/// What a numbered heading has before its number, such as `federalist no.` or `chapter`.
fn series(block: &Block) -> Option<String> {
    let words = words(block.unmarked());
    let is_roman = |word: &str| word.bytes().all(|letter| b"IVXLC".contains(&letter));
    let at =
        words.iter().position(|word| word.is_number() || is_roman(word.text)).filter(|_| is_line(block))?;
    // In a line such as “I see”, or in a date, the words go on.
    let stands_alone = words.get(at + 1).is_none_or(|next| block.role == Role::Heading && next.text != ",");
    (at <= 4 && stands_alone).then(|| words[..at].iter().map(|word| word.lower.as_str()).collect())
}

/// The blocks at which works start: the longest series of numbered headings, or else each run of headings.
fn starts(blocks: &[Block]) -> Vec<usize> {
    let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (index, block) in blocks.iter().enumerate() {
        series(block).into_iter().for_each(|series| all.entry(series).or_default().push(index));
    }
    let is_heading = |index: usize| blocks[index].role == Role::Heading;
    let runs: Vec<_> =
        (0..blocks.len()).filter(|&at| is_heading(at) && (at == 0 || !is_heading(at - 1))).collect();
    let longest = all.into_values().max_by_key(|own| (own.len(), std::cmp::Reverse(own[0])));
    longest.filter(|own| own.len() > 1 && 4 * own.len() >= runs.len()).unwrap_or(runs)
}

/// A line that may name a work's authors.
struct Byline {
    names: String,
    /// It starts with “by”.
    is_explicit: bool,
    is_joint: bool,
}

impl Byline {
    fn of(block: &Block) -> Option<Self> {
        let line = block.unmarked().trim();
        let after_by = line.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("by"));
        let names = after_by.map_or(line, |(_, names)| names);
        let words: Vec<_> = words(names)
            .into_iter()
            .filter(|word| !matches!(word.text, "." | "-" | "'" | "’" | ","))
            .collect();
        let (joins, parts): (Vec<_>, Vec<_>) =
            words.iter().partition(|word| matches!(word.lower.as_str(), "and" | "with" | "or" | "&"));
        let is_name = parts.iter().all(|word| word.is_alphabetic())
            && parts.last()?.text.starts_with(|c: char| !c.is_lowercase())
            && (after_by.is_some()
                || !parts.iter().any(|word| word.lower.len() > 1 && is_common(&word.lower)));
        (is_line(block) && is_name && words.len() <= BYLINE_WORDS).then(|| Self {
            names: tidy_name(names),
            is_explicit: after_by.is_some(),
            is_joint: !joins.is_empty(),
        })
    }
}

/// The owner that each work's byline gives. A bare name could be a title, so such names count only if most works
/// have one that recurs.
fn bylines(works: &[&[Block]]) -> Vec<Option<Owner>> {
    let byline = |work: &&[Block]| {
        let opening =
            work.iter().skip(1).take(OPENING).take_while(|block| block.text.len() < 3 * LONGEST_TITLE);
        opening.filter_map(Byline::of).max_by_key(|byline| byline.is_explicit)
    };
    let (found, mut uses) = (works.iter().map(byline).collect::<Vec<_>>(), FxHashMap::<_, usize>::default());
    found.iter().flatten().for_each(|byline| *uses.entry(&byline.names).or_default() += 1);
    let are_names =
        uses.len() > 1 && 2 * uses.values().filter(|&&uses| uses > 1).sum::<usize>() > works.len();
    let owner = |byline: &Option<Byline>| {
        let Byline { names, is_joint, .. } =
            byline.as_ref().filter(|byline| byline.is_explicit || are_names)?;
        Some((!is_joint && !is_unknown(names)).then(|| names.clone()))
    };
    found.iter().map(owner).collect()
}

impl Sample {
    /// Its works, each named for its heading. One with a byline is that author's, and a joint one is unknown.
    /// `None` if its headings do not mark two.
    pub fn works(&self) -> Option<Vec<Self>> {
        let blocks = Document::new(&self.text, Split::Auto).ok()?.blocks;
        let edges = [vec![0], starts(&blocks), vec![blocks.len()]].concat();
        let mut works: Vec<_> = edges.array_windows().map(|&[start, end]| &blocks[start..end]).collect();
        works.retain(|work| work.iter().any(|block| block.role == Role::Body));
        let sample = |(work, owner): (&&[Block], Option<Owner>)| {
            let title = if is_line(&work[0]) { work[0].unmarked() } else { "Before the first heading" };
            let own =
                work.iter().filter(|block| block.role != Role::Boilerplate).map(|block| match block.role {
                    Role::Heading => format!("# {}", block.unmarked()),
                    _ => self.text[block.span.clone()].to_owned(),
                });
            Self {
                name: format!(
                    "{}/{}",
                    self.name,
                    tidy_name(&title[..title.floor_char_boundary(LONGEST_TITLE)]).replace('/', " ")
                ),
                owner: owner.unwrap_or_else(|| self.owner.clone()),
                text: Rc::new(own.collect::<Vec<_>>().join("\n\n")),
            }
        };
        (works.len() > 1).then(|| works.iter().zip(bylines(&works)).map(sample).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names and owners of the works, where `_` stands for a paragraph.
    fn split(outline: &str) -> Option<Vec<String>> {
        let paragraph =
            "It was agreed by all who were present that the matter could wait until the spring. ".repeat(4);
        let text = Rc::new(outline.replace('_', &paragraph).replace('|', "\n\n"));
        let works = Sample { name: "a".to_owned(), owner: Some("Ed".to_owned()), text }.works()?;
        assert!(works.iter().all(|work| work.text.contains(paragraph.trim())));
        Some(
            works
                .into_iter()
                .map(|work| format!("{}={}", work.name, work.owner.unwrap_or_default()))
                .collect(),
        )
    }

    #[test]
    fn numbered_headings_beat_the_others_and_bylines_give_owners() {
        let outline = "LETTERS|LETTER No. 1|Taxes|AMES|_|A Digression|_|LETTER No. 2|BELL|_|LETTER No. 3|AMES|_|\
            LETTER No. 4|Monday, May 5, 1788|BELL|_|LETTER No. 5|BELL, with AMES|_";
        let expected =
            ["1=AMES", "2=BELL", "3=AMES", "4=BELL", "5="].map(|end| format!("a/LETTER No. {end}"));
        assert_eq!(split(outline).unwrap(), expected);
    }

    #[test]
    fn a_title_is_no_byline() {
        let found = split("_|# Rain|## Wet Streets|_|# Snow|By Ann Lee|_").unwrap();
        assert_eq!(found, ["a/Before the first heading=Ed", "a/Rain=Ed", "a/Snow=Ann Lee"]);
        assert_eq!(split("# Rain|_|_"), None);
    }
}
