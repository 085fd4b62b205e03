//! The way from an open essay to its neighbours, and back to the table.

use yew::prelude::*;

use super::model::Class;
use crate::web::address::View;
use crate::web::state::Action;

pub fn steps(class: &Class, index: usize, send: &Callback<Action>) -> Html {
    let place = class.steps.iter().position(|&step| step == index).unwrap_or(0);
    let step = |label: &'static str, by: isize| {
        let target = place.checked_add_signed(by).and_then(|place| class.steps.get(place)).copied();
        let onclick = send.reform(move |_| Action::Show(View::Essay(target.unwrap_or(index))));
        html! { <button disabled={target.is_none()} {onclick}>{label}</button> }
    };
    html! {
        <nav class="steps tools" aria-label="The class">
            <button class="back" onclick={send.reform(|_| Action::Show(View::Class))}>{"Back to the class"}</button>
            <span class="quiet">{format!("{} of {}", place + 1, class.steps.len())}</span>
            {step("Previous", -1)}{step("Next", 1)}
        </nav>
    }
}
