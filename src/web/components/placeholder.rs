//! What a component draws when it has nothing to show.

use yew::prelude::*;

/// An empty text node. With no node at all, the component would have no place of its own: Yew 0.23 then puts its
/// parent's new children where its next sibling stood before the parent was redrawn.
pub fn placeholder() -> Html {
    html! { "" }
}
