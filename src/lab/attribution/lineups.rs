//! Draws lineups of every size from real writers, and exports their terms.

use std::path::Path;

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::writers::{self, Profiles, Source, Writer, id};
use crate::attribute::centroids::Centroid;
use crate::attribute::lineup::{Counted, ENGLISH_TERMS, Lineup};
use crate::lab::arrays::Arrays;

/// How the known texts of a drawn lineup are shared out.
pub const REGIMES: [&str; 3] = ["Equal amounts", "Unequal amounts", "One text each"];
/// The unknown texts of a lineup that are by a candidate. Half as many again are by strangers.
const OWN: usize = 10;
/// Bytes from which a text is a book.
const BOOK: usize = 60_000;

/// One drawn lineup.
pub struct Drawn<'a> {
    pub known: Vec<(usize, &'a str)>,
    /// Each with its candidate, or `None` for a stranger's.
    pub unknown: Vec<(Option<usize>, &'a str)>,
    source: &'a Source,
    /// The ids of all writers involved.
    writers: Vec<u32>,
}

/// One time in three, only the start of `text`: of an article at least 500 bytes, and of a book 8,000.
pub fn shortened<'a>(text: &'a str, rng: &mut Pcg64) -> &'a str {
    let bytes = match text.len() {
        _ if rng.random_ratio(2, 3) => usize::MAX,
        ..BOOK => 500 << rng.random_range(0..4),
        _ => 8000 << (2 * rng.random_range(0..3)),
    };
    &text[..text.floor_char_boundary(bytes)]
}

/// With `can_mix`, one lineup in six has candidates of several sources, and some strangers are of another.
/// With `profiles`, the candidates are look-alikes.
pub fn draw<'a>(sources: &[&'a Source], can_mix: bool, profiles: Option<&Profiles>, seed: u64) -> Drawn<'a> {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let pick =
        |rng: &mut Pcg64| *sources.choose_weighted(rng, |source| source.weight()).expect("there are sources");
    let (source, regime) = (pick(rng), seed as usize % REGIMES.len());
    let count = (2.0 * 15f32.powf(rng.random::<f32>().powf(1.8))) as usize;
    // Half of the lineups are of prolific writers, where a source has them.
    let prolific = Some(source.with(8)).filter(|writers| writers.len() > 5 && rng.random());
    let mut pool = prolific.unwrap_or_else(|| source.with(2));
    pool.shuffle(rng);
    let wanted = pool.len().min(count + OWN / 2);
    if let Some(profiles) = profiles {
        let style = |writer: &Writer| {
            let texts: Vec<_> = writer.texts.iter().take(4).map(|text| profiles.of(text)).collect();
            Centroid::new(&Vec::from_iter(texts.iter().map(|text| text.weighted()))).mean.normalize()
        };
        let first = style(pool[0]);
        pool.sort_by_cached_key(|writer| (-1e6 * style(writer).dot(&first)) as i32);
        pool[..wanted].shuffle(rng);
        // Half of the strangers are any writers of the source.
        pool[(count + 2).min(wanted)..].shuffle(rng);
    }
    let mut writers: Vec<_> = pool[..wanted].iter().map(|&writer| (source, writer)).collect();
    let (count, is_mixed) = (count.min(wanted - 2), can_mix && profiles.is_none() && rng.random_ratio(1, 6));
    for index in 1..writers.len() {
        let other = match index < count {
            true if is_mixed => pick(rng),
            false if is_mixed => writers[rng.random_range(0..count)].0,
            false if can_mix && rng.random_ratio(1, 5) => pick(rng),
            _ => continue,
        };
        let is_new = |writer: &&&Writer| writers.iter().all(|(_, old)| old.name != writer.name);
        writers[index] =
            other.with(2).choose(rng).filter(is_new).map_or(writers[index], |&writer| (other, writer));
    }

    let (equal, is_cut) = (2.0 * 8f32.powf(rng.random()), rng.random_ratio(1, 4));
    let (mut known, mut spare) = (Vec::new(), Vec::new());
    for (candidate, (_, writer)) in writers.iter().enumerate() {
        let mut texts: Vec<_> = writer.texts.iter().map(String::as_str).collect();
        texts.shuffle(rng);
        let wanted =
            if candidate < count { [equal, 48f32.powf(rng.random()), 1.0][regime] as usize } else { 0 };
        let mut rest = texts.split_off(wanted.min(texts.len() - usize::from(writer.unknown.is_empty())));
        if !writer.unknown.is_empty() {
            rest = writer.unknown.sample(rng, OWN).map(String::as_str).collect();
        }
        spare.push(rest);
        known.extend(
            texts.into_iter().map(|text| (candidate, if is_cut { shortened(text, rng) } else { text })),
        );
    }
    // Each writer takes a turn, so that one with more texts is not the author more often.
    let mut unknown = Vec::new();
    for (group, total) in [(0..count, OWN), (count..writers.len(), OWN / 2)] {
        let rounds = spare[group.clone()].iter().map(Vec::len).min().unwrap_or(0).max(1);
        for (round, index) in
            (0..rounds).flat_map(|round| group.clone().map(move |index| (round, index))).take(total)
        {
            unknown.push(((index < count).then_some(index), shortened(spare[index][round], rng)));
        }
    }
    Drawn {
        known,
        unknown,
        source,
        writers: writers.iter().map(|(source, writer)| id(source, writer)).collect(),
    }
}

