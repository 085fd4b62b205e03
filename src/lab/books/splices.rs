//! Long training documents by one writer, each with a twin by several.

use rand::seq::{IndexedMutRandom, IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::corpus::{GENRES, Part};
use crate::document::{Block, Document, Role, count_words};
use crate::stylometry::{Topics, Word, content_stem, words};

/// For each of [`GENRES`], the twins that start from one writer's several texts, and from one text as written.
const TWINS: [(usize, usize); GENRES.len()] =
    [(330, 200), (200, 0), (150, 0), (60, 0), (170, 70), (150, 0), (90, 0)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Kind {
    #[strum(serialize = "several texts")]
    Subjects,
    #[strum(serialize = "one text")]
    AsWritten,
    #[strum(serialize = "a whole book")]
    Book,
}

#[derive(Clone, Copy)]
struct Place {
    part: usize,
    /// The most words that are taken of it.
    words: usize,
    /// A part whose names and long words it borrows, as a co-author shares a book's people and subject.
    borrows: Option<usize>,
}

impl Place {
    fn whole(part: usize) -> Self {
        Self { part, words: usize::MAX, borrows: None }
    }
}

pub struct Splice {
    pub kind: Kind,
    pub genre: &'static str,
    pub fold: usize,
    places: Vec<Place>,
}

impl Splice {
    /// With the writer of each block.
    pub fn document(&self, parts: &[Part]) -> (Document, Vec<usize>) {
        let (mut document, mut writers) = (Document::default(), Vec::new());
        for place in &self.places {
            let (part, mut taken) = (&parts[place.part], 0);
            let lender = place.borrows.map(|lender| parts[lender].paragraphs.join(" ")).unwrap_or_default();
            let mut lent = Lender::new(&lender);
            for paragraph in &part.paragraphs {
                if taken < place.words {
                    taken += count_words(paragraph);
                    let text = lent.rewrite(paragraph);
                    document.blocks.push(Block {
                        text,
                        role: Role::Body,
                        span: 0..0,
                        continues: false,
                        choice: None,
                    });
                    writers.push(part.writer);
                }
            }
        }
        (document, writers)
    }
}

/// The words that carry a text's subject: those in lower case, and the others.
struct Lender<'a>([std::iter::Cycle<std::vec::IntoIter<&'a str>>; 2]);

impl<'a> Lender<'a> {
    fn class(word: &Word) -> Option<usize> {
        let is_capital = word.text.starts_with(char::is_uppercase);
        (content_stem(word).is_some() && (is_capital || word.text.len() > 5)).then_some(is_capital.into())
    }

    fn new(text: &'a str) -> Self {
        let words = words(text);
        let of = |class| {
            words
                .iter()
                .filter(|word| Self::class(word) == Some(class))
                .map(|word| word.text)
                .collect::<Vec<_>>()
        };
        Self([0, 1].map(|class| of(class).into_iter().cycle()))
    }

    fn rewrite(&mut self, text: &str) -> String {
        let (mut rewritten, mut at) = (String::new(), 0);
        for word in words(text) {
            if let Some(lent) = Self::class(&word).and_then(|class| self.0[class].next()) {
                rewritten.extend([&text[at..word.start], lent]);
                at = word.span().end;
            }
        }
        rewritten + &text[at..]
    }
}

struct Splicer<'a> {
    parts: &'a [Part],
    topics: Topics,
    rng: Pcg64,
}

