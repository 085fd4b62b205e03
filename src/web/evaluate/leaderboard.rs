//! The runs against each other.

use yew::prelude::*;

use super::assessed::Assessed;
use crate::pan::metrics::{Assessment, Resampling};
use crate::web::Shared;
use crate::web::components::{choice, figures, number, seed};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assessed: Shared<Assessed>,
    pub resampling: Resampling,
    pub on_resampling: Callback<Resampling>,
}

/// A list of the measures, and the one that is chosen, which is `usual` at first.
pub fn measure_choice(
    label: &'static str,
    assessment: &Assessment,
    state: &UseStateHandle<Option<usize>>,
    usual: usize,
) -> (usize, Html) {
    let (measure, set) =
        (state.filter(|&measure| measure < assessment.measures.len()).unwrap_or(usual), state.setter());
    let titles = assessment.measures.iter().map(|about| about.title.clone()).enumerate();
    (measure, choice(label, titles, &measure, Callback::from(move |measure| set.set(Some(measure)))))
}

#[component]
pub fn Leaderboard(Props { assessed, resampling, on_resampling }: &Props) -> Html {
    let resampling = *resampling;
    let (assessment, chosen) = (&assessed.assessment, use_state(|| None));
    let (measure, measures) = measure_choice("Rank and test by", assessment, &chosen, assessment.ranked_by());
    let set_rounds =
        on_resampling.reform(move |rounds: u64| Resampling { rounds: rounds as u32, ..resampling });
    html! {
        <section class="card">
            <div class="row spread">
                <h2>{"Compare"}</h2>
                <div class="row fields">
                    {measures}
                    {number("Rounds", resampling.rounds.into(), Resampling::MAX_ROUNDS.into(), set_rounds)}
                    {seed(resampling.seed, on_resampling.reform(move |seed| Resampling { seed, ..resampling }))}
                </div>
            </div>
            {figures(&assessment.leaderboard(measure))}
            {assessment.significance(measure).as_ref().map(figures)}
        </section>
    }
}
