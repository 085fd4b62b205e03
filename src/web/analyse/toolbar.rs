//! The bar above a document, with its name, its text box and its menus. On the first screen it is just the box.

use yew::prelude::*;

use super::Desk;
use super::editor::Editor;
use super::exports::Exports;
use super::settings::SettingsMenu;
use crate::web::address::TITLE;
use crate::web::components::{Menu, Pickers, file_picker};
use crate::web::demo;
use crate::web::draft::Draft;
use crate::web::state::{Action, Input, Purpose};

pub fn toolbar(desk: &Desk, is_first_screen: bool) -> Html {
    let Desk { paper, essay, send, .. } = desk;
    let (on_files, result) = (send.reform(Action::Drop), paper.current());
    let used = result.map(|result| result.summary.profile);
    html! {
        <section class={if is_first_screen { "welcome" } else { "toolbar" }} aria-label="Your text">
            if !is_first_screen {
                <h1 id={TITLE} tabindex="-1" title={paper.name().to_owned()}>
                    if paper.draft.origin.file.is_some() { <span class="unseen">{"Text read from "}</span> }
                    {paper.name()}
                </h1>
            }
            <Editor draft={paper.draft.clone()} on_write={send.reform(Action::Write)} />
            if is_first_screen {
                <div class="row">
                    <Pickers {on_files} />
                    <span class="quiet">{"or drop Word, PDF, EPUB or text files, or a saved case, anywhere"}</span>
                </div>
            } else {
                <div class="tools">
                    if essay.is_none() { {file_picker("Open", false, &on_files)} }
                    <SettingsMenu settings={paper.settings} {used} is_for_one=true on_change={send.reform(Action::Configure)} />
                    <Menu label="Download">
                        if let Some(result) = result {
                            <Exports desk={desk.clone()} result={result.clone()} />
                        } else {
                            <p class="quiet">{"The downloads follow when the analysis is done."}</p>
                        }
                    </Menu>
                    if essay.is_none() { <button onclick={send.reform(|_| Action::Write(Draft::default()))}>{"Clear"}</button> }
                </div>
            }
        </section>
    }
}

pub fn examples(send: &Callback<Action>) -> Html {
    let document = |&(title, text): &(&'static str, &'static str)| {
        let draft = move || Draft::new(text.to_owned(), Some(format!("{title} (written for the demo)")));
        html! { <button class="example" onclick={send.reform(move |_| Action::Write(draft()))}>{title}</button> }
    };
    let folders = |title: &'static str, folders, purpose: Purpose| {
        html! { <button class="example" onclick={send.reform(move |_| Action::Open(Input::Demo(folders), purpose.clone()))}>{title}</button> }
    };
    html! {
        <section class="examples" aria-label="Examples">
            <p class="quiet">{"Try an example, written for the demo"}</p>
            <div class="row">
                {for demo::DOCUMENTS.iter().map(document)}
                {folders("A class of essays", &["class"], Purpose::Analysis)}
                {folders("Three known authors", &["authors"], Purpose::Attribution(None))}
                {folders("A small dataset and a run", &["dataset", "run"], Purpose::Analysis)}
            </div>
        </section>
    }
}
