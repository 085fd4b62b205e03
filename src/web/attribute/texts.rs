//! The texts that were added, by author.

use yew::prelude::*;

use crate::attribute::{Owner, Sample, candidates_of};
use crate::count;
use crate::web::Shared;
use crate::web::components::{chip, file_picker, single_click};
use crate::web::state::{Action, Input, Purpose};
use crate::web::undo::Work;

/// The texts of one author that are listed by name.
const MOST_LISTED: usize = 100;

/// Of a sample, with its index.
type Test = Box<dyn Fn(usize, &Sample) -> bool>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub send: Callback<Action>,
}

#[component]
pub fn Texts(Props { samples, send }: &Props) -> Html {
    let without = |what: &str, is_gone: Test| {
        let (samples, what) = (samples.clone(), what.to_owned());
        single_click(send, move || {
            let rest = samples.iter().enumerate().filter(|(i, s)| !is_gone(*i, s)).map(|(_, s)| s.clone());
            Action::Remove(Work::Samples(Shared::new(rest.collect())), what.clone())
        })
    };
    let card = |(owner, number): (Owner, u32)| {
        let own: Vec<_> = samples.iter().enumerate().filter(|(_, sample)| sample.owner == owner).collect();
        let characters = own.iter().map(|(_, sample)| sample.text.chars().count()).sum();
        let line = |&(index, sample): &(usize, &Sample)| {
            let onclick = without(&sample.name, Box::new(move |other, _| other == index));
            html! { <li>{&sample.name}{" "}<button class="link" aria-label={format!("Remove {}", sample.name)} {onclick}>{"Remove"}</button></li> }
        };
        let (name, target, gone) =
            (owner.clone().unwrap_or_else(|| "Unknown texts".to_owned()), owner.clone(), owner.clone());
        let on_files = send.reform(move |files| {
            Action::Open(Input::Files(files), Purpose::Attribution(Some(target.clone())))
        });
        html! {
            <li key={format!("{owner:?}")} class="owner" data-owner={owner.clone().unwrap_or_default()}>
                <p class="row">if owner.is_some() { {chip(number)} }<strong>{&name}</strong></p>
                <details>
                    <summary class="quiet">{format!("{}, {}", count(own.len(), "text"), count(characters, "character"))}</summary>
                    <ul class="listed">{for own.iter().take(MOST_LISTED).map(line)}</ul>
                </details>
                <div class="row" role="group" aria-label={name.clone()}>
                    {file_picker("Add files", false, &on_files)}
                    if !own.is_empty() { <button onclick={without(&name, Box::new(move |_, sample| sample.owner == gone))}>{"Remove"}</button> }
                </div>
            </li>
        }
    };
    let owners = candidates_of(samples).into_iter().map(Some).chain([None]);
    html! { <><h2 class="unseen">{"Candidates"}</h2><ul class="owners">{for owners.zip(1..).map(card)}</ul></> }
}
