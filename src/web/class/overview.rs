//! What stands above the table: how many documents show each kind of evidence, and how far to trust that.

use yew::prelude::*;

use super::model::Class;
use crate::class::Row;
use crate::report::{
    ATTRIBUTION_CAVEAT, CAVEATS, METADATA_CAVEAT, OVERLAP_CAVEAT, expected_false_alarms, rates_sentence,
};
use crate::web::analyse::{LanguageModelOffer, caveats, restored};
use crate::web::components::edited;
use crate::web::state::Action;

pub fn overview(class: &Class, is_done: bool, send: &Callback<Action>) -> Html {
    let rows: Vec<_> = class.essays.iter().map(|essay| essay.row()).collect();
    let count = |test: fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let tile = |number: usize, what: &'static str, note: String| {
        html! { <li class={classes!((number > 0).then_some("found"))}><p><strong><span class="figure">{number}</span>{" "}{what}</strong>{" "}<span class="quiet">{note}</span></p></li> }
    };
    let (options, analysed) = (class.settings.options, count(|row| matches!(row.summary, Ok(Some(_)))));
    let expectation = if is_done {
        expected_false_alarms(options, analysed)
    } else {
        format!("So far, {analysed} have a verdict.")
    };
    let checked = count(|row| row.earlier.is_some());
    let rest =
        [CAVEATS[1], CAVEATS[2], OVERLAP_CAVEAT, ATTRIBUTION_CAVEAT, METADATA_CAVEAT].map(String::from);
    let rates = format!("Profile: {}. {}", options.profile.title(), rates_sentence(options));
    let saved =
        class.essays.iter().filter_map(|essay| essay.paper.current()).find(|result| result.is_restored);
    let on_settings = send.reform(|settings| Action::class(move |class| class.configure(settings)));
    html! {
        <div class="overview">
            <ul class="tiles">
                {tile(count(|row| row.is_flagged()), "flagged.", expectation)}
                {tile(count(|row| row.shares_much()), "with shared passages.", "Quotations and the prompt are not counted.".to_owned())}
                if !class.earlier.is_empty() {
                    {tile(count(|row| row.is_inconsistent()), "unlike earlier work.", format!("{checked} of {} were checked. Some honest essays get this answer too.", rows.len()))}
                }
            </ul>
            {caveats(CAVEATS[0], rest.into_iter().chain([rates]))}
            if let Some(result) = saved { {restored(&result.made, send.reform(|_| Action::ReanalyseClass))} }
            <LanguageModelOffer profile={options.profile} on_profile={edited(class.settings, &on_settings, |settings, profile| settings.options.profile = profile)} />
        </div>
    }
}
