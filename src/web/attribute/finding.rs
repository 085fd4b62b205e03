//! The answer for one unknown text, and what is behind it.

use yew::prelude::*;

use crate::attribute::{Clue, Method, Study};
use crate::numeric::sorted_by;
use crate::report::{MOST_APART, author_class};
use crate::web::Shared;
use crate::web::components::{marked, sets};

/// The rest of a ranking is shown with the reasons.
const FIRST: usize = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub study: Shared<Study>,
    pub index: usize,
}

#[component]
pub fn FindingCard(Props { study, index }: &Props) -> Html {
    let (is_open, chosen) = (use_state(|| false), use_state(|| None::<usize>));
    let finding = &study.findings[*index];
    let rank = |&(who, value): &(Option<usize>, f64)| {
        let class = classes!("bar", who.map(|candidate| author_class(candidate as u32 + 1)));
        html! {
            <li>
                <span>{study.name_of(who)}</span>
                <span>if study.method == Method::Seamline { <span {class} style={format!("width: {:.1}%", 100.0 * value)} /> }</span>
                <span>{study.figure(value)}</span>
            </li>
        }
    };
    let clue = |(index, clue): (usize, &Clue)| {
        let is_chosen = *chosen == Some(index);
        html! {
            <tr>
                <th scope="row">
                    <button class="link" aria-pressed={is_chosen.to_string()} onclick={sets(&chosen, (!is_chosen).then_some(index))}>
                        {clue.name()}
                    </button>
                </th>
                {for clue.rates.map(|rate| html! { <td>{format!("{rate:.2}")}</td> })}
            </tr>
        }
    };
    let reasons = (*is_open && !finding.clues.is_empty()).then(|| {
        // Until one is chosen, the words are marked: habits would cover much of the text.
        let is_marked = |(index, clue): &(usize, &Clue)| chosen.map_or(matches!(clue.what, crate::detect::Marker::Word(_)), |c| c == *index);
        let places: Vec<_> = finding.clues.iter().enumerate().filter(is_marked).flat_map(|(_, clue)| clue.places.clone()).collect();
        let places = sorted_by(&places, |a, b| a.start.cmp(&b.start));
        html! {
            <div class="evidence">
                <table>
                    <thead><tr>{for study.clue_header(finding).map(|name| html! { <th scope="col">{name}</th> })}</tr></thead>
                    <tbody>{for finding.clues.iter().enumerate().map(clue)}</tbody>
                </table>
                <p class="quiet">{study.clue_note(finding)}{" Select one to highlight it."}</p>
                <p class="passage" tabindex="0">{marked(&finding.shown, &places)}</p>
            </div>
        }
    });
    let label = if finding.clues.is_empty() { "Show all candidates" } else { "Show why" };
    html! {
        <section class="card verdict" data-attributed={(study.findings.len() <= MOST_APART).then(|| study.answer(finding))} aria-label={format!("{}. {}", index + 1, finding.name)}>
            <p class="source">{&finding.name}</p>
            <h2>{study.answer(finding)}</h2>
            <p>{study.sentence(finding)}</p>
            if !finding.ranking.0.is_empty() {
                <ol class="ranking">{for finding.ranking.0.iter().take(if *is_open { usize::MAX } else { FIRST }).map(rank)}</ol>
            }
            if !finding.clues.is_empty() || finding.ranking.0.len() > FIRST {
                <div class="row"><button aria-expanded={is_open.to_string()} onclick={sets(&is_open, !*is_open)}>{label}</button></div>
            }
            {reasons}
        </section>
    }
}
