//! A heat map that compares every pair of units.

use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::detect::HeatMap;
use crate::report::{HeatMapShapes, percent};
use crate::web::browser::go_to;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub outcome: Outcome,
}

fn describe(map: &HeatMap, mark: &str, (row, column): (usize, usize)) -> String {
    let pair = format!("{mark}{} and {mark}{}", map.blocks[row] + 1, map.blocks[column] + 1);
    match map.same[row][column] {
        _ if row == column => format!("{mark}{}", map.blocks[row] + 1),
        Some(same) => format!("{pair}: {} likely to have different authors", percent(1.0 - same)),
        None => format!("{pair}: too far apart to compare directly"),
    }
}

#[component]
pub fn HeatMapCard(Props { outcome }: &Props) -> Html {
    let analysis = &outcome.analysis;
    let map = &analysis.heat_map;
    let (n, unit_kind) = (map.blocks.len(), analysis.options.profile.unit_kind());
    let pointed = use_state_eq(|| None::<(usize, usize)>);
    let drawn = use_memo(analysis.clone(), |analysis| {
        let cells = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        let cells = cells.filter_map(|(row, column)| Some((map.same[row][column]?, (row, column))));
        let least = cells.min_by(|a, b| a.0.total_cmp(&b.0)).map_or((0, 0), |least| least.1);
        let HeatMapShapes { view_box, paths } = HeatMapShapes::of(analysis);
        let path = |(d, class, opacity): (String, String, f32)| html! { <path {class} {d} fill-opacity={opacity.to_string()} /> };
        (paths.into_iter().map(path).collect::<Html>(), least, view_box)
    });
    let margin = HeatMapShapes::margin(map);
    let cell = move |event: &MouseEvent| {
        let area = event.target_unchecked_into::<web_sys::Element>().get_bounding_client_rect();
        let index = |offset: f64| {
            ((offset / area.width() * (n as f64 + margin) - margin).max(0.0) as usize).min(n - 1)
        };
        (index(f64::from(event.client_y()) - area.top()), index(f64::from(event.client_x()) - area.left()))
    };
    let point = pointed.setter();
    let onmousemove = move |event: MouseEvent| point.set(Some(cell(&event)));
    let blocks = map.blocks.clone();
    let onclick = move |event: MouseEvent| go_to(&block_id(blocks[cell(&event).0]));
    let summary = format!("Least alike are {}", describe(map, unit_kind.mark(), drawn.1));
    let compared = analysis.compared.iter().filter(|&&is_compared| is_compared).count();
    html! {
        <section>
            <h3>{format!("Each {} against each", unit_kind.noun())}</h3>
            <svg
                class="heat-map"
                viewBox={drawn.2.clone()}
                role="img"
                aria-label={format!("Heat map. {summary}.")}
                onmouseleave={crate::web::components::sets(&pointed, None)}
                {onmousemove}
                {onclick}
            >
                {drawn.0.clone()}
            </svg>
            <p class="scale quiet"><span>{"Same author"}</span><span class="ramp" /><span>{"Different"}</span></p>
            <p class="readout quiet">{pointed.filter(|&(row, column)| row.max(column) < n).map_or(summary, |cell| describe(map, unit_kind.mark(), cell))}{"."}</p>
            if compared > n { <p class="quiet">{format!("It shows the longest {} from each of {n} stretches.", unit_kind.noun())}</p> }
        </section>
    }
}
