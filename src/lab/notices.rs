//! Moderators' notices, spliced into Reddit's threads.
//!
//! The easy and medium sets are full of notices, but nearly all are copies of a few that the validation
//! sets have too, and so are barred from training. The rare others stand in for them.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::examples::{Examples, Place};
use super::sources::{Kind, Source};
use crate::detect::{Grain, Profile};
use crate::document::sentence_units;
use crate::style::words;

/// The share of documents that get one, and its most paragraphs.
const SHARE: f64 = 0.25;
const LONGEST: usize = 3;

fn is_notice(paragraphs: &[&str]) -> bool {
    let text = paragraphs.join(" ");
    let used: BTreeSet<_> = words(&text).into_iter().map(|word| word.lower).collect();
    let has = |any: &str| any.split(' ').any(|word| used.contains(word));
    has("subreddit moderators modmail submission submissions")
        && has("please removed reminder")
        && has("we our your")
}

/// Adds one of the notices among `sources` to some of the examples of a profile that has them.
pub fn add(examples: &mut Examples, profile: Profile, sources: &[Source]) {
    let runs = sources
        .iter()
        .filter(|s| s.kind == Kind::RedditParagraphs)
        .flat_map(|s| s.units.chunk_by(|a, b| a.writer == b.writer));
    let runs = runs.map(|run| run.iter().map(|unit| unit.text.as_str()).collect::<Vec<_>>());
    let notices = Vec::from_iter(runs.filter(|run| is_notice(run)).collect::<BTreeSet<_>>());
    let (rng, Examples { texts, all }) = (&mut Pcg64::seed_from_u64(profile as u64), examples);
    for example in
        all.iter_mut().filter(|_| profile.id().ends_with("easy") || profile.id().ends_with("medium"))
    {
        if !rng.random_bool(SHARE) || !example.complete {
            continue;
        }
        let count = rng.random_range(1..=LONGEST);
        let paragraphs: Vec<_> =
            notices.choose(rng).into_iter().flat_map(|notice| notice.choose_multiple(rng, count)).collect();
        let first = texts.len();
        for paragraph in paragraphs {
            match profile.grain() {
                Grain::Paragraphs => texts.push((*paragraph).to_owned()),
                Grain::Sentences => texts
                    .extend(sentence_units(paragraph).into_iter().take(4).map(|s| paragraph[s].to_owned())),
            }
        }
        let places = &mut example.places;
        let turns = (0..=places.len())
            .filter(|&at| at % places.len() == 0 || places[at].author != places[at - 1].author);
        let at = *turns.collect::<Vec<_>>().choose(rng).unwrap_or(&0);
        places.splice(
            at..at,
            (first..texts.len()).map(|text| Place { text, author: 99, continues: false, after_gap: false }),
        );
    }
}
