//! The frame of the page: its two views, and what a drop means for them.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::Shared;
use super::analyse::{Analyse, Draft, Settings};
use super::components::{Notice, StatusBar, Tone};
use super::evaluate::Evaluate;
use super::files::{self, Handle};
use super::services::Services;
use super::task::{Reporter, Status, use_task};
use crate::pan::{Entry, Kind, Layout, Workspace};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Analyse,
    Evaluate,
}

#[derive(Clone, Default)]
pub struct State {
    view: View,
    draft: Draft,
    settings: Settings,
    /// Documents that were dropped together.
    pile: Shared<Vec<Entry<Handle>>>,
    workspace: Shared<Workspace<Handle>>,
    /// Drops that are still to be opened, oldest first.
    drops: Vec<Shared<Vec<Entry<Handle>>>>,
    /// What was wrong with the last one.
    failures: Vec<String>,
}

pub enum Action {
    Show(View),
    Write(Draft),
    Configure(Settings),
    Drop(Vec<Entry<Handle>>),
    /// The oldest drop has been listed, or has been given up.
    Opened(Option<Opened>, Vec<String>),
    Select(usize),
    ClosePile,
    CloseWorkspace,
}

pub enum Opened {
    Document(Draft),
    Pile(Vec<Entry<Handle>>),
    Folders(Layout<Handle>),
}

pub type Dispatch = UseReducerDispatcher<State>;

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Show(view) => state.view = view,
            Action::Write(draft) => {
                (state.draft, state.view, state.failures) = (draft, View::Analyse, Vec::new())
            }
            Action::Configure(settings) => state.settings = settings,
            Action::Drop(roots) => state.drops.push(Shared::new(roots)),
            Action::Opened(opened, failures) => {
                state.drops.drain(..state.drops.len().min(1));
                state.failures = failures;
                match opened {
                    Some(Opened::Document(draft)) => (state.draft, state.view) = (draft, View::Analyse),
                    Some(Opened::Pile(pile)) => (state.pile, state.view) = (Shared::new(pile), View::Analyse),
                    Some(Opened::Folders(layout)) => {
                        let mut workspace = Workspace::clone(&state.workspace);
                        workspace.add(layout.folders);
                        (state.workspace, state.view) = (Shared::new(workspace), View::Evaluate);
                    }
                    None => {}
                }
            }
            Action::Select(selected) => {
                state.workspace = Shared::new(Workspace { selected, ..Workspace::clone(&state.workspace) })
            }
            Action::ClosePile => state.pile = Shared::default(),
            Action::CloseWorkspace => state.workspace = Shared::default(),
        }
        Rc::new(state)
    }
}

/// Works out what a drop is. One file is a document even if it is named like one of PAN's.
async fn open(services: &Services, roots: Vec<Entry<Handle>>, progress: &Reporter) -> Result<Action, String> {
    let files::Listing { files, mut failures } = files::list(services, roots, progress).await?;
    let is_answers =
        |entry: &Entry<Handle>| Kind::of(&entry.path).is_some_and(|(kind, _)| kind != Kind::Text);
    let lone = files.first().filter(|file| files.len() == 1 && !is_answers(file)).cloned();
    let mut layout = Layout::of(files);
    let opened = match lone {
        Some(file) => Draft::read(services, &file).await.map(Opened::Document),
        None if !layout.folders.is_empty() => Ok(Opened::Folders(layout)),
        None if layout.documents.is_empty() => {
            Err("No document, PAN dataset or run was found there. Seamline reads \
            .txt, .md, .html, .docx, .odt and PDF files, and PAN 2021’s problem, truth and solution files."
                .to_owned())
        }
        None => {
            if let Some(other) = layout.others.first() {
                failures.push(format!(
                    "Left out {} of other kinds, such as {}.",
                    crate::count(layout.others.len(), "file"),
                    other.path
                ));
            }
            Ok(Opened::Pile(std::mem::take(&mut layout.documents)))
        }
    };
    failures.extend(opened.as_ref().err().filter(|_| failures.is_empty()).cloned());
    Ok(Action::Opened(opened.ok(), failures))
}

