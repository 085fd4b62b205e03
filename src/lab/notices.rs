//! Replaces the moderators' notices in Reddit's threads that the leakage filter would remove.
//!
//! The easy and medium sets are full of notices. Nearly all are copies of a few that the validation sets
//! also have. Removing them would change the shape of the documents, so rarer notices take their places.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rustc_hash::{FxHashMap, FxHashSet};

use super::leakage::{LeakageFilter, fingerprints};
use super::source::{Kind, Source};
use crate::document::sentence_units;
use crate::model::UnitKind;
use crate::stylometry::{is_moderation_word, words};

/// Text that occurs in more documents than this is a notice, not a comment.
const MOST_COPIES: usize = 8;

fn is_notice(paragraph: &str) -> bool {
    let all: Vec<_> = words(paragraph).into_iter().map(|word| word.lower).collect();
    let used: BTreeSet<_> = all.iter().filter(|word| is_moderation_word(word)).collect();
    let has = |any: &str| any.split(' ').any(|word| all.iter().any(|own| own == word));
    used.len() >= 2.max(all.len() / 30)
        && has("subreddit moderators mods modmail submission submissions removed")
        && has("we our your please")
}

/// The notices among `sources`, each as its units.
fn replacements(sources: &[Source], unit_kind: UnitKind) -> Vec<Vec<&str>> {
    let units = sources.iter().filter(|s| s.kind == Kind::RedditParagraphs).flat_map(|s| &s.units);
    let notices: BTreeSet<_> = units.map(|unit| unit.text.as_str()).filter(|text| is_notice(text)).collect();
    let cut = |notice| match unit_kind {
        UnitKind::Paragraphs => vec![notice],
        UnitKind::Sentences => sentence_units(notice).into_iter().map(|range| &notice[range]).collect(),
    };
    notices.into_iter().map(cut).collect()
}

/// Keeps the `whole` documents whose only leaked units are notices, and replaces those with notices
/// from `sources`.
pub fn replace_notices(
    mut whole: Vec<Source>,
    unit_kind: UnitKind,
    leakage: &LeakageFilter,
    sources: &[Source],
) -> Vec<Source> {
    let mut copies: FxHashMap<u64, usize> = FxHashMap::default();
    for source in &whole {
        let own: FxHashSet<_> = source.units.iter().flat_map(|unit| fingerprints(&unit.text)).collect();
        own.into_iter().for_each(|fingerprint| *copies.entry(fingerprint).or_default() += 1);
    }
    let (notices, rng) = (replacements(sources, unit_kind), &mut Pcg64::seed_from_u64(0));
    let mut supply = std::iter::from_fn(|| notices.choose(rng)).flatten();
    whole.retain_mut(|source| {
        source.units.iter_mut().filter(|unit| leakage.has(&unit.text)).all(|unit| {
            let recurs = fingerprints(&unit.text).iter().any(|print| copies[print] > MOST_COPIES);
            supply.next().filter(|_| recurs).map(|&text| unit.text = text.to_owned()).is_some()
        })
    });
    whole
}
