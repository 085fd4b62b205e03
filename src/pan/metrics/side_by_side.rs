//! One document's units, with what the truth and some runs say of each.

use serde::{Deserialize, Serialize};

use crate::files::Contents;
use crate::pan::baselines::baseline_profile;
use crate::pan::{Answers, Format, Problem, Task};

/// What one side says of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub author: Option<i64>,
    /// The author changes before it.
    pub change: Option<bool>,
}

#[cfg(all(feature = "web", target_arch = "wasm32"))]
impl Claim {
    pub fn contradicts(self, truth: Self) -> bool {
        self.author.zip(truth.author).is_some_and(|(a, b)| a != b)
            || self.change.zip(truth.change).is_some_and(|(a, b)| a != b)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideBySide {
    /// Each unit's text, which is empty if it was not provided, and each side's claim.
    pub rows: Vec<(String, Vec<Claim>)>,
}

impl SideBySide {
    /// `sides` are truth and solution files.
    pub fn new(format: Format, text: Option<&Contents>, sides: &[Option<Contents>]) -> Self {
        let profile = baseline_profile(format);
        let problem = text.and_then(|text| Problem::new(text.as_ref().ok()?, format, profile).ok());
        let (starts, blocks) =
            problem.map(|problem| (problem.starts(), problem.prepared.document.blocks)).unwrap_or_default();
        let units: Vec<String> = match format.edition.is_early() {
            true => blocks.into_iter().map(|block| block.text).collect(),
            false => blocks
                .chunk_by(|_, next| next.continues)
                .map(|line| line.iter().map(|b| b.text.as_str()).collect::<Vec<_>>().join(" "))
                .collect(),
        };
        let sides: Vec<_> = sides
            .iter()
            .map(|file| Answers::parse(file.as_ref()?.as_ref().ok()?, format.edition).ok())
            .collect();
        let claims = |side: &Option<Answers>| {
            let labels = |task| side.as_ref().and_then(|answers| answers.labels(task));
            let mut changes: Vec<_> =
                labels(Task::Changes).unwrap_or_default().iter().map(|&change| change != 0).collect();
            if let Some(borders) = labels(Task::Borders) {
                // A border goes to the unit that starts nearest to it.
                changes = vec![false; starts.len().saturating_sub(1)];
                for &border in borders {
                    let nearest =
                        (0..changes.len()).min_by_key(|&unit| (starts[unit + 1] as i64).abs_diff(border));
                    nearest.into_iter().for_each(|unit| changes[unit] = true);
                }
            }
            let authors = labels(Task::ParagraphAuthors).unwrap_or_default();
            let claim = |unit: usize| Claim {
                author: authors.get(unit).copied(),
                change: unit.checked_sub(1).and_then(|before| changes.get(before).copied()),
            };
            (0..authors.len().max(changes.len() + 1)).map(claim).collect::<Vec<_>>()
        };
        let claims: Vec<_> = sides.iter().map(claims).collect();
        let row = |unit: usize| {
            (
                units.get(unit).cloned().unwrap_or_default(),
                claims.iter().map(|side| side.get(unit).copied().unwrap_or_default()).collect(),
            )
        };
        Self { rows: (0..claims.iter().map(Vec::len).fold(units.len(), usize::max)).map(row).collect() }
    }
}
