//! Fits and encoded the probabilities of attribution, on lineups of every size drawn from real ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::logistic::{self, Choice};
use super::source::{Kind, MACHINE_DOMAIN, Source, Writer};
use super::statistics::{calibration_error, print_table, share};
use super::verification;
use crate::attribute::Known;
use crate::attribute::calibration::{Fitted, softmax, terms};
use crate::attribute::model::RidgeModel;
use crate::document::decode;
use crate::pan::{Lineup, disk};
use crate::report::table::{Cell, Table};

/// Lineups that are drawn from each kind of source.
const DRAWS: u64 = 450;

/// The writers of each problem of a collection. Its unknown texts are from another fandom.
fn collection(folder: &Path) -> Result<Vec<Vec<Writer>>> {
    let workspace = disk::workspace(folder)?;
    let dataset = workspace.dataset().with_context(|| folder.display().to_string())?;
    let [texts, truth, info] = [&dataset.texts, &dataset.truth, &dataset.info].map(|files| disk::load(files));
    let read = |file: &crate::files::Contents| Some(decode(file.as_ref().ok()?).into_owned());
    let writers = |lineup: &Lineup| {
        let verdicts = lineup.truth(&truth).unwrap_or_default();
        let writer = |name: &String| Writer {
            known: lineup.known(name, &texts).filter_map(|(_, file)| read(file)).collect(),
            unknown: verdicts
                .iter()
                .filter(|v| v.author == *name)
                .filter_map(|v| read(texts.get(&lineup.unknown_id(&v.text))?))
                .collect(),
        };
        lineup.candidates.iter().map(writer).filter(|writer| !writer.unknown.is_empty()).collect::<Vec<_>>()
    };
    Ok(Lineup::all(&info)
        .map_err(anyhow::Error::msg)?
        .iter()
        .map(writers)
        .filter(|all| all.len() > 5)
        .collect())
}

/// For each prose domain, its writers who have several texts.
pub fn prose(sources: &[Source], held: bool) -> Vec<Vec<Writer>> {
    let mut domains: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    for source in sources.iter().filter(|s| s.held == held && s.domain != MACHINE_DOMAIN) {
        let domain = match source.kind {
            Kind::Prose => &source.domain,
            Kind::Technical => "technical",
            _ => continue,
        };
        let text = source.units.iter().map(|unit| unit.text.as_str()).collect::<Vec<_>>().join("\n\n");
        domains.entry(domain).or_default().entry(source.units[0].writer).or_default().push(text);
    }
    let writers = |writers: BTreeMap<_, Vec<_>>| {
        writers
            .into_values()
            .filter(|texts| texts.len() > 1)
            .map(|known| Writer { known, unknown: Vec::new() })
            .collect::<Vec<_>>()
    };
    domains.into_values().map(writers).filter(|writers| writers.len() > 5).collect()
}

/// As often as not, only the start of `text`.
pub fn shortened<'a>(text: &'a str, rng: &mut Pcg64) -> &'a str {
    let bytes = if rng.random() { usize::MAX } else { (400.0 * 20f32.powf(rng.random())) as usize };
    &text[..text.floor_char_boundary(bytes)]
}

/// How the known texts of a drawn lineup are shared out.
const REGIMES: [&str; 3] = ["Equal amounts", "Unequal amounts", "One text each"];

