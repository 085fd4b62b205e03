//! The datasets and runs that were recognised, and the settings that correct that.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::questions::{changes, questions};
use super::runs::AnyMethod;
use crate::count;
use crate::detect::Profile;
use crate::pan::metrics::Resampling;
use crate::pan::{Edition, Format, Run, Workspace, folder_name};
use crate::web::Shared;
use crate::web::components::{Pickers, choice, edited, single_click};
use crate::web::files::Handle;
use crate::web::state::Action;
use crate::web::undo::Work;

#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// In place of the one that the files show.
    pub format: Option<Format>,
    pub profile: Option<Profile>,
    pub baselines: Vec<AnyMethod>,
    pub resampling: Resampling,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub workspace: Shared<Workspace<Handle>>,
    pub choices: Choices,
    /// Once the dataset has been read.
    pub format: Option<Format>,
    /// Its files show an edition.
    pub is_shown: bool,
    pub on_choices: Callback<Choices>,
    pub send: Callback<Action>,
}

impl Props {
    fn edits<T: 'static>(&self, edit: impl Fn(&mut Choices, T) + 'static) -> Callback<T> {
        edited(self.choices.clone(), &self.on_choices, edit)
    }

    /// A run, whose name can be edited.
    fn run(&self, run: &Run<Handle>) -> Html {
        let (old, gone, workspace) = (run.name.clone(), run.name.clone(), self.workspace.clone());
        let onchange = changes(&self.send, move |workspace, name: String| workspace.rename_run(&old, &name))
            .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
        let onclick = single_click(&self.send, move || {
            let mut rest = Workspace::clone(&workspace);
            rest.runs.retain(|run| run.name != gone);
            Action::Remove(Work::Workspace(Shared::new(rest)), gone.clone())
        });
        html! {
            <li key={run.name.clone()}>
                <span class="eyebrow">{"Run"}</span>
                <RunName name={run.name.clone()} {onchange} />
                <span class="quiet">{count(run.solutions.len(), "solution")}</span>
                <button class="link" aria-label={format!("Remove {}", run.name)} {onclick}>{"Remove"}</button>
            </li>
        }
    }

    fn settings(&self, format: Format) -> Html {
        let (edition, dataset) = (format.edition, self.workspace.dataset());
        let has_texts = dataset.is_some_and(|dataset| !dataset.texts.is_empty());
        let ids = dataset
            .into_iter()
            .flat_map(|d| [&d.texts, &d.truth])
            .flat_map(|f| [f.keys().next(), f.keys().next_back()])
            .flatten();
        let levels: Vec<_> = ids.filter_map(|id| id.level()).collect();
        let has_one_level = levels.iter().all(|level| *level == levels[0]);
        let likeliest = format.level.or(levels.first().copied());
        let set_edition = self.edits(move |choices, edition: Edition| {
            let level = edition.levels().find(|&level| Some(level) == likeliest).or(edition.levels().next());
            choices.format = Some(Format { edition, level });
        });
        let set_level = self.edits(move |choices, level| choices.format = Some(Format { edition, level }));
        let own = if has_one_level {
            format!("The edition’s: {}", format.profile().title())
        } else {
            "Each level’s own".to_owned()
        };
        let profiles = [(None, own)]
            .into_iter()
            .chain(Profile::all().map(|profile| (Some(profile), profile.title().to_owned())));
        let baseline = |method: AnyMethod| {
            let is_on = self.choices.baselines.contains(&method);
            let onclick = self.edits(move |c, _| {
                if is_on { c.baselines.retain(|&m| m != method) } else { c.baselines.push(method) }
            });
            html! { <button class="example" aria-pressed={is_on.to_string()} {onclick}>{method.title()}</button> }
        };
        let editions =
            Edition::ALL.iter().copied().filter(|other| other.is_attribution() == edition.is_attribution());
        html! {
            <>
                <div class="row fields">
                    {choice("Edition", editions.map(|edition| (edition, edition.title())), &edition, set_edition)}
                    if has_one_level && format.level.is_some() {
                        {choice("Level", edition.levels().map(|level| (Some(level), edition.folder(level))), &format.level, set_level)}
                    }
                    if has_texts && !edition.is_attribution() {
                        {choice("Seamline’s profile", profiles, &self.choices.profile, self.edits(|choices, profile| choices.profile = profile))}
                    }
                </div>
                if self.choices.format.is_none() {
                    <p class="quiet">{if self.is_shown { "The edition is a guess from the truth files." } else { "No truth files show the edition, so it is taken to be 2021." }}</p>
                }
                if has_texts {
                    <div class="row" role="group" aria-label="Baselines">
                        <span class="quiet">{"Add a baseline:"}</span>{for AnyMethod::all(edition).into_iter().skip(1).map(baseline)}
                    </div>
                }
            </>
        }
    }
}

#[derive(PartialEq, Properties)]
struct NameProps {
    name: AttrValue,
    onchange: Callback<Event>,
}

/// The field keeps what is being typed, however often the page is drawn meanwhile.
#[component]
fn RunName(NameProps { name, onchange }: &NameProps) -> Html {
    let typed = use_state(|| None::<AttrValue>);
    let (on_type, on_done) = (typed.setter(), typed.setter());
    let oninput = move |event: InputEvent| {
        on_type.set(Some(event.target_unchecked_into::<HtmlInputElement>().value().into()))
    };
    let value = typed.as_ref().unwrap_or(name).clone();
    html! { <input aria-label={format!("Name of {name}")} {value} {oninput} {onchange} onblur={move |_| on_done.set(None)} spellcheck="false" autocomplete="off" /> }
}

#[component]
pub fn DatasetPanel(props: &Props) -> Html {
    let workspace = &props.workspace;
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
    let runs = workspace.runs.iter().map(|run| props.run(run));
    let datasets =
        workspace.datasets.iter().enumerate().map(|(index, dataset)| (index, folder_name(&dataset.name)));
    html! {
        <section class="card" aria-label="What was understood">
            <div class="row spread upper">
                <ul class="understood">{dataset}<>{for runs}</></ul>
                <div class="row">
                    <Pickers on_files={props.send.reform(Action::Drop)} />
                    <button onclick={single_click(&props.send, || Action::Remove(Work::Workspace(Shared::default()), "all datasets and runs".to_owned()))}>{"Start over"}</button>
                </div>
            </div>
            {questions(workspace, props.format, &props.send)}
            if workspace.datasets.len() > 1 {
                <div class="row fields">
                    {choice("Dataset", datasets, &workspace.selected, changes(&props.send, |workspace, index| workspace.selected = index))}
                    if props.format.is_some_and(|format| format.edition.is_early()) {
                        <button onclick={changes(&props.send, |workspace, _| workspace.make_run(workspace.selected))}>{"This one is a run, not the truth"}</button>
                    }
                </div>
            }
            if let Some(format) = props.format { {props.settings(format)} }
        </section>
    }
}
