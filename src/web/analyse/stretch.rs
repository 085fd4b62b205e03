//! Some of a text's paragraphs, whole or by sentence.

use std::collections::BTreeMap;
use std::ops::Range;

use yew::prelude::*;

use super::evidence::Marks;
use super::job::Outcome;
use crate::detect::{Focus, Mark, UnitKind};
use crate::document::{Choice, Document, Role};
use crate::report::{author_class, block_note, percent};
use crate::web::Shared;
use crate::web::components::{chip, marked};

/// The id of a block's element.
pub fn block_id(index: usize) -> String {
    format!("paragraph-{}", index + 1)
}

/// The id of a boundary's button.
pub fn boundary_id(boundary: usize) -> String {
    format!("boundary-{}", boundary + 1)
}

/// What the user chooses for the paragraph that holds a block of a document. `None` takes a choice back.
pub type ChoiceAt = (Shared<Document>, usize, Option<Choice>);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
    pub range: Range<usize>,
    /// Those that are pointed out.
    pub boundaries: Shared<BTreeMap<usize, Mark>>,
    pub finished: bool,
    /// The boundary whose evidence was asked for.
    pub selected: Option<usize>,
    pub marks: Option<Shared<Marks>>,
    pub on_choice: Callback<ChoiceAt>,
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

    /// The boundary before a block. Inside a paragraph, only one that is pointed out is shown.
    fn seam(&self, index: usize, is_inside: bool) -> Option<Html> {
        let analysis = &self.outcome.analysis;
        let boundary =
            index.checked_sub(1).filter(|&boundary| analysis.change_probabilities[boundary] > 0.0)?;
        let (is_open, probability) =
            (self.selected == Some(boundary), percent(analysis.change_probabilities[boundary]));
        let mark = self.boundaries.get(&boundary).copied();
        let class = match mark {
            Some(Mark::Change) => "change",
            Some(Mark::PossibleChange) => "possible",
            Some(Mark::NewSubject) => "subject",
            None if is_inside => return None,
            None => "plain",
        };
        let label = mark.map_or(probability, |mark| analysis.mark_label(boundary, mark));
        let onclick = self.on_focus.reform(move |_| (!is_open).then_some(Focus::Boundary(boundary)));
        Some(html! {
            <span class={classes!("seam", class, is_inside.then_some("inside"))}>
                <button id={boundary_id(boundary)} aria-expanded={is_open.to_string()} {onclick}>
                    if class == "plain" { <span class="unseen">{"Probability of a change: "}</span> }
                    {label}
                    if is_inside && class == "change" { {" "}{chip(self.author(index))} }
                </button>
            </span>
        })
    }

    fn sentence(&self, index: usize, is_first: bool) -> Html {
        let chance = index
            .checked_sub(1)
            .map(|before| self.outcome.analysis.change_probabilities[before])
            .filter(|&p| p > 0.0)
            .map(percent);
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

    /// Sets a paragraph aside or brings it back, or undoes that.
    fn choice_button(&self, index: usize, is_compared: bool) -> Html {
        let document = self.outcome.document.clone();
        let (label, choice) =
            if is_compared { ("Set aside", Choice::SetAside) } else { ("Compare", Choice::Compare) };
        let choice = document.blocks[index].choice.is_none().then_some(choice);
        let name =
            format!("{label} {}{}", self.outcome.analysis.options.profile.unit_kind().mark(), index + 1);
        let onclick = self.on_choice.reform(move |_| (document.clone(), index, choice));
        html! { <button class="link choice" aria-label={name} {onclick}>{label}</button> }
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
                    id={is_whole.then(|| block_id(first))} class={classes!("block", author_class(author), look, (author > 1).then_some("other"))} tabindex="-1"
                    data-author={(self.finished && is_whole).then(|| author.to_string())}
                >
                    <div class="margin">
                        if compared { {chip(author)} }
                        <span class="number">{format!("{}{}", profile.unit_kind().mark(), first + 1)}</span>
                    </div>
                    <div class="words">
                        if !compared {
                            {block.unmarked()}
                        } else if is_whole {
                            {self.text(first)}
                        } else {
                            {for indices.iter().map(|&index| self.sentence(index, index == first))}
                        }
                        if let Some(note) = block_note(block, compared) { <span class="role">{format!(" {note}")}</span> }
                        {" "}{self.choice_button(first, compared)}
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
