//! Measures attribution through the product, on writers whom nothing was fitted on.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::lineups::{REGIMES, draw, large};
use super::writers::{self, Source, Writer};
use crate::attribute::calibration::{FITTED, Fitted};
use crate::attribute::{Case, Consistency, Known, Method, Ranking, Sample, Study, attribute, owners};
use crate::document::decode;
use crate::lab::read;
use crate::lab::statistics::{calibration_error, percentage, print_table, share};
use crate::report::table::{Cell, Table};

/// Lineups for each row of the table of probabilities, and for each genre of the unequal ones.
const DRAWS: u64 = 60;
const UNEQUAL: [usize; 3] = [36, 10, 4];
/// Checks of a single candidate: at least this many of each kind, in each genre.
const CHECKS: usize = 200;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    Federalist,
    Novels,
    Unequal,
    Probabilities,
    /// It also writes the rates that the product states
    Check,
}

fn case<'a>(
    known: impl IntoIterator<Item = (&'a str, &'a String)>,
    unknown: impl IntoIterator<Item = &'a String>,
) -> Case {
    let texts = known
        .into_iter()
        .map(|(owner, text)| (Some(owner), text))
        .chain(unknown.into_iter().map(|text| (None, text)));
    let sample = |((owner, text), number): ((Option<&str>, &String), usize)| Sample {
        name: number.to_string(),
        owner: owner.map(str::to_owned),
        text: Rc::new(text.clone()),
    };
    Case { samples: texts.zip(0..).map(sample).collect(), method: Method::Seamline, open_set: true }
}

fn study(case: &Case) -> Result<Study> {
    Ok(case.study(&|_, _| ())?)
}

fn of(hits: impl IntoIterator<Item = bool>) -> Cell {
    let hits = Vec::from_iter(hits);
    format!("{} of {}", hits.iter().filter(|&&hit| hit).count(), hits.len()).into()
}

fn federalist(folder: &Path) -> Result<Table> {
    let files = writers::files(folder)?
        .iter()
        .map(|folder| writers::files(folder))
        .collect::<Result<Vec<_>>>()?
        .concat();
    let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
    let (paths, mut samples) = (Vec::from_iter(names.iter().map(|name| &**name)), Vec::new());
    for (path, owner) in paths.iter().zip(owners(&paths)) {
        samples.push(Sample {
            name: (*path).to_owned(),
            owner,
            text: Rc::new(decode(&read(path.as_ref())?).into_owned()),
        });
    }
    let (study, _) = Case { samples, method: Method::Seamline, open_set: true }.review(&|_, _| ())?;
    let (trial, mut rows) = (study.trial.as_ref().context("there is one candidate")?, Vec::new());
    let disputed = study.findings.iter().map(|finding| study.name_of(finding.author()) == "Madison");
    rows.push(vec!["Disputed, given to Madison".into(), of(disputed)]);
    for ((name, amount), class) in study.candidates.iter().zip(&study.amounts).zip(0..) {
        let right = trial.confusion.count(class, class);
        rows.push(vec![
            format!("Left out, given to {name}").into(),
            format!("{right} of {}", amount.texts).into(),
        ]);
    }
    Ok(Table {
        note: trial.sentence(&study.candidates),
        ..Table::new("", &["The Federalist", "Right"], rows)
    })
}

/// Each of an author's three novels is unknown in turn. Those who have two are only candidates.
fn novels(books: &Path) -> Result<Table> {
    let sources = [writers::books(&books.join("train"))?, writers::books(&books.join("check"))?];
    let mut answers = [Vec::new(), Vec::new()];
    for turn in 0..3 {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for (set, Writer { name, texts, .. }) in
            (0..2).flat_map(|set| sources[set].writers.iter().map(move |w| (set, w)))
        {
            for (index, text) in texts.iter().enumerate() {
                if index == turn && texts.len() > 2 {
                    unknown.push((set, name, text))
                } else {
                    known.push((name.as_str(), text))
                }
            }
        }
        let study = study(&case(known, unknown.iter().map(|text| text.2)))?;
        for (finding, (set, name, _)) in study.findings.iter().zip(unknown) {
            let given = [finding.author(), finding.ranking.nearest().map(|nearest| nearest.0)];
            answers[set].push(given.map(|given| study.name_of(given) == name));
        }
    }
    let row = |(name, answers): (&str, Vec<[bool; 2]>)| {
        vec![name.into(), of(answers.iter().map(|right| right[0])), of(answers.iter().map(|right| right[1]))]
    };
    let rows = [("All", answers.concat()), ("By authors who are not in training", answers[1].clone())];
    Ok(Table::new("", &["Novels", "Right", "As a closed set"], rows.map(row)))
}

