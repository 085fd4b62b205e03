//! The Analyse view: one document, by itself or as one of a class.

mod blocks;
mod book;
mod editor;
mod evidence;
mod exports;
mod first_look;
mod heat_map;
mod inspector;
mod job;
mod one_voice;
mod plot;
mod result;
mod ribbon;
mod settings;
mod stretch;
mod toolbar;
mod verdict;
mod voices;

use yew::prelude::*;

pub use self::first_look::LanguageModelOffer;
pub use self::job::Outcome;
use self::job::{Cache, analyse};
use self::result::{Results, Stage};
pub use self::settings::SettingsMenu;
use self::toolbar::{examples, toolbar};
pub use self::verdict::{caveats, restored};
use super::Shared;
use super::class::Essay;
use super::components::StatusBar;
use super::paper::{Analysed, Paper};
use super::services::use_services;
use super::state::Action;
use super::task::{Status, use_task};
use crate::attribute::Sample;

/// The document in view, and what stands around it.
#[derive(Clone, PartialEq)]
pub struct Desk {
    pub paper: Paper,
    /// If it is one of a class.
    pub essay: Option<Shared<Essay>>,
    /// The texts of the Attribute view.
    pub samples: Shared<Vec<Sample>>,
    pub send: Callback<Action>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub model_failed: bool,
}

#[component]
pub fn Analyse(Props { desk, model_failed }: &Props) -> Html {
    let (services, cache) = (use_services(), use_memo((), |()| Cache::default()));
    let (Desk { paper, .. }, send) = (desk, desk.send.clone());
    let first_look = use_state(|| None);
    let on_first_look = Callback::from({
        let (first_look, text) = (first_look.setter(), paper.draft.text.clone());
        move |outcome| first_look.set(Some((text.clone(), outcome)))
    });
    let inputs = (paper.draft.clone(), paper.settings, paper.current().is_some(), *model_failed);
    let task = use_task(inputs, async move |(draft, settings, is_known, _), progress| {
        if !is_known
            && let Some(outcome) =
                analyse(&services, &cache, draft.clone(), settings, &progress, on_first_look).await?
        {
            send.emit(Action::paper(move |paper| paper.accept(Analysed::new(draft, settings, outcome))));
        }
        Ok(())
    });
    let is_blank = paper.draft.is_blank();
    let is_first_screen = is_blank && desk.essay.is_none();
    // While the user edits or changes a setting, the last result stays visible, dimmed.
    let is_held = matches!(task.controls.status, Status::Running(_) | Status::Done) && !is_blank;
    let result = match (paper.current(), &paper.result, &*first_look) {
        (Some(result), ..) => Some((result.outcome.clone(), Stage::Final)),
        (_, Some(last), _) if is_held => Some((last.outcome.clone(), Stage::Outdated)),
        (.., Some((text, outcome))) if *text == paper.draft.text => Some((outcome.clone(), Stage::FirstLook)),
        _ => None,
    };
    html! {
        <>
            if is_first_screen {
                <div class="intro">
                    <h1>{"See where the author changes"}</h1>
                    <p>{"Paste a document, and Seamline compares the style of its parts. "}<strong>{"Nothing is uploaded:"}</strong>{" it all runs in your browser."}</p>
                </div>
            }
            {toolbar(desk, is_first_screen)}
            if is_first_screen { {examples(&desk.send)} }
            if !is_blank && !*model_failed && paper.current().is_none() {
                <div class="floating"><StatusBar label="The analysis" controls={task.controls} /></div>
            }
            <p class="unseen" role="status">{paper.current().map(|result| result.summary.sentence.clone())}</p>
            if let Some((outcome, stage)) = result { <Results desk={desk.clone()} {outcome} {stage} /> }
        </>
    }
}
