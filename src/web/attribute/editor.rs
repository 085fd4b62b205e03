//! One candidate's texts, or the unknown ones: to preview, move, split and remove. A candidate can be renamed and merged.

use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::texts::{UNKNOWN, owner_named, without};
use crate::attribute::{MAX_TEXTS, Owner, Sample, candidates_of};
use crate::count;
use crate::files::unique_name;
use crate::web::Shared;
use crate::web::components::{choice, pager, sets};
use crate::web::services::use_services;
use crate::web::state::Action;
use crate::web::undo::Work;
use crate::web::worker::tasks::SplitWorks;

/// The bytes of a text that its preview shows.
const PREVIEW: usize = 3000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub owner: Owner,
    pub send: Callback<Action>,
}

fn replace(samples: Vec<Sample>, sentence: String) -> Action {
    Action::Replace(Work::Samples(Shared::new(samples)), sentence)
}

/// Gives the samples at `indices` to `owner`.
fn moved(samples: &[Sample], indices: &[usize], owner: &Owner) -> Vec<Sample> {
    let mut samples = samples.to_vec();
    indices.iter().for_each(|&index| samples[index].owner.clone_from(owner));
    samples
}

#[component]
pub fn Editor(Props { samples, owner, send }: &Props) -> Html {
    let (services, page) = (use_services(), use_state(|| 0));
    // Indices hold only for the samples that they were chosen among.
    let (ticked, previewed) =
        (use_state(|| None::<(Shared<Vec<Sample>>, Vec<usize>)>), use_state(|| None::<Sample>));
    let chosen =
        ticked.as_ref().filter(|(of, _)| of == samples).map(|(_, chosen)| chosen.clone()).unwrap_or_default();
    let fault = use_state(String::new);
    let own: Vec<_> = (0..samples.len()).filter(|&index| samples[index].owner == *owner).collect();
    let (name, candidates) = (owner.clone().unwrap_or_else(|| UNKNOWN.to_owned()), candidates_of(samples));

    let rename = {
        let (samples, own, old, send) = (samples.clone(), own.clone(), name.clone(), send.clone());
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let others: Vec<_> =
                samples.iter().filter(|sample| sample.owner.as_ref() != Some(&old)).cloned().collect();
            match owner_named(&others, &input.value()).filter(|new| *new != old) {
                Some(new) => {
                    let (verb, to) = if candidates_of(&others).contains(&new) {
                        ("Merged", "with")
                    } else {
                        ("Renamed", "to")
                    };
                    let sentence = format!("{verb} {old} {to} {new}.");
                    send.emit(replace(moved(&samples, &own, &Some(new)), sentence));
                }
                None => input.set_value(&old),
            }
        }
    };
    let new = unique_name("New candidate", |name| candidates.iter().any(|other| other == name));
    let targets =
        candidates.iter().cloned().map(Some).chain([None, Some(new)]).filter(|target| target != owner);
    let targets = targets.map(|target| (target.clone(), target.unwrap_or_else(|| UNKNOWN.to_owned())));
    let which = if chosen.is_empty() { own.clone() } else { chosen.clone() };
    let on_move = {
        let (samples, which) = (samples.clone(), which.clone());
        send.reform(move |to: Owner| {
            let sentence =
                format!("Moved {} to {}.", count(which.len(), "text"), to.as_deref().unwrap_or(UNKNOWN));
            replace(moved(&samples, &which, &to), sentence)
        })
    };
    let line = |&index: &usize| {
        let (sample, is_chosen) = (&samples[index], chosen.contains(&index));
        let mut toggled = chosen.clone();
        if is_chosen {
            toggled.retain(|&other| other != index)
        } else {
            toggled.push(index)
        }
        let split = {
            let (samples, services, send, fault) =
                (samples.clone(), services.clone(), send.clone(), fault.setter());
            move |_| {
                let (samples, services, send, fault) =
                    (samples.clone(), services.clone(), send.clone(), fault.clone());
                spawn_local(async move {
                    let name = &samples[index].name;
                    fault.set(
                        match services.tasks.run(SplitWorks { sample: samples[index].clone() }).await {
                            Ok(Some(works)) if samples.len() + works.len() <= MAX_TEXTS => {
                                let sentence = format!("Split {name} into {}.", count(works.len(), "text"));
                                send.emit(replace(
                                    [&samples[..index], &works, &samples[index + 1..]].concat(),
                                    sentence,
                                ));
                                String::new()
                            }
                            Ok(Some(_)) => format!("{name} has too many headings."),
                            Ok(None) => format!("{name} has no headings to split it at."),
                            Err(reason) => format!("That failed: {reason}."),
                        },
                    );
                });
            }
        };
        let is_shown = previewed.as_ref() == Some(sample);
        html! {
            <li class="row">
                <label class="check">
                    <input type="checkbox" checked={is_chosen} onclick={sets(&ticked, Some((samples.clone(), toggled)))} />{&sample.name}
                </label>
                <button class="link" aria-expanded={is_shown.to_string()} onclick={sets(&previewed, (!is_shown).then(|| sample.clone()))}>{"Preview"}</button>
                <button class="link" onclick={split}>{"Split at headings"}</button>
                <button class="link" aria-label={format!("Remove {}", sample.name)} onclick={without(samples, vec![index], &sample.name, send)}>{"Remove"}</button>
                if is_shown { <p class="passage" tabindex="0">{&sample.text[..sample.text.floor_char_boundary(PREVIEW)]}</p> }
            </li>
        }
    };
    let (shown, pages) = pager(&own, &page);
    let prompt = format!(
        "{}…",
        if chosen.is_empty() { "All texts".to_owned() } else { count(chosen.len(), "ticked text") }
    );
    html! {
        <div class="side tight ruled" role="group" aria-label={format!("The texts of {name}")}>
            <div class="row fields">
                if owner.is_some() {
                    <label class="field"><span>{"Name; another’s merges the two"}</span><input value={name} onchange={rename} list="candidates" spellcheck="false" autocomplete="off" /></label>
                }
                {choice("Move to", [(owner.clone(), prompt)].into_iter().chain(targets), owner, on_move)}
                <span class="failure" role="status">{&*fault}</span>
            </div>
            <ul class="listed">{for shown.iter().map(line)}</ul>
            if shown.len() < own.len() { {pages} }
        </div>
    }
}
