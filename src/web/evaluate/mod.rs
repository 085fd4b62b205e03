//! The Evaluate view: PAN datasets and runs.

mod assessed;
mod board;
mod breakdowns;
mod comparison;
mod dataset;
mod documents;
mod leaderboard;
mod questions;
mod reading;
mod runs;
mod scores;
mod welcome;

use std::cell::RefCell;

use yew::prelude::*;

use self::board::Board;
use self::dataset::{Choices, DatasetPanel};
use self::reading::{Reader, System};
use self::runs::{AnyMethod, RunRequest};
use self::welcome::Welcome;
use super::Shared;
use super::components::{Notice, StatusBar};
use super::files::Handle;
use super::services::use_services;
use super::state::Action;
use super::task::{Status, use_task};
use crate::pan::{Format, Workspace, only_level};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub workspace: Shared<Workspace<Handle>>,
    pub model_failed: bool,
    pub send: Callback<Action>,
}

#[component]
pub fn Evaluate(props: &Props) -> Html {
    let Workspace { datasets, runs, undecided, .. } = &*props.workspace;
    if datasets.is_empty() && runs.is_empty() && undecided.is_empty() {
        return html! { <Welcome send={props.send.clone()} /> };
    }
    // What was read, chosen and run belongs to one set of texts.
    let key = props.workspace.dataset().map_or(usize::MAX, |dataset| dataset.key);
    html! { <><Evaluation {key} workspace={props.workspace.clone()} model_failed={props.model_failed} send={props.send.clone()} /></> }
}

#[component]
fn Evaluation(Props { workspace, model_failed, send }: &Props) -> Html {
    let (services, reader) = (use_services(), Shared(use_memo((), |()| Reader::default())));
    let choices = use_state(Choices::default);
    let dataset = workspace.dataset();
    let reading = use_task(
        (services.clone(), reader.clone(), workspace.clone()),
        async |(services, reader, workspace), progress| {
            reader.answers(&services, &workspace, &progress).await
        },
    );
    // While another run is being read, work that needs only the dataset continues.
    let last = reading.last.as_deref().cloned().flatten();
    let is_reading = matches!(reading.controls.status, Status::Running(_));
    let answers = last.clone().filter(|_| is_reading || reading.value.is_some());
    let folder = dataset.filter(|_| last.is_some()).map(|dataset| Shared(dataset.texts.clone()));
    let reading_texts = use_task(folder, async move |folder, progress| {
        Ok(reader.read(folder.as_slice(), &progress).await.pop())
    });
    let texts = reading_texts.value.as_deref().cloned().flatten();

    let guess = last.as_ref().and_then(|answers| answers.guess);
    let (edition, level) = choices.format.map_or((None, None), |format| (Some(format.edition), format.level));
    let folder_level = dataset.and_then(|dataset| only_level(&dataset.texts)).flatten();
    let format = Format::choose(edition, level, folder_level, guess.map(|guess| guess.format));
    let profile = choices.profile.or(guess.and_then(|guess| guess.profile));
    let request = |method: AnyMethod, profile, seed| {
        let (texts, lineups) =
            (texts.clone().filter(|texts| !texts.is_empty())?, last.as_ref()?.lineups.clone());
        Some(RunRequest { method, texts, lineups, format, profile, seed })
    };
    let methods = AnyMethod::all(format.edition);
    let needs_model = *model_failed && !format.edition.is_attribution();
    let ours = use_task(
        (services.clone(), request(methods[0], profile, 0), needs_model),
        async |(services, request, failed), progress| match request {
            _ if failed => Err("the model is not loaded".to_owned()),
            Some(request) => request.run(&services, &progress).await.map(Some),
            None => Ok(None),
        },
    );
    let chosen = choices.baselines.iter().filter(|method| methods.contains(method));
    let requests: Vec<_> =
        chosen.filter_map(|&method| request(method, None, choices.resampling.seed)).collect();
    let (made, has_baselines) =
        (use_memo((), |()| RefCell::new(Vec::<(RunRequest, System)>::new())), !requests.is_empty());
    // Those that are finished stay, whatever happens to the others.
    let finished =
        |request: &RunRequest| Some(made.borrow().iter().find(|(done, _)| done == request)?.1.clone());
    let finished: Vec<_> = requests.iter().filter_map(finished).collect();
    let baselines = use_task(requests, async move |requests, progress| {
        made.borrow_mut().retain(|(request, _)| requests.contains(request));
        for request in requests {
            if made.borrow().iter().all(|(done, _)| *done != request) {
                let system = request.run(&services, &progress).await?;
                made.borrow_mut().push((request, system));
            }
        }
        Ok(())
    });

    let has_texts = dataset.is_some_and(|dataset| !dataset.texts.is_empty());
    let (set_choices, set_resampling) =
        (choices.setter(), super::components::edits(&choices, |c, r| c.resampling = r));
    let board = answers.map(|answers| {
        let mut systems = answers.runs;
        systems.extend(ours.value.as_deref().cloned().flatten());
        systems.extend(finished);
        let is_from_pan = guess.is_some_and(|guess| guess.is_from_pan);
        html! {
            <Board
                {format} truth={answers.truth} info={answers.info} {texts} {systems} {is_from_pan} {is_reading}
                resampling={choices.resampling} on_resampling={set_resampling} send={send.clone()}
            />
        }
    });
    html! {
        <>
            <h1 class="unseen">{"Evaluate"}</h1>
            <DatasetPanel
                workspace={workspace.clone()} choices={Choices { profile, ..Choices::clone(&choices) }} format={last.map(|_| format)}
                is_shown={guess.is_some()} on_choices={move |choices| set_choices.set(choices)} send={send.clone()}
            />
            <div class="alerts">
                if dataset.is_none_or(|dataset| dataset.truth.is_empty()) && workspace.undecided.is_empty() {
                    <Notice><p>
                        {if workspace.runs.is_empty() { "There is no truth for these texts, so they get answers but no scores. " } else { "The run is kept. " }}
                        {"To score, drop the folder with the truth files."}
                    </p></Notice>
                }
                <StatusBar label="Reading answers" controls={reading.controls} />
                if has_texts {
                    <StatusBar label="Reading texts" controls={reading_texts.controls} />
                    <StatusBar label="Seamline’s run" controls={ours.controls} />
                }
                if has_baselines { <StatusBar label="The baseline’s run" controls={baselines.controls} /> }
            </div>
            if let Some(board) = board { {board} }
        </>
    }
}
