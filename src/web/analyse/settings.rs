//! The settings of an analysis.

use yew::prelude::*;

use crate::detect::{Options, Profile, Rates, Sensitivity, percent};
use crate::document::Split;
use crate::web::components::choice;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub options: Options,
    pub split: Split,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    pub on_change: Callback<Settings>,
}

impl Props {
    fn setter<T: 'static>(&self, set: fn(&mut Settings, T)) -> impl Fn(T) + 'static {
        let (settings, on_change) = (self.settings, self.on_change.clone());
        move |value| {
            let mut settings = settings;
            set(&mut settings, value);
            on_change.emit(settings);
        }
    }
}

#[component]
pub fn SettingsBar(props: &Props) -> Html {
    let Settings { options, split } = props.settings;
    let sensitivities = Sensitivity::ALL.map(|sensitivity| {
        let Rates { false_alarms, found } = Rates::of(Options { sensitivity, ..options });
        (
            sensitivity,
            format!(
                "{}: {} false alarms, finds {}",
                sensitivity.title(),
                percent(false_alarms),
                percent(found)
            ),
        )
    });
    let counts = (1..=Options::MAX_AUTHORS).map(|count| (Some(count), count.to_string()));
    let splits =
        [(Split::Auto, "Automatic"), (Split::BlankLines, "At blank lines"), (Split::Lines, "At every line")];
    html! {
        <div class="settings">
            {choice("Kind of text", Profile::ALL.map(|p| (p, p.title())), &options.profile, props.setter(|s, v| s.options.profile = v))}
            {choice("Sensitivity", sensitivities, &options.sensitivity, props.setter(|s, v| s.options.sensitivity = v))}
            {choice("Number of authors", [(None, "Unknown".to_owned())].into_iter().chain(counts), &options.authors, props.setter(|s, v| s.options.authors = v))}
            {choice("Paragraph breaks", splits, &split, props.setter(|s, v| s.split = v))}
        </div>
    }
}
