//! All texts on a plane.

use yew::prelude::*;

use crate::attribute::{Point, Study};
use crate::report::author_class;
use crate::report::table::{Cell, Table};
use crate::web::components::grid;

pub fn card(study: &Study) -> Html {
    let known = study.map.iter().filter(|point| point.candidate.is_some()).count();
    let label = |index: usize, point: &Point| {
        point.candidate.map_or_else(|| format!("?{}", index + 1 - known), |c| (c + 1).to_string())
    };
    let dot = |(index, point): (usize, &Point)| {
        let [x, y] = point.at.map(|share| 14.0 + 272.0 * share);
        let class =
            classes!("dot", point.candidate.map_or("unknown".to_owned(), |c| author_class(c as u32 + 1)));
        html! {
            <g {class} transform={format!("translate({x:.1} {y:.1})")}>
                <title>{&point.name}</title>
                if point.candidate.is_some() { <circle r="8" /> } else { <rect x="-11" y="-8" width="22" height="16" rx="3" /> }
                <text y="3.3">{label(index, point)}</text>
            </g>
        }
    };
    let row = |(index, point): (usize, &Point)| {
        let owner = point
            .candidate
            .map_or_else(|| label(index, point), |candidate| study.candidates[candidate].clone());
        [point.name.clone().into(), owner.into()]
            .into_iter()
            .chain(point.at.map(|at| Cell::Number(at.into())))
            .collect()
    };
    let table = Table::new(
        "Places on the map",
        &["Text", "Author", "Across", "Down"],
        study.map.iter().enumerate().map(row),
    );
    html! {
        <section class="card">
            <h2>{"A map of the texts"}</h2>
            <svg class="map" viewBox="0 0 300 300" role="img" aria-label="Each text as a point. The table below lists their places.">
                {for study.map.iter().enumerate().map(dot)}
            </svg>
            <p class="quiet">{"Texts in a similar style are close together. Each number is a candidate, and ?1 is the first unknown text. Two dimensions show only part of the evidence."}</p>
            <details><summary>{"As a table"}</summary>{grid(&table, |_, name| name.into())}</details>
        </section>
    }
}
