//! Adds a pasted text, as a candidate's or as an unknown one.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::attribute::{Sample, candidates_of};
use crate::web::Shared;
use crate::web::state::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub send: Callback<Action>,
}

#[component]
pub fn Paste(Props { samples, send }: &Props) -> Html {
    let (area, author, fault) = (use_node_ref(), use_node_ref(), use_state(|| ""));
    let add = |is_known: bool| {
        let (area, author, fault, samples, send) =
            (area.clone(), author.clone(), fault.setter(), samples.clone(), send.clone());
        move |_| {
            let Some((area, author)) =
                area.cast::<HtmlTextAreaElement>().zip(author.cast::<HtmlInputElement>())
            else {
                return;
            };
            let (text, name) = (area.value(), author.value().trim().to_owned());
            if text.trim().is_empty() || is_known && name.is_empty() {
                return fault.set(if text.trim().is_empty() {
                    "Paste a text first."
                } else {
                    "Give the author’s name."
                });
            }
            let same =
                candidates_of(&samples).into_iter().find(|other| other.to_lowercase() == name.to_lowercase());
            let mut titles = (1..).map(|number| format!("Pasted text {number}"));
            let title =
                titles.find(|title| samples.iter().all(|sample| sample.name != *title)).unwrap_or_default();
            let new =
                Sample { name: title, owner: is_known.then(|| same.unwrap_or(name)), text: Rc::new(text) };
            area.set_value("");
            fault.set("");
            send.emit(Action::SetSamples(samples.iter().cloned().chain([new]).collect()));
        }
    };
    html! {
        <div class="side tight composer">
            <textarea ref={area.clone()} class="filled" aria-label="Text to add" placeholder="Paste a text…" spellcheck="false" autocomplete="off" />
            <div class="row fields">
                <label class="field"><span>{"Its author, if known"}</span><input ref={author.clone()} list="candidates" spellcheck="false" autocomplete="off" /></label>
                <datalist id="candidates">{for candidates_of(samples).into_iter().map(|value| html! { <option {value} /> })}</datalist>
                <button onclick={add(true)}>{"Add as this author’s"}</button>
                <button onclick={add(false)}>{"Add as unknown"}</button>
                <span class="failure" role="status">{*fault}</span>
            </div>
        </div>
    }
}
