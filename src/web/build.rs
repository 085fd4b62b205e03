//! The Build view: a dataset in PAN's format, from texts of known authors.

use rustc_hash::FxHashSet;
use yew::prelude::*;

use super::Shared;
use super::components::{Notice, Pickers, Save, StatusBar, choice, edits, figures, number, seed};
use super::services::use_services;
use super::state::{Action, Input, Purpose};
use super::task::use_task;
use super::undo::Work;
use super::worker::tasks;
use crate::count;
use crate::files::Entry;
use crate::pan::build::{Built, DatasetRecipe, MAX_DOCUMENTS, Plan, Source};

const NAME: &str = "seamline-dataset";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sources: Shared<Vec<Source>>,
    pub send: Callback<Action>,
}

#[component]
pub fn Build(Props { sources, send }: &Props) -> Html {
    let services = use_services();
    let plan = use_state(|| Plan { recipe: DatasetRecipe::Pan21, documents: 1000, seed: 0 });
    let task = use_task((sources.clone(), *plan), async move |(sources, plan), _| match sources.is_empty() {
        true => Ok(None),
        false => services
            .tasks
            .run(tasks::Build { sources: sources.0, plan })
            .await
            .map(|built| Some(Shared::new(built))),
    });
    let authors = use_memo(sources.clone(), |sources| {
        sources.iter().map(|source| source.author.as_str()).collect::<FxHashSet<_>>().len()
    });
    let set_recipe = edits(&plan, |plan, recipe| plan.recipe = recipe);
    html! {
        <>
            <div class="intro">
                <h1>{"Build a dataset"}</h1>
                <p>{"Combine texts by known authors into documents with truth files, in PAN’s format. No source text is used in more than one split."}</p>
            </div>
            <section class="card dropzone" aria-label="Sources">
                if sources.is_empty() {
                    <p>{"Drop a folder with a sub-folder for each author, or a CSV or JSON Lines file with author, text and, if you have them, thread or topic."}</p>
                } else {
                    <p><strong>{format!("{} by {}", count(sources.len(), "text"), count(*authors, "author"))}</strong></p>
                }
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    if !sources.is_empty() { <button onclick={send.reform(|_| Action::Remove(Work::Sources(Shared::default()), "all sources".to_owned()))}>{"Start over"}</button> }
                </div>
                <div class="row fields">
                    {choice("Recipe", DatasetRecipe::ALL.iter().copied().map(|recipe| (recipe, recipe.title())), &plan.recipe, set_recipe)}
                    {number("Documents", plan.documents as u64, MAX_DOCUMENTS as u64, edits(&plan, |plan, count: u64| plan.documents = count as usize))}
                    {seed(plan.seed, edits(&plan, |plan, seed| plan.seed = seed))}
                </div>
            </section>
            if !sources.is_empty() { <StatusBar label="Building" controls={task.controls} /> }
            if let Some(built) = task.value.as_deref().and_then(Option::as_ref) { {result(built, send)} }
        </>
    }
}

fn result(built: &Shared<Built>, send: &Callback<Action>) -> Html {
    let own = built.clone();
    let evaluate = send.reform(move |_| {
        let entry = |(path, text): &(String, String)| Entry {
            path: format!("{NAME}/{path}"),
            handle: Ok(text.clone().into_bytes().into()).into(),
        };
        Action::Open(Input::Files(own.files.iter().map(entry).collect()), Purpose::Analysis)
    });
    let save = Save::button("Download the dataset", built.clone(), |services, built| async move {
        services.download_zip(&format!("{NAME}.zip"), built.files.clone()).await
    });
    html! {
        <section class="card">
            <div class="row spread">
                <h2>{"The dataset"}</h2>
                <div class="row">{save}<button onclick={evaluate}>{"Open in Evaluate"}</button></div>
            </div>
            {for built.notes.iter().map(|note| html! { <Notice><p>{note}</p></Notice> })}
            {for built.statistics.iter().map(figures)}
        </section>
    }
}
