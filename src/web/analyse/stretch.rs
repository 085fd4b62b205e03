//! Some of a text's paragraphs, whole or by sentence.

use std::ops::Range;

use yew::prelude::*;

use super::evidence::Marks;
use super::job::Outcome;
use crate::detect::{Focus, UnitKind};
use crate::document::Role;
use crate::report::{author_class, percent};
use crate::web::Shared;
use crate::web::components::{chip, marked};

/// The id of a block's element.
pub fn block_id(index: usize) -> String {
    format!("paragraph-{}", index + 1)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub range: Range<usize>,
    /// The boundaries that are possible changes, in order.
    pub possible: Shared<Vec<usize>>,
    pub finished: bool,
    /// A boundary, and the evidence to show at it.
    pub open: Option<(usize, Html)>,
    pub marks: Option<Shared<Marks>>,
    pub on_focus: Callback<Option<Focus>>,
}

impl Props {
    fn author(&self, index: usize) -> u32 {
        self.outcome.analysis.paragraph_authors[index]
    }

    fn text(&self, index: usize) -> Html {
        let marks = self.marks.as_ref().and_then(|marks| marks.get(&index));
        marked(&self.outcome.document.blocks[index].text, marks.map_or(&[], Vec::as_slice))
    }

    /// The boundary before a block. Inside a paragraph, only a change or a possible one is marked.
    fn seam(&self, index: usize, is_inside: bool) -> Option<Html> {
        let analysis = &self.outcome.analysis;
        let boundary =
            index.checked_sub(1).filter(|&boundary| analysis.change_probabilities[boundary] > 0.0)?;
        let panel = self.open.as_ref().filter(|open| open.0 == boundary).map(|open| open.1.clone());
        let (is_open, probability) = (panel.is_some(), percent(analysis.change_probabilities[boundary]));
        let (class, label) = match (analysis.changes_at(boundary), self.possible.binary_search(&boundary)) {
            (true, _) => ("change", format!("Change of author · {probability}")),
            (_, Ok(_)) => ("possible", format!("Possible change · {probability}")),
            _ if is_inside => return None,
            _ => ("plain", probability),
        };
        let onclick = self.on_focus.reform(move |_| (!is_open).then_some(Focus::Boundary(boundary)));
        Some(html! {
            <>
                <span class={classes!("seam", class, is_inside.then_some("inside"))}>
                    <button aria-expanded={is_open.to_string()} {onclick}>
                        if class == "plain" { <span class="unseen">{"Probability of a change: "}</span> }
                        {label}
                        if is_inside && class == "change" { {" "}{chip(self.author(index))} }
                    </button>
                </span>
                {panel}
            </>
        })
    }

    fn sentence(&self, index: usize, is_first: bool) -> Html {
        let chance =
            index.checked_sub(1).map(|before| percent(self.outcome.analysis.change_probabilities[before]));
        html! {
            <>
                if !is_first { {self.seam(index, true)} }
                <span
                    id={block_id(index)} class={classes!("sentence", author_class(self.author(index)))} tabindex="-1"
                    data-author={self.finished.then(|| self.author(index).to_string())}
                    title={chance.map(|chance| format!("Sentence {}. Probability of a change before it: {chance}", index + 1))}
                >
                    {self.text(index)}
                </span>
                {" "}
            </>
        }
    }

    fn paragraph(&self, indices: &[usize]) -> Html {
        let (first, profile) = (indices[0], self.outcome.analysis.options.profile);
        let (block, author) = (&self.outcome.document.blocks[first], self.author(first));
        let compared = profile.compares(block);
        let is_whole = !compared || profile.unit_kind() == UnitKind::Paragraphs;
        let look = match block.role {
            _ if !is_whole => Some("by-sentence"),
            _ if compared => None,
            Role::Heading => Some("aside heading"),
            Role::Code | Role::Table => Some("aside fixed"),
            _ => Some("aside"),
        };
        html! {
            <>
                {self.seam(first, false)}
                <div
                    id={is_whole.then(|| block_id(first))} class={classes!("block", author_class(author), look)} tabindex="-1"
                    data-author={(self.finished && is_whole).then(|| author.to_string())}
                >
                    <div class="margin">
                        if compared { {chip(author)} }
                        <span class="number">{format!("{}{}", profile.unit_kind().mark(), first + 1)}</span>
                    </div>
                    <div class="words">
                        if !compared {
                            {block.unmarked()}<span class="role">{format!(" {}, not compared", block.role.name())}</span>
                        } else if is_whole {
                            {self.text(first)}
                        } else {
                            {for indices.iter().map(|&index| self.sentence(index, index == first))}
                        }
                    </div>
                </div>
            </>
        }
    }
}

#[component]
pub fn Stretch(props: &Props) -> Html {
    let (indices, blocks) = (Vec::from_iter(props.range.clone()), &props.outcome.document.blocks);
    html! { <div class="stretch">{for indices.chunk_by(|_, &next| blocks[next].continues).map(|p| props.paragraph(p))}</div> }
}
