//! Long texts, made by shuffling the sentences of short ones that were written for the demo and for these tests.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

macro_rules! demo {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../../demo/authors/", $file, ".txt"))),*) };
}

pub const DIARIST: &str = demo!("Diarist/allotment", "Diarist/bicycle", "Diarist/choir");
pub const ESSAYIST: &str = demo!("Essayist/clocks", "Essayist/maps", "Essayist/queues");
pub const REPORTER: &str = demo!("Reporter/ferry", "Reporter/library", "Reporter/market");

pub const CLERK: &str = "Le conseil, ayant entendu le rapport de la commission, décide que les travaux du pont \
    seront achevés avant la fin de l'année. Les dépenses de la commune, dont le détail figure en annexe, ont été \
    approuvées par la majorité des membres. Il est rappelé que les demandes de permis doivent être déposées à la \
    mairie, dans les délais prévus par la loi. La gestion des eaux, qui relève du syndicat, fera l'objet d'une étude \
    au cours du prochain trimestre. Les habitants du quartier, informés par voie d'affiche, pourront consulter le \
    dossier pendant un mois. Le montant de la taxe, fixé par la délibération précédente, demeure inchangé pour les \
    commerces du centre. Une convention, conclue avec le département, précise les conditions de l'entretien des routes.";
pub const FRIEND: &str = "Bon, je te raconte ! Moi je voulais pas y aller, tu vois. Et puis il a plu... mais alors \
    vraiment plu ! On a couru, on a ri, on était trempés. Tu me crois pas ? Je te jure que si. Après j'ai plus \
    retrouvé mon sac... c'est tout moi, ça. Elle m'a dit non, et moi j'ai dit si ! Bref, on est rentrés à pied. \
    J'ai même pas eu froid. Tu viens quand, toi ? On t'attend, hein.";

/// Paragraphs of four sentences of `source`, with at least `words` words in all.
pub fn paragraphs(source: &str, words: usize) -> Vec<String> {
    let source = source.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentences: Vec<_> = source.split_inclusive(". ").map(str::trim).collect();
    let (mut rng, mut written) = (rand_pcg::Pcg64::seed_from_u64(words as u64), 0);
    let next = || {
        let paragraph = sentences.sample(&mut rng, 4).copied().collect::<Vec<_>>().join(" ");
        let is_wanted = written < words;
        written += paragraph.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        is_wanted.then_some(paragraph)
    };
    std::iter::from_fn(next).collect()
}

/// A text of these parts, and the boundaries between them.
pub fn joined(parts: &[Vec<String>]) -> (String, Vec<usize>) {
    let ends = (1..parts.len()).map(|count| parts[..count].iter().map(Vec::len).sum::<usize>() - 1);
    (parts.concat().join("\n\n"), ends.collect())
}
