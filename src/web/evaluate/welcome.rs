//! The empty view: what to drop, and where to get it.

use yew::prelude::*;

use crate::web::app::Action;
use crate::web::components::{Pickers, Save};
use crate::web::demo;

const DATASET: &str =
    "validation/\n  problem-1.txt\n  truth-problem-1.json\n  problem-2.txt\n  truth-problem-2.json\n  …";
const RUN: &str = "my-run/\n  solution-problem-1.json\n  solution-problem-2.json\n  …";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub send: Callback<Action>,
}

#[component]
pub fn Welcome(Props { send }: &Props) -> Html {
    let zip = |label, name: &'static str, files: fn() -> Vec<(String, String)>| {
        Save::button(label, (), move |services, ()| async move { services.download_zip(name, files()).await })
    };
    html! {
        <>
            <div class="intro">
                <h1>{"Score a PAN dataset or run"}</h1>
                <p>{"Get the official scores of PAN 2021’s style change task, for Seamline and for your own system. Nothing is uploaded."}</p>
            </div>
            <section class="card dropzone" aria-label="Add files">
                <p>{"Drop folders or zips anywhere on the page, together or one after the other."}</p>
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    <button class="primary" onclick={send.reform(|_| Action::Drop(demo::drop()))}>{"Try the demo dataset and run"}</button>
                </div>
            </section>
            <div class="pair">
                <section class="card">
                    <h2>{"A dataset"}</h2>
                    <p>{"Texts with one paragraph on each line. With truth files beside them, Seamline’s answers are scored."}</p>
                    <pre>{DATASET}</pre>
                    <div class="row">{zip("Download the demo dataset", "demo-dataset.zip", demo::dataset)}</div>
                </section>
                <section class="card">
                    <h2>{"A run"}</h2>
                    <p>{"A system’s solution for each problem, with multi-author, changes and paragraph-authors."}</p>
                    <pre>{RUN}</pre>
                    <div class="row">{zip("Download the demo run", "demo-run.zip", demo::run)}</div>
                </section>
            </div>
            <p class="credit quiet">
                {"The demo’s texts and run were written for it. PAN’s own data is listed at "}
                <a href="https://pan.webis.de/data.html" target="_blank" rel="noreferrer">{"pan.webis.de"}</a>
                {", under Style Change Detection 2021."}
            </p>
        </>
    }
}
