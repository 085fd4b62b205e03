//! An author's label.

use yew::prelude::*;

use crate::report::author_class;

/// An author's number on their colour.
pub fn chip(author: u32) -> Html {
    html! {
        <span class={classes!("chip", author_class(author))}>
            <span class="unseen">{"Author "}</span>{author}
        </span>
    }
}
