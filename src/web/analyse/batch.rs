//! A table of verdicts for documents that were dropped together.

use yew::prelude::*;

use super::editor::COMPOSER;
use crate::detect::Verdict;
use crate::files::Entry;
use crate::report::{CAVEATS, Summary, expected_false_alarms, percent};
use crate::web::Shared;
use crate::web::browser::{download, go_to};
use crate::web::components::{Save, Sort, StatusBar, pager, sort_header};
use crate::web::draft::Settings;
use crate::web::files::{self, Handle};
use crate::web::services::use_services;
use crate::web::state::{Action, Input, Purpose};
use crate::web::task::use_task;
use crate::web::worker::detector::Summarise;
use crate::web::worker::tasks::ExportVerdicts;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub batch: Shared<Vec<Entry<Handle>>>,
    pub settings: Settings,
    pub model_failed: bool,
    pub send: Callback<Action>,
}

#[component]
pub fn Batch(Props { batch, settings, model_failed, send }: &Props) -> Html {
    let services = use_services();
    // A number of authors is given for one document, not for all.
    let mut settings = *settings;
    settings.options.authors = None;
    let task = use_task(
        (batch.clone(), settings, *model_failed),
        async move |(batch, Settings { options, split }, model_failed), progress| {
            let summarise = async |file| {
                let reading = files::read(&services, file).await?;
                services.detectors.run(Summarise { reading, split, options }).await
            };
            match model_failed {
                true => Err("the model is not loaded".to_owned()),
                false => Ok(services.each(batch.iter().collect(), &progress, summarise).await),
            }
        },
    );
    let (sort, page) = (use_state(Sort::default), use_state(|| 0));
    let table = task.value.as_ref().map(|outcomes| {
        let key = |outcome: &Result<Summary, String>| {
            let summary = outcome.as_ref().ok()?;
            [None, Some(f32::from(summary.verdict as u8)), summary.probability, Some(summary.authors as f32)][sort.column]
        };
        let mut rows: Vec<_> = batch.iter().zip(outcomes.iter()).collect();
        rows.sort_by(|a, b| sort.order(key(a.1).partial_cmp(&key(b.1)).unwrap_or(std::cmp::Ordering::Equal).then(a.0.path.cmp(&b.0.path))));
        let row = |&(file, outcome): &(&Entry<Handle>, &Result<Summary, String>)| {
            let opened = file.clone();
            let onclick = send.reform(move |_| {
                go_to(COMPOSER);
                Action::Drop(vec![opened.clone()])
            });
            match outcome {
                Ok(summary) => html! {
                    <tr>
                        <th scope="row"><button class="link" {onclick}>{&file.path}</button></th>
                        <td class={classes!((summary.verdict == Verdict::SeveralAuthors).then_some("flagged"))} title={summary.sentence.clone()}>{summary.verdict.title()}</td>
                        <td>{summary.probability.map(percent)}</td>
                        <td>{summary.probability.map(|_| summary.authors)}</td>
                    </tr>
                },
                Err(reason) => html! { <tr><th scope="row">{&file.path}</th><td colspan="3" class="failure">{format!("Not read: {reason}.")}</td></tr> },
            }
        };
        let (shown, pages) = pager(&rows, &page);
        let flagged = outcomes.iter().flatten().filter(|summary| summary.verdict == Verdict::SeveralAuthors).count();
        let save = Save::button("Download the table", (batch.clone(), outcomes.clone()), |services, (batch, outcomes)| async move {
            let job = ExportVerdicts { files: batch.iter().map(|file| file.path.clone()).collect(), outcomes: outcomes.0 };
            download("seamline-verdicts.csv", services.tasks.run(job).await?.as_str());
            Ok(())
        });
        html! {
            <>
                <p><strong>{format!("{flagged} flagged. ")}</strong>{expected_false_alarms(settings.options, outcomes.iter().flatten().count())}</p>
                <p class="quiet">{format!("{} Profile: {}.", CAVEATS.join(" "), settings.options.profile.title())}</p>
                <div class="scrolls">
                    <table>
                        {sort_header(&["File", "Verdict", "Probability of several", "Authors"], &sort)}
                        <tbody>{for shown.iter().map(row)}</tbody>
                    </table>
                </div>
                <div class="row spread">{pages}{save}</div>
            </>
        }
    });
    let files = batch.clone();
    html! {
        <section class="card" aria-label="Verdicts">
            <div class="row spread">
                <h2>{crate::count(batch.len(), "document")}</h2>
                <div class="row">
                    <button onclick={send.reform(move |_| Action::Open(Input::Files(files.to_vec()), Purpose::Attribution(None)))}>{"Use in Attribute"}</button>
                    <button onclick={send.reform(|_| Action::CloseBatch)}>{"Close"}</button>
                </div>
            </div>
            <StatusBar label="The analysis" controls={task.controls} />
            {table}
        </section>
    }
}
