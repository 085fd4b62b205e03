//! Chooses the examples that PAN's networks and each profile's settings are fitted on.

use std::path::Path;

use anyhow::Result;

use super::examples::Examples;
use super::leakage::LeakageFilter;
use super::source::Source;
use super::{built, notices, sources, splices};
use crate::detect::Profile;

/// The splices for 2017, and the held texts of which one is used for them.
const SPLICES: usize = 4000;
const SPLICED_ONE_IN: usize = 4;

/// A profile's own training documents, then any that are built in its manner.
pub fn for_networks(
    profile: Profile,
    sources: &[Source],
    leakage: &LeakageFilter,
    data: &Path,
) -> Result<Vec<Examples>> {
    let whole = || sources::whole(data, profile);
    Ok(match profile.id() {
        "pan17" => {
            let held = sources.iter().filter(|source| source.held).step_by(SPLICED_ONE_IN);
            vec![Examples::of(&whole()?), splices::of(held, SPLICES)]
        }
        // In 2018, repeated sentences reveal the label, so removing them would reveal it too.
        // The networks see no words, so they cannot memorise a sentence.
        "pan18" => vec![Examples::of(&whole()?), built::segments(&built::answers(data, leakage)?)],
        // Its paragraphs are shuffled, so a gap among them shows nothing.
        "pan21" => vec![
            Examples::of(sources.iter().filter(|source| source.set == profile.id())),
            built::threads(&built::answers(data, leakage)?),
        ],
        _ => vec![Examples::of(&notices::replace_notices(whole()?, profile.unit_kind(), leakage, sources))],
    })
}

/// Its held documents, as they are.
pub fn for_settings(profile: Profile, data: &Path) -> Result<Examples> {
    Ok(Examples::of(sources::whole(data, profile)?.iter().filter(|source| source.held)))
}
