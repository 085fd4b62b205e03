//! The text box. Once it holds a document that was pasted or opened, it folds down to the size of a button.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::web::Shared;
use crate::web::address::TITLE;
use crate::web::browser::focus;
use crate::web::components::sets;
use crate::web::draft::Draft;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub draft: Draft,
    pub on_write: Callback<Draft>,
}

#[component]
pub fn Editor(Props { draft, on_write }: &Props) -> Html {
    let area = use_node_ref();
    // The box owns its text, and with it the caret and the undo history, until another text is opened.
    let own = use_mut_ref(|| draft.text.clone());
    use_effect_with(draft.text.clone(), {
        let (area, own) = (area.clone(), own.clone());
        move |text| {
            if let Some(area) = area.cast::<HtmlTextAreaElement>().filter(|_| *own.borrow() != *text) {
                area.set_value(text);
                area.set_scroll_top(0);
                own.replace(text.clone());
            }
        }
    });
    // The document for which it was unfolded.
    let unfolded = use_state_eq(|| None);
    let is_open = draft.is_blank() || unfolded.as_ref() == Some(&draft.origin);
    let (before, unfold) = (draft.clone(), unfolded.setter());
    let oninput = on_write.reform(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        let shared = |a: &[u8], b: &[u8]| {
            let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            start + a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count()
        };
        let kept = shared(text.as_bytes(), before.text.as_bytes());
        let is_pasted = event.input_type().starts_with("insertFrom") || text.len() - kept > KEYSTROKE;
        let draft = match 2 * kept >= text.len() && kept > 0 {
            true => Draft { text: Shared::new(text), typed: !is_pasted, ..before.clone() },
            false => Draft { typed: !is_pasted, ..Draft::new(text, None) },
        };
        own.replace(draft.text.clone());
        // No edit goes unseen.
        unfold.set((draft.typed || draft.origin == before.origin).then(|| draft.origin.clone()));
        draft
    });
    let (origin, unfold) = (draft.origin.clone(), unfolded.setter());
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !is_open => {
            event.prevent_default();
            unfold.set(Some(origin.clone()));
        }
        "Escape" => unfold.set(None),
        // These then scroll the page.
        "ArrowDown" | "PageDown" if !is_open => focus(TITLE),
        _ => {}
    };
    html! {
        <div class={classes!("composer", if is_open { "open" } else { "folded" })}>
            <textarea
                ref={area}
                aria-label="Document"
                placeholder="Paste or type a document…"
                // Some browsers send what they check to a server.
                spellcheck="false"
                autocomplete="off"
                onclick={sets(&unfolded, Some(draft.origin.clone()))}
                {oninput}
                {onkeydown}
            />
            if !is_open {
                <span aria-hidden="true">{"Edit text"}</span>
            } else if !draft.is_blank() {
                <button onclick={sets(&unfolded, None)}>{"Done"}</button>
            }
        </div>
    }
}

/// An edit that adds more bytes than this counts as a paste.
const KEYSTROKE: usize = 40;
