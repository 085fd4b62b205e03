//! Buttons that pick files or a folder, for those who do not drop them.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::files::Entry;
use crate::web::files::{Handle, picked};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_files: Callback<Vec<Entry<Handle>>>,
}

#[component]
pub fn Pickers(Props { on_files }: &Props) -> Html {
    html! { <>{file_picker("Open files", false, on_files)}{file_picker("Open a folder", true, on_files)}</> }
}

pub fn file_picker(label: &'static str, of_folder: bool, on_files: &Callback<Vec<Entry<Handle>>>) -> Html {
    let on_files = on_files.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input.files().as_ref().map(picked).unwrap_or_default();
        // So that picking the same files again reads them again.
        input.set_value("");
        if !files.is_empty() {
            on_files.emit(files);
        }
    };
    html! { <label class="button">{label}<input class="unseen" type="file" multiple={!of_folder} webkitdirectory={of_folder} {onchange} /></label> }
}
