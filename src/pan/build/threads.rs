//! PAN 2021's recipe: the paragraphs of one to four authors of a thread, shuffled.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::sources::{Text, by_group};
use super::{BuiltDocument, Maker};

const SHORTEST_PARAGRAPH: usize = 100;
const CHARACTERS: std::ops::RangeInclusive<usize> = 1000..=10_000;

/// For each thread, each author's paragraphs.
pub struct ThreadMaker<'a>(Vec<Vec<Vec<(&'a Text, &'a String)>>>);

impl<'a> ThreadMaker<'a> {
    pub fn new(texts: &'a [Text]) -> Self {
        let paragraphs = |texts: Vec<&'a Text>| {
            let all = texts
                .into_iter()
                .flat_map(|text| text.paragraphs.iter().map(move |paragraph| (text, paragraph)));
            Some(all.filter(|(_, p)| p.chars().count() >= SHORTEST_PARAGRAPH).collect::<Vec<_>>())
                .filter(|all| !all.is_empty())
        };
        Self(
            by_group(texts)
                .into_iter()
                .map(|authors| authors.into_iter().filter_map(paragraphs).collect())
                .collect(),
        )
    }
}

impl Maker for ThreadMaker<'_> {
    fn round(&self) -> usize {
        4
    }

    fn draw(&mut self, place: usize, rng: &mut Pcg64) -> Option<BuiltDocument> {
        let count = place + 1;
        let thread = self.0.choose(rng).filter(|authors| authors.len() >= count)?;
        // PAN takes all that each wrote in the thread. Of an author with far more, a stretch stands in for that.
        let room = rng.random_range(1200..4000) / count;
        let mut paragraphs = Vec::new();
        for own in thread.sample(rng, count) {
            let is_long =
                own.len() > 50 || own.iter().map(|(_, p)| p.len()).sum::<usize>() > CHARACTERS.end() / 2;
            let (start, mut left) =
                if is_long { (rng.random_range(0..own.len()), room) } else { (0, usize::MAX) };
            paragraphs.extend(own[start..].iter().take_while(|(_, p)| {
                let before = left;
                left = left.saturating_sub(p.len());
                before > 0
            }));
        }
        paragraphs.shuffle(rng);
        let draft = BuiltDocument {
            units: paragraphs
                .iter()
                .map(|&&(text, p): &&(&Text, &String)| (p.clone(), text.author, true))
                .collect(),
            site: paragraphs[0].0.topic.clone(),
        };
        (draft.units.len() >= 2 && CHARACTERS.contains(&draft.text("\n").0.chars().count())).then_some(draft)
    }
}