fn unequal(sources: &[Source]) -> Result<Table> {
    // For each unknown text: its author's place in `UNEQUAL`, or the next for a stranger, and that of the answer.
    let lineup = |source: &Source, seed| -> Result<Vec<(usize, Option<usize>)>> {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut writers = source.with(UNEQUAL[0] + 4);
        writers.shuffle(rng);
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for (place, writer) in writers.iter().enumerate() {
            let (size, tested) = UNEQUAL.get(place).map_or((0, 2), |&size| (size, 4));
            let texts: Vec<_> = writer.texts.sample(rng, size + tested).collect();
            known.extend(texts[..size].iter().map(|&text| (["0", "1", "2"][place], text)));
            unknown.extend(texts[size..].iter().map(|&text| (place.min(UNEQUAL.len()), text)));
        }
        let study = study(&case(known, unknown.iter().map(|text| text.1)))?;
        Ok(unknown.iter().zip(&study.findings).map(|(text, finding)| (text.0, finding.author())).collect())
    };
    let mut sets = Vec::new();
    for source in sources.iter().filter(|source| source.with(UNEQUAL[0] + 4).len() > UNEQUAL.len()) {
        let answers: Result<Vec<_>> =
            (0..DRAWS / 2).into_par_iter().map(|seed| lineup(source, seed)).collect();
        sets.push((source.name.as_str(), answers?.concat()));
    }
    sets.push(("All", sets.iter().flat_map(|set| set.1.clone()).collect()));
    let row = |(name, answers): &(&str, Vec<(usize, Option<usize>)>)| {
        let among =
            |places: &[usize]| answers.iter().filter(|answer| places.contains(&answer.0)).collect::<Vec<_>>();
        let right = [&[0][..], &[1], &[2], &[1, 2]]
            .map(|places| share(among(places).iter().map(|a| a.1 == Some(a.0))));
        let named = share(among(&[3]).iter().map(|answer| answer.1.is_some()));
        [(*name).into()].into_iter().chain(right.into_iter().chain([named]).map(percentage)).collect()
    };
    let header =
        ["Lineups", "Named: with 36 texts", "with 10", "with 4", "the two smaller", "A stranger is named"];
    Ok(Table::new("", &header, sets.iter().map(row)))
}

fn probabilities(data: &Path, prose: &[Source]) -> Result<Table> {
    let (fiction, mut rows) = (writers::collection(&data.join("attribution19"))?, Vec::new());
    for (name, sources, can_mix) in
        [("Fan fiction of 2019", large(&fiction), false), ("Prose", large(prose), true)]
    {
        for (regime, title) in (0..).zip(REGIMES) {
            let answers = |draws: u64| {
                let drawn = draw(&sources, can_mix, None, draws * REGIMES.len() as u64 + regime);
                let known: Vec<_> =
                    drawn.known.iter().map(|&(candidate, text)| Known { candidate, text }).collect();
                let (authors, texts): (Vec<_>, Vec<_>) = drawn.unknown.into_iter().unzip();
                let rankings = attribute(Method::Seamline, &known, &texts, true, &|_, _| ());
                // Two texts in five are strangers', as the probabilities assume.
                let (own, mut strangers): (Vec<_>, Vec<_>) =
                    authors.into_iter().zip(rankings).partition(|text| text.0.is_some());
                strangers.truncate(2 * (own.len() / 3).max(1));
                own.into_iter().take(3 * strangers.len() / 2).chain(strangers).collect::<Vec<_>>()
            };
            let answers: Vec<(Option<usize>, Ranking)> =
                (0..DRAWS).into_par_iter().flat_map(answers).collect();
            let mut row: Vec<Cell> = vec![name.into(), title.into(), Cell::Count(answers.len())];
            for is_open in [false, true] {
                let top = |(author, ranking): &(Option<usize>, Ranking)| {
                    let ranked: Vec<_> =
                        ranking.0.iter().filter(|rank| is_open || rank.0.is_some()).collect();
                    let stated = ranked[0].1 / ranked.iter().map(|rank| rank.1).sum::<f64>();
                    (is_open || author.is_some()).then_some((stated as f32, ranked[0].0 == *author))
                };
                let tops: Vec<_> = answers.iter().filter_map(top).collect();
                let stated = tops.iter().map(|top| top.0).sum::<f32>() / tops.len() as f32;
                let figures =
                    [share(tops.iter().map(|top| top.1)), stated, calibration_error(tops.iter().copied())];
                row.push(figures.map(|figure| format!("{figure:.3}")).join(" / ").into());
            }
            rows.push(row);
        }
    }
    let note = "How often the first answer is right, its mean stated probability, and the calibration error."
        .to_owned();
    Ok(Table {
        note,
        ..Table::new("", &["Texts", "Known texts", "Unknown texts", "Closed set", "Open set"], rows)
    })
}

