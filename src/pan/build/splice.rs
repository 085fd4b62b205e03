//! Documents of known authorship, spliced from single-author texts.
//!
//! A splice starts as a stretch of one writer's paragraphs. Whether it gets a second writer is drawn
//! after that, and foreign paragraphs replace the host's, so neither length nor domain shows the label.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom, index};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::stylometry::Topics;

/// How a domain's texts may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Its writers are known to be different people, so they can be spliced with each other.
    Freely,
    /// It is a language model's. It is spliced only with other domains, and inserted into texts on its subject.
    Machine,
}

/// A text by one writer.
pub struct Text {
    pub domain: String,
    pub writer: u64,
    pub usage: Use,
    pub paragraphs: Vec<String>,
}

/// How a splice was put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recipe {
    /// One text.
    Single,
    /// One writer on two or more subjects.
    TopicShift,
    /// Blocks by several writers on the nearest subject; any of them may return.
    Mixed,
    /// One to three paragraphs by another writer on the nearest subject.
    Insert,
    /// Blocks or an insert on any subject of the domain.
    Far,
    /// Two writers take short turns.
    Alternating,
    /// One to three paragraphs by a language model on the nearest subject.
    MachineInsert,
    /// Blocks from different domains.
    Contrast,
}

/// How many paragraphs a splice has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// As many as the text that it starts as.
    Whole,
    /// This many of that text.
    Part(usize),
}

/// A paragraph, as the index of its text and its index there.
pub type Place = (usize, usize);

/// A spliced document.
pub struct Splice {
    pub recipe: Recipe,
    pub paragraphs: Vec<Place>,
}

/// Makes splices, the same ones for the same seed.
pub struct Splicer<'a> {
    texts: &'a [Text],
    topics: Topics,
    /// Domain to writer to texts.
    index: BTreeMap<&'a str, BTreeMap<u64, Vec<usize>>>,
    nearest: BTreeMap<(usize, bool), Vec<usize>>,
    rng: Pcg64,
}

impl<'a> Splicer<'a> {
    pub fn new(texts: &'a [Text], seed: u64) -> Self {
        let mut index: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
        for (i, text) in texts.iter().enumerate().filter(|(_, t)| !t.paragraphs.is_empty()) {
            index.entry(text.domain.as_str()).or_default().entry(text.writer).or_default().push(i);
        }
        Self {
            texts,
            topics: Topics::new(texts.iter().map(|t| t.paragraphs.join("\n"))),
            index,
            nearest: BTreeMap::new(),
            rng: Pcg64::seed_from_u64(seed),
        }
    }

    /// A splice on a text of `domain`. `None` if the texts that were drawn are too short for it.
    pub fn splice(&mut self, domain: &str, length: Length) -> Option<Splice> {
        let host = self.any_text(domain)?;
        let mut paragraphs = self.stretch(host, length)?;
        let mut recipe = self.recipe(host, paragraphs.len());
        let one_text = paragraphs.iter().all(|&(text, _)| text == host);
        match recipe {
            Recipe::Single | Recipe::TopicShift if !one_text => recipe = Recipe::TopicShift,
            Recipe::Single => {}
            Recipe::TopicShift => {
                if self.shift_topic(host, &mut paragraphs).is_none() {
                    recipe = Recipe::Single;
                }
            }
            _ => self.add_writers(host, recipe, &mut paragraphs)?,
        }
        Some(Splice { recipe, paragraphs })
    }

    fn any_text(&mut self, domain: &str) -> Option<usize> {
        let writers = self.index.get(domain)?;
        let texts = writers.values().nth(self.rng.random_range(0..writers.len()))?;
        texts.choose(&mut self.rng).copied()
    }

    /// The writer's other texts, in random order.
    fn other_texts(&mut self, host: usize) -> Vec<usize> {
        let Text { domain, writer, .. } = &self.texts[host];
        let mut others = self.index[domain.as_str()][writer].clone();
        others.retain(|&text| text != host);
        others.shuffle(&mut self.rng);
        others
    }

    /// The host, or a part of it.
    fn stretch(&mut self, host: usize, length: Length) -> Option<Vec<Place>> {
        let whole = self.texts[host].paragraphs.len();
        let length = match length {
            Length::Whole => whole,
            Length::Part(length) => length,
        };
        let skipped = self.rng.random_range(0..=whole.saturating_sub(length));
        let stretch: Vec<_> = (skipped..whole).take(length).map(|paragraph| (host, paragraph)).collect();
        (stretch.len() == length && length >= 2).then_some(stretch)
    }

