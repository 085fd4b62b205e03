//! The texts that were added, by author.

use yew::prelude::*;

use super::editor::Editor;
use crate::attribute::{Owner, Sample, candidates_of};
use crate::count;
use crate::web::Shared;
use crate::web::components::{chip, file_picker, sets, single_click};
use crate::web::files::tidy_name;
use crate::web::state::{Action, Input, Purpose};
use crate::web::undo::Work;

pub const UNKNOWN: &str = "Unknown texts";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub send: Callback<Action>,
}

/// The candidate whom the user means by `typed`: one that `samples` has, in any letter case, or else a new one.
pub fn owner_named(samples: &[Sample], typed: &str) -> Owner {
    let name = tidy_name(typed.trim());
    let same = candidates_of(samples).into_iter().find(|other| other.to_lowercase() == name.to_lowercase());
    same.or((!name.is_empty()).then_some(name))
}

/// A click handler that removes the samples at `indices`, which rise.
pub fn without(
    samples: &Shared<Vec<Sample>>,
    indices: Vec<usize>,
    what: &str,
    send: &Callback<Action>,
) -> Callback<MouseEvent> {
    let (samples, what) = (samples.clone(), what.to_owned());
    single_click(send, move || {
        let rest = (0..samples.len()).filter(|index| indices.binary_search(index).is_err());
        Action::Remove(
            Work::Samples(Shared::new(rest.map(|index| samples[index].clone()).collect())),
            what.clone(),
        )
    })
}

#[component]
pub fn Texts(Props { samples, send }: &Props) -> Html {
    // The owner whose texts are open, with the index of one of them, which finds them again under a new name.
    let opened = use_state(|| None::<(Owner, usize)>);
    let has_texts = |owner: &&Owner| samples.iter().any(|sample| sample.owner == **owner);
    let open = opened.as_ref().and_then(|(owner, index)| {
        Some(owner).filter(has_texts).or(samples.get(*index).map(|sample| &sample.owner))
    });
    let card = |(owner, number): (Owner, u32)| {
        let own: Vec<_> = (0..samples.len()).filter(|&index| samples[index].owner == owner).collect();
        let characters = own.iter().map(|&index| samples[index].text.chars().count()).sum();
        let (name, target) = (owner.clone().unwrap_or_else(|| UNKNOWN.to_owned()), owner.clone());
        let on_files = send.reform(move |files| {
            Action::Open(Input::Files(files), Purpose::Attribution(Some(target.clone())))
        });
        let is_open = open == Some(&owner);
        html! {
            <li key={format!("{owner:?}")} class="owner" data-owner={owner.clone().unwrap_or_default()}>
                <p class="row">if owner.is_some() { {chip(number)} }<strong>{&name}</strong></p>
                <p class="quiet">{format!("{}, {}", count(own.len(), "text"), count(characters, "character"))}</p>
                <div class="row downloads" role="group" aria-label={name.clone()}>
                    {file_picker("Add files", false, &on_files)}
                    if let Some(&first) = own.first() {
                        <button aria-expanded={is_open.to_string()} onclick={sets(&opened, (!is_open).then(|| (owner.clone(), first)))}>{"Edit"}</button>
                        <button onclick={without(samples, own.clone(), &name, send)}>{"Remove"}</button>
                    }
                </div>
            </li>
        }
    };
    let candidates = candidates_of(samples);
    let unknown = samples.iter().filter(|sample| sample.owner.is_none()).count();
    html! {
        <>
            <h2>{format!("{}, {}", count(candidates.len(), "candidate"), count(unknown, "unknown text"))}</h2>
            <ul class="owners">{for candidates.into_iter().map(Some).chain([None]).zip(1..).map(card)}</ul>
            if let Some(owner) = open {
                <Editor key={format!("{owner:?}")} samples={samples.clone()} owner={owner.clone()} send={send.clone()} />
            }
        </>
    }
}
