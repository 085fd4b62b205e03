//! A document's result: the verdict, the text by author, and the charts beside it.

use yew::prelude::*;

use super::blocks::Blocks;
use super::evidence::{EvidencePanel, Marks};
use super::exports::Exports;
use super::first_look::{FirstLook, LanguageModelOffer};
use super::heat_map::HeatMapCard;
use super::job::Outcome;
use super::plot::Plot;
use super::ribbon::Ribbon;
use super::stretch::ChoiceAt;
use super::voices::Voices;
use crate::attribute::Sample;
use crate::count;
use crate::detect::{Focus, Marker, Profile, Verdict};
use crate::report::{CAVEATS, chatbot_note, rates_sentence, usual_coverage, warnings};
use crate::web::Shared;
use crate::web::components::{Notice, chip};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// From the light profile, while the language model is still at work.
    FirstLook,
    Final,
    /// A newer result is on its way.
    Outdated,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub stage: Stage,
    pub on_choice: Callback<ChoiceAt>,
    pub on_profile: Callback<Profile>,
    pub samples: Shared<Vec<Sample>>,
}

#[component]
pub fn Results(Props { outcome, stage, on_choice, on_profile, samples }: &Props) -> Html {
    let (finished, is_first_look) = (*stage != Stage::Outdated, *stage == Stage::FirstLook);
    let (document, analysis) = (&outcome.document, &outcome.analysis);
    // Both belong to the analysis that they were made for.
    let chosen = use_state(|| None::<(Shared<_>, Focus)>);
    let marked = use_state(|| None::<(Shared<_>, Shared<Marks>)>);
    let plotted = use_state(|| Marker::Habit(0));
    let focus = chosen.as_ref().filter(|(of, _)| of == analysis).map(|(_, focus)| *focus);
    let marks =
        marked.as_ref().filter(|(of, _)| of == analysis && focus.is_some()).map(|(_, marks)| marks.clone());
    let on_focus =
        use_callback((analysis.clone(), chosen.setter()), |focus: Option<Focus>, (analysis, chosen)| {
            chosen.set(focus.map(|focus| (analysis.clone(), focus)));
        });
    let on_marks = use_callback((analysis.clone(), marked.setter()), |marks, (analysis, marked)| {
        marked.set(Some((analysis.clone(), marks)))
    });
    let on_plot = use_callback(plotted.setter(), |what, plotted| plotted.set(what));
    let panel = focus.map(|focus| html! { <EvidencePanel key={format!("{focus:?}")} outcome={outcome.clone()} {focus} {on_marks} on_plot={on_plot.clone()} /> });

    let mut sizes = vec![0; analysis.author_count() as usize];
    for (&is_compared, &author) in analysis.compared.iter().zip(&analysis.paragraph_authors) {
        sizes[author as usize - 1] += usize::from(is_compared);
    }
    let author = |(&size, author): (&usize, u32)| {
        let is_chosen = focus == Some(Focus::Author(author));
        let onclick = on_focus.reform(move |_| (!is_chosen).then_some(Focus::Author(author)));
        html! { <button class="author" aria-expanded={is_chosen.to_string()} {onclick}>{chip(author)}{" "}{count(size, analysis.options.profile.unit_kind().noun())}</button> }
    };
    let options = analysis.options;
    let verdict = finished.then(|| analysis.text_verdict().into_str());
    html! {
        <div class="result" aria-busy={(!finished).to_string()} data-stage={finished.then_some(if is_first_look { "first-look" } else { "final" })}>
            if is_first_look {
                <FirstLook profile={options.profile} {on_profile} />
            } else {
            <section class="card verdict" data-verdict={verdict} aria-label="Verdict">
                if analysis.is_forced() {
                    <p class="eyebrow">{"Divided as you asked"}</p>
                } else {
                    <p class={classes!("eyebrow", (analysis.verdict == Verdict::SeveralAuthors).then_some("flagged"))}>{analysis.verdict.title()}</p>
                }
                <h2>{analysis.sentence()}</h2>
                if let Some(note) = chatbot_note(analysis) { <p>{note}</p> }
                for warning in warnings(document, analysis) { <Notice><p>{warning}</p></Notice> }
                <p>{CAVEATS.join(" ")}</p>
                <p class="quiet">{format!("Profile: {}. {}", options.profile.title(), rates_sentence(options))}</p>
                if let Some(coverage) = usual_coverage(analysis) { <p class="quiet">{coverage}</p> }
                if sizes.len() > 1 {
                    <div class="row">{for sizes.iter().zip(1..).map(author)}<span class="quiet">{"Select an author or a change to see why."}</span></div>
                }
                if let Some(Focus::Author(_)) = focus { {panel.clone()} }
                if analysis.reason.is_none() { <LanguageModelOffer profile={options.profile} {on_profile} /> }
            </section>
            }
            if analysis.reason.is_none() && !is_first_look && samples.iter().any(|sample| sample.owner.is_some()) { <Voices outcome={outcome.clone()} samples={samples.clone()} /> }
            <Ribbon outcome={outcome.clone()} />
            <div class="columns">
                <Blocks outcome={outcome.clone()} {finished} {focus} {panel} {marks} {on_focus} {on_choice} />
                <div class="side">
                    if analysis.heat_map.blocks.len() > 1 { <HeatMapCard outcome={outcome.clone()} /> }
                    if document.blocks.len() > 1 { <Plot outcome={outcome.clone()} what={(*plotted).clone()} on_choose={on_plot} /> }
                    if *stage == Stage::Final { <Exports outcome={outcome.clone()} /> }
                </div>
            </div>
        </div>
    }
}
