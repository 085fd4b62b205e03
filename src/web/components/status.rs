//! A task's progress, with the time left and a Cancel button, or why it stopped.

use yew::prelude::*;

use super::notice::{Notice, Tone};
use super::placeholder;
use crate::web::task::{Controls, Progress, Status};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// What is being done, as in "Reading files".
    pub label: AttrValue,
    pub controls: Controls,
    #[prop_or(true)]
    pub cancellable: bool,
}

#[component]
pub fn StatusBar(Props { label, controls, cancellable }: &Props) -> Html {
    let retry = |text| html! { <button onclick={controls.retry.reform(drop)}>{text}</button> };
    match &controls.status {
        Status::Done => placeholder(),
        Status::Failed(reason) => html! {
            <Notice tone={Tone::Error}><p>{format!("{label} failed: {reason}.")}</p>{retry("Try again")}</Notice>
        },
        Status::Cancelled => {
            html! { <Notice><p>{format!("{label} was cancelled.")}</p>{retry("Start again")}</Notice> }
        }
        Status::Running(progress) => {
            let label = progress.label.map_or_else(|| label.clone(), AttrValue::Static);
            let known = |number: usize| (progress.total > 0).then(|| number.to_string());
            html! {
                <div class="status">
                    <span role="status">{label.clone()}</span>
                    // Keyed, since a bar that has had a value does not lose it again.
                    <><progress key={progress.total.min(1)} aria-label={label} value={known(progress.done)} max={known(progress.total)} /></>
                    <span class="quiet">{describe(progress)}</span>
                    if *cancellable { <button onclick={controls.cancel.reform(drop)}>{"Cancel"}</button> }
                </div>
            }
        }
    }
}

fn describe(&Progress { done, total, seconds_left, .. }: &Progress) -> String {
    let share = (100 * done as u64).checked_div(total as u64).map(|share| share.min(100));
    match (share, seconds_left) {
        (None, _) if done == 0 => String::new(),
        (None, _) => crate::count(done, "file"),
        (Some(share), None) => format!("{share}%"),
        (Some(share), Some(left @ ..90.0)) => format!("{share}%, about {:.0} s left", left.ceil()),
        (Some(share), Some(left)) => format!("{share}%, about {:.0} min left", left / 60.0),
    }
}
