//! Scores by kind of document, as charts with a table behind each; and the confusion matrices.

use yew::prelude::*;

use super::assessed::{Assessed, Selection};
use super::documents::DOCUMENTS;
use super::leaderboard::measure_choice;
use crate::pan::metrics::Bin;
use crate::report::table::Export;
use crate::web::Shared;
use crate::web::browser::go_to;
use crate::web::components::{choice, downloads, figures, grid, puts};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assessed: Shared<Assessed>,
    pub on_select: Callback<Selection>,
}

#[component]
pub fn Breakdowns(Props { assessed, on_select }: &Props) -> Html {
    let assessment = &assessed.assessment;
    let (chosen, title, matrix) = (use_state(|| None), use_state(String::new), use_state(String::new));
    let (measure, measures) = measure_choice("Measure", assessment, &chosen, assessment.broken_down_by());
    let place = assessment.breakdowns.iter().position(|breakdown| breakdown.title == *title).unwrap_or(0);
    let chart = assessment.breakdowns.get(place).map(|breakdown| {
        let (table, own) = (assessment.breakdown_table(breakdown, measure), assessed.clone());
        let select = on_select.reform(move |row: usize| {
            go_to(DOCUMENTS);
            let breakdown = &own.assessment.breakdowns[place];
            let (bin, _) = own.assessment.groups(breakdown, measure).into_iter().nth(row)?;
            Some(Shared::new(Bin { name: format!("{}: {}", breakdown.title, bin.name), ..bin }))
        });
        let on_bar = select.clone();
        let onclick = move |event: MouseEvent| {
            let group = event.target_unchecked_into::<web_sys::Element>().closest("[data-row]").ok().flatten();
            group.and_then(|group| group.get_attribute("data-row")?.parse().ok()).into_iter().for_each(|row| on_bar.emit(row));
        };
        let titles = assessment.breakdowns.iter().map(|breakdown| (breakdown.title.clone(), breakdown.title.clone()));
        html! {
            <>
                <div class="row spread">
                    <div class="row fields">{choice("Break down by", titles, &breakdown.title, puts(&title))}{measures}</div>
                    {downloads(&table, &[Export::Svg, Export::Csv, Export::Markdown, Export::Latex])}
                </div>
                <div class="pair">
                    // `to_svg` escapes all that it is given.
                    <div class="chart" tabindex="0" role="group" aria-label="Chart" {onclick}>{Html::from_html_unchecked(table.to_svg().into())}</div>
                    <div class="side tight">
                        {grid(&table, |row, name| html! { <button class="link" onclick={select.reform(move |_| row)}>{name}</button> })}
                        <p class="quiet">{"Select a bar or a group to list its documents."}</p>
                    </div>
                </div>
            </>
        }
    });
    let matrices: Vec<_> = assessment.runs.iter().flat_map(|run| &run.classes).collect();
    html! {
        <section class="card">
            <h2>{"Break down"}</h2>
            if let Some(chart) = chart { {chart} }
            if let Some(shown) = matrices.iter().find(|table| table.title == *matrix).or(matrices.first()) {
                <div class="row ruled">{choice("Confusion matrix", matrices.iter().map(|table| (table.title.clone(), table.title.clone())), &shown.title, puts(&matrix))}</div>
                {figures(shown)}
            }
        </section>
    }
}