    /// Half of all splices have one writer.
    fn recipe(&mut self, host: usize, length: usize) -> Recipe {
        let contrast = if length <= 4 { 18 } else { 4 };
        let several: &[_] = match self.texts[host].usage {
            Use::Freely => &[
                (Recipe::Mixed, 19),
                (Recipe::Insert, 15),
                (Recipe::Far, 7),
                (Recipe::Alternating, 2),
                (Recipe::MachineInsert, 3),
                (Recipe::Contrast, contrast),
            ],
            Use::Machine => &[(Recipe::Contrast, 1)],
        };
        let one: &[_] = &[(Recipe::Single, 3), (Recipe::TopicShift, 2)];
        let recipes = if self.rng.random() { one } else { several };
        recipes.choose_weighted(&mut self.rng, |r| r.1).map_or(Recipe::Single, |r| r.0)
    }

    fn shift_topic(&mut self, host: usize, paragraphs: &mut [Place]) -> Option<()> {
        let length = paragraphs.len();
        // Not always in the middle, or the place would give the label away.
        let start = if self.rng.random() { length / 2 } else { self.rng.random_range(1..length) };
        let block = start..length;
        let others = self.other_texts(host);
        let other = others.into_iter().find(|&text| self.texts[text].paragraphs.len() >= block.len())?;
        self.replace(paragraphs, &[block], other)
    }

    fn add_writers(&mut self, host: usize, recipe: Recipe, paragraphs: &mut [Place]) -> Option<()> {
        let length = paragraphs.len();
        let inserted = match recipe {
            Recipe::Insert | Recipe::MachineInsert => true,
            Recipe::Far => self.rng.random(),
            Recipe::Contrast => length > 4 && self.rng.random(),
            _ => false,
        };
        let guests = match recipe {
            _ if inserted => vec![vec![self.insert(length)]],
            Recipe::Alternating => vec![self.turns(length)],
            _ => self.blocks(length),
        };
        let mut cast = vec![host];
        for mut blocks in guests {
            let mut donors = self.donors(host, recipe);
            let texts = self.texts;
            donors.retain(|&donor| {
                let same_domain = |&t: &usize| texts[t].domain == texts[donor].domain;
                !(cast.iter().any(|&t| texts[t].writer == texts[donor].writer)
                    || recipe == Recipe::Contrast && cast.iter().any(same_domain))
            });
            let size = |&donor: &usize| texts[donor].paragraphs.len();
            let needed: usize = blocks.iter().map(Range::len).sum();
            let donor = *donors.iter().find(|&d| size(d) >= needed).or(donors.first())?;
            // A short donor fills the end of what it can; the host keeps the rest.
            let mut room = size(&donor);
            for block in blocks.iter_mut().rev() {
                block.start = block.end - block.len().min(room);
                room -= block.len();
            }
            self.replace(paragraphs, &blocks, donor)?;
            cast.push(donor);
        }
        Some(())
    }

    /// Texts that could give paragraphs to `host`, best first.
    fn donors(&mut self, host: usize, recipe: Recipe) -> Vec<usize> {
        let texts = self.texts;
        if matches!(recipe, Recipe::Far | Recipe::Contrast) {
            let domains: Vec<_> = match recipe {
                Recipe::Far => vec![texts[host].domain.as_str()],
                _ => self.index.keys().copied().collect(),
            };
            let mut draw = || self.any_text_of(&domains);
            return (0..12).filter_map(|_| draw()).collect();
        }
        let machine = recipe == Recipe::MachineInsert;
        let allowed = |other: usize| match machine {
            true => texts[other].usage == Use::Machine,
            false => texts[other].domain == texts[host].domain && texts[other].writer != texts[host].writer,
        };
        let nearest = self.nearest.entry((host, machine));
        let mut donors = nearest.or_insert_with(|| self.topics.nearest(host, 24, allowed)).clone();
        let first = donors.len().min(3);
        donors[..first].shuffle(&mut self.rng);
        donors
    }

    /// Domains count by the square root of their number of texts.
    fn any_text_of(&mut self, domains: &[&str]) -> Option<usize> {
        let weight =
            |domain: &&str| (self.index[*domain].values().map(Vec::len).sum::<usize>() as f64).sqrt();
        let domain = *domains.choose_weighted(&mut self.rng, weight).ok()?;
        self.any_text(domain)
    }

    /// One to three paragraphs, after the first.
    fn insert(&mut self, length: usize) -> Range<usize> {
        let size = self.rng.random_range(1..=3.min(length / 2));
        let start = self.rng.random_range(1..=length - size);
        start..start + size
    }

