//! PAN's three answers, and the downloads.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Desk;
use crate::pan::{Edition, FileKind, Id};
use crate::report::Cover;
use crate::web::Shared;
use crate::web::browser::{copy, download};
use crate::web::components::Save;
use crate::web::paper::Analysed;
use crate::web::worker::detector::{Export, Format};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub desk: Desk,
    pub result: Shared<Analysed>,
}

#[component]
pub fn Exports(Props { desk, result }: &Props) -> Html {
    let solution = result.outcome.solution.clone();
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
    let name = desk.paper.name();
    let id = FileKind::of(name).filter(|(kind, _)| *kind == FileKind::Text).map_or(Id::from(1), |(_, id)| id);
    let contents = solution.clone();
    let on_download = move |_| download(&FileKind::Solution.path(&id, Edition::Y2021), contents.as_str());
    let export = |label, format, ending: &'static str| {
        Save::button(label, (desk.clone(), result.clone()), move |services, (desk, result)| async move {
            let (name, outcome) = (desk.paper.name(), result.outcome.clone());
            let file = format!("{}-seamline.{ending}", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
            let cover = Cover {
                earlier: desk.essay.as_ref().and_then(|essay| essay.check.clone()),
                overlap: desk.essay.as_ref().and_then(|essay| essay.overlap.as_deref().cloned()),
                ..desk.paper.cover(&result, &desk.samples)
            };
            let job = Export { cover, document: outcome.document.0, analysis: outcome.analysis.0, format };
            download(&file, services.detectors.run(job).await?.as_str());
            Ok(())
        })
    };
    html! {
        <>
            <div class="field">
                <span>{"For a colleague to check: the text, the evidence, the charts and your notes"}</span>
                <div class="row">{export("Report", Format::Report, "html")}</div>
            </div>
            <div class="field">
                <span>{"As data"}</span>
                <div class="row">{export("JSON", Format::Json, "json")}{export("CSV", Format::Csv, "csv")}</div>
            </div>
            <div class="field">
                <span>{"PAN’s three answers"}</span>
                <pre tabindex="0" role="group" aria-label="Solution file">{solution}</pre>
                <div class="row">
                    <button onclick={on_copy}>{"Copy"}</button>
                    <button onclick={on_download}>{"Download solution"}</button>
                    <span class="quiet" role="status">{message}</span>
                </div>
            </div>
        </>
    }
}
