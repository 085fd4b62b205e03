//! The Attribute view: unknown texts against known authors.

mod editor;
mod finding;
mod kept;
mod paste;
mod results;
mod texts;

use yew::prelude::*;

use self::kept::Kept;
use self::paste::Paste;
use self::results::Results;
use self::texts::Texts;
use super::Shared;
use super::components::{Pickers, StatusBar, choice, single_click};
use super::services::use_services;
use super::state::{Action, Attributing, Input, Pasted, Purpose};
use super::task::use_task;
use super::undo::Work;
use crate::attribute::{Case, Method, Sample};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub attributing: Attributing,
    pub pasted: Pasted,
    pub send: Callback<Action>,
}

#[component]
pub fn Attribute(Props { samples, attributing, pasted, send }: &Props) -> Html {
    let services = use_services();
    let (method, open_set) = (&attributing.method, &attributing.open_set);
    // Once it is in use, the paste box is not closed for the user.
    let has_pasted = use_mut_ref(|| false);
    *has_pasted.borrow_mut() |= !pasted.text.is_empty();
    let has_candidates = samples.iter().any(|sample| sample.owner.is_some());
    let task = use_task(
        (samples.clone(), *method, *open_set),
        async move |(samples, method, open_set), progress| match has_candidates {
            true => services
                .review(Case { samples: samples.to_vec(), method, open_set }, &progress)
                .await
                .map(|(study, files)| Some((Shared::new(study), Shared::new(files)))),
            false => Ok(None),
        },
    );
    let example = single_click(send, || Action::Open(Input::Demo(&["authors"]), Purpose::Attribution(None)));
    let on_method = send.reform(|method| Action::ChangeAttributing(Box::new(move |own| own.method = method)));
    let on_open_set = send.reform(|_| Action::ChangeAttributing(Box::new(|own| own.open_set ^= true)));
    let found = task.value.and_then(|found| Option::clone(&found));
    html! {
        <>
            <div class={classes!("intro", (!samples.is_empty()).then_some("unseen"))}>
                <h1>{"Which of these authors wrote it?"}</h1>
                <p>{"Add texts by known authors, in any language, and texts to attribute. "}<strong>{"Nothing is uploaded."}</strong></p>
            </div>
            <section class="card" aria-label="Texts">
                if !samples.is_empty() { <Texts samples={samples.clone()} send={send.clone()} /> }
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    if samples.is_empty() {
                        <button class="primary" onclick={example}>{"Try an example, written for the demo"}</button>
                    } else {
                        <button onclick={single_click(send, || Action::Remove(Work::Samples(Shared::default()), "all texts".to_owned()))}>{"Start over"}</button>
                    }
                </div>
                <p class="quiet">
                    {"Drop a folder with a sub-folder for each author, files named Author_Title.txt, or a CSV or JSON Lines file with author and text. Other files, and those in a folder called unknown, are the texts to attribute. To split a file of many works, choose Edit."}
                </p>
                <details open={samples.is_empty() || *has_pasted.borrow()}>
                    <summary>{"Paste a text"}</summary>
                    <Paste samples={samples.clone()} pasted={pasted.clone()} send={send.clone()} />
                </details>
                if has_candidates {
                    <div class="row fields ruled">
                        {choice("Method", Method::ALL.iter().copied().map(|m| (m, m.title())), method, on_method)}
                        <label class="check">
                            <input type="checkbox" checked={*open_set && *method == Method::Seamline} disabled={*method != Method::Seamline} onchange={on_open_set} />
                            {"“None of these” may be the answer"}
                        </label>
                    </div>
                }
            </section>
            if has_candidates { <StatusBar label="The attribution" controls={task.controls} /> }
            <Kept samples={samples.clone()} attributing={attributing.clone()} study={found.as_ref().map(|found| found.0.clone())} send={send.clone()} />
            if let Some((study, files)) = found { <Results {study} {files} /> }
        </>
    }
}
