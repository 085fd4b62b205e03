//! The Analyse view: one document, or a batch of them.

mod batch;
mod blocks;
mod editor;
mod evidence;
mod exports;
mod first_look;
mod heat_map;
mod job;
mod plot;
mod result;
mod ribbon;
mod settings;
mod stretch;
mod voices;

use yew::prelude::*;

use self::batch::Batch;
use self::editor::{COMPOSER, Editor};
use self::job::{Cache, analyse};
use self::result::{Results, Stage};
use self::settings::SettingsBar;
use self::stretch::ChoiceAt;
use super::Shared;
use super::components::{Pickers, StatusBar, edited};
use super::demo;
use super::draft::{Draft, Settings};
use super::files::Handle;
use super::services::use_services;
use super::state::{Action, Input, Purpose};
use super::task::{Status, use_task};
use crate::attribute::Sample;
use crate::files::Entry;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub draft: Draft,
    pub settings: Settings,
    pub batch: Shared<Vec<Entry<Handle>>>,
    /// The texts of the Attribute view.
    pub samples: Shared<Vec<Sample>>,
    pub model_failed: bool,
    pub send: Callback<Action>,
}

#[component]
pub fn Analyse(Props { draft, settings, batch, samples, model_failed, send }: &Props) -> Html {
    let (services, cache) = (use_services(), use_memo((), |()| Cache::default()));
    let first_look = use_state(|| None);
    let on_first_look = Callback::from({
        let (first_look, text) = (first_look.setter(), draft.text.clone());
        move |outcome| first_look.set(Some((text.clone(), outcome)))
    });
    let task =
        use_task((draft.clone(), *settings, *model_failed), async move |(draft, settings, _), progress| {
            analyse(&services, &cache, draft, settings, &progress, on_first_look).await
        });
    let is_blank = draft.is_blank();
    let is_first_screen = is_blank && batch.is_empty();
    // While the user edits or changes a setting, the last result stays visible, dimmed.
    let is_running = matches!(task.controls.status, Status::Running(_));
    let held = task
        .last
        .filter(|_| is_running && !is_blank)
        .and_then(|last| Option::clone(&last))
        .filter(|last| last.origin == draft.origin);
    let outcome = task.value.and_then(|value| Option::clone(&value)).or(held);
    let first_look = Option::clone(&first_look).filter(|(text, _)| *text == draft.text && outcome.is_none());
    let result = match (outcome.clone(), first_look) {
        (Some(outcome), _) => Some((outcome, if is_running { Stage::Outdated } else { Stage::Final })),
        (None, first_look) => first_look.map(|(_, outcome)| (outcome, Stage::FirstLook)),
    };
    let on_profile = edited(*settings, &send.reform(Action::Configure), |settings, profile| {
        settings.options.profile = profile
    });
    let on_choices =
        use_callback((draft.clone(), send.clone()), |(document, index, choice): ChoiceAt, (draft, send)| {
            let mut draft = Draft { typed: false, ..draft.clone() };
            draft.choices.set(&document, index, choice);
            send.emit(Action::Write(draft));
        });
    let example = |&(title, text): &(&'static str, &'static str)| {
        let onclick = send.reform(move |_| {
            Action::Write(Draft::new(text.to_owned(), Some(format!("{title} (written for the demo)"))))
        });
        html! { <button class="example" {onclick}>{title}</button> }
    };
    html! {
        <>
            <div class={classes!("intro", (!is_first_screen).then_some("unseen"))}>
                <h1>{"See where the author changes"}</h1>
                <p>
                    {"Paste a document, and Seamline compares the style of its paragraphs or sentences to show who wrote which. "}
                    <strong>{"Nothing is uploaded:"}</strong>{" it all runs in your browser."}
                </p>
            </div>
            if !batch.is_empty() { <Batch batch={batch.clone()} settings={*settings} model_failed={*model_failed} send={send.clone()} /> }
            <section id={COMPOSER} tabindex="-1" class="card composer" aria-label="Your text">
                <Editor draft={draft.clone()} on_write={send.reform(Action::Write)} />
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    if !is_blank { <button onclick={send.reform(|_| Action::Write(Draft::default()))}>{"Clear"}</button> }
                    <span class="quiet">{"or drop text, Word, PDF, EPUB or web files anywhere"}</span>
                </div>
                if !is_first_screen { <SettingsBar settings={*settings} used={outcome.as_ref().filter(|_| !is_running).map(|outcome| outcome.analysis.options.profile)} on_change={send.reform(Action::Configure)} /> }
            </section>
            if is_blank {
                <section class="examples" aria-label="Examples">
                    <p class="quiet">{"Try an example, written for the demo"}</p>
                    <div class="row">
                        {for demo::DOCUMENTS.iter().map(example)}
                        <button class="example" onclick={send.reform(|_| Action::Open(Input::Demo(&["dataset", "run"]), Purpose::Analysis))}>{"A small dataset and a run"}</button>
                        <button class="example" onclick={send.reform(|_| Action::Open(Input::Demo(&["authors"]), Purpose::Attribution(None)))}>{"Three known authors"}</button>
                    </div>
                </section>
            } else if !*model_failed {
                <div class="floating"><StatusBar label="The analysis" controls={task.controls} /></div>
            }
            <p class="unseen" role="status">{outcome.as_ref().filter(|_| !is_running).map(|outcome| outcome.analysis.sentence())}</p>
            if let Some((outcome, stage)) = result { <Results {outcome} {stage} samples={samples.clone()} {on_profile} on_choice={on_choices} /> }
        </>
    }
}
