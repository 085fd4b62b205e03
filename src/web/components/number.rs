//! Labelled fields for whole numbers.

use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Input that is not a number is reset, and a number above `most` becomes `most`.
pub fn number(label: &'static str, value: u64, most: u64, on_change: Callback<u64>) -> Html {
    let onchange = on_change.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let number = input.value().replace([',', ' '], "").parse().unwrap_or(value).min(most);
        input.set_value(&number.to_string());
        number
    });
    html! { <label class="field short"><span>{label}</span><input inputmode="numeric" value={value.to_string()} {onchange} /></label> }
}

/// A seed, and a button that draws another.
pub fn seed(value: u64, on_change: Callback<u64>) -> Html {
    let onclick = on_change.reform(move |_| getrandom::u32().map_or(value.wrapping_add(1), u64::from));
    html! { <>{number("Seed", value, u64::MAX, on_change)}<button {onclick}>{"Draw a seed"}</button></> }
}
