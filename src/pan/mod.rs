//! PAN's shared tasks: their formats, the dataset runner, baselines, metrics and the dataset builder.

mod answers;
mod attribution;
pub(crate) mod baselines;
pub(crate) mod build;
mod collection;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod disk;
mod edition;
mod guess;
mod layout;
mod levels;
pub(crate) mod metrics;
mod problem;
pub(crate) mod run;
mod workspace;

pub(crate) use answers::Answers;
pub(crate) use attribution::answer_lineup;
pub(crate) use collection::{Lineup, NONE_OF_THEM};
pub(crate) use edition::Task;
pub use edition::{Edition, Format, Level};
pub(crate) use guess::guess;
pub(crate) use layout::{FileKind, Layout, is_input, only_level};
pub use layout::{Id, Loaded};
pub(crate) use problem::{Problem, text};
pub(crate) use workspace::{Run, Workspace};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {collection::Attribution, levels::level_of, workspace::Dataset};
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub(crate) use {guess::Guess, layout::Files, workspace::folder_name};
