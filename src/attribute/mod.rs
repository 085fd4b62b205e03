//! Unknown texts against known authors. A model is fitted to the known texts each time. It assumes no language or script.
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
pub(crate) mod consistency;
mod corpus;
mod kernel;
mod map;
mod method;
pub(crate) mod model;
mod owners;
mod pieces;
mod ranking;
mod reference;
mod study;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod texts;
pub(crate) mod verify;
mod views;

pub(crate) use self::consistency::Consistency;
pub(crate) use self::corpus::{Corpus, FileTexts};
pub use self::method::{Method, attribute};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::owners::owners;
pub use self::ranking::{Known, Progress, Ranking};
pub(crate) use self::study::{
    Case, Finding, MAX_CANDIDATES, MAX_TEXTS, Sample, Study, candidates_of, voices,
};
pub(crate) use self::texts::{LeaveOneOut, Warning};
pub(crate) use self::verify::Verification;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub(crate) use self::{clues::Clue, map::Point, owners::Owner};