/// The sources that have enough writers for lineups.
pub fn large(sources: &[Source]) -> Vec<&Source> {
    sources.iter().filter(|source| source.with(2).len() > 5).collect()
}

/// Exports this many lineups of prose, a third as many of fan fiction, and a tenth as many of books.
pub fn export(draws: u64, data: &Path, work: &Path, models: &Path) -> Result<()> {
    let (prose, fiction) = (writers::training(data)?, writers::collection(&data.join("attribution18"))?);
    let (books, profiles) = ([writers::books(&data.join("books/train"))?], Profiles::new(models)?);
    let mut arrays = Arrays::default();
    for (kind, (sources, draws)) in
        [(&prose[..], draws), (&fiction, draws / 3), (&books, draws / 10)].into_iter().enumerate()
    {
        let sources = large(sources);
        let answer = |seed| {
            let Drawn { known, unknown, source, writers } =
                draw(&sources, kind == 0, (kind == 0 && seed % 5 == 0).then_some(&profiles), seed);
            let texts = || known.iter().map(|text| text.1).chain(unknown.iter().map(|text| text.1));
            let all: Vec<_> = texts().map(|text| profiles.of(text)).collect();
            let mut counted = texts().zip(&all).map(|(text, profile)| Counted { text, profile });
            let own: Vec<_> = known.iter().map(|text| text.0).zip(&mut counted).collect();
            let outsiders = profiles.outsiders_without(&writers, seed % 2 == 0);
            let terms = Lineup::new(&own, &Vec::from_iter(counted), &outsiders, &|_, _| ()).terms;
            (
                seed,
                id(source, &Writer::default()) >> 16,
                unknown.iter().map(|text| text.0).zip(terms).collect::<Vec<_>>(),
            )
        };
        for (seed, source, answers) in (0..draws).into_par_iter().map(answer).collect::<Vec<_>>() {
            for (author, terms) in answers {
                arrays.extend("lineup", [kind as i64, seed as i64, source.into()]);
                arrays.push("author", author.map_or(-1, |author| author as i32));
                arrays.push("english", u8::from(terms.is_english));
                arrays.push("candidates", terms.rows.len() as i32);
                arrays.extend("terms", terms.rows.concat());
            }
        }
    }
    arrays.push("english_terms", ENGLISH_TERMS as i32);
    arrays.write(&work.join("attribution-lineups.safetensors"))
}
