//! The evidence: the habits that differ at a change, or between an author and the others.

use std::collections::BTreeMap;
use std::ops::Range;

use yew::prelude::*;

use super::job::Outcome;
use crate::detect::{Difference, Evidence, Focus, Marker};
use crate::web::Shared;
use crate::web::components::StatusBar;
use crate::web::services::use_services;
use crate::web::task::use_task;
use crate::web::worker::detector::Explain;

/// For each block, the bytes to highlight, in order.
pub type Marks = BTreeMap<usize, Vec<Range<usize>>>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub focus: Focus,
    pub on_marks: Callback<Shared<Marks>>,
    pub on_plot: Callback<Marker>,
}

#[component]
pub fn EvidencePanel(Props { outcome, focus, on_marks, on_plot }: &Props) -> Html {
    let services = use_services();
    let task = use_task((outcome.clone(), *focus), async move |(outcome, focus), _| {
        services
            .detectors
            .run(Explain { document: outcome.document.0, analysis: outcome.analysis.0, focus })
            .await
    });
    let highlighted = use_state(|| 0);
    use_effect_with(
        (task.value.clone(), *highlighted, on_marks.clone()),
        |(value, highlighted, on_marks)| {
            let mut marks = Marks::default();
            for (block, place) in value.iter().filter_map(|value| value.1.get(*highlighted)).flatten() {
                marks.entry(*block).or_default().push(place.clone());
            }
            on_marks.emit(Shared::new(marks));
        },
    );
    let Some((evidence, _)) = task.value.as_deref() else {
        return html! { <StatusBar label="Counting habits" controls={task.controls} /> };
    };
    let mark = outcome.analysis.options.profile.unit_kind().mark();
    let name = |side: usize| match (focus, &evidence.sides[side][..]) {
        (Focus::Author(author), _) => [format!("Author {author}"), "The others".to_owned()][side].clone(),
        (_, [first, .., last]) => format!("{} ({mark}{}–{})", ["Before", "After"][side], first + 1, last + 1),
        (_, blocks) => {
            format!("{} ({mark}{})", ["Before", "After"][side], blocks.first().map_or(0, |block| block + 1))
        }
    };
    let row = |(index, difference): (usize, &Difference)| {
        let is_highlighted = *highlighted == index;
        let (highlighted, what) = (highlighted.setter(), difference.what.clone());
        let onclick = on_plot.reform(move |_| {
            highlighted.set(index);
            what.clone()
        });
        html! {
            <tr>
                <th scope="row"><button class="link" aria-pressed={is_highlighted.to_string()} {onclick}>{difference.what.name()}</button></th>
                {for (0..2).map(|side| html! { <td>{evidence.figure(difference, side)}</td> })}
            </tr>
        }
    };
    html! {
        <div class="evidence" role="group" aria-label="What differs">
            if evidence.differences.is_empty() {
                <p>{Evidence::NO_DIFFERENCE}</p>
            } else {
                <table>
                    <thead><tr><th scope="col">{"Habit"}</th>{for (0..2).map(|side| html! { <th scope="col">{name(side)}</th> })}</tr></thead>
                    <tbody>{for evidence.differences.iter().enumerate().map(row)}</tbody>
                </table>
                <p class="quiet">{"Only differences beyond chance are listed. Select one to highlight and plot it."}</p>
            }
            <p>{evidence.subject.sentence()}</p>
        </div>
    }
}
