//! Small parts that both views use.

mod choice;
mod notice;
mod pickers;
mod save;
mod status;
mod table;

use yew::prelude::*;

pub use self::choice::choice;
pub use self::notice::{Notice, Tone};
pub use self::pickers::Pickers;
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

/// A click handler that sets `state` to `value`.
pub fn sets<T: Clone + 'static>(state: &UseStateHandle<T>, value: T) -> Callback<MouseEvent> {
    let state = state.setter();
    Callback::from(move |_| state.set(value.clone()))
}
