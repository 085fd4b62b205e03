//! One document, with truth and prediction side by side.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::pan::{Answers, Entry, Id, Kind, Task};
use crate::web::app::Action;
use crate::web::components::{StatusBar, chip};
use crate::web::files::Handle;
use crate::web::services::use_services;
use crate::web::task::use_task;
use crate::web::worker::reading::Paragraphs;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: Id,
    pub text: Option<Handle>,
    /// Each with its name.
    pub sides: [(String, Option<Answers>); 2],
    pub send: Callback<Action>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Comparison(Props { id, text, sides, send, on_close }: &Props) -> Html {
    let (services, dialog) = (use_services(), use_node_ref());
    use_effect_with(dialog.clone(), |dialog| {
        let _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let task = use_task(text.clone(), async move |text, _| match text {
        Some(text) => services.readers.run(Paragraphs(text.bytes().await?.into())).await,
        None => Ok(Vec::new()),
    });
    let paragraphs = task.value.as_deref().map_or(&[][..], Vec::as_slice);
    let labels = |side: usize, task| {
        sides[side].1.as_ref().and_then(|answers| answers.labels(task)).unwrap_or_default()
    };
    let lengths = [0, 1]
        .map(|side| labels(side, Task::ParagraphAuthors).len().max(labels(side, Task::Changes).len() + 1));
    let row = |index: usize| {
        let answer = |side| {
            (
                labels(side, Task::ParagraphAuthors).get(index),
                index.checked_sub(1).and_then(|b| labels(side, Task::Changes).get(b)),
            )
        };
        let (right, given) = (answer(0), answer(1));
        let differ = |a: Option<&i64>, b: Option<&i64>| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_wrong = differ(right.0, given.0) || differ(right.1, given.1);
        let cell = |(author, change): (Option<&i64>, Option<&i64>), is_wrong: bool| {
            html! {
                <td>
                    {author.map(|&author| u32::try_from(author).map_or_else(|_| html! { {author} }, chip))}
                    if change == Some(&1) { <span class="tag">{"change"}</span> }
                    if is_wrong { <span class="tag failure">{"wrong"}</span> }
                </td>
            }
        };
        html! {
            <tr class={classes!(is_wrong.then_some("wrong"))}>
                {cell(right, false)}{cell(given, is_wrong)}
                <td class="words">{paragraphs.get(index).cloned().unwrap_or_else(|| format!("Paragraph {}", index + 1))}</td>
            </tr>
        }
    };
    let element = dialog.clone();
    let close = move || element.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
    let name = Kind::Text.file_name(id);
    let analyse = text.clone().map(|handle| {
        let (close, entry) = (close.clone(), Entry { path: name.clone(), handle });
        let onclick = send.reform(move |_| {
            close();
            Action::Drop(vec![entry.clone()])
        });
        html! { <button {onclick}>{"Open in Analyse"}</button> }
    });
    html! {
        <dialog ref={dialog} aria-label={name.clone()} onclose={on_close.reform(drop)}>
            <div class="row spread">
                <h2>{name}</h2>
                <div class="row">{analyse}<button onclick={move |_| close()}>{"Close"}</button></div>
            </div>
            <StatusBar label="Reading the text" controls={task.controls} cancellable=false />
            if text.is_none() { <p class="quiet">{"Drop the dataset’s texts to see the paragraphs here."}</p> }
            <table class="comparison">
                <thead><tr>{for sides.iter().map(|(name, _)| html! { <th scope="col">{name}</th> })}<th scope="col">{"Paragraph"}</th></tr></thead>
                <tbody>{for (0..paragraphs.len().max(lengths[0]).max(lengths[1])).map(row)}</tbody>
            </table>
        </dialog>
    }
}
