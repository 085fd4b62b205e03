//! A button that opens a panel of controls.

use gloo::events::EventListener;
use gloo::utils::document;
use web_sys::{HtmlElement, Node};
use yew::prelude::*;

use super::callbacks::sets;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub children: Html,
}

/// It closes on Escape, and when the pointer or the focus goes elsewhere.
#[component]
pub fn Menu(Props { label, children }: &Props) -> Html {
    let (is_open, menu, button) = (use_state_eq(|| false), use_node_ref(), use_node_ref());
    use_effect_with(*is_open, {
        let (set, menu) = (is_open.setter(), menu.clone());
        move |&is_open| {
            let listen = |kind| {
                let (set, menu) = (set.clone(), menu.clone());
                EventListener::new(&document(), kind, move |event| {
                    let target = event.target_dyn_into::<Node>();
                    // Safari does not focus a button that is clicked, but whatever around it can take the focus.
                    let is_around = |menu: &Node| {
                        kind == "focusin" && target.iter().any(|target| target.contains(Some(menu)))
                    };
                    set.set(
                        menu.get().is_some_and(|menu| menu.contains(target.as_ref()) || is_around(&menu)),
                    );
                })
            };
            let listeners = is_open.then(|| ["pointerdown", "focusin"].map(listen));
            move || drop(listeners)
        }
    });
    let onkeydown = {
        let (set, button) = (is_open.setter(), button.clone());
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                let _ = button.cast::<HtmlElement>().map(|button| button.focus());
                set.set(false);
            }
        }
    };
    html! {
        <div class="menu" ref={menu} {onkeydown}>
            <button ref={button} aria-expanded={is_open.to_string()} onclick={sets(&is_open, !*is_open)}>{*label}</button>
            <div class="panel" role="group" aria-label={*label} hidden={!*is_open}>{children.clone()}</div>
        </div>
    }
}
