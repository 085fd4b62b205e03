//! A name, or none, for each voice of a document.

use yew::prelude::*;

use super::job::Outcome;
use crate::attribute::{Case, Finding, Method, Sample, Study, voices};
use crate::report::ATTRIBUTION_CAVEAT;
use crate::web::Shared;
use crate::web::components::{StatusBar, chip};
use crate::web::services::use_services;
use crate::web::task::use_task;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    /// Some of them have an owner.
    pub samples: Shared<Vec<Sample>>,
}

#[component]
pub fn Voices(Props { outcome, samples }: &Props) -> Html {
    let services = use_services();
    let task = use_task((outcome.clone(), samples.clone()), async move |(outcome, samples), progress| {
        let known = samples.iter().filter(|sample| sample.owner.is_some()).cloned();
        let samples = known.chain(voices(&outcome.document, &outcome.analysis)).collect();
        services.study(Case { samples, method: Method::Seamline, open_set: true }, &progress).await
    });
    let voice = |study: &Study, finding: &Finding, author: u32| {
        html! { <li data-voice={study.answer(finding)}>{chip(author)}<p><strong>{study.answer(finding)}{". "}</strong>{study.sentence(finding)}</p></li> }
    };
    html! {
        <section class="card" aria-label="Names">
            <h2>{"Against your candidates"}</h2>
            <StatusBar label="The attribution" controls={task.controls} />
            if let Some(study) = task.value {
                <ul class="voices">{for study.findings.iter().zip(1..).map(|(finding, author)| voice(&study, finding, author))}</ul>
                <p class="quiet">{for study.warnings.iter().map(|warning| format!("{warning} "))}{ATTRIBUTION_CAVEAT}</p>
            }
        </section>
    }
}
