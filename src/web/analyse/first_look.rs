//! What the page says while the light profile answers: before the language model does, or in its place.

use yew::prelude::*;

use crate::detect::Profile;
use crate::model::Model;
use crate::web::components::placeholder;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// That of the result.
    pub profile: Profile,
    pub on_profile: Callback<Profile>,
}

#[component]
pub fn FirstLook(&Props { profile, ref on_profile }: &Props) -> Html {
    html! {
        <section class="verdict" aria-label="First look">
            <p class="eyebrow status-dot">{"First look"}</p>
            <h2>{"No verdict yet. The marks show where a change is likeliest."}</h2>
            <p class="quiet">
                {"The language model is reading the text in your browser. It is downloaded only once. "}
                <button class="link" onclick={on_profile.reform(move |_| profile)}>{"Use the light model’s answer"}</button>
                {", which is ready now but finds less."}
            </p>
        </section>
    }
}

/// Nothing, unless the profile is a light one.
#[component]
pub fn LanguageModelOffer(&Props { profile, ref on_profile }: &Props) -> Html {
    let Some(full) = Profile::all().find(|full| *full != profile && full.light() == profile) else {
        return placeholder();
    };
    let megabytes = full.files().map(|name| Model::describe_file(name).0).sum::<usize>() / 1_000_000;
    html! {
        <p class="quiet">
            <button class="link" onclick={on_profile.reform(move |_| full)}>{"Use the language model"}</button>
            {format!(" to find more. It is one download of {megabytes} MB.")}
        </p>
    }
}
