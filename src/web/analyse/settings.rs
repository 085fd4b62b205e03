//! The settings of an analysis.

use strum::IntoEnumIterator;
use yew::prelude::*;

use crate::detect::{Options, Profile, Sensitivity, UnitKind};
use crate::document::Split;
use crate::report::percent;
use crate::web::components::{Menu, choice, edited, switch};
use crate::web::draft::Settings;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    /// The profile of the result, if there is one.
    #[prop_or_default]
    pub used: Option<Profile>,
    /// They are for one document, whose number of authors can be given.
    pub is_for_one: bool,
    pub on_change: Callback<Settings>,
}

#[component]
pub fn SettingsMenu(&Props { settings, used, is_for_one, ref on_change }: &Props) -> Html {
    let Settings { options, split } = settings;
    let (chosen, used) = (options.profile, used.unwrap_or(options.profile));
    let sensitivities = Sensitivity::iter().map(|sensitivity| {
        let rates = used.rates(sensitivity);
        let rates = rates.map(|rates| {
            format!(": {} false alarms, finds {}", percent(rates.false_alarms), percent(rates.found))
        });
        (sensitivity, format!("{sensitivity}{}", rates.unwrap_or_default()))
    });
    let counts = (1..=Options::MAX_AUTHORS).map(|count| (Some(count), count.to_string()));
    let splits =
        [(Split::Auto, "Automatic"), (Split::BlankLines, "At blank lines"), (Split::Lines, "At every line")];
    let units = [(UnitKind::Paragraphs, "Paragraphs"), (UnitKind::Sentences, "Sentences")];
    let on_units =
        edited(settings, on_change, |s, units| s.options.profile = s.options.profile.with_unit_kind(units));
    let on_profile = edited(settings, on_change, |s, profile| s.options.profile = profile);

    let is_research = |profile: &Profile| profile.pan_use().is_some();
    let full = Profile::default().with_unit_kind(chosen.unit_kind());
    let models = [(full, "Language model"), (full.light(), "Light model")];
    let research = Profile::all().filter(is_research).map(|profile| (profile, profile.title()));
    let own = if is_research(&chosen) { Settings::default().options.profile } else { chosen };
    html! {
        <Menu label="Settings">
            {choice("Sensitivity", sensitivities, &options.sensitivity, edited(settings, on_change, |s, v| s.options.sensitivity = v))}
            <div class="field">
                <span>{"Compare"}</span>
                {switch("Compare", units, used.unit_kind(), &on_units)}
                // Only such a text is read by another profile than the one that was chosen.
                if used != chosen { <span>{"The text has no paragraph breaks."}</span> }
            </div>
            <div class="field"><span>{"Model"}</span>{switch("Model", models, chosen, &on_profile)}</div>
            <div class="halves">
                if is_for_one {
                    {choice("Number of authors", [(None, "Unknown".to_owned())].into_iter().chain(counts), &options.authors, edited(settings, on_change, |s, v| s.options.authors = v))}
                }
                {choice("Paragraph breaks", splits, &split, edited(settings, on_change, |s, v| s.split = v))}
            </div>
            <details>
                <summary>{"Research"}{is_research(&chosen).then(|| format!(": {}", chosen.title()))}</summary>
                {choice("Kind of text", [(own, "Your own documents")].into_iter().chain(research), &chosen, on_profile)}
                <p class="quiet">{"PAN’s profiles were trained on forum posts, for its shared tasks. Do not judge an essay by them."}</p>
            </details>
        </Menu>
    }
}
