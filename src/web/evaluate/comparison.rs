//! One document, with the truth and some runs side by side.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::assessed::Assessed;
use crate::files::Entry;
use crate::pan::metrics::Claim;
use crate::pan::{FileKind, Loaded};
use crate::web::Shared;
use crate::web::components::{StatusBar, chip};
use crate::web::services::use_services;
use crate::web::state::{Action, Input, Purpose};
use crate::web::task::use_task;
use crate::web::worker::tasks::Compare;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assessed: Shared<Assessed>,
    /// Of the document.
    pub index: usize,
    pub runs: Vec<usize>,
    pub send: Callback<Action>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Comparison(Props { assessed, index, runs, send, on_close }: &Props) -> Html {
    let (services, dialog) = (use_services(), use_node_ref());
    use_effect_with(dialog.clone(), |dialog| {
        let _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let (assessment, document) = (&assessed.assessment, &assessed.assessment.documents[*index]);
    let file = |files: &Loaded| files.get(&document.id.among(files)).cloned();
    let text = file(&assessed.texts);
    let sides: Vec<_> = [&assessed.truth]
        .into_iter()
        .chain(runs.iter().map(|&run| &assessed.systems[run].files))
        .map(|f| file(f))
        .collect();
    let task = use_task(
        (assessment.format.at(document.id.level()), text.clone(), sides),
        async move |(format, text, sides), _| services.tasks.run(Compare { format, text, sides }).await,
    );
    let row = |(unit, (text, claims)): (usize, &(String, Vec<Claim>))| {
        let cell = |claim: &Claim| {
            html! {
                <td>
                    {claim.author.map(|author| u32::try_from(author).map_or_else(|_| html! { {author} }, chip))}
                    if claim.change == Some(true) { <span class="tag">{"change"}</span> }
                    if claim.contradicts(claims[0]) { <span class="tag failure">{"wrong"}</span> }
                </td>
            }
        };
        html! {
            <tr class={classes!(claims.iter().any(|claim| claim.contradicts(claims[0])).then_some("wrong"))}>
                {for claims.iter().map(cell)}
                <td class="words">if text.is_empty() { {format!("Unit {}", unit + 1)} } else { {text} }</td>
            </tr>
        }
    };
    let answers = runs
        .iter()
        .map(|&run| (assessment.runs[run].name.as_str(), &assessment.runs[run].marks[*index].answer));
    let answers = [("Truth", &document.truth)].into_iter().chain(answers);
    let element = dialog.clone();
    let close = move || element.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
    let analyse = text.clone().map(|text| {
        let (close, path) = (close.clone(), FileKind::Text.path(&document.id, assessment.format.edition));
        let onclick = send.reform(move |_| {
            close();
            Action::Open(
                Input::Files(vec![Entry { path: path.clone(), handle: text.clone().into() }]),
                Purpose::Analysis,
            )
        });
        html! { <button {onclick}>{"Open in Analyse"}</button> }
    });
    html! {
        <dialog ref={dialog} aria-label={document.name.clone()} onclose={on_close.reform(drop)}>
            <div class="row spread">
                <h2>{&document.name}</h2>
                <div class="row">{analyse}<button onclick={move |_| close()}>{"Close"}</button></div>
            </div>
            <StatusBar label="Reading the text" controls={task.controls} cancellable=false />
            if text.is_none() { <p class="quiet">{"Drop the dataset’s texts to see them here."}</p> }
            <table class="comparison">
                <thead><tr>
                    {for answers.map(|(name, answer)| html! { <th scope="col">{name}<span class="tag">{answer}</span></th> })}
                    <th scope="col" class="words">{"Text"}</th>
                </tr></thead>
                <tbody>{for task.value.iter().flat_map(|rows| &rows.rows).enumerate().map(row)}</tbody>
            </table>
        </dialog>
    }
}
