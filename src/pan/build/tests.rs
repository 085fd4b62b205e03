//! Built datasets keep to their recipes.

use std::collections::{BTreeMap, BTreeSet};

use crate::files::{Budget, pack, unpack};
use crate::pan::build::{DatasetRecipe, Plan, Source, build, build_within};
use serde_json::Value;

/// Each sentence names its author, its group and its text.
fn sources(by_thread: bool) -> Vec<Source> {
    let source = |index: usize| {
        let (author, group) = (index % 5, if by_thread { index / 5 } else { index % 2 });
        let sentence = |p, s| {
            format!(
                "Writer {author} group {group} text {index} says in place {p} and {s} that the river rose by night."
            )
        };
        let paragraph = |p| (0..2 + (index + p) % 3).map(|s| sentence(p, s)).collect::<Vec<_>>().join(" ");
        let text = (0..4 + index % 4).map(paragraph).collect::<Vec<_>>().join("\n");
        let group = Some(group.to_string());
        Source {
            author: author.to_string(),
            thread: group.clone().filter(|_| by_thread),
            topic: group.filter(|_| !by_thread),
            text,
        }
    };
    (0..400).map(source).collect()
}

/// The numbers that follow `word` in `text`.
fn after(word: &str, text: &str) -> Vec<usize> {
    text.split(word).skip(1).map(|rest| rest.split(' ').nth(1).unwrap().parse().unwrap()).collect()
}

/// The split, the text and the truth of each document, once it is known that no source is in two splits.
fn built(recipe: DatasetRecipe, by_thread: bool) -> Vec<(String, String, Value)> {
    let files = build(sources(by_thread), Plan { recipe, documents: 400, seed: 3 }).unwrap().files;
    assert!(files[0].0 == "train/dataset-info.json" && files[0].1.contains("\"profile\""));
    let texts = files.windows(2).filter(|pair| pair[0].0.ends_with(".txt"));
    let split = |path: &str| path.split('/').next().unwrap().to_owned();
    let documents: Vec<_> = texts
        .map(|pair| (split(&pair[0].0), pair[0].1.clone(), serde_json::from_str(&pair[1].1).unwrap()))
        .collect();
    let mut homes = BTreeMap::new();
    for (split, text, _) in &documents {
        assert!(after("text", text).into_iter().all(|source| *homes.entry(source).or_insert(split) == split));
    }
    documents
}

fn counts<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

fn assert_changes_are_true(text: &str, truth: &Value) {
    let writers: Vec<_> = text.lines().map(|line| after("Writer", line)[0]).collect();
    assert_eq!(
        truth["changes"],
        Value::from_iter(writers.windows(2).map(|pair| u8::from(pair[0] != pair[1])))
    );
}

#[test]
fn the_recipe_of_2021() {
    let documents = built(DatasetRecipe::Pan21, true);
    assert_eq!(counts(documents.iter().map(|d| &d.0)), [60, 280, 60]);
    assert_eq!(counts(documents.iter().map(|d| d.2["authors"].as_u64())), [100; 4]);
    for (_, text, truth) in &documents {
        assert!(
            (1000..=10_000).contains(&text.len())
                && text.lines().count() > 1
                && text.lines().all(|line| line.len() >= 100)
        );
        assert_eq!(BTreeSet::from_iter(after("group", text)).len(), 1);
        assert_changes_are_true(text, truth);
    }
}

#[test]
fn the_recipe_of_2018() {
    let documents = built(DatasetRecipe::Pan18, false);
    assert_eq!(counts(documents.iter().map(|d| &d.0)), [100, 200, 100]);
    assert_eq!(counts(documents.iter().map(|d| d.2["changes"].as_bool())), [200, 200]);
    assert_eq!(counts(documents.iter().map(|d| d.2["structure"].to_string())).len(), 8);
    let mut places = BTreeSet::new();
    for (_, text, truth) in &documents {
        assert!((300..=1000).contains(&text.split_whitespace().count()));
        assert_eq!(BTreeSet::from_iter(after("group", text)).len(), 1);
        let starts: Vec<_> =
            text.match_indices("Writer").map(|(at, _)| at).zip(after("Writer", text)).collect();
        let borders: Vec<_> =
            starts.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0).collect();
        assert_eq!(truth["positions"], Value::from(borders.clone()));
        places.insert(BTreeSet::from_iter(borders.iter().map(|&at| text[..at].ends_with('\n'))));
    }
    assert_eq!(places.len(), 4, "no change, at paragraph ends, inside paragraphs, and both");
}

#[test]
fn the_prose_recipe() {
    let documents = built(DatasetRecipe::Prose, false);
    assert_eq!(counts(documents.iter().map(|d| d.2["multi-author"].as_u64())), [200, 200]);
    documents.iter().for_each(|(_, text, truth)| assert_changes_are_true(text, truth));
}

#[test]
fn the_seed_alone_fixes_the_files() {
    let plan = Plan { recipe: DatasetRecipe::Pan21, documents: 40, seed: 1 };
    let first = build(sources(false), plan).unwrap();
    assert_eq!(build(sources(false).into_iter().rev().collect(), plan).unwrap(), first);
    assert_ne!(build(sources(false), Plan { seed: 2, ..plan }).unwrap().files, first.files);
}

#[test]
fn says_what_is_wrong_with_the_sources() {
    let few =
        build(sources(true)[..3].to_vec(), Plan { recipe: DatasetRecipe::Pan21, documents: 40, seed: 1 });
    assert!(few.unwrap_err().to_string().contains("each split needs four authors"));
    let two_authors = sources(false).into_iter().filter(|source| source.author.as_str() < "2");
    let few = build(two_authors.collect(), Plan { recipe: DatasetRecipe::Pan21, documents: 40, seed: 1 });
    assert!(few.unwrap_err().to_string().ends_with("“Prose splices” works with these texts"));
}

#[test]
fn says_when_it_made_fewer_documents_than_were_asked_for() {
    let built = build(sources(false), Plan { recipe: DatasetRecipe::Pan21, documents: 40, seed: 1 }).unwrap();
    assert!(built.notes[0].starts_with("You asked for 40 documents, and 36 were made."), "{:?}", built.notes);
}

#[test]
fn a_dataset_is_compressed_and_never_larger_than_can_be_opened() {
    let mut budget = Budget::FULL.share(1).share(10);
    let plan = Plan { recipe: DatasetRecipe::Pan21, documents: 1000, seed: 1 };
    let built = build_within(sources(false), plan, budget.share(99)).unwrap();
    assert!(built.notes[1].contains("of the 700 documents of train were made"), "{:?}", built.notes);
    let size: usize = built.files.iter().map(|file| file.1.len()).sum();
    let zip = pack(built.files.clone()).unwrap();
    assert!(zip.len() < size / 2);
    assert_eq!(unpack("a.zip", &zip, |_| true, &mut budget).unwrap().len(), built.files.len());
}
