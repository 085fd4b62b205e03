//! The text, block by block, with each author and each boundary.

use std::ops::Range;

use yew::prelude::*;

use super::evidence::Marks;
use super::job::Outcome;
use crate::detect::{Focus, percent};
use crate::document::Role;
use crate::report::author_class;
use crate::web::Shared;
use crate::web::components::chip;

/// The id of a block's element.
pub fn block_id(index: usize) -> String {
    format!("paragraph-{}", index + 1)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub finished: bool,
    pub focus: Option<Focus>,
    /// The evidence, which stands under its boundary.
    pub panel: Option<Html>,
    pub marks: Option<Shared<Marks>>,
    pub on_focus: Callback<Option<Focus>>,
}

#[component]
pub fn Blocks(props: &Props) -> Html {
    let (blocks, analysis) = (&props.outcome.document.blocks, &props.outcome.analysis);
    let possible = analysis.possible_changes();
    let seam = |boundary: usize| {
        let is_open = props.focus == Some(Focus::Boundary(boundary));
        let probability = percent(analysis.change_probabilities[boundary]);
        let (class, label) = match (analysis.changes_at(boundary), possible.binary_search(&boundary)) {
            (true, _) => ("change", format!("Change of author · {probability}")),
            (_, Ok(_)) => ("possible", format!("Possible change · {probability}")),
            _ => ("plain", probability),
        };
        let onclick = props.on_focus.reform(move |_| (!is_open).then_some(Focus::Boundary(boundary)));
        html! {
            <>
                <div class={classes!("seam", class)}>
                    <button aria-expanded={is_open.to_string()} {onclick}>
                        if class == "plain" { <span class="unseen">{"Probability of a change: "}</span> }
                        {label}
                    </button>
                </div>
                if is_open { {props.panel.clone()} }
            </>
        }
    };
    let block = |index: usize| {
        let (block, author) = (&blocks[index], analysis.paragraph_authors[index]);
        let compared = analysis.options.profile.compares(block);
        let marks = props.marks.as_ref().and_then(|marks| marks.get(&index));
        let text = if compared { &block.text } else { block.unmarked() };
        let look = match block.role {
            _ if compared => None,
            Role::Heading => Some("aside heading"),
            Role::Code | Role::Table => Some("aside fixed"),
            _ => Some("aside"),
        };
        html! {
            <>
                if index > 0 && analysis.change_probabilities[index - 1] > 0.0 { {seam(index - 1)} }
                <div
                    id={block_id(index)}
                    class={classes!("block", author_class(author), look)}
                    data-author={props.finished.then(|| author.to_string())}
                    tabindex="-1"
                >
                    <div class="margin">
                        if compared { {chip(author)} }
                        <span class="number">{format!("¶{}", index + 1)}</span>
                    </div>
                    <p>
                        {highlighted(text, marks.map_or(&[], Vec::as_slice))}
                        if !compared { <span class="role">{format!(" {}, not compared", block.role.name())}</span> }
                    </p>
                </div>
            </>
        }
    };
    html! {
        <section class={classes!("card", "text", (blocks.len() > 200).then_some("long"))} aria-label="Paragraphs">
            {for (0..blocks.len()).map(block)}
        </section>
    }
}

/// `marks` are in order of their starts.
fn highlighted(text: &str, marks: &[Range<usize>]) -> Html {
    let (mut parts, mut at) = (Vec::new(), 0);
    for mark in marks {
        if let (Some(plain), Some(marked)) = (text.get(at..mark.start), text.get(mark.clone())) {
            parts.push(html! { <>{plain}<mark>{marked}</mark></> });
            at = mark.end;
        }
    }
    html! { <>{for parts}{&text[at..]}</> }
}
