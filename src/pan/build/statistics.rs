//! A built dataset's statistics, as the overview papers tabulate theirs.

use std::collections::BTreeMap;

use super::topics::tokens;
use super::{BuiltDocument, DatasetRecipe, SPLITS};
use crate::report::table::{Cell, Table, range};

fn authors(draft: &BuiltDocument) -> usize {
    draft.order().into_iter().max().unwrap_or(1) as usize
}

fn length(draft: &BuiltDocument) -> usize {
    draft.units.iter().map(|unit| tokens(&unit.0)).sum()
}

fn share(count: usize, all: usize) -> Cell {
    Cell::Text(format!("{count} ({:.0}%)", 100.0 * count as f32 / all.max(1) as f32))
}

/// As Table 2 of 2021's overview.
fn by_authors(splits: &[Vec<BuiltDocument>]) -> Table {
    let counts = 1..=splits.iter().flatten().map(authors).max().unwrap_or(1);
    let row = |(name, drafts): (&str, &Vec<BuiltDocument>)| {
        let with = |count: usize| drafts.iter().filter(move |draft| authors(draft) == count);
        let documents = counts.clone().map(|count| share(with(count).count(), drafts.len()));
        let lengths = counts
            .clone()
            .map(|count| Cell::Count(with(count).map(length).sum::<usize>() / with(count).count().max(1)));
        [name.into(), Cell::Count(drafts.len())].into_iter().chain(documents).chain(lengths).collect()
    };
    let mut table =
        Table::new("Dataset overview", &["Split", "Documents"], SPLITS.into_iter().zip(splits).map(row));
    for what in ["", "Mean tokens, "] {
        table.header.extend(counts.clone().map(|count| format!("{what}{}", crate::count(count, "author"))));
    }
    table
}

/// As Tables 8 and 9 of 2018's.
fn key_figures(splits: &[Vec<BuiltDocument>]) -> Table {
    let mut rows = Vec::new();
    let mut add = |figure: &str, key: &dyn Fn(&BuiltDocument) -> Option<(usize, String)>| {
        let mut counts: BTreeMap<_, [usize; 3]> = BTreeMap::new();
        for (split, drafts) in splits.iter().enumerate() {
            drafts.iter().filter_map(key).for_each(|key| counts.entry(key).or_default()[split] += 1);
        }
        let all = [0, 1, 2].map(|split| counts.values().map(|counts| counts[split]).sum());
        for ((_, name), counts) in counts {
            rows.push(
                [format!("{figure}: {name}").into()]
                    .into_iter()
                    .chain([0, 1, 2].map(|s| share(counts[s], all[s])))
                    .collect(),
            );
        }
    };
    let mixed = |draft: &BuiltDocument| Some(draft.order()).filter(|order| order.len() > 1);
    add("Tokens", &|draft| Some(range(length(draft), &[300, 500, 750, 1001])));
    add("Order of authors", &|draft| {
        Some((0, mixed(draft)?.iter().map(|a| format!("A{a}")).collect::<Vec<_>>().join("-")))
    });
    add("Mean segment length", &|draft| Some(range(length(draft) / mixed(draft)?.len(), &[200, 300, 400])));
    add("Changes", &|draft| {
        let changes = draft.units.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        change_places(&changes.map(|pair| pair[1].2).collect::<Vec<_>>())
    });
    add("Topic", &|draft| Some((0, draft.site.clone()?)));
    Table::new("Key figures", &[&["Figure"][..], &SPLITS].concat(), rows)
}

/// Where the changes of a document fall, from whether each is at the end of a paragraph.
pub fn change_places(at_ends: &[bool]) -> Option<(usize, String)> {
    let kind = usize::from(at_ends.contains(&true)) + 2 * usize::from(at_ends.contains(&false));
    Some((kind, ["at paragraph ends", "inside paragraphs", "both"][kind.checked_sub(1)?].to_owned()))
}

pub fn tables(splits: &[Vec<BuiltDocument>], recipe: DatasetRecipe) -> Vec<Table> {
    [by_authors(splits)]
        .into_iter()
        .chain((recipe == DatasetRecipe::Pan18).then(|| key_figures(splits)))
        .collect()
}
