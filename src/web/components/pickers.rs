//! Buttons that pick files or a folder, for those who do not drop them.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::pan::Entry;
use crate::web::files::{Handle, picked};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_files: Callback<Vec<Entry<Handle>>>,
}

#[component]
pub fn Pickers(props: &Props) -> Html {
    let onchange = props.on_files.filter_reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = picked(&input.files()?);
        // So that picking the same files again reads them again.
        input.set_value("");
        (!files.is_empty()).then_some(files)
    });
    let onchange = Callback::from(move |event| onchange.emit(event).unwrap_or_default());
    html! {
        <>
            <label class="button">
                {"Open files"}<input class="unseen" type="file" multiple=true onchange={onchange.clone()} />
            </label>
            <label class="button">
                {"Open a folder"}<input class="unseen" type="file" webkitdirectory=true {onchange} />
            </label>
        </>
    }
}
