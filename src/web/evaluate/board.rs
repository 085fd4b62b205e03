//! Scores the runs in a worker, and shows the results.

use yew::prelude::*;

use super::assessed::{Assessed, Selection};
use super::breakdowns::Breakdowns;
use super::documents::Documents;
use super::leaderboard::Leaderboard;
use super::reading::System;
use super::scores::card;
use crate::pan::metrics::Resampling;
use crate::pan::{Format, Loaded};
use crate::web::Shared;
use crate::web::components::{Notice, Stale, StatusBar, figures};
use crate::web::services::use_services;
use crate::web::state::Action;
use crate::web::task::{Status, use_task};
use crate::web::worker::tasks::Assess;

/// Texts of more bytes than this are not sent along just to be counted.
const MOST_COUNTED: usize = 40_000_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub format: Format,
    pub truth: Shared<Loaded>,
    pub info: Shared<Loaded>,
    /// Once they have been read.
    pub texts: Option<Shared<Loaded>>,
    pub systems: Vec<System>,
    pub is_from_pan: bool,
    /// Newer files are being read.
    pub is_reading: bool,
    pub resampling: Resampling,
    pub on_resampling: Callback<Resampling>,
    pub send: Callback<Action>,
}

#[component]
pub fn Board(props: &Props) -> Html {
    let (services, selection) = (use_services(), use_state(Selection::default));
    // Up to 2019 the texts define the problems.
    let is_due = !props.truth.is_empty()
        && !props.systems.is_empty()
        && (props.texts.is_some() || !props.format.edition.is_early());
    let inputs = (
        props.format,
        props.truth.clone(),
        props.info.clone(),
        props.texts.clone(),
        props.systems.clone(),
        props.resampling,
    );
    let task = use_task(is_due.then_some(inputs), async move |inputs, _| {
        let Some((format, truth, info, texts, systems, resampling)) = inputs else { return Ok(None) };
        let texts = texts.unwrap_or_default();
        let is_small = texts.values().flatten().map(|text| text.len()).sum::<usize>() <= MOST_COUNTED;
        let counted =
            if is_small || format.edition.is_early() { texts.0.clone() } else { Default::default() };
        let runs = systems.iter().map(|system| (system.name.clone(), system.files.0.clone())).collect();
        let job = Assess { format, truth: truth.0.clone(), info: info.0, texts: counted, runs, resampling };
        let (assessment, published) = services.tasks.run(job).await?;
        Ok(Some(Shared::new(Assessed { assessment, published, truth, texts, systems })))
    });
    // While the runs are scored again, the last result stays visible if it is for the same truth.
    let is_scoring = matches!(task.controls.status, Status::Running(_));
    let holds = |last: &Shared<Assessed>| {
        task.value.is_some()
            || is_scoring && last.truth == props.truth && last.assessment.format == props.format && is_due
    };
    let assessed = task.last.as_deref().cloned().flatten().filter(holds);
    let scored = |system: &System| {
        let assessed = assessed.as_ref()?;
        Some((&assessed.assessment, assessed.systems.iter().position(|other| other == system)?))
    };
    // A group lists documents by their place in one truth.
    use_effect_with((props.truth.clone(), props.format, selection.setter()), |(.., selection)| {
        selection.set(None)
    });
    let on_select = use_callback(selection.setter(), |chosen, selection| selection.set(chosen));
    let published = assessed.iter().filter(|_| props.is_from_pan).flat_map(|assessed| &assessed.published);
    html! {
        <ContextProvider<Stale> context={Stale(is_due && is_scoring || props.is_reading)}>
            if is_due { <div class="floating"><StatusBar label="Scoring" controls={task.controls} /></div> }
            <div class="alerts">{for assessed.iter().flat_map(|assessed| &assessed.assessment.remarks).map(|remark| html! { <Notice><p>{remark}</p></Notice> })}</div>
            <div class="systems">{for props.systems.iter().map(|system| card(system, props.format, scored(system)))}</div>
            if let Some(assessed) = &assessed {
                <Leaderboard assessed={assessed.clone()} resampling={props.resampling} on_resampling={props.on_resampling.clone()} />
                if props.is_from_pan {
                    <section class="card">
                        <h2 class="unseen">{"Published"}</h2>
                        {for published.map(figures)}
                        if assessed.published.is_empty() { <p>{"No published results are on file for this edition."}</p> }
                    </section>
                }
                <Breakdowns assessed={assessed.clone()} on_select={on_select.clone()} />
                <Documents assessed={assessed.clone()} selection={Option::clone(&selection)} {on_select} send={props.send.clone()} />
            }
        </ContextProvider<Stale>>
    }
}
