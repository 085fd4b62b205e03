//! The ways in which the overview papers divide a dataset's documents.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::truth::{Item, Truth};
use crate::numeric::number_by_appearance;
use crate::pan::build::change_places;
use crate::pan::{Answers, Edition, Task};
use crate::report::table::range;

/// A division with more groups than this would say nothing.
const MOST_BINS: usize = 400;

/// The title of the one division whose groups are classes.
pub const BY_AUTHOR: &str = "Author";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub name: String,
    /// Indices of documents, in order.
    pub members: Vec<usize>,
}

/// A group's place in the order of groups, and its name.
type Key = (usize, String);

/// The true number of authors, if the truth gives it.
pub fn authors(truth: &Answers) -> Option<usize> {
    let distinct =
        |authors: &[i64]| number_by_appearance(authors).into_iter().max().map(|most| most as usize);
    let stated = truth.labels(Task::AuthorCount).map(|count| count[0] as usize);
    stated
        .or(truth.labels(Task::ParagraphAuthors).and_then(distinct))
        .or(changes(truth).filter(|&n| n < 2).map(|n| n + 1))
}

/// The number of changes, if the answers give it.
pub fn changes(answers: &Answers) -> Option<usize> {
    let listed =
        answers.labels(Task::Changes).map(|changes| changes.iter().filter(|&&change| change != 0).count());
    let by_author =
        answers.labels(Task::ParagraphAuthors).map(|a| a.windows(2).filter(|p| p[0] != p[1]).count());
    listed.or(by_author).or(answers.labels(Task::Borders).map(<[_]>::len))
}

fn order(truth: &Answers) -> Option<Key> {
    let mut order = match (truth.labels(Task::ParagraphAuthors), changes(truth)) {
        (Some(authors), _) => number_by_appearance(authors),
        _ if !truth.structure.is_empty() => number_by_appearance(&truth.structure),
        // With two authors, or a new one at each change, the order follows.
        (_, Some(changes)) => {
            let count = authors(truth).filter(|&count| count == 2 || count == changes + 1)?;
            (0..=changes).map(|stretch| (stretch % count) as u32 + 1).collect()
        }
        _ => return None,
    };
    order.dedup();
    match order.len() {
        0 | 1 => None,
        2..=4 => {
            Some((order.len(), order.iter().map(|author| format!("A{author}")).collect::<Vec<_>>().join("-")))
        }
        _ => Some((5, "5 stretches or more".to_owned())),
    }
}

/// Each division that tells the documents apart, with its title.
pub fn of(truth: &Truth) -> Vec<(&'static str, Vec<Bin>)> {
    let mut found = Vec::new();
    let mut add = |title, key: &dyn Fn(&Item, &Answers) -> Option<Key>| {
        let mut bins: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
        for (index, item) in truth.items.iter().enumerate() {
            if let Some(key) = item.truth.as_ref().ok().and_then(|answers| key(item, answers)) {
                bins.entry(key).or_default().push(index);
            }
        }
        if (2..=MOST_BINS).contains(&bins.len()) {
            found.push((title, bins.into_iter().map(|((_, name), members)| Bin { name, members }).collect()));
        }
    };
    let words = |item: &Item| Some(item.shape.as_ref()?.words);
    let edition = truth.format.edition;
    if edition.is_attribution() {
        let lineup = |item: &Item| &truth.lineups[item.group];
        add("Problem", &|item, _| Some((item.group, lineup(item).name.clone())));
        add("Language", &|item, _| Some((0, lineup(item).language.clone())));
        add("Number of candidates", &|item, _| {
            Some(lineup(item).candidates.len()).map(|n| (n, n.to_string()))
        });
        add(BY_AUTHOR, &|item, right| {
            let author = truth.author_name(item.group, right.labels(Task::Author)?[0]);
            Some((item.group, format!("{}/{author}", lineup(item).name)))
        });
        return found;
    }
    add("Level", &|item, _| item.id.level().map(|level| (level.number(), edition.folder(level).to_owned())));
    add("One author or several", &|_, right| {
        let stated = right.labels(Task::MultiAuthor).map(|several| several[0] != 0);
        let several = stated.or(authors(right).map(|n| n > 1)).or(changes(right).map(|n| n > 0))?;
        Some((several.into(), if several { "several" } else { "one" }.to_owned()))
    });
    // 2017's and 2018's truth show the number only up to two, which would say nothing new.
    if edition > Edition::Y2018
        || truth.items.iter().any(|item| item.truth.as_ref().is_ok_and(|t| !t.structure.is_empty()))
    {
        add("True number of authors", &|_, right| Some(range(authors(right)?, &[1, 2, 3, 4, 5, 6])));
    }
    add("Site", &|_, right| Some((0, right.site.clone()?)));
    add("Length in words", &|item, _| Some(range(words(item)?, &[150, 300, 500, 750, 1000, 2000])));
    add("Length in units", &|_, right| {
        Some(range(right.labels(Task::Changes)?.len() + 1, &[4, 6, 9, 13, 20]))
    });
    add("Number of changes", &|_, right| Some(range(changes(right)?, &[0, 1, 2, 3, 4, 6, 9])));
    add("Mean segment length in words", &|item, right| {
        Some(range(words(item)? / (changes(right).filter(|&n| n > 0)? + 1), &[50, 100, 200, 300, 400]))
    });
    add("Order of authors", &|_, right| order(right));
    add("Where the changes fall", &|item, _| change_places(&item.shape.as_ref()?.at_paragraph_ends));
    found
}
