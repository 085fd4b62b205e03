//! The whole document in one strip, by author.

use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::report::author_class;
use crate::web::browser::go_to;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
}

#[component]
pub fn Ribbon(Props { outcome }: &Props) -> Html {
    let (blocks, analysis) = (&outcome.document.blocks, &outcome.analysis);
    let noun = analysis.options.profile.unit_kind().noun();
    let total: usize = blocks.iter().map(|block| block.text.len()).sum();
    let stretch = |run: std::ops::Range<usize>| {
        let author = analysis.paragraph_authors[run.start];
        let ends: Vec<_> = blocks[run.clone()]
            .iter()
            .scan(0, |end, block| {
                *end += block.text.len();
                Some(*end)
            })
            .collect();
        let size = ends.last().copied().unwrap_or(1);
        let first = run.start;
        let onclick = move |event: MouseEvent| {
            // From the keyboard there is no pointer, and the stretch is entered at its start.
            let width = event.target_unchecked_into::<web_sys::Element>().client_width().max(1);
            let share =
                if event.detail() == 0 { 0.0 } else { f64::from(event.offset_x()) / f64::from(width) };
            go_to(&block_id(
                first + ends.partition_point(|&end| (end as f64) < share * size as f64).min(ends.len() - 1),
            ));
        };
        let label = match run.len() {
            1 => format!("Author {author}, {noun} {}", run.end),
            _ => format!("Author {author}, {noun}s {} to {}", first + 1, run.end),
        };
        html! {
            <button class={author_class(author)} style={format!("flex-grow: {size}")} title={label.clone()} aria-label={label} {onclick}>
                if 40 * size > total { {author} }
            </button>
        }
    };
    html! { <nav class="ribbon" aria-label="The document by author">{for analysis.runs().into_iter().map(stretch)}</nav> }
}
