//! The figures of a long text. A worker draws them, and a click on one leads to the passage.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlSelectElement};
use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::attribute::{Case, Sample};
use crate::report::book::Figure;
use crate::web::Shared;
use crate::web::browser::{download, go_to};
use crate::web::components::StatusBar;
use crate::web::services::use_services;
use crate::web::task::use_task;
use crate::web::worker::detector::{DrawAttribution, DrawBook};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Of a long text.
    pub outcome: Outcome,
    /// Those that have an owner are the candidates.
    pub samples: Shared<Vec<Sample>>,
}

#[component]
pub fn BookView(Props { outcome, samples }: &Props) -> Html {
    let services = use_services();
    let drawing = use_task(outcome.clone(), {
        let services = services.clone();
        async move |outcome: Outcome, _| {
            services
                .detectors
                .run(DrawBook { document: outcome.document.0, analysis: outcome.analysis.0 })
                .await
        }
    });
    let rolling = use_task((outcome.clone(), samples.clone()), async move |(outcome, samples), progress| {
        let overview = outcome.analysis.overview.as_ref();
        let Some(overview) = overview.filter(|_| samples.iter().any(|sample| sample.owner.is_some())) else {
            return Ok(None);
        };
        let case = Case::of_stretches(&samples, overview.window_texts(&outcome.document, &outcome.analysis));
        let study = services.study(case, &progress).await?;
        services
            .detectors
            .run(DrawAttribution { document: outcome.document.0, analysis: outcome.analysis.0, study })
            .await
    });
    let (figures, contents) =
        drawing.value.as_deref().map_or((&[][..], &[][..]), |drawn| (&drawn.0, &drawn.1));
    let attribution = rolling.value.as_ref().and_then(|figure| Option::as_ref(figure));
    let onchange = |event: Event| {
        if let Ok(block) = event.target_unchecked_into::<HtmlSelectElement>().value().parse() {
            go_to(&block_id(block));
        }
    };
    html! {
        <section class="book" aria-label="The whole text at a glance">
            <div class="row spread">
                <p class="quiet">{"Select a place in any figure to read it."}</p>
                <select aria-label="Go to a section" {onchange}>
                    <option selected=true disabled=true>{"Go to a section"}</option>
                    for (block, name) in contents { <option value={block.to_string()}>{name}</option> }
                </select>
            </div>
            <StatusBar label="Drawing the figures" controls={drawing.controls} />
            {for figures.iter().take(1).chain(attribution).map(figure)}
            <StatusBar label="The rolling attribution" controls={rolling.controls} />
            if figures.len() > 1 {
                <details open={contents.len() <= 30}>
                    <summary>{"Compare the sections"}</summary>
                    <div class="pair">{for figures[1..].iter().map(figure)}</div>
                </details>
            }
        </section>
    }
}

fn figure(figure: &Figure) -> Html {
    let blocks = figure.blocks.clone();
    let onclick = move |event: MouseEvent| {
        let part = event
            .target()
            .and_then(|target| target.unchecked_into::<Element>().closest("[data-item]").ok()?);
        if let Some(&block) =
            part.and_then(|part| blocks.get(part.get_attribute("data-item")?.parse::<usize>().ok()?))
        {
            go_to(&block_id(block));
        }
    };
    let save = |kind: &'static str, ending: &str, contents: &str| {
        let (name, contents) = (format!("{}.{ending}", figure.name), contents.to_owned());
        html! { <button aria-label={format!("{}: {kind}", figure.title)} onclick={move |_| download(&name, contents.as_str())}>{kind}</button> }
    };
    html! {
        <figure data-figure={figure.name.clone()}>
            <div class="row spread">
                <h3>{&figure.title}</h3>
                <div class="row">{save("SVG", "svg", &figure.svg)}{save("CSV", "csv", &figure.csv)}</div>
            </div>
            <div class="scrolls" tabindex="0" role="group" aria-label={figure.title.clone()} {onclick}>{Html::from_html_unchecked(figure.svg.clone().into())}</div>
            <figcaption class="quiet">{&figure.caption}</figcaption>
        </figure>
    }
}
