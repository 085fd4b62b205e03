//! What stands beside the text: the evidence and the charts, the editor's list, the notes, and the file's properties.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::Desk;
use super::evidence::{EvidencePanel, Highlight};
use super::heat_map::HeatMapCard;
use super::job::Outcome;
use super::one_voice::one_voice;
use super::plot::Plot;
use super::stretch::boundary_id;
use super::voices::Voices;
use crate::count;
use crate::detect::{Analysis, Focus, Marker};
use crate::web::browser;
use crate::web::class::properties;
use crate::web::components::{chip, puts, switch};
use crate::web::state::Action;

/// The id of the heading of the evidence.
const SELECTION: &str = "selection";

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Evidence,
    OneVoice,
    Notes,
    File,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub outcome: Outcome,
    /// What the user has selected in the text, or among the authors.
    pub focus: Option<Focus>,
    pub highlight: Option<Highlight>,
    pub on_focus: Callback<Option<Focus>>,
    pub on_highlight: Callback<Option<Highlight>>,
}

#[component]
pub fn Inspector(Props { desk, outcome, focus, highlight, on_focus, on_highlight }: &Props) -> Html {
    let (Desk { paper, samples, send, .. }, analysis) = (desk, &outcome.analysis);
    let (chosen, plotted) = (use_state(|| Tab::Evidence), use_state(|| Marker::Habit(0)));
    let file = paper.draft.origin.file.as_ref();
    let tabs = [(Tab::Evidence, "Evidence"), (Tab::OneVoice, "One voice"), (Tab::Notes, "Notes")];
    let tabs = tabs.into_iter().chain(file.map(|_| (Tab::File, "File")));
    let tab = if focus.is_some() || *chosen == Tab::File && file.is_none() { Tab::Evidence } else { *chosen };
    let on_tab = {
        let chosen = chosen.setter();
        on_focus.reform(move |tab| {
            chosen.set(tab);
            None
        })
    };
    let on_highlight = {
        let plotted = plotted.setter();
        on_highlight.reform(move |highlight: Option<Highlight>| {
            highlight.inspect(|own| plotted.set(own.what.clone()))
        })
    };
    let panel = |focus: Focus| {
        html! { <EvidencePanel key={format!("{focus:?}")} outcome={outcome.clone()} {focus} highlight={highlight.clone()} on_highlight={on_highlight.clone()} /> }
    };
    let on_note = send.reform(|event: InputEvent| {
        Action::Note(event.target_unchecked_into::<HtmlTextAreaElement>().value().into())
    });
    // The keyboard follows a boundary to its evidence and back, since the whole text lies between them.
    let boundary = if let Some(Focus::Boundary(boundary)) = *focus { Some(boundary) } else { None };
    use_effect_with(boundary, |boundary| boundary.iter().for_each(|_| browser::focus(SELECTION)));
    let on_close = on_focus.reform(move |_| {
        boundary.into_iter().for_each(|boundary| browser::focus(&boundary_id(boundary)));
        None
    });
    let is_named = analysis.reason.is_none() && samples.iter().any(|sample| sample.owner.is_some());
    let contents = match tab {
        Tab::Evidence => html! {
            <>
                {authors(analysis, *focus, on_focus)}
                if let Some(shown) = focus.or_else(|| likeliest(analysis)) {
                    // On a narrow screen, what was selected rises over the foot of the text.
                    <section class={classes!("selection", focus.map(|_| "raised"))}>
                        <div class="row spread">
                            <h3 id={SELECTION} tabindex="-1">{title(analysis, shown)}</h3>
                            if focus.is_some() { <button class="link" onclick={on_close}>{"Close"}</button> }
                        </div>
                        <>{panel(shown)}</>
                    </section>
                }
                if outcome.document.blocks.len() > 1 { <Plot outcome={outcome.clone()} what={(*plotted).clone()} on_choose={puts(&plotted)} /> }
                if analysis.overview.is_none() && analysis.heat_map.blocks.len() > 1 { <HeatMapCard outcome={outcome.clone()} /> }
            </>
        },
        Tab::OneVoice => one_voice(desk, analysis, panel),
        Tab::Notes => html! {
            <label class="field">
                <span>{"Your notes go into the report and the case file."}</span>
                <textarea rows="12" aria-label="Notes" spellcheck="false" value={paper.notes.clone()} oninput={on_note} />
            </label>
        },
        Tab::File => html! {
            if let Some(file) = file {
                <section>
                    <h3>{"What the file says of itself"}</h3>
                    {properties(&file.metadata)}
                    <p class="quiet">{"SHA-256 "}<code>{&file.sha256}</code></p>
                </section>
            }
        },
    };
    html! {
        <aside class="inspector" aria-label="Inspector">
            if is_named && paper.current().is_some() { <Voices desk={desk.clone()} /> }
            {switch("Beside the text", tabs, tab, &on_tab)}
            {contents}
        </aside>
    }
}

/// The change of author with the highest probability.
fn likeliest(analysis: &Analysis) -> Option<Focus> {
    let probability = |boundary: &usize| analysis.change_probabilities[*boundary];
    analysis.changes().min_by(|a, b| probability(b).total_cmp(&probability(a))).map(Focus::Boundary)
}

fn title(analysis: &Analysis, focus: Focus) -> String {
    match focus {
        Focus::Boundary(boundary) => {
            format!("What differs at {}{}", analysis.options.profile.unit_kind().mark(), boundary + 2)
        }
        Focus::Author(author) | Focus::Voice { author, .. } => format!("What sets author {author} apart"),
    }
}

fn authors(analysis: &Analysis, focus: Option<Focus>, on_focus: &Callback<Option<Focus>>) -> Html {
    let mut sizes = vec![0; analysis.author_count() as usize];
    for (&is_compared, &author) in analysis.compared.iter().zip(&analysis.paragraph_authors) {
        sizes[author as usize - 1] += usize::from(is_compared);
    }
    let author = |(&size, author): (&usize, u32)| {
        let is_chosen = focus == Some(Focus::Author(author));
        let onclick = on_focus.reform(move |_| (!is_chosen).then_some(Focus::Author(author)));
        html! { <button class="author" aria-expanded={is_chosen.to_string()} {onclick}>{chip(author)}{" "}{count(size, analysis.options.profile.unit_kind().noun())}</button> }
    };
    html! {
        if sizes.len() > 1 {
            <div class="row">{for sizes.iter().zip(1..).map(author)}</div>
        } else if focus.is_none() && analysis.reason.is_none() {
            <p class="quiet">{"Select a mark between two paragraphs to see what differs there."}</p>
        }
    }
}
