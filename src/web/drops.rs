//! Takes files that are dropped anywhere on the page, and works out what they are.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::draft::Draft;
use super::files::{self, Handle};
use super::services::Services;
use super::state::{Action, Input, Opened, Purpose};
use super::task::Reporter;
use super::worker::tasks::{Demo, ReadLines};
use crate::attribute::{MAX_TEXTS, Owner, Sample, owners};
use crate::count;
use crate::files::Entry;
use crate::pan::build::Source;
use crate::pan::{FileKind, Layout, is_json_lines};

/// The most text that is held for attribution or for building.
const MOST_BYTES: usize = 200_000_000;
/// Further failures of one drop are only counted.
const MOST_FAILURES: usize = 20;

const NOTHING: &str = "No document, PAN dataset or run was found there. Seamline reads .txt, .md, .html, .docx, .odt and \
    PDF files, and PAN’s problem, truth, solution and answers files.";

/// Gives whether files are being dragged over the page. Those dropped on an element with `data-owner`
/// are that candidate's, or unknown if it is empty.
#[hook]
pub fn use_drops(send: Callback<Action>) -> bool {
    let dragging = use_state_eq(|| false);
    let set = dragging.setter();
    use_effect_with((), move |()| {
        // Entering a child comes before leaving its parent, so the depth is 0 only outside the page.
        let depth = Rc::new(Cell::new(0));
        let listen = |kind: &'static str| {
            let (send, set, depth) = (send.clone(), set.clone(), Rc::clone(&depth));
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
                            let roots = files::dropped(&transfer);
                            send.emit(match owner_under(event) {
                                None => Action::Drop(roots),
                                owner => Action::Open(Input::Files(roots), Purpose::Attribution(owner)),
                            });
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

fn owner_under(event: &Event) -> Option<Owner> {
    let element = event.target_dyn_into::<web_sys::Element>()?.closest("[data-owner]").ok()??;
    Some(element.get_attribute("data-owner").filter(|name| !name.is_empty()))
}

/// Works out what a drop is. One file is a document even if it is named like one of PAN's texts.
pub async fn open(
    services: &Services,
    (input, purpose): &(Input, Purpose),
    progress: &Reporter,
) -> Result<Action, String> {
    let roots = match input {
        Input::Files(roots) => roots.clone(),
        Input::Demo(folders) => demo_files(services, folders).await?,
    };
    let files::Listing { files, mut failures } = files::list(services, roots, progress).await?;
    let is_answers =
        |entry: &Entry<Handle>| FileKind::of(&entry.path).is_some_and(|(kind, _)| kind != FileKind::Text);
    let lone = files
        .first()
        .filter(|file| files.len() == 1 && !is_answers(file) && !is_json_lines(&file.path))
        .cloned();
    let mut layout = Layout::of(if lone.is_some() { Vec::new() } else { files });
    let documents: Vec<_> = lone.iter().cloned().chain(layout.documents.drain(..)).collect();
    let is_source = |file: &Entry<Handle>| *purpose == Purpose::Building && is_json_lines(&file.path);
    let (lines, others): (Vec<_>, Vec<_>) = layout.others.drain(..).partition(is_source);
    if let Some(other) = others.first().filter(|_| layout.folders.is_empty() && !documents.is_empty()) {
        failures.push(format!(
            "Left out {} of other kinds, such as {}.",
            count(others.len(), "file"),
            other.path
        ));
    }
    let opened = match (purpose, lone) {
        _ if !layout.folders.is_empty() => Ok(Opened::Folders(layout)),
        _ if documents.is_empty() && lines.is_empty() => Err(NOTHING.to_owned()),
        (Purpose::Analysis, Some(file)) => Draft::read(services, &file).await.map(Opened::Document),
        (Purpose::Analysis, None) => Ok(Opened::Batch(documents)),
        (Purpose::Attribution(_), _) if documents.len() > MAX_TEXTS => {
            Err(format!("Attribution takes at most {}.", count(MAX_TEXTS, "text")))
        }
        (Purpose::Attribution(owner), _) => {
            samples(services, &documents, owner, &mut failures, progress).await.map(Opened::Samples)
        }
        (Purpose::Building, _) => {
            sources(services, &documents, &lines, &mut failures, progress).await.map(Opened::Sources)
        }
    };
    failures
        .extend(opened.as_ref().err().filter(|reason| failures.is_empty() || *reason != NOTHING).cloned());
    if failures.len() > MOST_FAILURES {
        let more = failures.drain(MOST_FAILURES..).len();
        failures.push(format!("There were {} more.", count(more, "failure")));
    }
    Ok(Action::Opened(opened.ok(), failures))
}

async fn samples(
    services: &Services,
    documents: &[Entry<Handle>],
    owner: &Option<Owner>,
    failures: &mut Vec<String>,
    progress: &Reporter,
) -> Result<Vec<Sample>, String> {
    let size = Cell::new(0);
    let read = async |file| {
        let text = if size.get() > MOST_BYTES {
            String::new()
        } else {
            files::read(services, file).await?.into_own_text()
        };
        size.set(size.get() + text.len());
        Ok::<_, String>(text)
    };
    let texts = services.each(documents.iter().collect(), progress, read).await;
    if size.get() > MOST_BYTES {
        return Err(format!(
            "Those files hold more than {} MB of text. Choose fewer files.",
            MOST_BYTES / 1_000_000
        ));
    }
    let shown = owners(&documents.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
    let mut samples = Vec::new();
    for ((file, text), shown) in documents.iter().zip(texts).zip(shown) {
        match text {
            Ok(text) => samples.push(Sample {
                name: file.path.clone(),
                owner: owner.clone().unwrap_or(shown),
                text: Rc::new(text),
            }),
            Err(reason) => failures.push(format!("{}: {reason}.", file.path)),
        }
    }
    Ok(samples)
}

async fn sources(
    services: &Services,
    documents: &[Entry<Handle>],
    lines: &[Entry<Handle>],
    failures: &mut Vec<String>,
    progress: &Reporter,
) -> Result<Vec<Source>, String> {
    let mut sources = Vec::new();
    for Sample { name, owner, text } in samples(services, documents, &None, failures, progress).await? {
        match owner {
            Some(author) => {
                sources.push(Source { author, thread: None, topic: None, text: Rc::unwrap_or_clone(text) })
            }
            None => failures.push(format!("{name}: it is left out, since its path shows no author.")),
        }
    }
    for file in lines {
        match async { services.tasks.run(ReadLines { bytes: file.handle.bytes().await? }).await }.await {
            Ok(more) => sources.extend(more),
            Err(reason) => failures.push(format!("{}: {reason}.", file.path)),
        }
    }
    Ok(sources)
}

/// The files of some of the demo's folders, as if they had been dropped.
async fn demo_files(services: &Services, folders: &[&str]) -> Result<Vec<Entry<Handle>>, String> {
    let mut entries = Vec::new();
    for &folder in folders {
        let files = services.tasks.run(Demo { folder: folder.to_owned() }).await?;
        entries.extend(
            files.into_iter().map(|(path, text)| Entry { path, handle: Ok(text.into_bytes().into()).into() }),
        );
    }
    Ok(entries)
}
