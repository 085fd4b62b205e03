//! Which texts are long, and what is read of them.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::detect::language::are_english;
use crate::document::{Block, Document, Role, count_words};
use crate::stylometry::Stream;

/// The words from which an English text is long.
const LONG: usize = 4000;
/// The same in other languages, in which shorter texts get no verdict at all.
const LONG_IN_OTHER_LANGUAGE: usize = 3000;

/// A text has dialogue if this share of its paragraphs opens with speech.
const DIALOGUE: f32 = 0.3;
const OPENS_SPEECH: [char; 11] = ['"', '\'', '“', '‘', '„', '«', '»', '「', '—', '–', '-'];
/// It is told in the first person if this share of its words is "I".
const FIRST_PERSON: f32 = 0.015;

/// The language of a long text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    English,
    Other,
}

impl Language {
    /// `None` if the document is not long.
    pub(crate) fn if_long(document: &Document) -> Option<Self> {
        let texts: Vec<_> =
            document.blocks.iter().filter(|block| is_read(block)).map(|block| block.text.as_str()).collect();
        match texts.iter().map(|text| count_words(text)).sum::<usize>() {
            words if words < LONG_IN_OTHER_LANGUAGE || texts.len() < 2 => None,
            _ if !are_english(&texts) => Some(Self::Other),
            words => (words >= LONG).then_some(Self::English),
        }
    }
}

/// Lines of dialogue count too: they are too short to compare, but they add up.
pub fn is_read(block: &Block) -> bool {
    block.is_running_text() || block.choice.is_none() && block.role == Role::Short
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading {
    /// How many have its text. A signature or a running title has many copies.
    pub copies: usize,
    pub block: usize,
}

/// A line that ends in a colon only leads into a speech or a list.
fn is_heading(block: &Block) -> bool {
    block.role == Role::Heading && !block.text.ends_with(':')
}

/// The paragraphs of a long document that are read, as one stream.
pub struct LongText {
    /// Their indices among the document's blocks.
    pub blocks: Vec<usize>,
    /// For each, the heading that stands between it and the one before. Of several, it is the first of the rarest.
    pub headings: Vec<Option<Heading>>,
    /// For each, and for the end, the words before it.
    pub words: Vec<usize>,
    pub stream: Stream,
    pub has_dialogue: bool,
    /// It has dialogue, or is told in the first person.
    pub is_narrative: bool,
}

impl LongText {
    pub fn new(document: &Document) -> Self {
        let (mut blocks, mut headings, mut words) = (Vec::new(), Vec::new(), vec![0]);
        let (mut heading, mut total) = (None, 0);
        let mut copies: FxHashMap<&str, usize> = FxHashMap::default();
        for block in document.blocks.iter().filter(|block| is_heading(block)) {
            *copies.entry(&block.text).or_default() += 1;
        }
        for (index, block) in document.blocks.iter().enumerate() {
            if is_read(block) {
                total += count_words(&block.text);
                blocks.push(index);
                headings.push(heading.take());
                words.push(total);
            } else if is_heading(block) {
                heading =
                    heading.into_iter().chain([Heading { copies: copies[&*block.text], block: index }]).min();
            }
        }
        let texts = || blocks.iter().map(|&index| document.blocks[index].text.as_str());
        let speeches = texts().filter(|text| text.starts_with(OPENS_SPEECH)).count();
        let has_dialogue = speeches as f32 >= DIALOGUE * blocks.len() as f32;
        let first_person = texts().flat_map(|text| text.split(' ')).filter(|word| *word == "I").count();
        let is_narrative = has_dialogue || first_person as f32 >= FIRST_PERSON * total as f32;
        Self { stream: Stream::new(texts()), blocks, headings, words, has_dialogue, is_narrative }
    }

    /// The paragraphs that follow a heading.
    pub fn after_headings(&self) -> impl Iterator<Item = usize> {
        (0..self.blocks.len()).filter(|&paragraph| self.headings[paragraph].is_some())
    }

    /// The words that are read in some of the document's blocks.
    pub fn words_in(&self, blocks: &Range<usize>) -> usize {
        let before = |block: usize| self.words[self.blocks.partition_point(|&read| read < block)];
        before(blocks.end) - before(blocks.start)
    }

    /// About how many words stand before a token.
    pub fn words_before(&self, token: usize) -> usize {
        let (paragraph, starts) = (self.paragraph_at(token), &self.stream.starts);
        let tokens = starts.get(paragraph + 1).unwrap_or(&self.stream.len()) - starts[paragraph];
        let words = self.words[paragraph + 1] - self.words[paragraph];
        self.words[paragraph]
            + (words as f32 * (token - starts[paragraph]) as f32 / tokens.max(1) as f32) as usize
    }

    /// The paragraph that holds a token.
    pub fn paragraph_at(&self, token: usize) -> usize {
        self.stream.starts.partition_point(|&start| start <= token).saturating_sub(1)
    }
}
