//! Fits what the reference methods learn, on PAN's training sets.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::logistic;
use super::source::{Kind, Source};
use super::statistics::share;
use crate::pan::baselines::{Fitted, LENGTHS, c99, khan, length_class, singh};
use crate::pan::{Answers, Edition, Format, Problem, Task, disk};

/// Whether a method finds a change among some units, at each of some settings.
type Flags = fn(&[&str], &[f32]) -> Vec<bool>;

/// Writes `baselines.json` into `models`.
pub fn fit(sources: &[Source], data: &Path, models: &Path) -> Result<()> {
    let workspace = disk::workspace(&data.join("pan18/train"))?;
    let dataset = workspace.dataset().context("pan18/train")?;
    let (texts, truth) = (disk::load(&dataset.texts), disk::load(&dataset.truth));
    let read = |(id, text): (_, &crate::files::Contents)| {
        let problem = Problem::new(text.as_ref().ok()?, Format::PAN_2018, Format::PAN_2018.profile());
        let answers = Answers::parse(truth.get(id)?.as_ref().ok()?, Edition::Y2018).ok()?;
        Some((problem.ok()?, answers.labels(Task::MultiAuthor)? == [1]))
    };
    let problems: Vec<_> = texts.iter().filter_map(read).collect();
    let of_length = |class| share(problems.iter().filter(|p| length_class(&p.0) == class).map(|p| p.1));

    // The setting at which the most documents are right.
    let best = |settings: Vec<f32>, flags: Flags| {
        let right = |(problem, mixed): &(Problem, bool)| {
            let units: Vec<_> = problem.blocks().iter().map(|block| block.text.as_str()).collect();
            flags(&units, &settings).into_iter().map(|flag| flag == *mixed).collect::<Vec<_>>()
        };
        let right: Vec<_> = problems.par_iter().map(right).collect();
        let best = (0..settings.len()).max_by_key(|&at| right.iter().filter(|right| right[at]).count());
        settings[best.unwrap_or(0)]
    };
    let fitted = Fitted {
        mixed_by_length: (0..LENGTHS.len()).map(of_length).collect(),
        c99: best((0..12).map(|step| 0.2 * step as f32).collect(), |units, settings| {
            settings.iter().map(|&strictness| !c99::boundaries(units, strictness).is_empty()).collect()
        }),
        khan: best((0..100).map(|step| step as f32 / 200.0).collect(), |units, settings| {
            let least = khan::similarities(units).into_iter().map(|(_, alike)| alike).fold(1.0, f32::min);
            settings.iter().map(|&threshold| least < threshold).collect()
        }),
        singh: fit_singh(sources),
    };
    Ok(fs::write(models.join("baselines.json"), serde_json::to_string(&fitted)? + "\n")?)
}

/// On the neighbouring paragraphs of PAN 2021.
fn fit_singh(sources: &[Source]) -> Vec<f32> {
    let pairs = |source: &Source| {
        let units: Vec<_> =
            source.units.iter().map(|unit| (singh::features(&unit.text), unit.writer)).collect();
        let pair = |p: &[(Vec<f32>, u64)]| {
            logistic::binary(singh::difference(&p[0].0, &p[1].0).collect(), p[0].1 != p[1].1)
        };
        units.windows(2).map(pair).collect::<Vec<_>>()
    };
    let points: Vec<_> =
        sources.par_iter().filter(|source| source.kind == Kind::Pan21).flat_map_iter(pairs).collect();
    logistic::fit(&points, 300.0).into_iter().map(|weight| (weight * 1e3).round() / 1e3).collect()
}
