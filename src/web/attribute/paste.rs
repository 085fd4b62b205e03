//! Adds a pasted text, as a candidate's or as an unknown one.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::texts::owner_named;
use crate::attribute::{Sample, candidates_of};
use crate::web::Shared;
use crate::web::components::edited;
use crate::web::state::{Action, Pasted};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub pasted: Pasted,
    pub send: Callback<Action>,
}

#[component]
pub fn Paste(Props { samples, pasted, send }: &Props) -> Html {
    let fault = use_state(|| "");
    let add = |is_known: bool| {
        let (pasted, fault, samples, send) = (pasted.clone(), fault.setter(), samples.clone(), send.clone());
        move |_| {
            let (text, owner) = (pasted.text.to_string(), owner_named(&samples, &pasted.author));
            if text.trim().is_empty() || is_known && owner.is_none() {
                return fault.set(if text.trim().is_empty() {
                    "Paste a text first."
                } else {
                    "Give the author’s name."
                });
            }
            let mut titles = (1..).map(|number| format!("Pasted text {number}"));
            let title =
                titles.find(|title| samples.iter().all(|sample| sample.name != *title)).unwrap_or_default();
            let new = Sample { name: title, owner: owner.filter(|_| is_known), text: Rc::new(text) };
            fault.set("");
            send.emit(Action::AddPasted(new));
        }
    };
    let on_paste = send.reform(Action::Paste);
    let on_text = edited(pasted.clone(), &on_paste, |pasted, event: InputEvent| {
        pasted.text = event.target_unchecked_into::<HtmlTextAreaElement>().value().into()
    });
    let on_author = edited(pasted.clone(), &on_paste, |pasted, event: InputEvent| {
        pasted.author = event.target_unchecked_into::<HtmlInputElement>().value().into()
    });
    html! {
        <div class="side tight composer">
            <textarea value={pasted.text.clone()} oninput={on_text} class="filled" aria-label="Text to add" placeholder="Paste a text…" spellcheck="false" autocomplete="off" />
            <div class="row fields">
                <label class="field"><span>{"Its author, if known"}</span><input value={pasted.author.clone()} oninput={on_author} list="candidates" spellcheck="false" autocomplete="off" /></label>
                <datalist id="candidates">{for candidates_of(samples).into_iter().map(|value| html! { <option {value} /> })}</datalist>
                <button onclick={add(true)}>{"Add as this author’s"}</button>
                <button onclick={add(false)}>{"Add as unknown"}</button>
                <span class="failure" role="status">{*fault}</span>
            </div>
        </div>
    }
}
