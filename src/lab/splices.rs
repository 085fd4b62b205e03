//! Examples like PAN 2017's, whose own set is tiny: splices of prose, by sentence.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::examples::{Examples, Origin};
use super::source::{Kind, MACHINE_DOMAIN, Source, Unit};
use crate::document::sentence_units;
use crate::pan::build::splice::{Length, Splicer, Text, Use};

/// The domains that splices start from, with their shares.
const DOMAINS: [(&str, u32); 7] = [
    ("columns", 15),
    ("essays", 15),
    ("news", 15),
    ("novels", 15),
    ("web-essays", 12),
    (MACHINE_DOMAIN, 2),
    ("technical", 16),
];

/// The paragraphs of each text that are used.
const OPENING: usize = 20;
/// The share of paragraph breaks that an example loses, with how often it is drawn.
const BREAKS_LOST: [(f64, u32); 3] = [(1.0, 65), (0.3, 20), (0.0, 15)];

fn prose_text(source: &Source) -> Option<Text> {
    let (domain, usage) = match source.kind {
        Kind::Prose if source.domain == MACHINE_DOMAIN => (MACHINE_DOMAIN, Use::Machine),
        Kind::Prose => (source.domain.as_str(), Use::Freely),
        Kind::Technical => ("technical", Use::Freely),
        _ => return None,
    };
    let paragraphs = source.units.iter().take(OPENING).map(|unit| unit.text.clone()).collect();
    Some(Text { domain: domain.to_owned(), writer: source.units[0].writer, usage, paragraphs })
}

/// `count` splices of the prose among `sources`.
pub fn of<'a>(sources: impl Iterator<Item = &'a Source>, count: usize) -> Examples {
    let texts: Vec<_> = sources.filter_map(prose_text).collect();
    let (mut splicer, mut rng) = (Splicer::new(&texts, 0), Pcg64::seed_from_u64(1));
    let mut examples = Examples::default();
    while examples.all.len() < count {
        let domain = DOMAINS.choose_weighted(&mut rng, |domain| domain.1).unwrap_or(&DOMAINS[0]).0;
        let length = if rng.random() { Length::Part(rng.random_range(2..=OPENING)) } else { Length::Whole };
        let Some(splice) = splicer.splice(domain, length) else { continue };
        let lost = BREAKS_LOST.choose_weighted(&mut rng, |lost| lost.1).map_or(1.0, |lost| lost.0);
        let mut units = Vec::new();
        for (text, paragraph) in splice.paragraphs {
            let (writer, paragraph) = (texts[text].writer, &texts[text].paragraphs[paragraph]);
            let joined = !units.is_empty() && rng.random_bool(lost);
            units.extend(sentence_units(paragraph).into_iter().enumerate().map(|(index, range)| Unit {
                continues: joined || index > 0,
                ..Unit::new(&paragraph[range], writer)
            }));
        }
        examples.push(&units, Origin::Built, true);
    }
    examples
}
