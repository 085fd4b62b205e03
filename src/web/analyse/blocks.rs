//! The text, block by block, with each author and each boundary.

use std::ops::Range;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::evidence::Marks;
use super::job::Outcome;
use super::stretch::{ChoiceAt, Stretch};
use crate::detect::Focus;
use crate::document::Block;
use crate::web::Shared;

/// Blocks that are drawn together, at least and at most. A longer paragraph of sentences is broken.
const STRETCH: (usize, usize) = (100, 150);
/// Stretches that are drawn at once. The others follow one at a time, so that the page stays responsive.
const FIRST: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub finished: bool,
    pub focus: Option<Focus>,
    pub marks: Option<Shared<Marks>>,
    pub on_choice: Callback<ChoiceAt>,
    pub on_focus: Callback<Option<Focus>>,
}

fn stretches(blocks: &[Block]) -> Vec<Range<usize>> {
    let mut start = 0;
    let next = || {
        let end = (start + STRETCH.0..start + STRETCH.1)
            .find(|&at| blocks.get(at).is_none_or(|block| !block.continues));
        let end = end.unwrap_or(start + STRETCH.1).min(blocks.len());
        Some(std::mem::replace(&mut start, end)..end).filter(|range| !range.is_empty())
    };
    std::iter::from_fn(next).collect()
}

#[component]
pub fn Blocks(props: &Props) -> Html {
    let analysis = &props.outcome.analysis;
    let parts = use_memo(props.outcome.clone(), |outcome| {
        (stretches(&outcome.document.blocks), Shared::new(outcome.analysis.marks()))
    });
    let progress = use_state(|| None::<(Shared<_>, usize)>);
    let drawn = progress.as_ref().filter(|(of, _)| of == analysis).map_or(FIRST, |(_, drawn)| *drawn);
    use_effect_with(
        (analysis.clone(), drawn, props.finished && drawn < parts.0.len()),
        move |(analysis, drawn, goes_on)| {
            let next = (analysis.clone(), drawn + 1);
            let timeout = goes_on.then(|| Timeout::new(0, move || progress.set(Some(next))));
            move || drop(timeout)
        },
    );
    let stretch = |(place, range): (usize, &Range<usize>)| {
        let boundary = match props.focus {
            Some(Focus::Boundary(boundary)) if range.contains(&(boundary + 1)) => Some(boundary),
            _ => None,
        };
        // Yew matches a list without keys from its end, so one more stretch would redraw all the others.
        html! {
            <Stretch
                key={place} outcome={props.outcome.clone()} range={range.clone()} boundaries={parts.1.clone()} finished={props.finished || place >= FIRST}
                selected={boundary} on_focus={props.on_focus.clone()} on_choice={props.on_choice.clone()}
                marks={props.marks.clone().filter(|marks| marks.range(range.clone()).next().is_some())}
            />
        }
    };
    html! {
        <section class={classes!("text", (parts.0.len() > FIRST).then_some("long"))} aria-label="The text">
            {for parts.0.iter().take(drawn).enumerate().map(stretch)}
        </section>
    }
}
