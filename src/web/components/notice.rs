//! A message that stands out from the page.

use yew::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Note,
    Error,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub tone: Tone,
    pub children: Html,
}

#[component]
pub fn Notice(props: &Props) -> Html {
    let (class, role) =
        if props.tone == Tone::Error { ("notice error", "alert") } else { ("notice", "status") };
    html! { <div {class} {role}>{props.children.clone()}</div> }
}
