//! Finds the dataset that a path means, and its edition.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::notice;
use crate::files::disk::FileSource;
use crate::pan::{Dataset, Edition, Level, disk};

/// Overrides what a dataset's files show.
#[derive(Clone, Copy, clap::Args)]
pub struct Stated {
    /// PAN's edition [default: the one that the truth files show]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Edition::ALL.iter().map(|edition| edition.id())).try_map(edition))]
    pub edition: Option<Edition>,
    /// The level of a dataset that has one: easy, medium, hard, dataset1 to dataset3, narrow or wide
    #[arg(long, value_parser = |name: &str| Level::named(name).ok_or("it is not the name of a level"))]
    pub level: Option<Level>,
}

fn edition(id: String) -> Result<Edition, String> {
    Edition::from_id(&id).ok_or(id)
}

/// The dataset at or under `root` that has what `has` asks for, which is called `what`.
pub fn dataset(
    root: &Path,
    what: &str,
    has: impl Fn(&Dataset<FileSource>) -> bool,
) -> Result<Dataset<FileSource>> {
    let (mut workspace, failures) = disk::open(root)?;
    failures.iter().for_each(|failure| notice(&failure.to_string()));
    if let [first, others @ ..] = &workspace.undecided[..] {
        ensure!(
            others.is_empty(),
            "{}: it holds several folders of problem-X.truth files, and their names do not show which is the truth. Give one of them",
            root.display()
        );
        workspace.decide(&first.name.clone(), true);
    }
    let mut fitting = workspace.datasets.iter().filter(|dataset| has(dataset));
    let others = fitting.clone().count() > 1;
    let chosen = workspace.dataset().filter(|dataset| has(dataset)).or(fitting.next());
    let chosen = chosen.with_context(|| format!("{}: it holds no {what}", root.display()))?;
    if others {
        notice(&format!("{} holds several datasets. Using {}.", root.display(), chosen.name));
    }
    Ok(chosen.clone())
}
