//! A name, or none, for each voice of a document.

use yew::prelude::*;

use super::Desk;
use crate::attribute::{Case, Method, voices};
use crate::report::{ATTRIBUTION_CAVEAT, Attribution, Attributions};
use crate::web::Shared;
use crate::web::components::{StatusBar, chip};
use crate::web::paper::Named;
use crate::web::services::use_services;
use crate::web::state::Action;
use crate::web::task::use_task;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Some of its samples have an owner.
    pub desk: Desk,
}

#[component]
pub fn Voices(Props { desk: Desk { paper, samples, send, .. } }: &Props) -> Html {
    let (services, send, names) = (use_services(), send.clone(), paper.names(samples));
    let unnamed = paper.current().filter(|_| names.is_none()).cloned();
    let task = use_task((unnamed, samples.clone()), async move |(result, samples), progress| {
        let Some(result) = result else { return Ok(()) };
        let known = samples.iter().filter(|sample| sample.owner.is_some()).cloned();
        let all = known.chain(voices(&result.outcome.document, &result.outcome.analysis)).collect();
        let study = services
            .study(Case { samples: all, method: Method::Seamline, open_set: true }, &progress)
            .await?;
        let named = Shared::new(Named { result, samples, answers: Attributions::of(&study) });
        send.emit(Action::paper(|paper| paper.voices = Some(named)));
        Ok(())
    });
    let voice = |(Attribution { answer, sentence, .. }, author): (&Attribution, u32)| {
        html! { <li data-voice={answer.clone()}>{chip(author)}<p><strong>{answer}{". "}</strong>{sentence}</p></li> }
    };
    html! {
        <section aria-label="Names">
            <h3>{"Against your candidates"}</h3>
            if let Some(names) = names {
                <ul class="voices">{for names.answers.iter().zip(1..).map(voice)}</ul>
                <p class="quiet">{for names.warnings.iter().take(1).map(|warning| format!("{warning} "))}{ATTRIBUTION_CAVEAT}</p>
                if let [_, more @ ..] = &names.warnings[..] && !more.is_empty() {
                    <details class="quiet"><summary>{crate::count(more.len(), "more warning")}</summary>{more.join(" ")}</details>
                }
            } else {
                <StatusBar label="The attribution" controls={task.controls} />
            }
        </section>
    }
}
