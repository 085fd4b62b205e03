//! The Evaluate view: PAN datasets and runs.

mod comparison;
mod documents;
mod jobs;
mod scores;
mod understood;
mod welcome;

use yew::prelude::*;

use self::documents::Documents;
use self::jobs::{Reader, detect};
use self::scores::ScoreBoard;
use self::understood::Understood;
use self::welcome::Welcome;
use super::Shared;
use super::app::{Action, Dispatch};
use super::components::{Notice, StatusBar};
use super::files::Handle;
use super::services::use_services;
use super::task::use_task;
use crate::detect::Profile;
use crate::pan::{Sheets, Workspace};

/// A run that has been read, or our own.
#[derive(Clone, PartialEq)]
struct System {
    name: String,
    sheets: Shared<Sheets>,
    /// For our own run, the number of its documents that we were trained on.
    trained_on: Option<usize>,
}

/// A folder's name for readers.
fn folder_name(path: &str) -> String {
    if path.is_empty() { "Loose files" } else { path }.to_owned()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub workspace: Shared<Workspace<Handle>>,
    pub model_failed: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn Evaluate(Props { workspace, model_failed, dispatch }: &Props) -> Html {
    let (services, reader) = (use_services(), Shared(use_memo((), |()| Reader::default())));
    let profile = use_state(|| Profile::Pan21);
    let send = use_callback(dispatch.clone(), |action: Action, dispatch| dispatch.dispatch(action));
    let dataset = workspace.dataset();
    let texts = dataset.map(|dataset| Shared(dataset.texts.clone())).filter(|texts| !texts.is_empty());
    let reading = use_task((reader.clone(), workspace.clone()), async |(reader, workspace), progress| {
        Ok(reader.read(&workspace, &progress).await)
    });
    let detection = use_task(
        (texts.clone(), *profile, *model_failed),
        async move |(texts, profile, model_failed), progress| match texts {
            _ if model_failed => Err("there is no model".to_owned()),
            Some(texts) => detect(&services, &reader, &texts, profile, &progress).await.map(Some),
            None => Ok(None),
        },
    );
    if dataset.is_none() && workspace.runs.is_empty() {
        return html! { <Welcome {send} /> };
    }
    let (truth, mut systems) = reading.value.as_deref().cloned().unwrap_or_default();
    systems.extend(detection.value.as_deref().cloned().flatten());
    let has_truth = dataset.is_some_and(|dataset| !dataset.truth.is_empty());
    let set_profile = profile.setter();
    html! {
        <>
            <h1 class="unseen">{"Evaluate"}</h1>
            <Understood workspace={workspace.clone()} profile={*profile} on_profile={move |p| set_profile.set(p)} send={send.clone()} />
            <div class="alerts">
                if !has_truth {
                    <Notice><p>
                        {if workspace.runs.is_empty() { "There is no truth for these texts, so they get answers but no scores. " } else { "The run is kept. " }}
                        {"To score, drop the folder with the truth-problem-X.json files."}
                    </p></Notice>
                }
                <StatusBar label="Reading answers" controls={reading.controls} />
                if texts.is_some() { <StatusBar label="Seamline’s detection" controls={detection.controls} /> }
            </div>
            if !systems.is_empty() && dataset.is_some() {
                <ScoreBoard truth={truth.clone()} systems={systems.clone()} />
                <Documents {truth} {systems} {texts} {send} />
            }
        </>
    }
}
