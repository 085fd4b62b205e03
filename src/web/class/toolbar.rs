//! The controls of the Class view, and what it shows while it is empty.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::model::Class;
use crate::class::Part;
use crate::count;
use crate::report::class_table;
use crate::report::table::Export;
use crate::web::Shared;
use crate::web::analyse::SettingsMenu;
use crate::web::browser::download;
use crate::web::components::{Menu, Pickers, Save, file_picker};
use crate::web::state::{Action, Input, Purpose};
use crate::web::undo::Work;
use crate::web::worker::tasks::ExportTable;

pub fn toolbar(class: &Shared<Class>, is_done: bool, send: &Callback<Action>) -> Html {
    let pickers = |title: &'static str, part| {
        let on_files = send.reform(move |files| Action::Open(Input::Files(files), Purpose::Class(part)));
        html! {
            <div class="field" role="group" aria-label={title}>
                <span>{title}</span>
                <div class="row">{file_picker("Files", false, &on_files)}{file_picker("A folder", true, &on_files)}</div>
            </div>
        }
    };
    let save = Save::button("Download the table", class.clone(), |services, class| async move {
        let table =
            class_table(&Vec::from_iter(class.order().into_iter().map(|index| class.essays[index].row())));
        let (name, contents) = services.tasks.run(ExportTable { table, export: Export::Csv }).await?;
        download(&name, contents.as_str());
        Ok(())
    });
    let settings = class.settings;
    let close = send.reform(|_| Action::Remove(Work::Class(Shared::default()), "the class".to_owned()));
    html! {
        <div class="toolbar">
            <h1>{count(class.essays.len(), "document")}</h1>
            <div class="tools">
                <Menu label="Add">
                    {pickers("More essays", Part::Essay)}
                    {pickers("Earlier work, named for its students", Part::Earlier)}
                    <PromptField prompt={class.prompt.clone()} send={send.clone()} />
                </Menu>
                <SettingsMenu {settings} is_for_one=false on_change={send.reform(|settings| Action::class(move |class| class.configure(settings)))} />
                if is_done { {save} }
                <button onclick={close}>{"Close"}</button>
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    prompt: AttrValue,
    send: Callback<Action>,
}

/// A component, so that what is being typed is not drawn over when the table changes.
#[component]
fn PromptField(Props { prompt, send }: &Props) -> Html {
    let onchange = send.reform(|event: Event| {
        let prompt = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        Action::class(move |class| class.set_prompt(prompt.into()))
    });
    html! {
        <label class="field">
            <span>{"The prompt, whose words do not count as shared"}</span>
            <textarea rows="4" spellcheck="false" value={prompt.clone()} {onchange} />
        </label>
    }
}

pub fn welcome(send: &Callback<Action>) -> Html {
    const LAYOUT: &str = "class/\n├─ Student A.docx\n├─ Student B.pdf\n├─ prompt.txt\n└─ earlier/\n   ├─ Student A/…\n   └─ Student B/…";
    html! {
        <>
            <div class="intro">
                <h1>{"Check a whole class at once"}</h1>
                <p>{"One table shows where the style changes, what two essays share, and what is unlike a student’s earlier work. "}<strong>{"Nothing is uploaded."}</strong></p>
            </div>
            <section class="card dropzone" aria-label="Essays">
                <p>{"Drop a folder or a zip of essays. The prompt and the earlier work are optional."}</p>
                <pre>{LAYOUT}</pre>
                <div class="row">
                    <Pickers on_files={send.reform(Action::Drop)} />
                    <button class="primary" onclick={send.reform(|_| Action::Open(Input::Demo(&["class"]), Purpose::Analysis))}>{"Try a class, written for the demo"}</button>
                </div>
            </section>
        </>
    }
}
