//! Draws checks of a single candidate, and exports their terms.

use std::path::Path;

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::lineups::{large, shortened};
use super::writers::{self, Profiles, Source, Writer, id};
use crate::attribute::{LITTLE, sample, verify};
use crate::lab::arrays::Arrays;
use crate::stylometry::Topics;

/// Draws for each unit of a source's weight.
const DRAWS: f32 = 200.0;
/// The most texts of one writer that are used.
const TEXTS: usize = 30;
/// Bytes from which a text is long, and the sources whose texts are also joined to that length.
const LONG: usize = 9000;
const JOINED: [&str; 4] = ["essays", "columns", "opensource-com", "proposals"];

/// A candidate's texts, and four others. Two are theirs: any one, and the one that is furthest in subject. Two are
/// other writers' of the source: any one, and the nearest in subject.
struct Check<'a> {
    known: Vec<&'a str>,
    unknown: [&'a str; 4],
    /// The ids of all writers involved.
    writers: Vec<u32>,
}

fn draw(source: &Source) -> Vec<Check<'_>> {
    let (rng, writers) = (&mut Pcg64::seed_from_u64(0), source.with(2));
    let of_writer = |index: usize| {
        sample(writers[index].texts.iter().collect(), TEXTS).into_iter().map(move |text| (index, text))
    };
    let texts: Vec<(usize, &String)> = (0..writers.len()).flat_map(of_writer).collect();
    let topics = Topics::new(texts.iter().map(|(_, text)| text[..text.floor_char_boundary(8000)].to_owned()));
    let one = |_| {
        let candidate = rng.random_range(0..writers.len());
        let mut own: Vec<_> = (0..texts.len()).filter(|&text| texts[text].0 == candidate).collect();
        own.shuffle(rng);
        let known = &own[..(10f32.powf(rng.random()) as usize).min(own.len() - 1)];
        let (theirs, others): (Vec<_>, Vec<_>) = topics
            .nearest(known[0], usize::MAX, |text| !known.contains(&text))
            .into_iter()
            .partition(|text| own.contains(text));
        let unknown = [*theirs.choose(rng)?, *theirs.last()?, *others.choose(rng)?, others[0]];
        let mut cut = |&text: &usize| {
            let whole = texts[text].1.as_str();
            Some(shortened(whole, rng)).filter(|start| start.len() >= LITTLE).unwrap_or(whole)
        };
        Some(Check {
            known: known.iter().map(&mut cut).collect(),
            unknown: unknown.each_ref().map(cut),
            writers: unknown.iter().map(|&text| id(source, writers[texts[text].0])).collect(),
        })
    };
    (0..(DRAWS * source.weight()) as usize).filter_map(one).collect()
}

/// `source` with texts of about 2,000 words, each joined from several. Otherwise, all long texts would be of genres
/// whose writers are much alike.
fn lengthened(source: &Source) -> Source {
    let writer = |writer: &Writer| {
        let mut texts = vec![String::new()];
        for text in &writer.texts {
            texts.extend(texts.last().is_some_and(|last| last.len() > LONG).then(String::new));
            texts.last_mut().into_iter().for_each(|last| *last = format!("{last}{text}\n\n"));
        }
        texts.retain(|text| text.len() > LONG);
        Writer { name: writer.name.clone(), texts, unknown: Vec::new() }
    };
    Source { name: source.name.clone(), writers: source.writers.iter().map(writer).collect() }
}

pub fn export(data: &Path, work: &Path, models: &Path) -> Result<()> {
    let (mut sources, profiles) = (writers::training(data)?, Profiles::new(models)?);
    // Passages of one novel are too much alike, so whole books take their place.
    sources.retain(|source| source.name != "novels");
    let joined: Vec<_> =
        sources.iter().filter(|source| JOINED.contains(&source.name.as_str())).map(lengthened).collect();
    sources.extend(joined);
    sources.push(writers::books(&data.join("books/train"))?);
    let mut arrays = Arrays::default();
    for (index, Check { known, unknown, writers }) in large(&sources).into_iter().flat_map(draw).enumerate() {
        let sides =
            [&known[..], &unknown].map(|texts| Vec::from_iter(texts.iter().map(|text| profiles.of(text))));
        let [known, unknown] =
            sides.each_ref().map(|side| Vec::from_iter(side.iter().map(|profile| &**profile)));
        let outsiders = profiles.outsiders_without(&writers, index % 2 == 0);
        arrays.extend("terms", verify::terms(&known, &unknown, &outsiders).concat());
        arrays.push("writer", i64::from(writers[0]));
    }
    arrays.write(&work.join("attribution-checks.safetensors"))
}
