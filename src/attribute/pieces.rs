//! Texts cut into pieces of similar length, since whether an n-gram occurs at all depends on length.

use super::ranking::{Known, candidates};

/// Characters in a piece, at least and at most. The most is a text of PAN's collections.
const SIZE: (usize, usize) = (500, 4500);
/// Known pieces in all, beyond which each candidate's are sampled. Fitting takes the cube of their number.
const MOST_KNOWN: usize = 240;
/// Whatever the number of candidates, each may have from this many pieces to this many.
const OF_CANDIDATE: (usize, usize) = (3, 36);
/// The same for unknown texts.
const MOST_UNKNOWN: usize = 3000;
const OF_UNKNOWN: (usize, usize) = (2, 12);

pub struct Piece<'a> {
    pub text: &'a str,
    /// The index of its text, among the known or among the unknown.
    pub of: usize,
}

/// The known pieces, in the order of their candidates, and the unknown ones.
pub fn cut<'a>(known: &[Known<'a>], unknown: &[&'a str]) -> [Vec<Piece<'a>>; 2] {
    let count = candidates(known);
    let mut totals = vec![0; count];
    known.iter().for_each(|text| totals[text.candidate] += text.text.chars().count());
    totals.sort_unstable();
    let size = (totals[(count - 1) / 2] / 3).clamp(SIZE.0, SIZE.1);
    let numbered = |text, of| parts(text, size).map(|text| Piece { text, of }).collect::<Vec<_>>();
    let of_candidate = |candidate| {
        let own = known.iter().enumerate().filter(|(_, text)| text.candidate == candidate);
        sample(
            own.flat_map(|(of, text)| numbered(text.text, of)).collect(),
            (MOST_KNOWN / count).clamp(OF_CANDIDATE.0, OF_CANDIDATE.1),
        )
    };
    let most = (MOST_UNKNOWN / unknown.len().max(1)).clamp(OF_UNKNOWN.0, OF_UNKNOWN.1);
    let of_unknown = |(of, text): (usize, &&'a str)| sample(numbered(text, of), most);
    [(0..count).flat_map(of_candidate).collect(), unknown.iter().enumerate().flat_map(of_unknown).collect()]
}

/// At least one part, of about `size` characters.
pub fn parts(text: &str, size: usize) -> impl Iterator<Item = &str> {
    let count = ((text.chars().count() + size / 3) / size).max(1);
    let edge = move |index: usize| {
        let at = text.floor_char_boundary((index as u64 * text.len() as u64 / count as u64) as usize);
        let space = text.as_bytes()[at..].iter().take(40).position(u8::is_ascii_whitespace);
        if index == 0 { 0 } else { at + space.unwrap_or(0) }
    };
    (0..count).map(move |index| &text[edge(index)..edge(index + 1)])
}

/// At most `most` of `items`, evenly spread.
pub fn sample<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let all = items.len();
    let is_kept = |index: usize| all <= most || (index + 1) * most / all > index * most / all;
    items.into_iter().enumerate().filter(|(index, _)| is_kept(*index)).map(|(_, item)| item).collect()
}
