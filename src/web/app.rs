//! The frame of the page, around its views.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use yew::prelude::*;

use super::Shared;
use super::analyse::Analyse;
use super::attribute::Attribute;
use super::browser::{announce, go_to};
use super::build::Build;
use super::components::{Notice, StatusBar, Tone};
use super::drops::{open, use_drops};
use super::evaluate::Evaluate;
use super::services::Services;
use super::state::{Action, State, View};
use super::task::{Controls, Status, use_task};

const VIEWS: [(View, &str); 4] = [
    (View::Analyse, "Analyse"),
    (View::Attribute, "Attribute"),
    (View::Evaluate, "Evaluate"),
    (View::Build, "Build"),
];

/// The id of the notice about the last drop.
const FAILURES: &str = "failures";

#[component]
pub fn App() -> Html {
    let services = Shared(use_memo((), |()| Services::new()));
    let state = use_reducer(State::default);
    let send = use_callback(state.dispatcher(), |action: Action, dispatch| dispatch.dispatch(action));
    let dragging = use_drops(send.clone());
    // early.js then hands over what was typed and dropped.
    use_effect_with((), |()| drop(announce("seamline-started")));
    let model = use_task(services.clone(), async |services, progress| services.prepare(progress).await);
    let opening = use_task(
        (services.clone(), send.clone(), state.drops.first().cloned()),
        async |(services, send, input), progress| {
            if let Some(input) = input {
                let failed = |reason| Action::Opened(None, vec![format!("Nothing was opened: {reason}.")]);
                send.emit(open(&services, &input, &progress).await.unwrap_or_else(failed));
            }
            Ok(())
        },
    );
    // Nothing is stored, so the browser is told to ask before the page is left.
    use_effect_with(state.has_work(), |&has_work| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = has_work.then(|| {
            EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
        });
        move || drop(listener)
    });
    // A drop can be made far down the page.
    use_effect_with((state.failures.clone(), state.drops.is_empty()), |(failures, is_done)| {
        if *is_done && !failures.is_empty() {
            go_to(FAILURES);
        }
    });
    let tab = |(view, name): (View, &'static str)| {
        let onclick = send.reform(move |_| Action::Show(view));
        html! { <button aria-current={(state.view == view).then_some("page")} {onclick}>{name}</button> }
    };
    let opening = Controls { cancel: send.reform(|()| Action::Opened(None, Vec::new())), ..opening.controls };
    // Work waits for the model, and starts over when the model is tried again.
    let model_failed = matches!(model.controls.status, Status::Failed(_));
    let State {
        view,
        draft,
        settings,
        batch,
        samples,
        pasted,
        workspace,
        sources,
        drops,
        failures,
        drop_failed,
        history,
    } = State::clone(&state);
    html! {
        <ContextProvider<Shared<Services>> context={services}>
            <header class="top">
                <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />{"Seamline"}</span>
                <nav aria-label="Views">{for VIEWS.map(tab)}</nav>
            </header>
            <main>
                <div class="alerts">
                    <StatusBar label="Loading the model" controls={model.controls} cancellable=false />
                    if !drops.is_empty() { <StatusBar label="Opening files" controls={opening} /> }
                    if !failures.is_empty() {
                        <div id={FAILURES} tabindex="-1">
                            <Notice tone={Tone::Error}>
                                <div class="lines" tabindex="0">{for failures.iter().map(|text| html! { <p>{text}</p> })}</div>
                                <button onclick={send.reform(|_| Action::DismissFailures)}>{"Dismiss"}</button>
                            </Notice>
                        </div>
                    }
                </div>
                <div hidden={view != View::Analyse} class={classes!(drop_failed.then_some("drop-failed"))}>
                    <Analyse {draft} {settings} {batch} samples={samples.clone()} {model_failed} send={send.clone()} />
                </div>
                <div hidden={view != View::Attribute}><Attribute {samples} {pasted} {model_failed} send={send.clone()} /></div>
                <div hidden={view != View::Evaluate}><Evaluate {workspace} {model_failed} send={send.clone()} /></div>
                <div hidden={view != View::Build}><Build {sources} send={send.clone()} /></div>
            </main>
            {history.bar(send.reform(|_| Action::Undo), send.reform(|_| Action::DismissUndo))}
            <footer class="bottom">{"Seamline runs entirely in this tab. Your text is neither uploaded nor stored."}</footer>
            if dragging { <div class={classes!("drop-veil", (view == View::Attribute).then_some("clear"))}><p>{"Drop documents, folders or zips"}</p></div> }
        </ContextProvider<Shared<Services>>>
    }
}
