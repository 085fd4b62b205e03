//! Asks what a folder is, where its files do not show it.

use yew::prelude::*;

use crate::count;
use crate::pan::{Format, Level, Run, Workspace, folder_name};
use crate::web::components::Notice;
use crate::web::files::Handle;
use crate::web::state::Action;

/// A callback that changes the workspace by its value.
pub fn changes<T: 'static>(
    send: &Callback<Action>,
    change: impl Fn(&mut Workspace<Handle>, T) + Clone + 'static,
) -> Callback<T> {
    send.reform(move |value| {
        let change = change.clone();
        Action::ChangeWorkspace(Box::new(move |workspace| change(workspace, value)))
    })
}

fn truth_or_run(name: &str, on_answer: Callback<bool>) -> Html {
    let answer = |label: &'static str, is_truth| html! { <button onclick={on_answer.reform(move |_| is_truth)}>{label}</button> };
    html! {
        <Notice>
            <p>{"Is "}<strong>{folder_name(name)}</strong>{" the truth or a run? From 2017 to 2019 their files have the same names."}</p>
            <div class="row">{answer("It is the truth", true)}{answer("It is a run", false)}</div>
        </Notice>
    }
}

pub fn questions(workspace: &Workspace<Handle>, format: Option<Format>, send: &Callback<Action>) -> Html {
    let undecided = |Run { name, .. }: &Run<Handle>| {
        let own = name.clone();
        truth_or_run(name, changes(send, move |workspace, is_truth| workspace.decide(&own, is_truth)))
    };
    let doubtful = workspace.doubtful().map(|index| {
        let decide = move |workspace: &mut Workspace<_>, is_truth| match is_truth {
            true => workspace.confirm_truth(index),
            false => workspace.make_run(index),
        };
        truth_or_run(&workspace.datasets[index].name, changes(send, decide))
    });
    let place = |target: Option<(usize, Option<Level>)>| {
        let label = target.map_or("As a new run".to_owned(), |(run, level)| {
            let folder =
                level.zip(format).map(|(level, format)| format!(", {}", format.edition.folder(level)));
            format!("Into {}{}", workspace.runs[run].name, folder.unwrap_or_default())
        });
        html! { <button onclick={changes(send, move |workspace, _| workspace.place_loose(target))}>{label}</button> }
    };
    let targets = workspace.correctable(&workspace.loose).into_iter().map(Some).chain([None]);
    html! {
        <div class="alerts">
            {for workspace.undecided.iter().map(undecided).chain(doubtful)}
            if !workspace.loose.is_empty() {
                <Notice>
                    <p>{format!("Where should {} without a folder go?", count(workspace.loose.len(), "solution"))}</p>
                    <div class="row">{for targets.map(place)}</div>
                </Notice>
            }
        </div>
    }
}
