//! A button whose download takes work, and so can fail.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::web::Shared;
use crate::web::services::{Services, use_services};

/// A context that is true while the result in view is about to be replaced. Its downloads are then off.
#[derive(Clone, Copy, PartialEq)]
pub struct Stale(pub bool);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub work: Callback<Shared<Services>, LocalBoxFuture<'static, Result<(), String>>>,
}

impl Save {
    /// A button that runs `work` on a copy of `input`.
    pub fn button<I: Clone + 'static, F>(
        label: &'static str,
        input: I,
        work: impl Fn(Shared<Services>, I) -> F + 'static,
    ) -> Html
    where
        F: Future<Output = Result<(), String>> + 'static,
    {
        html! { <Save {label} work={Callback::from(move |services| work(services, input.clone()).boxed_local())} /> }
    }
}

#[component]
pub fn Save(props: &Props) -> Html {
    let services = use_services();
    let disabled = use_context() == Some(Stale(true));
    // `None` while it works.
    let outcome = use_state(|| Some(Ok(())));
    let onclick = {
        let (work, outcome) = (props.work.clone(), outcome.setter());
        move |_| {
            outcome.set(None);
            let outcome = outcome.clone();
            spawn_local(work.emit(services.clone()).map(move |result| outcome.set(Some(result))));
        }
    };
    html! {
        <>
            <button {onclick} {disabled} aria-busy={outcome.is_none().to_string()}>{props.label}</button>
            if let Some(Err(reason)) = &*outcome {
                <span class="failure" role="alert">{format!("That failed: {reason}.")}</span>
            }
        </>
    }
}
