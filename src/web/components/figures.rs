//! A table of results, with its downloads.

use yew::prelude::*;

use super::save::Save;
use crate::report::table::{Export, Table};
use crate::web::browser::download;
use crate::web::worker::tasks::ExportTable;

/// `name` draws the first cell of the row with an index.
pub fn grid(table: &Table, name: impl Fn(usize, String) -> Html) -> Html {
    let row = |(index, row): (usize, &Vec<crate::report::table::Cell>)| {
        let cells = row.iter().skip(1).map(|cell| html! { <td>{cell.to_string()}</td> });
        html! { <tr><th scope="row">{name(index, row[0].to_string())}</th>{for cells}</tr> }
    };
    html! {
        <div class="scrolls figures" tabindex="0" role="group" aria-label={table.title.clone()}>
            <table>
                <thead><tr>{for table.header.iter().map(|name| html! { <th scope="col">{name}</th> })}</tr></thead>
                <tbody>{for table.rows.iter().enumerate().map(row)}</tbody>
            </table>
        </div>
    }
}

pub fn downloads(table: &Table, exports: &[Export]) -> Html {
    let table = std::rc::Rc::new(table.clone());
    let button = |&export: &Export| {
        Save::button(export.title(), table.clone(), move |services, table| async move {
            let (name, contents) =
                services.tasks.run(ExportTable { table: Table::clone(&table), export }).await?;
            download(&name, contents.as_str());
            Ok(())
        })
    };
    html! { <div class="row downloads" role="group" aria-label={format!("Download {}", table.title)}>{for exports.iter().map(button)}</div> }
}

/// The table under its title, with its note and its downloads.
pub fn figures(table: &Table) -> Html {
    html! {
        <div class="side tight">
            <div class="row spread"><h3>{&table.title}</h3>{downloads(table, &Export::TABLES)}</div>
            {grid(table, |_, name| name.into())}
            if !table.note.is_empty() { <p class="quiet">{&table.note}</p> }
        </div>
    }
}
