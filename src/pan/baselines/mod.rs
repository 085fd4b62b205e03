//! The published baselines and reference methods for style change.

pub(crate) mod c99;
pub(crate) mod khan;
pub(crate) mod singh;

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::detect::Profile;
use crate::pan::{Answers, Format, Problem};

/// A method for style change detection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(const_into_str)]
pub enum DetectionMethod {
    /// Our detector
    #[default]
    Seamline,
    /// PAN 2021's baseline: random author numbers that rise by first appearance
    #[strum(serialize = "Random authors")]
    Random,
    /// Never a change
    #[strum(serialize = "Never a change")]
    Never,
    /// A change at every boundary
    #[strum(serialize = "Always a change")]
    Always,
    /// PAN 2018's coin toss
    #[strum(serialize = "rnd1 (a coin)")]
    Rnd1,
    /// PAN 2018's guess from a document's length
    #[strum(serialize = "rnd2 (by length)")]
    Rnd2,
    /// Choi's segmenter, by subject
    C99,
    /// Our reimplementation of Singh et al. 2021
    #[strum(serialize = "Singh et al. (reimplemented)")]
    Singh,
    /// Our reimplementation of Khan 2018
    #[strum(serialize = "Khan (reimplemented)")]
    Khan,
}

impl DetectionMethod {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        self.into_str()
    }
}

/// The profile that splits a problem into the units that baselines read: sentences up to 2019, then lines.
pub fn baseline_profile(format: Format) -> Profile {
    if format.edition.is_early() { Format::PAN_2018 } else { Format::PAN_2021 }.profile()
}

/// What the reference methods learned from PAN's training sets.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Fitted {
    /// For each of [`LENGTHS`], the share of documents that have several authors.
    pub mixed_by_length: Vec<f32>,
    pub c99: f32,
    pub khan: f32,
    pub singh: Vec<f32>,
}

/// The limits, in words, of the lengths that `rnd2` tells apart.
pub(crate) const LENGTHS: [usize; 8] = [450, 550, 650, 750, 850, 950, 1050, usize::MAX];

pub(crate) fn length_class(problem: &Problem) -> usize {
    let words = problem.text.split_whitespace().count();
    LENGTHS.partition_point(|&limit| limit <= words)
}

static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../models/baselines.json")).expect("a test reads this file")
});

/// Any [`DetectionMethod`] but ours, which answers as [`DetectionMethod::Never`] here.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    pub method: DetectionMethod,
    /// The random draws depend only on this and the problem's text, not on the order of problems.
    pub seed: u64,
}

impl Baseline {
    pub fn solve(&self, problem: &Problem) -> Answers {
        let units: Vec<_> = problem.blocks().iter().map(|block| block.text.as_str()).collect();
        let mut rng =
            Pcg64::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(units.concat().as_bytes(), self.seed));
        let mut one_change = |share: f32| {
            let at = if rng.random_bool(share.into()) {
                rng.random_range(1..units.len().max(2))
            } else {
                units.len()
            };
            (0..units.len()).map(|unit| 1 + u32::from(unit >= at)).collect()
        };
        let authors: Vec<u32> = match self.method {
            DetectionMethod::Seamline | DetectionMethod::Never => vec![1; units.len()],
            DetectionMethod::Always => (0..units.len() as u32).map(|unit| 1 + unit % 2).collect(),
            DetectionMethod::Rnd1 => one_change(0.5),
            DetectionMethod::Rnd2 => one_change(FITTED.mixed_by_length[length_class(problem)]),
            DetectionMethod::Random => {
                let draw = |most: &mut u32, _| {
                    let author = rng.random_range(1..=(*most + 1).min(4));
                    *most = author.max(*most);
                    Some(author)
                };
                units.iter().scan(0, draw).collect()
            }
            DetectionMethod::C99 => after(&c99::boundaries(&units, FITTED.c99), units.len()),
            DetectionMethod::Khan => after(&khan::boundaries(&units, FITTED.khan), units.len()),
            DetectionMethod::Singh => return singh::solve(problem, &units, &FITTED.singh),
        };
        problem.answers(&authors)
    }
}

/// A new author from each of `starts` on, which are in order.
fn after(starts: &[usize], units: usize) -> Vec<u32> {
    (0..units).map(|unit| 1 + starts.partition_point(|&start| start <= unit) as u32).collect()
}
