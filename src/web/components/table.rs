//! Sorting and paging of long tables.

use std::cmp::Ordering;

use yew::prelude::*;

use super::callbacks::sets;

const PAGE: usize = 25;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sort {
    pub column: usize,
    descending: bool,
}

impl Sort {
    pub fn order(self, ascending: Ordering) -> Ordering {
        if self.descending { ascending.reverse() } else { ascending }
    }
}

/// A header row whose buttons sort by their column, and a second time the other way.
pub fn sort_header(names: &[&str], sort: &UseStateHandle<Sort>) -> Html {
    let header = |(column, name): (usize, &&str)| {
        let is_sorted = sort.column == column;
        let direction = is_sorted.then_some(if sort.descending { "descending" } else { "ascending" });
        let onclick = sets(sort, Sort { column, descending: is_sorted && !sort.descending });
        html! { <th scope="col" aria-sort={direction}><button class="sort" {onclick}>{name.to_string()}</button></th> }
    };
    html! { <thead><tr>{for names.iter().enumerate().map(header)}</tr></thead> }
}

/// The rows on the present page, and the buttons that turn it.
pub fn pager<'a, T>(rows: &'a [T], page: &UseStateHandle<usize>) -> (&'a [T], Html) {
    let last = rows.len().saturating_sub(1) / PAGE;
    let now = last.min(**page);
    let shown = now * PAGE..rows.len().min((now + 1) * PAGE);
    let controls = html! {
        <div class="row pager">
            <span class="quiet" role="status">
                if last > 0 { {format!("{}–{} of ", shown.start + 1, shown.end)} }
                {crate::count(rows.len(), "document")}
            </span>
            if last > 0 {
                <button disabled={now == 0} onclick={sets(page, now.saturating_sub(1))}>{"Previous"}</button>
                <button disabled={now == last} onclick={sets(page, now + 1)}>{"Next"}</button>
            }
        </div>
    };
    (&rows[shown], controls)
}
