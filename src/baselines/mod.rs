//! The published baselines and reference methods for style change, behind the same trait as our detector.

pub(crate) mod c99;
pub(crate) mod khan;
pub(crate) mod singh;

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::detect::{Detector, Profile};
use crate::pan::{Answers, Format, Problem};

/// Anything that answers PAN's style change problems.
pub trait Solver {
    fn solve(&self, problem: &Problem) -> Answers;
}

impl Solver for Detector {
    fn solve(&self, problem: &Problem) -> Answers {
        let analysis = self.analyse_prepared(&problem.prepared);
        problem.answers(&analysis.paragraph_authors)
    }
}

/// A way to answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// Our detector
    #[default]
    Seamline,
    /// PAN 2021's baseline: random author numbers that rise by first appearance
    Random,
    /// Never a change
    Never,
    /// A change at every boundary
    Always,
    /// PAN 2018's coin
    Rnd1,
    /// PAN 2018's guess from a document's length
    Rnd2,
    /// Choi's segmenter, by subject
    C99,
    /// Our reading of Singh et al. 2021
    Singh,
    /// Our reading of Khan 2018
    Khan,
}

impl Method {
    pub const ALL: [Self; 9] = {
        use Method::*;
        [Seamline, Random, Never, Always, Rnd1, Rnd2, C99, Singh, Khan]
    };

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        const TITLES: [&str; 9] = [
            "Seamline",
            "Random authors",
            "Never a change",
            "Always a change",
            "rnd1 (a coin)",
            "rnd2 (by length)",
            "C99",
            "Singh et al. (our reading)",
            "Khan (our reading)",
        ];
        TITLES[self as usize]
    }

    /// The profile by which it reads a problem of `format`, if ours is `chosen`.
    pub fn profile(self, format: Format, chosen: Profile) -> Profile {
        match self {
            Self::Seamline => chosen,
            _ if format.edition.is_early() => Format::PAN_2018.profile(),
            _ => Format::PAN_2021.profile(),
        }
    }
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
    serde_json::from_str(include_str!("../../models/baselines.json")).expect("a test reads this file")
});

/// Any [`Method`] but ours, which answers as [`Method::Never`] here.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Baseline {
    pub method: Method,
    /// With a problem's text, it fixes the draws, in whichever order problems come.
    pub seed: u64,
}

impl Solver for Baseline {
    fn solve(&self, problem: &Problem) -> Answers {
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
            Method::Seamline | Method::Never => vec![1; units.len()],
            Method::Always => (0..units.len() as u32).map(|unit| 1 + unit % 2).collect(),
            Method::Rnd1 => one_change(0.5),
            Method::Rnd2 => one_change(FITTED.mixed_by_length[length_class(problem)]),
            Method::Random => {
                let draw = |most: &mut u32, _| {
                    let author = rng.random_range(1..=(*most + 1).min(4));
                    *most = author.max(*most);
                    Some(author)
                };
                units.iter().scan(0, draw).collect()
            }
            Method::C99 => after(&c99::boundaries(&units, FITTED.c99), units.len()),
            Method::Khan => after(&khan::boundaries(&units, FITTED.khan), units.len()),
            Method::Singh => return singh::solve(problem, &units, &FITTED.singh),
        };
        problem.answers(&authors)
    }
}

/// A new author from each of `starts` on, which are in order.
fn after(starts: &[usize], units: usize) -> Vec<u32> {
    (0..units).map(|unit| 1 + starts.partition_point(|&start| start <= unit) as u32).collect()
}
