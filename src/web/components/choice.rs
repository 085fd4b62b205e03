//! A labelled drop-down list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// Offers `options`, each a value and its name, with `chosen` selected.
pub fn choice<T: Clone + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, impl Into<AttrValue>)>,
    chosen: &T,
    on_choose: Callback<T>,
) -> Html {
    let (values, names): (Vec<_>, Vec<_>) =
        options.into_iter().map(|(value, name)| (value, name.into())).unzip();
    let selected = values.iter().position(|value| value == chosen).unwrap_or(0);
    let on_choose = Callback::from(move |index: usize| {
        values.get(index).cloned().into_iter().for_each(|value| on_choose.emit(value))
    });
    html! { <Choice {label} {names} {selected} {on_choose} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    label: &'static str,
    names: Vec<AttrValue>,
    selected: usize,
    on_choose: Callback<usize>,
}

#[component]
fn Choice(props: &Props) -> Html {
    let (select, selected) = (use_node_ref(), props.selected);
    // Once the user has chosen, the `selected` attribute no longer moves the selection.
    use_effect({
        let select = select.clone();
        move || {
            select.cast::<HtmlSelectElement>().into_iter().for_each(|s| s.set_selected_index(selected as i32))
        }
    });
    let onchange = props
        .on_choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <label class="field">
            <span>{props.label}</span>
            <select ref={select} {onchange} aria-label={props.label}>
                {for props.names.iter().map(|name| html! { <option>{name}</option> })}
            </select>
        </label>
    }
}
