//! Small parts that the views share.

mod choice;
mod figures;
mod marked;
mod notice;
mod number;
mod pickers;
mod save;
mod status;
mod table;

use yew::prelude::*;

pub use self::choice::choice;
pub use self::figures::{downloads, figures, grid};
pub use self::marked::marked;
pub use self::notice::{Notice, Tone};
pub use self::number::{number, seed};
pub use self::pickers::{Pickers, file_picker};
pub use self::save::Save;
pub use self::status::StatusBar;
pub use self::table::{Sort, pager, sort_header};
use crate::report::author_class;

/// An author's number on their colour.
pub fn chip(author: u32) -> Html {
    html! {
        <span class={classes!("chip", author_class(author))}>
            <span class="unseen">{"Author "}</span>{author}
        </span>
    }
}

/// A callback that puts its value into `state`.
pub fn puts<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.setter();
    Callback::from(move |value| state.set(value))
}

/// A click handler that sets `state` to `value`.
pub fn sets<T: Clone + 'static>(state: &UseStateHandle<T>, value: T) -> Callback<MouseEvent> {
    puts(state).reform(move |_| value.clone())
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
