//! A table of verdicts for documents that were dropped together.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use super::editor::COMPOSER;
use super::first_look::LanguageModelOffer;
use crate::detect::{Detector, Options, Verdict};
use crate::files::Entry;
use crate::numeric::sorted_by;
use crate::report::{CAVEATS, Summary, expected_false_alarms, percent};
use crate::web::Shared;
use crate::web::browser::{download, go_to};
use crate::web::components::{Save, Sort, StatusBar, edited, pager, sort_header};
use crate::web::draft::Settings;
use crate::web::files::{self, Handle};
use crate::web::pool::Pool;
use crate::web::services::{Services, use_services};
use crate::web::state::{Action, Input, Purpose};
use crate::web::task::{Reporter, use_task};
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
    let rows = use_mut_ref(Vec::new);
    let task = use_task((batch.clone(), settings, *model_failed), {
        let rows = Rc::clone(&rows);
        async move |(batch, settings, _), progress| {
            summarise_all(&services, &batch, settings, &rows, &progress).await
        }
    });
    let (sort, page) = (use_state(Sort::default), use_state(|| 0));
    let outcomes = rows.borrow().clone();
    let is_first_look = |summary: &Summary| {
        settings.options.profile.reads_language_model() && !summary.profile.reads_language_model()
    };
    let table = (outcomes.len() == batch.len()).then(|| {
        let key = |outcome: &Result<Summary, String>| {
            let summary = outcome.as_ref().ok()?;
            [None, Some(f32::from(summary.verdict as u8)), summary.probability, Some(summary.authors as f32)][sort.column]
        };
        let rows: Vec<_> = batch.iter().zip(outcomes.iter()).collect();
        let rows = sorted_by(&rows, |a, b| sort.order(key(a.1).partial_cmp(&key(b.1)).unwrap_or(std::cmp::Ordering::Equal).then(a.0.path.cmp(&b.0.path))));
        let row = |&(file, outcome): &(&Entry<Handle>, &Result<Summary, String>)| {
            let opened = file.clone();
            let onclick = send.reform(move |_| {
                go_to(COMPOSER);
                Action::Drop(vec![opened.clone()])
            });
            match outcome {
                Ok(summary) if is_first_look(summary) => html! {
                    <tr class="quiet">
                        <th scope="row"><button class="link" {onclick}>{&file.path}</button></th>
                        <td>{"First look, no verdict yet"}</td>
                        <td colspan="2">{summary.probability.map(|probability| format!("{} by the light model", percent(probability)))}</td>
                    </tr>
                },
                Ok(summary) => html! {
                    <tr>
                        <th scope="row"><button class="link" {onclick}>{&file.path}</button></th>
                        <td class={classes!((summary.verdict == Verdict::SeveralAuthors).then_some("flagged"))} title={summary.sentence.clone()}>{summary.verdict.title()}{for summary.warnings.iter().map(|warning| html! { <p class="quiet">{warning}</p> })}</td>
                        <td>{summary.probability.map(percent)}</td>
                        <td>{summary.probability.map(|_| summary.authors)}</td>
                    </tr>
                },
                Err(reason) => html! { <tr><th scope="row">{&file.path}</th><td colspan="3" class="failure">{format!("Not read: {reason}.")}</td></tr> },
            }
        };
        let (shown, pages) = pager(&rows, &page);
        let flagged = outcomes.iter().flatten().filter(|summary| summary.verdict == Verdict::SeveralAuthors).count();
        let save = task.value.as_ref().map(|outcomes| Save::button("Download the table", (batch.clone(), outcomes.clone()), |services, (batch, outcomes)| async move {
            let job = ExportVerdicts { files: batch.iter().map(|file| file.path.clone()).collect(), outcomes: outcomes.0 };
            download("seamline-verdicts.csv", services.tasks.run(job).await?.as_str());
            Ok(())
        }));
        html! {
            <>
                if task.value.is_some() {
                    <p><strong>{format!("{flagged} flagged. ")}</strong>{expected_false_alarms(settings.options, outcomes.iter().flatten().count())}</p>
                }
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
    let on_profile = edited(settings, &send.reform(Action::Configure), |settings, profile| {
        settings.options.profile = profile
    });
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
            <LanguageModelOffer profile={settings.options.profile} {on_profile} />
        </section>
    }
}

type Row = Result<Summary, String>;

/// Fills `rows` by the light profile and then, one by one, by the one that was chosen.
async fn summarise_all(
    services: &Services,
    batch: &[Entry<Handle>],
    Settings { options, split }: Settings,
    rows: &RefCell<Vec<Row>>,
    progress: &Reporter,
) -> Result<Vec<Row>, String> {
    let summarise = async |pool: &Pool<Detector>, profile, file| {
        let reading = files::read(services, file).await?;
        pool.run(Summarise { reading, split, options: Options { profile, ..options } }).await
    };
    rows.take();
    let light = options.profile.light();
    let pool = services.detectors_for(&[light], progress).await?;
    rows.replace(
        services
            .each(batch.iter().collect(), progress, async |file| summarise(&pool, light, file).await)
            .await,
    );
    if options.profile != light {
        let progress = progress.named("Reading closely");
        progress.start();
        let pool = services.detectors_for(&[options.profile], &progress).await?;
        let refine = async |(index, file)| {
            let row = summarise(&pool, options.profile, file).await;
            rows.borrow_mut()[index] = row;
        };
        services.each::<(usize, _), _>(batch.iter().enumerate().collect(), &progress, refine).await;
    }
    Ok(rows.borrow().clone())
}
