//! The frame of the page, around its views.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use yew::prelude::*;

use super::Shared;
use super::address::{View, use_address};
use super::analyse::{Analyse, Desk};
use super::attribute::Attribute;
use super::browser::announce;
use super::build::Build;
use super::case::save_button;
use super::class::{ClassView, steps};
use super::components::{Notice, StatusBar, Tone};
use super::drops::{open, use_drops};
use super::evaluate::Evaluate;
use super::services::Services;
use super::state::{Action, State};
use super::task::{Controls, Status, use_task};

#[component]
pub fn App() -> Html {
    let services = Shared(use_memo((), |()| Services::new()));
    let state = use_reducer(State::new);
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
    let resolve = Callback::from({
        let state = state.clone();
        move |view| state.resolve(view)
    });
    use_address(state.view, state.paper_in_view().draft.origin.clone(), resolve, send.clone());
    let tab = |view: View| {
        let onclick = send.reform(move |_| Action::Show(view));
        html! { <button aria-current={(state.view.name() == view.name()).then_some("page")} {onclick}>{view.name()}</button> }
    };
    let opening = Controls { cancel: send.reform(|()| Action::Opened(None, Vec::new())), ..opening.controls };
    // Work waits for the model, and starts over when the model is tried again.
    let model_failed = matches!(model.controls.status, Status::Failed(_));
    let State {
        view,
        class,
        samples,
        attributing,
        pasted,
        workspace,
        sources,
        drops,
        failures,
        drop_failed,
        history,
        ..
    } = State::clone(&state);
    let essay = state.essay().map(|index| class.essays[index].clone());
    let desk =
        Desk { paper: state.paper_in_view().clone(), essay, samples: samples.clone(), send: send.clone() };
    html! {
        <ContextProvider<Shared<Services>> context={services}>
            <header class="top">
                <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />{"Seamline"}</span>
                <nav aria-label="Views">{for View::TABS.map(tab)}</nav>
                <div class="saving">{save_button(&state)}</div>
            </header>
            <main>
                <div class="alerts">
                    <StatusBar label="Loading the model" controls={model.controls} cancellable=false />
                    if !drops.is_empty() { <StatusBar label="Opening files" controls={opening} /> }
                    if !failures.is_empty() {
                        <Notice tone={Tone::Error}>
                            <div class="lines" tabindex="0">{for failures.iter().map(|text| html! { <p>{text}</p> })}</div>
                            <button onclick={send.reform(|_| Action::DismissFailures)}>{"Dismiss"}</button>
                        </Notice>
                    }
                </div>
                <div hidden={!matches!(view, View::Analyse | View::Essay(_))} class={classes!("desk", drop_failed.then_some("drop-failed"))}>
                    {state.essay().map(|index| steps(&class, index, &send))}
                    <Analyse {desk} {model_failed} />
                </div>
                <div hidden={view != View::Class}><ClassView class={class.clone()} {model_failed} send={send.clone()} /></div>
                <div hidden={view != View::Attribute}><Attribute {samples} {attributing} {pasted} send={send.clone()} /></div>
                <div hidden={view != View::Evaluate}><Evaluate {workspace} {model_failed} send={send.clone()} /></div>
                <div hidden={view != View::Build}><Build {sources} send={send.clone()} /></div>
            </main>
            {history.bar(send.reform(|_| Action::Undo), send.reform(|_| Action::DismissUndo))}
            <footer class="bottom">{"Seamline runs entirely in this tab. Your text is neither uploaded nor stored."}</footer>
            if dragging { <div class={classes!("drop-veil", (view == View::Attribute).then_some("clear"))}><p>{"Drop documents, folders or zips"}</p></div> }
        </ContextProvider<Shared<Services>>>
    }
}
