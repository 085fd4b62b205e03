//! Takes files that are dropped anywhere on the page, and works out what they are.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::case::Casework;
use super::class;
use super::draft::Draft;
use super::files::{self, Handle};
use super::services::Services;
use super::state::{Action, Input, Opened, Purpose};
use super::task::Reporter;
use super::worker::tasks::{Demo, ReadCase, ReadTexts};
use crate::attribute::{Corpus, FileTexts, MAX_TEXTS, Owner, Sample};
use crate::case::is_case;
use crate::class::{Part, parts};
use crate::count;
use crate::document::{Record, is_corpus};
use crate::files::{Entry, FileError};
use crate::pan::build::Source;
use crate::pan::{FileKind, Layout};

/// The most text that is held for attribution or for building.
const MOST_BYTES: usize = 200_000_000;
/// Further failures of one drop are only counted.
const MOST_FAILURES: usize = 1000;

const NOTHING: &str = "No document, PAN dataset or run was found there. Seamline reads documents such as .docx, .txt and \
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
        let early = EventListener::new(&window(), "seamline-drop", move |event| {
            send.emit(Action::Drop(files::dropped_early(event)));
        });
        move || drop((listeners, early))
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
    let files = files::list(services, roots, progress).await?;
    if let [file] = &files[..]
        && is_case(&file.path)
    {
        let read = async { services.tasks.run(ReadCase { bytes: file.handle.bytes().await? }).await };
        let opened = read.await.map(|case| Opened::Case(Casework::restore(case), file.path.clone()));
        let failures = opened.as_ref().err().map(|reason| format!("{}: {reason}.", file.path));
        return Ok(Action::Opened(opened.ok(), Vec::from_iter(failures)));
    }
    let is_answers =
        |entry: &Entry<Handle>| FileKind::of(&entry.path).is_some_and(|(kind, _)| kind != FileKind::Text);
    let is_lone = matches!(&files[..], [file] if !is_answers(file));
    let mut layout =
        if is_lone { Layout { documents: files, ..Layout::of(Vec::new()) } } else { Layout::of(files) };
    let is_wanted = |file: &Entry<Handle>| {
        matches!(purpose, Purpose::Attribution(_) | Purpose::Building) && is_corpus(&file.path)
    };
    let has_texts = !layout.documents.is_empty() || layout.others.iter().any(is_wanted);
    // Files of other kinds stay in the list, so that each is named.
    for other in layout.others.iter_mut().filter(|other| !is_wanted(other) && other.handle.error().is_none())
    {
        other.handle = Err(FileError::OtherKind).into();
    }
    let files: Vec<_> = layout.documents.drain(..).chain(layout.others.drain(..)).collect();
    let mut failures = Vec::new();
    let too_many = || Err(format!("Attribution takes at most {}.", count(MAX_TEXTS, "text")));
    let opened = match purpose {
        _ if !layout.folders.is_empty() || !has_texts => {
            let failure = |file: &Entry<Handle>| {
                file.handle
                    .error()
                    .filter(|error| error.is_failure())
                    .map(|error| format!("{}: {error}.", file.path))
            };
            failures.extend(files.iter().filter_map(failure));
            if layout.folders.is_empty() { Err(NOTHING.to_owned()) } else { Ok(Opened::Folders(layout)) }
        }
        Purpose::Analysis if is_lone && parts(&[&files[0].path], true) != [Part::Earlier] => {
            let named = |reason| format!("{}: {reason}.", files[0].path);
            Draft::read(services, &files[0]).await.map(Opened::Document).map_err(named)
        }
        Purpose::Analysis => {
            class::read(services, files, None, &mut failures, progress).await.map(Opened::Class)
        }
        Purpose::Class(part) => {
            class::read(services, files, Some(*part), &mut failures, progress).await.map(Opened::MoreOfClass)
        }
        Purpose::Attribution(_)
            if files.iter().filter(|file| file.handle.error().is_none()).count() > MAX_TEXTS =>
        {
            too_many()
        }
        Purpose::Attribution(owner) => {
            records(services, &files, &mut failures, progress).await.and_then(|records| {
                let sample = |record: Record| {
                    Sample::from(Record { author: owner.clone().unwrap_or(record.author), ..record })
                };
                if records.len() > MAX_TEXTS {
                    too_many()
                } else {
                    Ok(Opened::Samples(records.into_iter().map(sample).collect()))
                }
            })
        }
        Purpose::Building => records(services, &files, &mut failures, progress)
            .await
            .map(|records| Opened::Sources(Source::all(records, &mut failures))),
    };
    failures
        .extend(opened.as_ref().err().filter(|reason| failures.is_empty() || *reason != NOTHING).cloned());
    if failures.len() > MOST_FAILURES {
        let more = failures.drain(MOST_FAILURES..).len();
        failures.push(format!("There were {} more.", count(more, "failure")));
    }
    Ok(Action::Opened(opened.ok(), failures))
}

/// The texts of `files` with their authors. Each file that is not read gets a line in `failures`.
async fn records(
    services: &Services,
    files: &[Entry<Handle>],
    failures: &mut Vec<String>,
    progress: &Reporter,
) -> Result<Vec<Record>, String> {
    let read = async |Entry { path, handle }: &Entry<Handle>| {
        let job = ReadTexts { path: path.clone(), bytes: handle.bytes().await? };
        services.tasks.run(job).await.map_err(FileError::Rejected)?
    };
    let length = |texts: &FileTexts| texts.records.iter().map(|record| record.text.len()).sum();
    let texts = files::read_texts(services, files, MOST_BYTES, progress, read, length).await?;
    let corpus = Corpus::new(files.iter().map(|file| file.path.as_str()).zip(texts).collect());
    failures.extend(corpus.notes);
    Ok(corpus.records)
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
