//! Reddit's threads, with stand-ins for the moderators' notices that are barred from training.
//!
//! The easy and medium sets are full of notices, nearly all of them copies of a few that the validation
//! sets have too. Cutting them out would leave documents of another shape than the real ones, so the
//! rare other notices take their places.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rustc_hash::{FxHashMap, FxHashSet};

use super::copies::{Barred, fingerprints};
use super::sources::{Kind, Source};
use crate::detect::Grain;
use crate::document::sentence_units;
use crate::style::{is_housekeeping, words};

/// What is in more documents of a set than this is a notice, and no writer's comment.
const MOST_COPIES: usize = 8;

fn is_notice(paragraph: &str) -> bool {
    let all: Vec<_> = words(paragraph).into_iter().map(|word| word.lower).collect();
    let used: BTreeSet<_> = all.iter().filter(|word| is_housekeeping(word)).collect();
    let has = |any: &str| any.split(' ').any(|word| all.iter().any(|own| own == word));
    used.len() >= 2.max(all.len() / 30)
        && has("subreddit moderators mods modmail submission submissions removed")
        && has("we our your please")
}

/// The notices among `sources`, each as its units.
fn stand_ins(sources: &[Source], grain: Grain) -> Vec<Vec<&str>> {
    let units = sources.iter().filter(|s| s.kind == Kind::RedditParagraphs).flat_map(|s| &s.units);
    let notices: BTreeSet<_> = units.map(|unit| unit.text.as_str()).filter(|text| is_notice(text)).collect();
    let cut = |notice| match grain {
        Grain::Paragraphs => vec![notice],
        Grain::Sentences => sentence_units(notice).into_iter().map(|range| &notice[range]).collect(),
    };
    notices.into_iter().map(cut).collect()
}

/// Those of the `whole` documents in which nothing but notices is barred, with notices from `sources`
/// in place of these.
pub fn mend(mut whole: Vec<Source>, grain: Grain, barred: &Barred, sources: &[Source]) -> Vec<Source> {
    let mut copies: FxHashMap<u64, usize> = FxHashMap::default();
    for source in &whole {
        let own: FxHashSet<_> = source.units.iter().flat_map(|unit| fingerprints(&unit.text)).collect();
        own.into_iter().for_each(|fingerprint| *copies.entry(fingerprint).or_default() += 1);
    }
    let (notices, rng) = (stand_ins(sources, grain), &mut Pcg64::seed_from_u64(0));
    let mut supply = std::iter::from_fn(|| notices.choose(rng)).flatten();
    whole.retain_mut(|source| {
        source.units.iter_mut().filter(|unit| barred.has(&unit.text)).all(|unit| {
            let recurs = fingerprints(&unit.text).iter().any(|print| copies[print] > MOST_COPIES);
            supply.next().filter(|_| recurs).map(|&text| unit.text = text.to_owned()).is_some()
        })
    });
    whole
}
