//! The text box.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::web::Shared;
use crate::web::draft::Draft;

/// The id of the card with the text box.
pub const COMPOSER: &str = "composer";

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
    let before = draft.clone();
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
        draft
    });
    html! {
        <>
            if let Some(name) = &draft.origin.name { <p class="source">{"Text read from "}<strong>{name}</strong></p> }
            <textarea
                ref={area}
                class={classes!((!draft.is_blank()).then_some("filled"))}
                aria-label="Document"
                placeholder="Paste or type a document…"
                // Some browsers send what they check to a server.
                spellcheck="false"
                autocomplete="off"
                {oninput}
            />
        </>
    }
}

/// An edit that adds more bytes than this counts as a paste.
const KEYSTROKE: usize = 40;
