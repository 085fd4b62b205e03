//! Text with some of its parts highlighted.

use std::ops::Range;

use yew::prelude::*;

/// `marks` are in order of their starts. One that overlaps the one before is left out.
pub fn marked(text: &str, marks: &[Range<usize>]) -> Html {
    let (mut parts, mut at) = (Vec::new(), 0);
    for mark in marks {
        if let (Some(plain), Some(marked)) = (text.get(at..mark.start), text.get(mark.clone())) {
            parts.push(html! { <>{plain}<mark>{marked}</mark></> });
            at = mark.end;
        }
    }
    html! { <>{for parts}{&text[at..]}</> }
}
