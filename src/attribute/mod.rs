//! Unknown texts against known authors. A model is fitted to the known texts each time, in any language or script.
//! English texts are also compared with a cohort of outsiders.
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
mod case;
pub(crate) mod centroids;
mod clues;
pub(crate) mod cohort;
mod consistency;
mod copies;
mod corpus;
mod delta;
mod kernel;
pub(crate) mod lineup;
mod method;
mod owners;
mod pieces;
pub(crate) mod profile;
mod ranking;
mod reference;
pub(crate) mod resemblance;
mod ridge;
mod study;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod texts;
mod trial;
pub(crate) mod verify;
mod views;
mod works;

pub(crate) use self::case::{Case, MAX_CANDIDATES, MAX_TEXTS, Sample, voices};
pub(crate) use self::clues::Clue;
pub(crate) use self::consistency::Consistency;
pub(crate) use self::corpus::{Corpus, FileTexts};
pub use self::method::{Method, attribute};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::owners::owners;
pub use self::ranking::{Known, Progress, Ranking};
pub(crate) use self::study::{Amount, Finding, Study};
pub(crate) use self::texts::Warning;
pub(crate) use self::trial::Trial;
pub(crate) use self::verify::Verification;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub(crate) use self::{case::candidates_of, owners::Owner};
#[cfg(feature = "lab")]
pub(crate) use self::{
    pieces::sample,
    texts::{LITTLE, running_text},
};