/// Takes files that are dropped anywhere on the page. Gives whether some are being dragged over it.
#[hook]
fn use_drops(dispatch: Dispatch) -> bool {
    let dragging = use_state_eq(|| false);
    let set = dragging.setter();
    use_effect_with((), move |()| {
        // Entering a child comes before leaving its parent, so the depth is 0 only outside the page.
        let depth = Rc::new(Cell::new(0));
        let listen = |kind: &'static str| {
            let (dispatch, set, depth) = (dispatch.clone(), set.clone(), Rc::clone(&depth));
            EventListener::new_with_options(
                &window(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                    let Some(transfer) =
                        transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0))
                    else {
                        return;
                    };
                    event.prevent_default();
                    match kind {
                        "dragenter" => depth.set(depth.get() + 1),
                        "dragleave" => depth.set(0.max(depth.get() - 1)),
                        "drop" => {
                            depth.set(0);
                            dispatch.dispatch(Action::Drop(files::dropped(&transfer)));
                        }
                        _ => {}
                    }
                    set.set(depth.get() > 0);
                },
            )
        };
        let listeners = ["dragenter", "dragover", "dragleave", "drop"].map(listen);
        move || drop(listeners)
    });
    *dragging
}

#[component]
pub fn App() -> Html {
    let services = Shared(use_memo((), |()| Services::new()));
    let state = use_reducer(State::default);
    let dispatch = state.dispatcher();
    let dragging = use_drops(dispatch.clone());
    let model = use_task(services.clone(), async |services, progress| services.prepare(progress).await);
    let opening = use_task(
        (services.clone(), dispatch.clone(), state.drops.first().cloned()),
        async |(services, dispatch, roots), progress| {
            if let Some(roots) = roots {
                let opened = open(&services, roots.to_vec(), &progress).await;
                dispatch.dispatch(opened.unwrap_or_else(|reason| {
                    Action::Opened(None, vec![format!("Nothing was opened: {reason}.")])
                }));
            }
            Ok(())
        },
    );
    let send = |action: fn() -> Action| {
        let dispatch = dispatch.clone();
        Callback::from(move |()| dispatch.dispatch(action()))
    };
    let tab = |name, view, action| {
        html! { <button aria-current={(state.view == view).then_some("page")} onclick={send(action).reform(drop)}>{name}</button> }
    };
    let opening =
        super::task::Controls { cancel: send(|| Action::Opened(None, Vec::new())), ..opening.controls };
    // Work waits for the model, and starts over when the model is tried again.
    let model_failed = matches!(model.controls.status, Status::Failed(_));
    html! {
        <ContextProvider<Shared<Services>> context={services}>
            <header class="top">
                <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />{"Seamline"}</span>
                <nav aria-label="Views">
                    {tab("Analyse", View::Analyse, || Action::Show(View::Analyse))}
                    {tab("Evaluate", View::Evaluate, || Action::Show(View::Evaluate))}
                </nav>
            </header>
            <main>
                <div class="alerts">
                    <StatusBar label="Loading the model" controls={model.controls} cancellable=false />
                    if !state.drops.is_empty() { <StatusBar label="Opening files" controls={opening} /> }
                    if !state.failures.is_empty() {
                        <Notice tone={Tone::Error}><div>{for state.failures.iter().map(|text| html! { <p>{text}</p> })}</div></Notice>
                    }
                </div>
                <div hidden={state.view != View::Analyse}>
                    <Analyse draft={state.draft.clone()} settings={state.settings} pile={state.pile.clone()} {model_failed} dispatch={dispatch.clone()} />
                </div>
                <div hidden={state.view != View::Evaluate}>
                    <Evaluate workspace={state.workspace.clone()} {model_failed} {dispatch} />
                </div>
            </main>
            <footer class="bottom">{"Seamline runs wholly in this tab. Your text is not uploaded, and nothing is stored."}</footer>
            if dragging { <div class="drop-veil"><p>{"Drop documents, folders or zips"}</p></div> }
        </ContextProvider<Shared<Services>>>
    }
}
