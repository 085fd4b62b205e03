//! A bar chart of one habit across the document.

use gloo::timers::future::TimeoutFuture;
use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::detect::Marker;
use crate::report::author_class;
use crate::web::browser::go_to;
use crate::web::components::{StatusBar, choice};
use crate::web::services::use_services;
use crate::web::task::{Status, use_task};
use crate::web::worker::detector::Count;

/// In a longer document, a bar stands for several units.
const MOST_BARS: usize = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub what: Marker,
    pub on_choose: Callback<Marker>,
}

#[component]
pub fn Plot(Props { outcome, what, on_choose }: &Props) -> Html {
    let services = use_services();
    let task = use_task((outcome.document.clone(), what.clone()), async move |(document, what), _| {
        // The verdict is painted first.
        TimeoutFuture::new(50).await;
        services.detectors.run(Count { document: document.0, what }).await
    });
    let (blocks, analysis) = (&outcome.document.blocks, &outcome.analysis);
    let compared: Vec<_> = (0..blocks.len()).filter(|&b| analysis.compared[b]).collect();
    let stretches = compared.chunks(compared.len().div_ceil(MOST_BARS).max(1));
    let bars: Vec<_> = task
        .value
        .iter()
        .flat_map(|counts| {
            stretches.clone().map(|stretch| {
                let (count, words) =
                    stretch.iter().fold((0, 0), |(c, w), &b| (c + counts[b].0, w + counts[b].1));
                (stretch[0], what.rate(count, words))
            })
        })
        .collect();
    let top = bars.iter().map(|bar| bar.1).fold(0.0, f32::max);
    let reading = |&(block, rate): &(usize, f32)| {
        format!("{}{}: {rate:.1}", analysis.options.profile.unit_kind().mark(), block + 1)
    };
    let bar = |(x, bar): (usize, &(usize, f32))| {
        let (block, height) = (bar.0, (100.0 * bar.1 / top).max(1.0));
        html! {
            <rect
                class={classes!("ink", author_class(analysis.paragraph_authors[block]))}
                x={format!("{x}.1")} width="0.8" y={(100.0 - height).to_string()} height={height.to_string()}
                onclick={move |_| go_to(&block_id(block))}
            >
                <title>{reading(bar)}</title>
            </rect>
        }
    };
    let extra = matches!(what, Marker::Word(_)).then(|| what.clone());
    let traits = Marker::habits().chain(extra).map(|what| {
        let name = what.rate_name().replace(" per 100 words", "");
        (what, name)
    });
    let label = format!("{}. {}", what.rate_name(), bars.iter().map(reading).collect::<Vec<_>>().join("; "));
    html! {
        <section>
            <h3>{"A habit along the document"}</h3>
            {choice("Habit", traits, what, on_choose.clone())}
            <svg class="plot" viewBox={format!("0 0 {} 100", bars.len().max(1))} preserveAspectRatio="none" role="img" aria-label={label}>
                {for bars.iter().enumerate().map(bar)}
            </svg>
            <p class="quiet">{format!("The tallest bar is {top:.1} {}.", what.rate_name())}</p>
            if matches!(task.controls.status, Status::Failed(_)) { <StatusBar label="Counting" controls={task.controls} /> }
        </section>
    }
}
