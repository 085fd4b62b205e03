//! The Class view: one table for documents that were dropped together.

mod facts;
mod model;
mod open;
mod overview;
mod row;
mod run;
mod steps;
mod toolbar;

use yew::prelude::*;

pub use self::facts::{facts, properties};
pub use self::model::{Addition, Class, Essay};
pub use self::open::read;
use self::overview::overview;
use self::row::{Columns, EssayRow};
pub use self::steps::steps;
use self::toolbar::{toolbar, welcome};
use super::Shared;
use super::components::{Notice, StatusBar, switch};
use super::services::use_services;
use super::state::{Action, Input, Purpose};
use super::task::{Status, use_task};
use crate::report::unmatched_note;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: Shared<Class>,
    pub model_failed: bool,
    pub send: Callback<Action>,
}

#[component]
pub fn ClassView(Props { class, model_failed, send }: &Props) -> Html {
    let (services, own, sender) = (use_services(), class.clone(), send.clone());
    let task = use_task((class.revision.clone(), *model_failed), async move |_, progress| {
        run::run(&services, &own, &progress, &sender).await
    });
    if class.is_empty() {
        return welcome(send);
    }
    let (is_done, columns) = (task.controls.status == Status::Done, Columns::of(class));
    let row = |index: usize| {
        let (essay, send) = (class.essays[index].clone(), send.clone());
        html! { <EssayRow key={index} {index} {essay} {columns} settings={class.settings} has_student={class.students[index].is_some()} {send} /> }
    };
    let files = class.files.clone();
    let attribute =
        send.reform(move |_| Action::Open(Input::Files(files.to_vec()), Purpose::Attribution(None)));
    let on_order = send.reform(|is_by_name| Action::class(move |class| class.is_by_name = is_by_name));
    html! {
        <section class="class" aria-label="Verdicts" aria-busy={(!is_done).to_string()}>
            {toolbar(class, is_done, send)}
            <div class="floating"><StatusBar label="The analysis" controls={task.controls} /></div>
            if class.essays.is_empty() {
                <Notice><p>{"There is earlier work, but no essay yet. Drop the essays, or add them."}</p></Notice>
            } else {
                {overview(class, is_done, send)}
                if let Some(note) = unmatched_note(&class.earlier_names(), &class.students) { <Notice><p>{note}</p></Notice> }
                <div class="sheet">
                    <div class="row spread">
                        <p class="quiet">
                            {"Open a document to see its analysis. "}
                            if !class.files.is_empty() { <button class="link" onclick={attribute}>{"Use in Attribute"}</button> }
                        </p>
                        {switch("Order", [(false, "By evidence"), (true, "By name")], class.is_by_name, &on_order)}
                    </div>
                    <table class="essays">
                        <thead><tr>{for columns.titles().map(|title| html! { <th scope="col">{title}</th> })}</tr></thead>
                        <tbody>{for class.order().into_iter().map(row)}</tbody>
                    </table>
                </div>
            }
        </section>
    }
}
