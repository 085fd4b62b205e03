//! The empty view: what to drop, and where to get it.

use yew::prelude::*;

use crate::web::components::{Pickers, Save};
use crate::web::state::{Action, Input, Purpose};
use crate::web::worker::tasks::Demo;

const DATASET: &str =
    "validation/\n  problem-1.txt\n  truth-problem-1.json\n  problem-2.txt\n  truth-problem-2.json\n  …";
const RUN: &str = "my-run/\n  solution-problem-1.json\n  solution-problem-2.json\n  …";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub send: Callback<Action>,
}

#[component]
pub fn Welcome(Props { send }: &Props) -> Html {
    let zip = |label, folder: &'static str| {
        Save::button(label, (), move |services, ()| async move {
            let files = services.tasks.run(Demo { folder: folder.to_owned() }).await?;
            services.download_zip(&format!("demo-{folder}.zip"), files).await
        })
    };
    html! {
        <>
            <div class="intro">
                <h1>{"Score a PAN dataset or run"}</h1>
                <p>{"Get the official scores of style change 2017 to 2026 and attribution 2018 and 2019, for Seamline, the baselines and your own systems, and compare them. Nothing is uploaded."}</p>
            </div>
            <section class="card dropzone" aria-label="Add files">
                <p>{"Drop folders or zips anywhere on the page, together or one after the other."}</p>
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    <button class="primary" onclick={send.reform(|_| Action::Open(Input::Demo(&["dataset", "run"]), Purpose::Analysis))}>{"Try the demo dataset and run"}</button>
                </div>
            </section>
            <div class="pair">
                <section class="card">
                    <h2>{"A dataset"}</h2>
                    <p>{"As PAN ships it, with its levels and parts; this is 2021’s layout. With truth files beside the texts, Seamline’s answers are scored."}</p>
                    <pre>{DATASET}</pre>
                    <div class="row">{zip("Download the demo dataset", "dataset")}</div>
                </section>
                <section class="card">
                    <h2>{"A run"}</h2>
                    <p>{"A system’s solution for each problem, in that edition’s format. Bring several to compare them."}</p>
                    <pre>{RUN}</pre>
                    <div class="row">{zip("Download the demo run", "run")}</div>
                </section>
            </div>
            <p class="credit quiet">
                {"The demo’s texts and run were written for it. PAN’s own data is listed at "}
                <a href="https://pan.webis.de/data.html" target="_blank" rel="noreferrer">{"pan.webis.de"}</a>
                {"."}
            </p>
        </>
    }
}
