//! The plain facts about an essay, which a person can verify.

use yew::prelude::*;

use super::model::Essay;
use crate::class::{Excerpt, Overlap, Passage};
use crate::document::Metadata;
use crate::report::{ATTRIBUTION_CAVEAT, METADATA_CAVEAT, OVERLAP_CAVEAT};

/// Further passages are only counted. The report has them all.
const MOST_SHOWN: usize = 100;

/// The check against earlier work and the shared passages, each on a line that unfolds.
pub fn facts(essay: &Essay) -> Html {
    let row = essay.row();
    html! {
        <>
            if let Some(check) = row.earlier {
                <details class="fact">
                    <summary class={classes!(row.is_inconsistent().then_some("flagged"))}>{format!("Against the earlier work of {}: {}", check.student, check.title().to_ascii_lowercase())}</summary>
                    <p>{check.explanation()}</p>
                    <p class="quiet">{ATTRIBUTION_CAVEAT}</p>
                </details>
            }
            if let Some((overlap, summary)) = row.overlap.and_then(|overlap| Some((overlap, overlap.summary(row.file)?))) {
                <details class="fact">
                    <summary class={classes!(row.shares_much().then_some("flagged"))}>{summary}</summary>
                    {passages(overlap, row.file)}
                </details>
            }
        </>
    }
}

/// Each passage of the essay at `path`, beside the other document's.
pub fn passages(overlap: &Overlap, path: &str) -> Html {
    let excerpt = |(source, excerpt): (String, &Excerpt)| {
        let pieces = excerpt.pieces.iter().map(|(text, wording)| match wording {
            Some(wording) => html! { <mark class={wording.class()} title={wording.title()}>{text}</mark> },
            None => text.into(),
        });
        html! { <figure><figcaption>{source}</figcaption><blockquote>{for pieces}</blockquote></figure> }
    };
    let passage = |passage: &Passage| {
        let excerpts = passage.sources(path).into_iter().zip(&passage.excerpts);
        html! { <div class="shared-passage"><p class="heading">{passage.title()}</p>{for excerpts.map(excerpt)}</div> }
    };
    html! {
        <div role="group" aria-label="Shared passages">
            {for overlap.passages.iter().take(MOST_SHOWN).map(passage)}
            if overlap.passages.len() > MOST_SHOWN { <p>{format!("The report has all {} passages.", overlap.passages.len())}</p> }
            <p class="quiet">{OVERLAP_CAVEAT}</p>
        </div>
    }
}

/// What a file says of itself, with how innocent that can be.
pub fn properties(metadata: &Metadata) -> Html {
    let all = metadata.properties();
    html! {
        if all.is_empty() {
            <p class="quiet">{"The file says nothing of its author or its dates."}</p>
        } else {
            <dl class="properties">{for all.into_iter().map(|(name, value)| html! { <><dt>{name}</dt><dd>{value}</dd></> })}</dl>
            <p class="quiet">{METADATA_CAVEAT}</p>
        }
    }
}
