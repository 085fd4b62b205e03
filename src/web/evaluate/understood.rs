//! What was understood of the dropped folders.

use yew::prelude::*;

use super::folder_name;
use crate::count;
use crate::detect::Profile;
use crate::pan::Workspace;
use crate::web::Shared;
use crate::web::app::Action;
use crate::web::components::{Pickers, choice};
use crate::web::files::Handle;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub workspace: Shared<Workspace<Handle>>,
    pub profile: Profile,
    pub on_profile: Callback<Profile>,
    pub send: Callback<Action>,
}

#[component]
pub fn Understood(Props { workspace, profile, on_profile, send }: &Props) -> Html {
    let item = |kind: &'static str, name: &str, size: String| {
        html! { <li><span class="eyebrow">{kind}</span><strong>{folder_name(name)}</strong><span class="quiet">{size}</span></li> }
    };
    let dataset = workspace.dataset().map(|dataset| match (dataset.texts.len(), dataset.truth.len()) {
        (0, truth) => item("Truth", &dataset.name, count(truth, "truth file")),
        (texts, 0) => item("Dataset", &dataset.name, count(texts, "text")),
        (texts, truth) => item(
            "Dataset with truth",
            &dataset.name,
            format!("{}, {}", count(texts, "text"), count(truth, "truth file")),
        ),
    });
    let runs =
        workspace.runs.iter().map(|run| item("Run", &run.name, count(run.solutions.len(), "solution")));
    let datasets =
        workspace.datasets.iter().enumerate().map(|(index, dataset)| (index, folder_name(&dataset.name)));
    let (select, on_profile) = (send.clone(), on_profile.clone());
    html! {
        <section class="card" aria-label="What was understood">
            <ul class="understood">{dataset}{for runs}</ul>
            <div class="row spread">
                <div class="row">
                    if workspace.datasets.len() > 1 {
                        {choice("Dataset", datasets, &workspace.selected, move |index| select.emit(Action::Select(index)))}
                    }
                    if workspace.dataset().is_some_and(|dataset| !dataset.texts.is_empty()) {
                        {choice("Seamline’s profile", Profile::ALL.map(|p| (p, p.title())), profile, move |p| on_profile.emit(p))}
                    }
                </div>
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    <button onclick={send.reform(|_| Action::CloseWorkspace)}>{"Start over"}</button>
                </div>
            </div>
        </section>
    }
}
