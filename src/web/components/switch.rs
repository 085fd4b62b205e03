//! A row of buttons, of which one is pressed.

use yew::prelude::*;

pub fn switch<T: Copy + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, &'static str)>,
    chosen: T,
    on_choose: &Callback<T>,
) -> Html {
    let button = |(value, name): (T, &'static str)| {
        html! { <button aria-pressed={(value == chosen).to_string()} onclick={on_choose.reform(move |_| value)}>{name}</button> }
    };
    html! { <div class="switch" role="group" aria-label={label}>{for options.into_iter().map(button)}</div> }
}
