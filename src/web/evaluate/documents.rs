//! The list of a dataset's documents, with how one system did on each.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::System;
use super::comparison::Comparison;
use crate::pan::{Answers, Files, Id, Sheets, Task};
use crate::web::Shared;
use crate::web::app::Action;
use crate::web::components::{Sort, choice, pager, sets, sort_header};
use crate::web::files::Handle;

const COLUMNS: [&str; 6] =
    ["Problem", "Paragraphs", "True authors", "Predicted authors", "Wrong boundaries", "Wrong paragraphs"];

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    WrongVerdict,
    Mistakes,
    Right,
    OneAuthor,
    SeveralAuthors,
}

const FILTERS: [(Filter, &str); 6] = [
    (Filter::All, "All documents"),
    (Filter::WrongVerdict, "Wrong on one or several"),
    (Filter::Mistakes, "Any mistake"),
    (Filter::Right, "All right"),
    (Filter::OneAuthor, "Truly one author"),
    (Filter::SeveralAuthors, "Truly several authors"),
];

struct Row {
    id: Id,
    /// For the columns after the first.
    figures: [Option<usize>; 5],
    /// For each task, the wrong answers.
    mistakes: [Option<usize>; 3],
}

impl Row {
    fn new(id: &Id, truth: Option<&Answers>, answers: Option<&Answers>) -> Self {
        let mistakes = Task::ALL.map(|task| {
            let (right, given) = (truth?.labels(task)?, answers?.labels(task)?);
            (right.len() == given.len()).then(|| right.iter().zip(given).filter(|(a, b)| a != b).count())
        });
        let authors = |side: Option<&Answers>| {
            Some(
                side?.labels(Task::ParagraphAuthors)?.iter().collect::<std::collections::BTreeSet<_>>().len(),
            )
        };
        let paragraphs =
            truth.or(answers).and_then(|side| side.labels(Task::Changes)).map(|changes| changes.len() + 1);
        Self {
            id: id.clone(),
            figures: [paragraphs, authors(truth), authors(answers), mistakes[1], mistakes[2]],
            mistakes,
        }
    }

    fn passes(&self, filter: Filter) -> bool {
        let wrong = self.mistakes.iter().flatten().any(|&count| count > 0);
        match filter {
            Filter::All => true,
            Filter::WrongVerdict => self.mistakes[0] == Some(1),
            Filter::Mistakes => wrong,
            Filter::Right => !wrong && self.mistakes[0].is_some(),
            Filter::OneAuthor => self.figures[1] == Some(1),
            Filter::SeveralAuthors => self.figures[1] > Some(1),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub truth: Option<Shared<Sheets>>,
    /// At least one.
    pub systems: Vec<System>,
    pub texts: Option<Shared<Files<Handle>>>,
    pub send: Callback<Action>,
}

#[component]
pub fn Documents(Props { truth, systems, texts, send }: &Props) -> Html {
    let (chosen, filter, search) = (use_state(|| 0), use_state(|| Filter::All), use_state(String::new));
    let (sort, page, open) = (use_state(Sort::default), use_state(|| 0), use_state(|| None::<Id>));
    let system = systems.get(*chosen).unwrap_or(&systems[0]);
    let sheet = |sheets: Option<&Shared<Sheets>>, id: &Id| sheets?.get(id)?.as_ref().ok().cloned();
    let all = use_memo((truth.clone(), system.sheets.clone()), |(truth, run)| {
        let row = |id| {
            Row::new(
                id,
                truth.as_ref().and_then(|t| t.get(id)?.as_ref().ok()),
                run.get(id).and_then(|s| s.as_ref().ok()),
            )
        };
        truth.as_ref().unwrap_or(run).keys().map(row).collect::<Vec<_>>()
    });
    let number = search.trim_matches(|c: char| !c.is_ascii_digit());
    let is_sought = |row: &Row| number.is_empty() || row.id.to_string().starts_with(number);
    let mut rows: Vec<_> = all.iter().filter(|row| row.passes(*filter) && is_sought(row)).collect();
    rows.sort_by(|a, b| {
        sort.order(sort.column.checked_sub(1).map_or(a.id.cmp(&b.id), |c| a.figures[c].cmp(&b.figures[c])))
    });
    let (shown, pages) = pager(&rows, &page);
    let row = |row: &&Row| {
        let cell = |figure: Option<usize>| html! { <td>{figure.map_or("–".to_owned(), |figure| figure.to_string())}</td> };
        html! {
            <tr>
                <th scope="row"><button class="link" onclick={sets(&open, Some(row.id.clone()))}>{format!("problem-{}", row.id)}</button></th>
                {for row.figures.map(cell)}
            </tr>
        }
    };
    let (set_chosen, set_filter, set_search, set_open) =
        (chosen.setter(), filter.setter(), search.setter(), open.setter());
    let oninput =
        move |event: InputEvent| set_search.set(event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <section class="card">
            <div class="row spread">
                <h2>{"Documents"}</h2>
                <div class="row">
                    {choice("Answers of", systems.iter().map(|s| s.name.clone()).enumerate(), &*chosen, move |index| set_chosen.set(index))}
                    {choice("Show", FILTERS, &*filter, move |filter| set_filter.set(filter))}
                    <label class="field"><span>{"Problem number"}</span><input type="search" inputmode="numeric" {oninput} /></label>
                </div>
            </div>
            <div class="scrolls"><table>{sort_header(&COLUMNS, &sort)}<tbody>{for shown.iter().map(row)}</tbody></table></div>
            {pages}
            if let Some(id) = &*open {
                <Comparison
                    id={id.clone()}
                    text={texts.as_ref().and_then(|texts| texts.get(id).cloned())}
                    sides={[("Truth".to_owned(), sheet(truth.as_ref(), id)), (system.name.clone(), sheet(Some(&system.sheets), id))]}
                    send={send.clone()}
                    on_close={move |()| set_open.set(None)}
                />
            }
        </section>
    }
}