/// The choices of one drawn lineup. In a third of them, none of the candidates is right.
fn draw(groups: &[Vec<Writer>], seed: u64) -> Vec<Choice> {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let is_prose = groups[0][0].unknown.is_empty();
    // In a quarter of the lineups of prose, the candidates write in different genres.
    let genres = if is_prose && rng.random_bool(0.25) { groups.len() } else { 1 };
    let mut writers = Vec::new();
    for group in groups.sample(rng, genres) {
        writers.extend(group.sample(rng, if genres > 1 { 2 } else { group.len() }));
    }
    writers.shuffle(rng);
    let count = (2.0 * (writers.len().min(30) as f32 / 2.0).powf(rng.random::<f32>().powf(1.3))) as usize;
    let (count, equal, is_cut) =
        (count.min(writers.len() - 2), rng.random_range(2..=12), rng.random_bool(0.3));
    let (mut known, mut own, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
    for (candidate, writer) in writers.iter().enumerate() {
        let mut texts: Vec<_> = writer.known.iter().map(String::as_str).collect();
        texts.shuffle(rng);
        let wanted = [equal, 12f32.powf(rng.random()) as usize, 1][seed as usize % REGIMES.len()];
        let rest = texts.split_off(wanted.min(texts.len() - usize::from(is_prose)));
        let unknown = if is_prose { rest } else { writer.unknown.iter().map(String::as_str).collect() };
        let unknown = unknown.sample(rng, 4).map(|&text| (text, candidate.min(count)));
        if candidate < count {
            own.extend(unknown);
            known.extend(
                texts
                    .into_iter()
                    .map(|text| Known { candidate, text: if is_cut { shortened(text, rng) } else { text } }),
            );
        } else {
            foreign.extend(unknown);
        }
    }
    // In prose, one outsider in three writes in another genre.
    let others = groups.sample(rng, 2).flat_map(|group| group.iter().flat_map(|writer| &writer.known));
    let strangers: Vec<_> =
        others.filter(|text| writers.iter().all(|writer| !writer.known.contains(text))).collect();
    let strangers = strangers.sample(rng, if is_prose { foreign.len() / 2 } else { 0 });
    foreign.extend(strangers.map(|text| (text.as_str(), count)));
    own.shuffle(rng);
    foreign.shuffle(rng);
    let outsiders = (own.len() / 2).min(foreign.len()).clamp(1, 6);
    let unknown: Vec<_> = own.iter().take(2 * outsiders).chain(&foreign[..outsiders]).collect();
    let texts: Vec<_> = unknown.iter().map(|(text, _)| shortened(text, rng)).collect();
    let evidence = RidgeModel::fit(&known, &texts, &|_, _| ()).evidence();
    evidence
        .iter()
        .zip(unknown)
        .map(|((scores, context), &(_, right))| Choice {
            alternatives: terms(scores, context),
            right,
            weight: 1.0,
        })
        .collect()
}

/// Writes `attribution.json` into `models`, and prints how its probabilities do on other writers.
pub fn fit(
    sources: &[Source],
    model: &crate::model::Model,
    data: &Path,
    work: &Path,
    models: &Path,
) -> Result<()> {
    let draws = |groups: Vec<Vec<Writer>>| {
        (0..DRAWS).into_par_iter().map(|seed| draw(&groups, seed)).collect::<Vec<_>>()
    };
    let learning = [draws(collection(&data.join("attribution18"))?), draws(prose(sources, false))];
    let weights = logistic::fit(&learning.concat().concat(), 0.1);
    let tests =
        [("Fan fiction of 2019", collection(&data.join("attribution19"))?), ("Prose", prose(sources, true))];
    let mut rows = Vec::new();
    for (name, lineups) in tests.map(|(name, groups)| (name, draws(groups))) {
        for (index, regime) in REGIMES.into_iter().enumerate() {
            let choices: Vec<_> = lineups.iter().skip(index).step_by(REGIMES.len()).flatten().collect();
            let mut row: Vec<Cell> = vec![name.into(), regime.into(), Cell::Count(choices.len())];
            for is_open in [false, true] {
                let top = |Choice { alternatives, right, .. }: &&Choice| {
                    let shares =
                        softmax(&alternatives[..alternatives.len() - usize::from(!is_open)], &weights);
                    let best = shares.iter().copied().fold(0.0, f64::max);
                    Some((best as f32, *shares.get(*right)? == best))
                };
                let tops: Vec<_> = choices.iter().filter_map(top).collect();
                let stated = tops.iter().map(|top| top.0).sum::<f32>() / tops.len() as f32;
                let figures =
                    [share(tops.iter().map(|top| top.1)), stated, calibration_error(tops.iter().copied())];
                row.extend(figures.map(|figure| Cell::Number(figure.into())));
            }
            rows.push(row);
        }
    }
    let header = [
        "Texts",
        "Known texts",
        "Unknown texts",
        "Closed: right",
        "stated",
        "calibration error",
        "Open: right",
        "stated",
        "calibration error",
    ];
    print_table(&Table::new("", &header, rows));
    let fitted = Fitted { weights, verification: verification::fit(&prose(sources, true), model, work)? };
    Ok(fs::write(models.join("attribution.json"), serde_json::to_string(&fitted)? + "\n")?)
}