    /// The guest's turns.
    fn turns(&mut self, length: usize) -> Vec<Range<usize>> {
        let (mut turns, mut end) = (Vec::new(), 0);
        loop {
            let start = end + self.rng.random_range(1..=3.min(length - 1));
            end = length.min(start + self.rng.random_range(1..=3));
            if start >= length {
                return turns;
            }
            turns.push(start..end);
        }
    }

    /// For each guest, its blocks. The host has the first block.
    fn blocks(&mut self, length: usize) -> Vec<Vec<Range<usize>>> {
        let shortest = if length >= 4 && self.rng.random_bool(0.7) { 2 } else { 1 };
        let most = (length / shortest).min(if self.rng.random_bool(0.85) { 4 } else { 7 + length / 20 });
        let count = self.rng.random_range(2..=most);
        let mut cuts =
            index::sample(&mut self.rng, length - count * (shortest - 1) - 1, count - 1).into_vec();
        cuts.sort_unstable();
        let starts = cuts.iter().zip(1..).map(|(cut, i)| cut + 1 + i * (shortest - 1));
        let starts: Vec<_> = starts.chain([length]).collect();
        let (mut writers, mut last) = (vec![Vec::new()], 0);
        for &[start, end] in starts.array_windows() {
            let earlier = if self.rng.random_bool(0.6) { 0 } else { self.rng.random_range(0..writers.len()) };
            last = if earlier != last && self.rng.random_bool(0.45) { earlier } else { writers.len() };
            writers.resize(writers.len().max(last + 1), Vec::new());
            writers[last].push(start..end);
        }
        writers.split_off(1)
    }

    /// Fills `blocks` with a run of the donor's paragraphs: its last if they end the document, and
    /// otherwise from its middle, so that openings and conclusions keep their places.
    fn replace(&mut self, paragraphs: &mut [Place], blocks: &[Range<usize>], donor: usize) -> Option<()> {
        let spare = self.texts[donor].paragraphs.len() - blocks.iter().map(Range::len).sum::<usize>();
        let first = match spare {
            _ if blocks.last()?.end == paragraphs.len() => spare,
            0 | 1 => spare,
            _ => self.rng.random_range(1..spare),
        };
        for (at, paragraph) in blocks.iter().cloned().flatten().zip(first..) {
            paragraphs[at] = (donor, paragraph);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn texts() -> Vec<Text> {
        let text = |i: usize| Text {
            domain: ["news", "novels", "machine"][i % 3].to_owned(),
            writer: if i % 3 == 2 { 99 } else { i as u64 % 18 },
            usage: if i % 3 == 2 { Use::Machine } else { Use::Freely },
            paragraphs: vec![["harbour tides", "orchard apples"][i % 2].to_owned(); 3 + i % 23],
        };
        (0..360).map(text).collect()
    }

    #[test]
    fn labels_follow_the_recipe_and_length_does_not_show_them() {
        let texts = texts();
        let mut splicer = Splicer::new(&texts, 1);
        let (mut lengths, mut recipes) = ([Vec::new(), Vec::new()], BTreeSet::new());
        for _ in 0..3000 {
            let Some(splice) = splicer.splice("news", Length::Whole) else {
                continue;
            };
            let writers: BTreeSet<_> = splice.paragraphs.iter().map(|&(t, _)| texts[t].writer).collect();
            assert_eq!(writers.len() > 1, splice.recipe > Recipe::TopicShift);
            assert!(splice.paragraphs.iter().all(|&(t, p)| p < texts[t].paragraphs.len()));
            assert_eq!(splice.paragraphs.iter().collect::<BTreeSet<_>>().len(), splice.paragraphs.len());
            lengths[usize::from(writers.len() > 1)].push(splice.paragraphs.len());
            recipes.insert(splice.recipe);
        }
        assert_eq!(recipes.len(), 8);
        let [one, several] = &lengths;
        let wins: i64 = one.iter().flat_map(|a| several.iter().map(move |b| b.cmp(a) as i64)).sum();
        let auc = 0.5 + wins as f64 / (2 * one.len() * several.len()) as f64;
        assert!((auc - 0.5).abs() < 0.04, "AUC {auc}");
    }

    #[test]
    fn a_seed_fixes_the_splices() {
        let texts = texts();
        let draw = |seed| Splicer::new(&texts, seed).splice("novels", Length::Part(3)).unwrap().paragraphs;
        assert_eq!(draw(3).len(), 3);
        assert_eq!(draw(3), draw(3));
        assert_ne!(draw(3), draw(4));
    }
}