impl Splicer<'_> {
    /// Up to `count` parts that follow one another in one text.
    fn run(&self, first: usize, count: usize) -> Vec<usize> {
        let is_same = |&next: &usize| {
            (self.parts[next].writer, &self.parts[next].texts)
                == (self.parts[first].writer, &self.parts[first].texts)
        };
        (first..self.parts.len()).take_while(is_same).take(count).collect()
    }

    /// Another writer's part, whose subject is as near to that of `host` as `own` is. It is by `writer` if one is given.
    fn stranger(&self, host: usize, own: usize, writer: Option<usize>, used: &[Place]) -> Option<usize> {
        let (cosines, host) = (self.topics.cosines(host), &self.parts[host]);
        let is_allowed = |&other: &usize| {
            let part = &self.parts[other];
            (part.source, part.fold) == (host.source, host.fold)
                && writer.map_or(part.writer != host.writer, |writer| part.writer == writer)
                && used.iter().all(|place| place.part != other)
        };
        let gap = |other: usize| (cosines[other] - cosines[own]).abs();
        (0..self.parts.len()).filter(is_allowed).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }

    /// The sections of a document by one writer, from different texts.
    fn subjects(&mut self, first: usize) -> Option<Vec<Vec<Place>>> {
        let count = *[2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 7].choose(&mut self.rng)?;
        let length = *[1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 10].choose(&mut self.rng)?;
        let mut others: Vec<_> = (0..self.parts.len())
            .filter(|&other| self.parts[other].writer == self.parts[first].writer)
            .collect();
        others.shuffle(&mut self.rng);
        let mut chosen = vec![first];
        for other in others {
            let texts = &self.parts[other].texts;
            let is_apart = |&own: &usize| {
                self.parts[own].texts.end() < texts.start() || texts.end() < self.parts[own].texts.start()
            };
            if chosen.len() < count && chosen.iter().all(is_apart) {
                chosen.push(other);
            }
        }
        let mut sections: Vec<Vec<_>> = chosen
            .iter()
            .map(|&part| self.run(part, length).into_iter().map(Place::whole).collect())
            .collect();
        if self.rng.random_bool(0.25) {
            sections.choose_mut(&mut self.rng)?[0].words = self.rng.random_range(1000..2000);
        }
        (sections.len() > 1).then_some(sections)
    }

    /// The same, from one text as written.
    fn as_written(&mut self, first: usize) -> Option<Vec<Vec<Place>>> {
        let count = *[2, 2, 2, 3, 4, 6, 8, 12, 20, 36].choose(&mut self.rng)?;
        let run = self.run(first, count);
        let length = *[1, 2, 2, run.len().div_ceil(2)].choose(&mut self.rng)?;
        let sections = run.chunks(length.min(run.len().div_ceil(2)));
        (run.len() > 1)
            .then(|| sections.map(|parts| parts.iter().copied().map(Place::whole).collect()).collect())
    }

    /// Other writers take one section, every second one, or all but the first.
    fn twin(&mut self, sections: &[Vec<Place>], kind: Kind) -> Option<Vec<Place>> {
        let (pattern, one) = (self.rng.random_range(0..4), self.rng.random_range(1..sections.len()));
        let borrows = kind == Kind::AsWritten && self.rng.random_bool(0.7);
        let (mut places, mut second) = (sections[0].clone(), None);
        for (index, section) in sections.iter().enumerate().skip(1) {
            if pattern == 0 && index != one || pattern == 1 && index % 2 == 0 {
                places.extend(section);
                continue;
            }
            let (host, own) = (sections[index - 1][0].part, section[0].part);
            let first = self.stranger(host, own, second, &places)?;
            second = (pattern == 1).then_some(self.parts[first].writer);
            let replace =
                |(part, own): (usize, &Place)| Place { part, borrows: borrows.then_some(own.part), ..*own };
            places.extend(self.run(first, section.len()).into_iter().zip(section).map(replace));
        }
        Some(places)
    }
}

pub fn splices(parts: &[Part]) -> Vec<Splice> {
    let topics = Topics::new(parts.iter().map(|part| part.paragraphs.join(" ")));
    let (mut splicer, mut all) = (Splicer { parts, topics, rng: Pcg64::seed_from_u64(0) }, Vec::new());
    let splice = |kind, places: Vec<Place>| Splice {
        kind,
        genre: parts[places[0].part].genre,
        fold: parts[places[0].part].fold,
        places,
    };
    for (genre, (subjects, as_written)) in GENRES.into_iter().zip(TWINS) {
        let own: Vec<_> = (0..parts.len()).filter(|&part| parts[part].genre == genre).collect();
        for (kind, count) in [(Kind::Subjects, subjects), (Kind::AsWritten, as_written)] {
            let mut draw = || {
                let first = *own.choose(&mut splicer.rng)?;
                let sections =
                    if kind == Kind::Subjects { splicer.subjects(first) } else { splicer.as_written(first) }?;
                Some([sections.concat(), splicer.twin(&sections, kind)?])
            };
            all.extend(
                (0..100 * count)
                    .filter_map(|_| draw())
                    .take(count)
                    .flatten()
                    .map(|places| splice(kind, places)),
            );
        }
    }
    let novels: Vec<_> = (0..parts.len()).filter(|&part| parts[part].genre == "novels").collect();
    let books = novels.chunk_by(|&a, &b| splicer.run(a, 2).contains(&b));
    all.extend(books.map(|book| splice(Kind::Book, book.iter().copied().map(Place::whole).collect())));
    all
}