/// The answers for a writer's own text against up to five of their others, and for another writer's of the source.
fn checks(source: &Source) -> Result<Vec<[Consistency; 2]>> {
    let (rng, writers, mut answers) = (&mut Pcg64::seed_from_u64(0), source.with(2), Vec::new());
    // Each text has one turn, as far as that goes.
    for turn in 0..CHECKS.div_ceil(writers.len()).max(8) {
        for writer in writers.iter().filter(|writer| turn < writer.texts.len()) {
            let others: Vec<_> =
                writer.texts.iter().enumerate().filter(|text| text.0 != turn).map(|text| text.1).collect();
            let count = if others.len() > 7 { rng.random_range(1..=5) } else { others.len() };
            let known: Vec<_> = others.sample(rng, count).map(|&text| ("", text)).collect();
            let strangers: Vec<_> = source.writers.iter().filter(|other| other.name != writer.name).collect();
            let stranger = strangers
                .choose(rng)
                .and_then(|other| other.texts.choose(rng))
                .context("there is one writer")?;
            let study = study(&case(known, [&writer.texts[turn], stranger]))?;
            let answer =
                |text: usize| study.findings[text].verification.filter(|found| found.reason.is_none());
            answers.extend(answer(0).zip(answer(1)).map(|(own, other)| [own.consistency, other.consistency]));
        }
    }
    Ok(answers)
}

/// Also writes the rates, as a mean over the sources, but with the two errors as in the worst source.
fn check(sources: &[Source], models: &Path) -> Result<Table> {
    const ANSWERS: [Consistency; 3] =
        [Consistency::Consistent, Consistency::Inconsistent, Consistency::CantTell];
    let (mut rows, mut stated, mut worst) = (Vec::new(), [[0.0; 3]; 2], [0.0f32; 2]);
    let row = |name: &str, size: Cell, rates: [[f32; 3]; 2]| {
        let cells = rates.map(|rates| rates.map(|rate| percentage(rate).to_string()).join(" / ").into());
        [name.into(), size].into_iter().chain(cells).collect::<Vec<Cell>>()
    };
    for source in sources {
        let answers = checks(source)?;
        let rates =
            [0, 1].map(|side| ANSWERS.map(|answer| share(answers.iter().map(|given| given[side] == answer))));
        worst = [worst[0].max(rates[0][1]), worst[1].max(rates[1][0])];
        stated
            .as_flattened_mut()
            .iter_mut()
            .zip(rates.as_flattened())
            .for_each(|(mean, rate)| *mean += rate / sources.len() as f32);
        rows.push(row(&source.name, Cell::Count(answers.len()), rates));
    }
    [stated[0][1], stated[1][0]] = worst;
    rows.push(row("Stated", "".into(), stated));
    let file = models.join("attribution.json");
    let mut fitted: Fitted = serde_json::from_slice(&read(&file)?)?;
    fitted.light_check.rates = stated;
    fs::write(file, serde_json::to_string(&fitted)? + "\n")?;
    let note = "Consistent / inconsistent / can't tell.".to_owned();
    Ok(Table {
        note,
        ..Table::new("", &["Genre", "Checks", "The candidate's text", "Another writer's"], rows)
    })
}

/// Prints the tables of some `parts`, or of all.
pub fn report(parts: &[Part], data: &Path, models: &Path) -> Result<()> {
    let fitted = serde_json::from_slice(&read(&models.join("attribution.json"))?)?;
    FITTED.get_or_init(|| fitted);
    let prose = writers::of_files(&[data.join("writing/check/texts.jsonl")])?;
    for part in if parts.is_empty() { clap::ValueEnum::value_variants() } else { parts } {
        print_table(&match part {
            Part::Federalist => federalist(&data.join("books/federalist"))?,
            Part::Novels => novels(&data.join("books"))?,
            Part::Unequal => unequal(&prose)?,
            Part::Probabilities => probabilities(data, &prose)?,
            Part::Check => check(&prose, models)?,
        });
    }
    Ok(())
}
