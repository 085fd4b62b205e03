//! Unknown texts against known authors. Models are fitted on the spot, and assume no language or script.
//!
//! ```
//! use seamline::attribute::{Known, Method, attribute};
//!
//! let [brisk, slow] = ["Go! Now - quick! Run, and don't stop! ", "One might, perhaps, wait; one often does. "];
//! let (first, second) = (brisk.repeat(60), slow.repeat(60));
//! let known = [Known { candidate: 0, text: &first }, Known { candidate: 1, text: &second }];
//! let answers = attribute(Method::Seamline, &known, &["One could, perhaps, stay; one does."], false, &|_, _| ());
//! assert_eq!(answers[0].best(), Some(1));
//! ```

pub(crate) mod calibration;
mod clues;
mod collection;
mod corpus;
mod kernel;
mod map;
pub(crate) mod model;
mod pieces;
mod reference;
mod study;
mod texts;
pub(crate) mod verify;
mod views;

use serde::{Deserialize, Serialize};

pub use self::clues::Clue;
pub use self::collection::answer_lineup;
pub use self::corpus::{Owner, owners};
pub use self::map::Point;
use self::model::Model;
pub use self::study::{
    CAVEAT, Case, Finding, MAX_CANDIDATES, MAX_TEXTS, Sample, Study, Trial, candidates_of, voices,
};
pub use self::verify::{Consistency, Verification};

/// A text whose author is known. Candidates are numbered from 0, and each has some text.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub candidate: usize,
    pub text: &'a str,
}

/// Told how many steps are done, of how many.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// A way to attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// Ours, the only one with probabilities and with "none of these"
    #[default]
    Seamline,
    /// PAN 2018's official baseline
    Baseline,
    /// Our reading of Custódio and Paraboni 2018
    Custodio,
    /// Our reading of Halvani and Graner 2018
    Halvani,
    /// Burrows' Delta
    Delta,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::Seamline, Self::Baseline, Self::Custodio, Self::Halvani, Self::Delta];

    /// Its name for readers.
    pub fn title(self) -> &'static str {
        const TITLES: [&str; 5] = [
            "Seamline",
            "PAN 2018 baseline",
            "Custódio and Paraboni (our reading)",
            "Halvani and Graner (our reading)",
            "Burrows’ Delta",
        ];
        TITLES[self as usize]
    }
}

/// The candidates for one text, best first. `None` is none of them. Each has our method's probability,
/// or another method's own score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking(pub Vec<(Option<usize>, f64)>);

impl Ranking {
    fn new(scores: impl IntoIterator<Item = (Option<usize>, f64)>) -> Self {
        let mut ranked = Vec::from_iter(scores);
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(ranked)
    }

    pub fn best(&self) -> Option<usize> {
        self.0.first()?.0
    }
}

fn candidates(known: &[Known]) -> usize {
    known.iter().map(|text| text.candidate + 1).max().unwrap_or(0)
}

/// Ranks two or more candidates for each of `unknown`. With `open_set`, our method ranks "none" too.
pub fn attribute(
    method: Method,
    known: &[Known],
    unknown: &[&str],
    open_set: bool,
    progress: Progress,
) -> Vec<Ranking> {
    let scores = match method {
        Method::Seamline => return Model::fit(known, unknown, progress).rankings(open_set),
        Method::Baseline => reference::baseline(known, unknown),
        Method::Custodio => reference::custodio(known, unknown),
        Method::Halvani => reference::halvani(known, unknown, progress),
        Method::Delta => reference::delta(known, unknown),
    };
    scores.row_iter().map(|row| Ranking::new((0..).map(Some).zip(row.iter().copied()))).collect()
}
