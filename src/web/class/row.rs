//! One essay's row in the table.

use yew::prelude::*;

use super::facts::passages;
use super::model::{Class, Essay};
use crate::class::{Row, shared_folder};
use crate::detect::Verdict;
use crate::document::Metadata;
use crate::report::percent;
use crate::web::Shared;
use crate::web::address::{View, essay_id};
use crate::web::components::sets;
use crate::web::draft::Settings;
use crate::web::state::Action;

const TITLES: [&str; 5] =
    ["Document", "Verdict, and probability of several", "Earlier work", "Shared passages", "The file says"];

/// What is the same for all rows. A column that would be empty is left out.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    has_earlier: bool,
    has_metadata: bool,
    /// The bytes at the start of each path that all have in common.
    folder: usize,
}

impl Columns {
    pub fn of(class: &Class) -> Self {
        let mut metadata = class.essays.iter().filter_map(|essay| essay.row().metadata);
        let has_metadata = metadata.any(|own| *own != Metadata::default());
        Self {
            has_earlier: !class.earlier.is_empty(),
            has_metadata,
            folder: shared_folder(&class.paths()).len(),
        }
    }

    pub fn titles(self) -> impl Iterator<Item = &'static str> {
        let shown = [true, true, self.has_earlier, true, self.has_metadata];
        TITLES.into_iter().zip(shown).filter_map(|(title, is_shown)| is_shown.then_some(title))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub index: usize,
    pub essay: Shared<Essay>,
    pub columns: Columns,
    /// Those of the class.
    pub settings: Settings,
    pub has_student: bool,
    pub send: Callback<Action>,
}

#[component]
pub fn EssayRow(&Props { index, ref essay, columns, settings, has_student, ref send }: &Props) -> Html {
    let is_open = use_state(|| false);
    let (row, name, width) = (essay.row(), &essay.path[columns.folder..], columns.titles().count());
    if let (Err(reason), false) = (row.summary, essay.was_read()) {
        return html! {
            <tr class="unread">
                <th scope="row" aria-label={essay.path.clone()}>{name}</th>
                <td colspan={(width - 1).to_string()} class="failure">{format!("Not read: {reason}.")}</td>
            </tr>
        };
    }
    let onclick = send.reform(move |_| Action::Show(View::Essay(index)));
    let shared = row.overlap.map(|overlap| match overlap.summary(row.file) {
        Some(summary) => html! {
            <button class={classes!("link", if row.shares_much() { "flagged" } else { "quiet" })} aria-expanded={is_open.to_string()} onclick={sets(&is_open, !*is_open)}>{summary}</button>
        },
        None => html! { <span class="quiet">{"None"}</span> },
    });
    html! {
        <>
            <tr>
                <th scope="row"><button id={essay_id(index)} class="link" aria-label={essay.path.clone()} {onclick}>{name}</button></th>
                <td>
                    {style(essay)}
                    if essay.paper.settings != settings { <p class="quiet">{"With settings of its own"}</p> }
                    if !row.notes.is_empty() { <p class="quiet note">{format!("Note: {}", row.notes)}</p> }
                </td>
                if columns.has_earlier { <td data-title={TITLES[2]}>{earlier(&row, has_student)}</td> }
                <td data-title={TITLES[3]}>{shared}</td>
                if columns.has_metadata { <td class="quiet">{row.metadata.map(brief)}</td> }
            </tr>
            if let Some(overlap) = row.overlap.filter(|overlap| *is_open && !overlap.passages.is_empty()) {
                <tr class="unfolded"><td colspan={width.to_string()}>{passages(overlap, row.file)}</td></tr>
            }
        </>
    }
}

fn style(essay: &Essay) -> Html {
    let chance =
        |probability: Option<f32>| html! { <span class="quiet">{" "}{probability.map(percent)}</span> };
    match (essay.row().summary, essay.first_look) {
        (Ok(Some(summary)), _) => html! {
            <>
                <span class={classes!("status-dot", (summary.verdict == Verdict::SeveralAuthors).then_some("flagged"))} title={summary.sentence.clone()}>{summary.verdict.title()}</span>
                {chance(summary.probability)}
                {for summary.warnings.iter().map(|warning| html! { <p class="quiet">{warning}</p> })}
            </>
        },
        (Err(reason), _) => html! { <span class="failure">{format!("Not read: {reason}.")}</span> },
        (Ok(None), Some(probability)) => {
            html! { <><span class="quiet">{"First look, no verdict yet"}</span>{chance(probability)}</> }
        }
        (Ok(None), None) => html! { <span class="quiet waiting">{"Waiting"}</span> },
    }
}

fn earlier(row: &Row, has_student: bool) -> Html {
    match row.earlier {
        Some(check) => html! {
            <details>
                <summary class={classes!(row.is_inconsistent().then_some("flagged"))}>{check.title()}</summary>
                <p class="quiet">{check.explanation()}</p>
            </details>
        },
        None => {
            html! { <span class="quiet">{if has_student { "Waiting" } else { "None to compare" }}</span> }
        }
    }
}

/// Who and how long, with the rest a click away.
fn brief(metadata: &Metadata) -> Html {
    let (all, saver) = (
        metadata.properties(),
        metadata.last_saved_by.as_ref().filter(|_| metadata.last_saved_by != metadata.author),
    );
    let parts = [
        metadata.author.as_ref().map(|author| format!("By {author}")),
        saver.map(|saver| format!("saved by {saver}")),
        metadata.editing_time().map(|time| format!("edited for {time}")),
    ];
    let line = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    html! {
        if !all.is_empty() {
            <details><summary>{if line.is_empty() { "No name" } else { &line }}</summary>{super::properties(metadata)}</details>
        }
    }
}
