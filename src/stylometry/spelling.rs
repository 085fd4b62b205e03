//! British and American spellings.

const OUR: &[&str] =
    &["behavi", "col", "endeav", "fav", "flav", "harb", "hon", "hum", "lab", "neighb", "rum"];
const OUR_ENDINGS: &[&str] = &["", "s", "ed", "ing", "al", "able", "ite", "ites", "ful", "hood", "hoods"];

const ISE: &[&str] = &[
    "apologi",
    "authori",
    "categori",
    "characteri",
    "civili",
    "critici",
    "customi",
    "emphasi",
    "generali",
    "globali",
    "initiali",
    "maximi",
    "minimi",
    "moderni",
    "normali",
    "optimi",
    "organi",
    "prioriti",
    "privati",
    "reali",
    "recogni",
    "speciali",
    "stabili",
    "standardi",
    "summari",
    "utili",
    "visuali",
    "analy",
];
const ISE_ENDINGS: &[&str] = &["e", "ed", "ing", "ation", "ations"];

const BRITISH: &[&str] = &[
    "catalogue",
    "centre",
    "centres",
    "defence",
    "fibre",
    "grey",
    "labelled",
    "learnt",
    "licence",
    "metre",
    "metres",
    "modelling",
    "offence",
    "programme",
    "programmes",
    "sceptical",
    "theatre",
    "travelled",
    "travelling",
    "whilst",
];
const AMERICAN: &[&str] = &[
    "catalog",
    "center",
    "centers",
    "defense",
    "fiber",
    "gotten",
    "gray",
    "labeled",
    "modeling",
    "offense",
    "skeptical",
    "theater",
    "traveled",
    "traveling",
];

/// Whether `lower` is one of `stems`, then `middle`, then one of `endings`.
fn is_built(lower: &str, stems: &[&str], middle: &str, endings: &[&str]) -> bool {
    lower.contains(middle)
        && stems
            .iter()
            .filter_map(|stem| lower.strip_prefix(stem)?.strip_prefix(middle))
            .any(|ending| endings.contains(&ending))
}

pub fn is_british(lower: &str) -> bool {
    lower.len() > 3
        && (BRITISH.contains(&lower)
            || is_built(lower, OUR, "our", OUR_ENDINGS)
            || is_built(lower, ISE, "s", ISE_ENDINGS))
}

pub fn is_american(lower: &str) -> bool {
    lower.len() > 3
        && (AMERICAN.contains(&lower)
            || is_built(lower, OUR, "or", OUR_ENDINGS)
            || is_built(lower, ISE, "z", ISE_ENDINGS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_two_apart_and_leaves_shared_words_alone() {
        for (british, american) in [("favourite", "favorite"), ("organised", "organized"), ("grey", "gray")] {
            assert!(is_british(british) && !is_american(british));
            assert!(is_american(american) && !is_british(american));
        }
        for shared in ["laboratory", "humorous", "analysis", "realism", "hour"] {
            assert!(!is_british(shared) && !is_american(shared), "{shared}");
        }
    }
}
