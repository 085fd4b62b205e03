//! A heat map that compares every pair of units.

use std::fmt::Write;

use yew::prelude::*;

use super::job::Outcome;
use super::stretch::block_id;
use crate::detect::HeatMap;
use crate::report::{author_class, percent};
use crate::web::browser::go_to;

/// Shades of the one colour. All cells of a shade are one path.
const SHADES: usize = 12;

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
    let drawn = use_memo(analysis.clone(), |_| {
        let mut paths = vec![String::new(); SHADES + 1];
        let mut least = (f32::MAX, (0, 0));
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            if let Some(same) = map.same[row][column] {
                let _ =
                    write!(paths[((1.0 - same) * SHADES as f32).round() as usize], "M{column} {row}h1v1h-1z");
                least = if same < least.0 { (same, (row, column)) } else { least };
            }
        }
        let shade = |(shade, d): (usize, String)| html! { <path class="heat" {d} fill-opacity={(0.05 + 0.95 * shade as f32 / SHADES as f32).to_string()} /> };
        (paths.into_iter().enumerate().map(shade).collect::<Html>(), least.1)
    });
    // The authors run along the top and the left edge, in a margin of this width.
    let margin = n as f64 / 24.0;
    let edges = map.blocks.iter().enumerate().map(|(i, &block)| {
        let (near, thick) = (-margin, 0.7 * margin);
        let d = format!("M{i} {near}h1v{thick}h-1zM{near} {i}v1h{thick}v-1z");
        html! { <path class={classes!("ink", author_class(analysis.paragraph_authors[block]))} {d} /> }
    });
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
        <section class="card">
            <h3>{format!("Each {} against each", unit_kind.noun())}</h3>
            <svg
                class="heat-map"
                viewBox={format!("-{margin} -{margin} {0} {0}", n as f64 + margin)}
                role="img"
                aria-label={format!("Heat map. {summary}.")}
                onmouseleave={crate::web::components::sets(&pointed, None)}
                {onmousemove}
                {onclick}
            >
                {drawn.0.clone()}{for edges}
            </svg>
            <p class="scale quiet"><span>{"Same author"}</span><span class="ramp" /><span>{"Different"}</span></p>
            <p class="readout quiet">{pointed.filter(|&(row, column)| row.max(column) < n).map_or(summary, |cell| describe(map, unit_kind.mark(), cell))}{"."}</p>
            if compared > n { <p class="quiet">{format!("It shows the longest {} from each of {n} stretches.", unit_kind.noun())}</p> }
        </section>
    }
}
