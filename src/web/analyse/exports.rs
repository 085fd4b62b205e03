//! PAN's three answers, and the downloads.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::job::Outcome;
use crate::pan::{Edition, FileKind, Id};
use crate::web::browser::{copy, download};
use crate::web::components::Save;
use crate::web::worker::detector::{Export, Format};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
}

#[component]
pub fn Exports(Props { outcome }: &Props) -> Html {
    let solution = outcome.solution.clone();
    // What was last copied, and whether that worked.
    let copied = use_state(|| None::<(AttrValue, bool)>);
    let on_copy = {
        let (solution, copied) = (solution.clone(), copied.setter());
        move |_| {
            let (solution, copied) = (solution.clone(), copied.clone());
            spawn_local(async move {
                let worked = copy(&solution).await;
                copied.set(Some((solution, worked)));
            });
        }
    };
    let message = copied.as_ref().filter(|(text, _)| *text == solution);
    let message =
        message.map(
            |(_, worked)| {
                if *worked { "Copied." } else { "The browser refused. Select the text and copy it." }
            },
        );
    let name = outcome.origin.name.clone().unwrap_or_else(|| "Pasted text".to_owned());
    let id =
        FileKind::of(&name).filter(|(kind, _)| *kind == FileKind::Text).map_or(Id::from(1), |(_, id)| id);
    let contents = solution.clone();
    let on_download = move |_| download(&FileKind::Solution.path(&id, Edition::Y2021), contents.as_str());
    let export = |label, format, ending: &'static str| {
        Save::button(label, (outcome.clone(), name.clone()), move |services, (outcome, name)| async move {
            let file = format!(
                "{}-seamline.{ending}",
                name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem)
            );
            let job = Export { name, document: outcome.document.0, analysis: outcome.analysis.0, format };
            download(&file, services.detectors.run(job).await?.as_str());
            Ok(())
        })
    };
    html! {
        <>
            <section class="card">
                <h3>{"Download"}</h3>
                <div class="row">
                    {export("Report", Format::Report, "html")}{export("JSON", Format::Json, "json")}{export("CSV", Format::Csv, "csv")}
                </div>
            </section>
            <section class="card">
                <h3>{"PAN’s three answers"}</h3>
                <pre tabindex="0" role="group" aria-label="Solution file">{solution}</pre>
                <div class="row">
                    <button onclick={on_copy}>{"Copy"}</button>
                    <button onclick={on_download}>{"Download solution"}</button>
                    <span class="quiet" role="status">{message}</span>
                </div>
            </section>
        </>
    }
}
