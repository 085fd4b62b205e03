//! The settings of an analysis.

use strum::IntoEnumIterator;
use yew::prelude::*;

use crate::detect::{Options, Profile, Sensitivity, UnitKind};
use crate::document::Split;
use crate::report::percent;
use crate::web::components::{choice, edited};
use crate::web::draft::Settings;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    /// The profile of the result, if there is one.
    pub used: Option<Profile>,
    pub on_change: Callback<Settings>,
}

#[component]
pub fn SettingsBar(Props { settings, used, on_change }: &Props) -> Html {
    let Settings { mut options, split } = *settings;
    options.profile = used.unwrap_or(options.profile);
    let sensitivities = Sensitivity::iter().map(|sensitivity| {
        let rates = options.profile.rates(sensitivity);
        let rates = rates.map(|rates| {
            format!(": {} false alarms, finds {}", percent(rates.false_alarms), percent(rates.found))
        });
        (sensitivity, format!("{sensitivity}{}", rates.unwrap_or_default()))
    });
    let counts = (1..=Options::MAX_AUTHORS).map(|count| (Some(count), count.to_string()));
    let splits =
        [(Split::Auto, "Automatic"), (Split::BlankLines, "At blank lines"), (Split::Lines, "At every line")];
    // Only a text with no paragraph breaks is read by another profile than the one that was chosen.
    let is_forced = options.profile != settings.options.profile;
    let unit_kind = |(unit_kind, name): (UnitKind, &'static str)| {
        let onclick = edited(*settings, on_change, move |s, _| {
            s.options.profile = s.options.profile.with_unit_kind(unit_kind)
        });
        let (is_on, disabled) =
            (options.profile.unit_kind() == unit_kind, is_forced && unit_kind == UnitKind::Paragraphs);
        html! { <button aria-pressed={is_on.to_string()} {disabled} title={disabled.then_some("The text has no paragraph breaks")} {onclick}>{name}</button> }
    };
    html! {
        <div class="settings">
            {choice("Kind of text", Profile::all().map(|p| (p, p.title())), &options.profile, edited(*settings, on_change, |s, v| s.options.profile = v))}
            {choice("Sensitivity", sensitivities, &options.sensitivity, edited(*settings, on_change, |s, v| s.options.sensitivity = v))}
            <div class="field" role="group" aria-label="Compare">
                <span>{"Compare"}</span>
                <div class="switch">{for [(UnitKind::Paragraphs, "Paragraphs"), (UnitKind::Sentences, "Sentences")].map(unit_kind)}</div>
            </div>
            {choice("Number of authors", [(None, "Unknown".to_owned())].into_iter().chain(counts), &options.authors, edited(*settings, on_change, |s, v| s.options.authors = v))}
            {choice("Paragraph breaks", splits, &split, edited(*settings, on_change, |s, v| s.split = v))}
        </div>
    }
}
