//! A document's result: the verdict and the text by author, with the inspector beside them.

use yew::prelude::*;

use super::Desk;
use super::blocks::Blocks;
use super::book::BookView;
use super::evidence::Highlight;
use super::first_look::FirstLook;
use super::inspector::Inspector;
use super::job::Outcome;
use super::ribbon::Ribbon;
use super::stretch::ChoiceAt;
use super::verdict::verdict;
use crate::detect::Focus;
use crate::web::Shared;
use crate::web::class::facts;
use crate::web::components::edited;
use crate::web::draft::Draft;
use crate::web::state::Action;

/// From this many words, the figures of a long text matter more than its first paragraphs, and start unfolded.
const BOOK: usize = 20_000;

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
    pub desk: Desk,
    pub outcome: Outcome,
    pub stage: Stage,
}

#[component]
pub fn Results(&Props { ref desk, ref outcome, stage }: &Props) -> Html {
    let (Desk { paper, essay, send, .. }, analysis) = (desk, &outcome.analysis);
    let (finished, is_first_look) = (stage != Stage::Outdated, stage == Stage::FirstLook);
    // Both belong to the analysis that they were made for.
    let chosen = use_state(|| None::<(Shared<_>, Focus)>);
    let marked = use_state(|| None::<(Shared<_>, Highlight)>);
    let focus = chosen.as_ref().filter(|(of, _)| of == analysis).map(|(_, focus)| *focus);
    let highlight = marked.as_ref().filter(|(of, _)| of == analysis).map(|(_, highlight)| highlight.clone());
    let on_highlight =
        use_callback((analysis.clone(), marked.setter()), |highlight: Option<_>, (analysis, marked)| {
            marked.set(highlight.map(|highlight| (analysis.clone(), highlight)));
        });
    let on_focus =
        use_callback((analysis.clone(), chosen.setter()), |focus: Option<Focus>, (analysis, chosen)| {
            chosen.set(focus.map(|focus| (analysis.clone(), focus)));
        });
    let on_choice = use_callback(
        (paper.draft.clone(), send.clone()),
        |(document, index, choice): ChoiceAt, (draft, send)| {
            let mut draft = Draft { typed: false, ..draft.clone() };
            draft.choices.set(&document, index, choice);
            send.emit(Action::Write(draft));
        },
    );
    let on_profile = edited(paper.settings, &send.reform(Action::Configure), |settings, profile| {
        settings.options.profile = profile
    });
    let marks = highlight.as_ref().map(|highlight| highlight.marks.clone());
    html! {
        <div class="result" aria-busy={(!finished).to_string()} data-stage={finished.then_some(if is_first_look { "first-look" } else { "final" })}>
            <div class="sheet">
                if let Some(result) = paper.result.as_ref().filter(|_| !is_first_look) {
                    {verdict(result, finished, on_profile, send)}
                } else {
                    <FirstLook profile={analysis.options.profile} {on_profile} />
                }
                {essay.as_deref().map(facts)}
                if analysis.overview.is_some() && !is_first_look {
                    <details class="fact" open={analysis.coverage.compared >= BOOK}>
                        <summary>{"The whole text at a glance"}</summary>
                        <BookView outcome={outcome.clone()} samples={desk.samples.clone()} />
                    </details>
                }
                <Ribbon outcome={outcome.clone()} />
                <Blocks outcome={outcome.clone()} {finished} {focus} {marks} on_focus={on_focus.clone()} {on_choice} />
            </div>
            <Inspector desk={desk.clone()} outcome={outcome.clone()} {focus} {highlight} {on_focus} {on_highlight} />
        </div>
    }
}
