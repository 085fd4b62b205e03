//! The evidence: the habits that differ between two parts of a text, as rates with paired bars.

use std::collections::BTreeMap;
use std::ops::Range;

use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::detect::{Difference, Evidence, Example, Focus, Marker};
use crate::report::author_class;
use crate::web::Shared;
use crate::web::browser::go_to;
use crate::web::components::StatusBar;
use crate::web::services::use_services;
use crate::web::task::use_task;
use crate::web::worker::detector::Explain;

/// For each block, the bytes to highlight, in order.
pub type Marks = BTreeMap<usize, Vec<Range<usize>>>;

/// A habit that is marked in the text.
#[derive(Clone, PartialEq)]
pub struct Highlight {
    focus: Focus,
    pub what: Marker,
    pub marks: Shared<Marks>,
}

impl Highlight {
    fn new(focus: Focus, what: &Marker, places: &[(usize, Range<usize>)]) -> Self {
        let mut marks = Marks::default();
        places.iter().for_each(|(block, place)| marks.entry(*block).or_default().push(place.clone()));
        Self { focus, what: what.clone(), marks: Shared::new(marks) }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub focus: Focus,
    pub highlight: Option<Highlight>,
    pub on_highlight: Callback<Option<Highlight>>,
}

#[component]
pub fn EvidencePanel(&Props { ref outcome, focus, ref highlight, ref on_highlight }: &Props) -> Html {
    let services = use_services();
    let task = use_task((outcome.clone(), focus), async move |(outcome, focus), _| {
        services
            .detectors
            .run(Explain { document: outcome.document.0, analysis: outcome.analysis.0, focus })
            .await
    });
    let Some(found) = &task.value else {
        return html! { <StatusBar label="Counting habits" controls={task.controls} cancellable=false /> };
    };
    let (evidence, analysis, is_advice) =
        (&found.0.0, &outcome.analysis, matches!(focus, Focus::Voice { .. }));
    let units = analysis.options.profile.unit_kind();
    let names = evidence.names(focus, units);
    let author = |side: usize| evidence.sides[side].first().map(|&block| analysis.paragraph_authors[block]);
    // The second side is grey unless it is one other author.
    let colours =
        [author(0), author(1).filter(|_| author(0) != author(1) && !matches!(focus, Focus::Author(_)))];
    let colours = colours.map(|author| author.map_or("no-author".to_owned(), author_class));

    let example = |what: &Marker, example: &Example| {
        let (block, highlight) =
            (example.block, Highlight::new(focus, what, &[(example.block, example.span.clone())]));
        let onclick = on_highlight.reform(move |_| {
            go_to(&block_id(block));
            Some(highlight.clone())
        });
        let place = format!("{}{} ", units.mark(), block + 1);
        let colour = author_class(analysis.paragraph_authors[block]);
        html! { <button class={classes!("quoted", colour)} {onclick}><span class="number">{place}</span>{example.text(&outcome.document)}</button> }
    };
    let habit = |(index, difference): (usize, &Difference)| {
        let is_on = highlight.as_ref().is_some_and(|on| on.focus == focus && on.what == difference.what);
        let own = found.clone();
        let onclick = on_highlight.reform(move |_| {
            (!is_on).then(|| Highlight::new(focus, &own.0.0.differences[index].what, &own.1[index]))
        });
        let bars = evidence.figures(difference).into_iter().enumerate().map(|(side, figure)| html! {
            <p class={classes!("rate", &colours[side])} title={figure.counts.clone()}>
                <span class="unseen">{format!("{}: ", names[side])}</span>
                <span class="track"><span class="rate-bar" style={format!("width: {:.0}%", figure.length)} /></span>
                {figure.rate}<span class="unseen">{format!(" ({})", figure.counts)}</span>
            </p>
        });
        html! {
            <li>
                <p class="name">
                    <button class="link" aria-pressed={is_on.to_string()} {onclick}>{if is_advice { evidence.advice(difference) } else { difference.title() }}</button>
                    {" "}<span class="quiet">{difference.unit()}</span>
                </p>
                {for bars}
                {for difference.examples.iter().map(|one| example(&difference.what, one))}
            </li>
        }
    };
    html! {
        <div class="evidence" role="group" aria-label="What differs">
            if evidence.differences.is_empty() {
                <p>{Evidence::NO_DIFFERENCE}</p>
            } else {
                <p class="legend">{for (0..2).map(|side| html! { <span class={&colours[side]}>{&names[side]}</span> })}</p>
                <ul class="habits">{for evidence.differences.iter().enumerate().map(habit)}</ul>
                <p class="quiet">{"Only differences beyond chance are listed, the largest first. Select one to mark it in the text."}</p>
            }
            if !is_advice { <p>{evidence.subject.sentence()}</p> }
        </div>
    }
}
