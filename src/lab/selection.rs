//! Chooses the examples that each profile is fitted on.

use std::path::Path;

use anyhow::Result;

use super::examples::Examples;
use super::source::Source;
use super::splices::{self, Draw};
use super::{notices, sources};
use crate::detect::{Profile, UnitKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Networks,
    Settings,
}

/// What the networks that read sentences are pretrained on, first by paragraph and then by sentence.
pub fn pretraining(kind: UnitKind, sources: &[Source]) -> Examples {
    // A splice by sentence costs far more.
    let count = if kind == UnitKind::Paragraphs { 80_000 } else { 20_000 };
    splices::of(sources.iter().filter(|source| source.held), kind, Draw { count, seed: 0 })
}

/// What one of PAN's profiles is fitted on: writers whom the shared models did not see. Where those are few, its
/// networks also read the others, without the scores of the models that saw them.
pub fn examples_for(profile: Profile, sources: &[Source], data: &Path, purpose: Purpose) -> Result<Examples> {
    let own = sources.iter().filter(|source| source.held && source.set == profile.id());
    Ok(match (profile.id(), purpose) {
        // In 2018, repeated sentences reveal the label, so removing them would reveal it too.
        // The networks see no words, so they cannot memorise a sentence.
        ("pan17" | "pan18", _) => Examples::of(&sources::whole(data, profile)?),
        // Its paragraphs are shuffled, so a gap among them shows nothing.
        ("pan21", _) => Examples::of(own.filter(|source| source.units.len() <= profile.window())),
        (_, Purpose::Networks) => {
            let (whole, leakage) = (sources::whole(data, profile)?, sources::leakage(data)?);
            Examples::of(&notices::replace_notices(whole, profile.unit_kind(), &leakage, sources))
        }
        (_, Purpose::Settings) => Examples::of(sources::whole(data, profile)?.iter().filter(|s| s.held)),
    })
}
