//! The verdict, with one caveat in view and the rest a click away.

use yew::prelude::*;

use super::first_look::LanguageModelOffer;
use crate::detect::{Profile, Verdict};
use crate::report::{CAVEATS, Stamp};
use crate::web::paper::Analysed;
use crate::web::state::Action;

/// `is_current` is false while a newer result is on its way.
pub fn verdict(
    result: &Analysed,
    is_current: bool,
    on_profile: Callback<Profile>,
    send: &Callback<Action>,
) -> Html {
    let (summary, analysis) = (&result.summary, &result.outcome.analysis);
    let is_flagged = summary.verdict == Verdict::SeveralAuthors && !analysis.is_forced();
    // The one that guards against the likeliest misreading of this result.
    let first = if analysis.author_count() == 1 && summary.verdict != Verdict::NotEnoughEvidence {
        CAVEATS[2]
    } else {
        CAVEATS[0]
    };
    let rest = CAVEATS.into_iter().filter(|&caveat| caveat != first).map(String::from);
    html! {
        <section class="verdict" data-verdict={is_current.then(|| summary.verdict.into_str())} aria-label="Verdict">
            <p class={classes!("eyebrow", "status-dot", is_flagged.then_some("flagged"))}>
                {if analysis.is_forced() { "Divided as you asked" } else { summary.verdict.title() }}
            </p>
            <h2>{&summary.sentence}</h2>
            if let Some(note) = &summary.chatbot_note { <p>{note}</p> }
            for warning in &summary.warnings { <p class="warning" role="status">{warning}</p> }
            {caveats(first, rest.chain([summary.about.clone(), result.made.sentence()]))}
            if result.is_restored { {restored(&result.made, send.reform(|_| Action::Reanalyse))} }
            if analysis.can_be_read_closely() { <LanguageModelOffer profile={summary.profile} {on_profile} /> }
        </section>
    }
}

pub fn caveats(first: &'static str, rest: impl Iterator<Item = String>) -> Html {
    html! {
        <details class="caveats">
            <summary>{first}{" "}<span class="link">{"How far to trust it"}</span></summary>
            <ul>{for rest.map(|caveat| html! { <li>{caveat}</li> })}</ul>
        </details>
    }
}

/// Says that a result comes from a case file.
pub fn restored(made: &Stamp, on_again: Callback<MouseEvent>) -> Html {
    html! { <p class="quiet">{format!("As saved. {} ", made.sentence())}<button class="link" onclick={on_again}>{"Analyse again"}</button></p> }
}
