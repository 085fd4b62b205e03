//! The list of a dataset's documents, with how one run, or two, did on each.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::assessed::{Assessed, Selection};
use super::comparison::Comparison;
use crate::numeric::sorted_by;
use crate::report::table::Export;
use crate::web::Shared;
use crate::web::components::{Sort, choice, downloads, pager, puts, sets, sort_header};
use crate::web::state::Action;

/// The id of its card.
pub const DOCUMENTS: &str = "documents";

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    Mistakes,
    Right,
    Disagreements,
}

const FILTERS: [(Filter, &str); 4] = [
    (Filter::All, "All documents"),
    (Filter::Mistakes, "Any mistake"),
    (Filter::Right, "All right"),
    (Filter::Disagreements, "Where the two runs disagree"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub assessed: Shared<Assessed>,
    pub selection: Selection,
    pub on_select: Callback<Selection>,
    pub send: Callback<Action>,
}

#[component]
pub fn Documents(Props { assessed, selection, on_select, send }: &Props) -> Html {
    let assessment = &assessed.assessment;
    let (first, second, filter, search) =
        (use_state(String::new), use_state(String::new), use_state(|| Filter::All), use_state(String::new));
    let (sort, page, open) = (use_state(Sort::default), use_state(|| 0), use_state(|| None::<usize>));
    let last = assessment.runs.len() - 1;
    // Runs are chosen by name, since their places change when others are added or removed.
    let place = |(usual, name): (usize, &String)| {
        assessment.runs.iter().position(|run| run.name == *name).unwrap_or(usual)
    };
    let compared: Vec<_> =
        [&*first, &*second].into_iter().enumerate().take(1 + last.min(1)).map(place).collect();
    let (documents, marks) =
        (&assessment.documents, |side: usize| &assessment.runs[compared[side.min(last)]].marks);
    let sought = search.trim().to_lowercase();
    let passes = |&index: &usize| {
        let passes_filter = match *filter {
            Filter::All => true,
            Filter::Mistakes => marks(0)[index].mistakes != Some(0),
            Filter::Right => marks(0)[index].mistakes == Some(0),
            Filter::Disagreements => marks(0)[index].digest != marks(1)[index].digest,
        };
        passes_filter
            && (sought.is_empty() || documents[index].name.to_lowercase().contains(&sought))
            && selection.as_ref().is_none_or(|s| s.members.binary_search(&index).is_ok())
    };
    let rows: Vec<_> = (0..documents.len()).filter(passes).collect();
    let key = |index: usize| match sort.column {
        0 => ("", Some(index)),
        1 => ("", documents[index].words),
        2 => (documents[index].truth.as_str(), None),
        column if column % 2 == 1 => (marks((column - 3) / 2)[index].answer.as_str(), None),
        column => ("", marks((column - 3) / 2)[index].mistakes),
    };
    let rows = sorted_by(&rows, |&a, &b| sort.order(key(a).cmp(&key(b))));
    let (shown, pages) = pager(&rows, &page);
    let row = |&index: &usize| {
        let figure = |figure: Option<usize>| figure.map_or("–".to_owned(), |figure| figure.to_string());
        let answers = (0..compared.len())
            .flat_map(|side| [marks(side)[index].answer.clone(), figure(marks(side)[index].mistakes)]);
        let cells =
            [figure(documents[index].words), documents[index].truth.clone()].into_iter().chain(answers);
        html! {
            <tr>
                <th scope="row"><button class="link" onclick={sets(&open, Some(index))}>{&documents[index].name}</button></th>
                {for cells.map(|cell| html! { <td>{cell}</td> })}
            </tr>
        }
    };
    let names = || assessment.runs.iter().map(|run| (run.name.clone(), run.name.clone()));
    let of_runs = compared.iter().flat_map(|&run| [assessment.runs[run].name.as_str(), "Mistakes"]);
    let columns: Vec<_> = ["Problem", "Words", "Truth"].into_iter().chain(of_runs).collect();
    let oninput =
        puts(&search).reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <section id={DOCUMENTS} tabindex="-1" class="card">
            <h2>{"Documents"}</h2>
            <div class="row fields">
                {choice("Answers of", names(), &assessment.runs[compared[0]].name, puts(&first))}
                if let Some(&other) = compared.get(1) { {choice("Beside those of", names(), &assessment.runs[other].name, puts(&second))} }
                {choice("Show", FILTERS.into_iter().take(2 + compared.len()), &*filter, puts(&filter))}
                <label class="field short"><span>{"Find by name"}</span><input type="search" {oninput} /></label>
            </div>
            if let Some(selection) = selection {
                <div class="row"><strong>{&selection.name}</strong><button onclick={on_select.reform(|_| None)}>{"Show all groups"}</button></div>
            }
            <div class="scrolls"><table>{sort_header(&columns, &sort)}<tbody>{for shown.iter().map(row)}</tbody></table></div>
            {pages}
            if let (Filter::Disagreements, &[a, b]) = (*filter, &compared[..]) { {downloads(&assessment.disagreements(a, b), &Export::TABLES)} }
            if let Some(index) = open.filter(|&index| index < documents.len()) {
                <Comparison assessed={assessed.clone()} {index} runs={compared.clone()} send={send.clone()} on_close={puts(&open).reform(|()| None)} />
            }
        </section>
    }
}
