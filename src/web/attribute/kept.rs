//! Keeps the answers for the case file, and shows those that came from one.

use yew::prelude::*;

use crate::attribute::{Sample, Study};
use crate::report::{ATTRIBUTION_CAVEAT, Attribution, Attributions};
use crate::web::Shared;
use crate::web::analyse::restored;
use crate::web::browser::stamp;
use crate::web::components::placeholder;
use crate::web::state::{Action, Answered, Attributing};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub samples: Shared<Vec<Sample>>,
    pub attributing: Attributing,
    /// For these texts and settings, once it is done.
    pub study: Option<Shared<Study>>,
    pub send: Callback<Action>,
}

/// Saved answers are shown only until the same ones have been found again.
#[component]
pub fn Kept(Props { samples, attributing, study, send }: &Props) -> Html {
    let answered = study.as_ref().map(|study| {
        let of = (samples.clone(), attributing.method, attributing.open_set);
        Shared::new(Answered { of, answers: Attributions::of(study), made: stamp(), is_restored: false })
    });
    let keep = send.reform(|result| Action::ChangeAttributing(Box::new(|own| own.result = result)));
    let current = attributing.current(samples);
    use_effect_with((study.clone(), current.is_none()), {
        let (answered, keep) = (answered.clone(), keep.clone());
        move |&(_, is_missing)| {
            answered.filter(|_| is_missing).into_iter().for_each(|own| keep.emit(Some(own)))
        }
    });
    let differs =
        |saved: &&Answered| answered.as_ref().is_none_or(|new| new.answers.answers != saved.answers.answers);
    let answer = |Attribution { name, sentence, .. }: &Attribution| html! { <p><strong>{name}{": "}</strong>{sentence}</p> };
    let Some(saved) = current.filter(|result| result.is_restored).filter(differs) else {
        return placeholder();
    };
    html! {
        <section class="card" aria-label="Saved answers">
            <h2>{"The saved answers"}</h2>
            {for saved.answers.answers.iter().map(answer)}
            <p class="quiet">{for saved.answers.warnings.iter().map(|warning| format!("{warning} "))}{ATTRIBUTION_CAVEAT}</p>
            {restored(&saved.made, keep.reform(|_| None))}
        </section>
    }
}
