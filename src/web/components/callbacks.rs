//! Callbacks that update state.

use yew::prelude::*;

/// A callback that puts its value into `state`.
pub fn puts<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.setter();
    Callback::from(move |value| state.set(value))
}

/// A click handler that sets `state` to `value`.
pub fn sets<T: Clone + 'static>(state: &UseStateHandle<T>, value: T) -> Callback<MouseEvent> {
    puts(state).reform(move |_| value.clone())
}

/// A click handler that ignores the second click of a double click, which would land on whatever moved under it.
pub fn single_click<T: 'static>(
    on_click: &Callback<T>,
    value: impl Fn() -> T + 'static,
) -> Callback<MouseEvent> {
    let on_click = on_click.clone();
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            on_click.emit(value());
        }
    })
}

/// A callback that changes a part of `state` by its value.
pub fn edits<S: Clone + 'static, T: 'static>(state: &UseStateHandle<S>, edit: fn(&mut S, T)) -> Callback<T> {
    edited(S::clone(state), &puts(state), edit)
}

/// A callback that gives `on_change` a copy of `old`, changed by its value.
pub fn edited<S: Clone + 'static, T: 'static>(
    old: S,
    on_change: &Callback<S>,
    edit: impl Fn(&mut S, T) + 'static,
) -> Callback<T> {
    on_change.reform(move |value| {
        let mut new = old.clone();
        edit(&mut new, value);
        new
    })
}
