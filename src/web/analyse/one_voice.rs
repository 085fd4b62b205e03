//! For an editor: how each other part differs from the voice that is to be kept.

use yew::prelude::*;

use super::Desk;
use crate::detect::{Analysis, Focus};
use crate::web::components::chip;
use crate::web::state::Action;

/// `panel` draws the evidence for one author.
pub fn one_voice(
    Desk { paper, send, .. }: &Desk,
    analysis: &Analysis,
    panel: impl Fn(Focus) -> Html,
) -> Html {
    let (authors, kept) = (1..=analysis.author_count(), paper.voice_to_keep());
    if analysis.author_count() == 1 {
        return html! { <p class="quiet">{"This lists what to change so that several authors read as one. If you know how many wrote the text, give their number under Settings."}</p> };
    }
    let choice = |author: u32| {
        let is_kept = kept == Some(author);
        let onclick =
            send.reform(move |_| Action::paper(move |paper| paper.kept_voice = (!is_kept).then_some(author)));
        html! { <button class="author" aria-pressed={is_kept.to_string()} {onclick}>{chip(author)}{if is_kept { " Kept" } else { " Keep" }}</button> }
    };
    let others = kept.into_iter().flat_map(|kept| {
        authors.clone().filter(move |&author| author != kept).map(move |author| (author, kept))
    });
    let advice = |(author, kept): (u32, u32)| {
        html! { <section key={author}><h3>{format!("To make author {author} read like author {kept}")}</h3><>{panel(Focus::Voice { author, kept })}</></section> }
    };
    html! {
        <>
            <div class="field" role="group" aria-label="The voice to keep">
                <span>{"Choose the voice to keep, and see how each other part differs from it."}</span>
                <div class="row">{for authors.clone().map(choice)}</div>
            </div>
            <>{for others.map(advice)}</>
        </>
    }
}
