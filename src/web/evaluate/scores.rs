//! Each system's scores with whatever is wrong with its files, and the published results.

use yew::prelude::*;

use super::System;
use crate::count;
use crate::measure::{Fault, PAN_2021, PAN_2021_SOURCE, Scores, explanation};
use crate::pan::{Kind, Sheets, Task};
use crate::web::Shared;
use crate::web::browser::download;
use crate::web::components::{Notice, Save, Tone};

/// The rest are in the download.
const MOST_FAULTS_SHOWN: usize = 50;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub truth: Option<Shared<Sheets>>,
    pub systems: Vec<System>,
}

#[component]
pub fn ScoreBoard(Props { truth, systems }: &Props) -> Html {
    let is_from_pan =
        truth.iter().flat_map(|truth| truth.values().flatten()).any(|answers| answers.is_from_pan);
    html! {
        <div class={classes!("board", is_from_pan.then_some("columns"))}>
            <div class="side">{for systems.iter().map(|system| html! { <SystemCard truth={truth.clone()} system={system.clone()} /> })}</div>
            if is_from_pan { {published()} }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    truth: Option<Shared<Sheets>>,
    system: System,
}

#[component]
fn SystemCard(CardProps { truth, system }: &CardProps) -> Html {
    let scores = Scores::new(truth.as_deref().unwrap_or(&Sheets::new()), &system.sheets);
    let evaluation = scores.evaluation_file();
    let run = system.trained_on.map(|_| {
        Save::button("Download the run", system.sheets.clone(), |services, sheets| async move {
            let files = sheets.iter().filter_map(|(id, sheet)| {
                Some((Kind::Solution.file_name(id), sheet.as_ref().ok()?.to_json()))
            });
            services.download_zip("seamline-run.zip", files.collect()).await
        })
    });
    html! {
        <section class="card" data-run={system.name.clone()}>
            <div class="row spread">
                <h2>{&system.name}</h2>
                <div class="row">
                    {run}
                    if !evaluation.is_empty() {
                        <button onclick={move |_| download("evaluation.txt", evaluation.as_str())}>{"Download evaluation.txt"}</button>
                    }
                </div>
            </div>
            if truth.is_some() { <div class="scores">{for Task::ALL.map(|task| score(&scores, task))}</div> }
            if let Some(seen @ 1..) = system.trained_on {
                <Notice><p>{format!("Seamline was trained on {seen} of these {}, so its answers here are better than on new text.", count(system.sheets.len(), "document"))}</p></Notice>
            }
            if !scores.faults.is_empty() { {faults(&scores.faults)} }
        </section>
    }
}

fn score(scores: &Scores, task: Task) -> Html {
    let figure = match (scores.official(task), scores.partial(task)) {
        (Some(value), _) => {
            html! { <p class="figure" data-measure={task.measure()} data-value={value.to_string()}>{format!("{value:.3}")}</p> }
        }
        (_, Some(part)) => html! {
            <p class="unofficial"><strong>{"No official score. "}</strong>{format!("{:.3} on {} of {} problems.", part.value, part.scored, scores.problems)}</p>
        },
        _ if scores.absent.contains(&task) => html! {
            <p class="unofficial"><strong>{"Not scored. "}</strong>{format!("The run or the truth has no {}.", task.key())}</p>
        },
        _ => html! { <p class="unofficial"><strong>{"Not scored."}</strong></p> },
    };
    html! { <div><h3>{task.title()}</h3>{figure}<p class="quiet">{explanation(task)}</p></div> }
}

fn faults(faults: &[Fault]) -> Html {
    let lines: Vec<_> = faults.iter().map(|Fault { file, fault }| format!("{file}: {fault}.")).collect();
    let all = lines.join("\n");
    html! {
        <Notice tone={Tone::Error}>
            <div>
                <p>{format!("{}, on which PAN’s script would stop or score out of step:", count(faults.len(), "fault"))}</p>
                <ul class="faults" tabindex="0">{for lines.iter().take(MOST_FAULTS_SHOWN).map(|line| html! { <li>{line}</li> })}</ul>
            </div>
            if faults.len() > MOST_FAULTS_SHOWN { <button onclick={move |_| download("faults.txt", all.as_str())}>{"Download the whole list"}</button> }
        </Notice>
    }
}

fn published() -> Html {
    let cell =
        |score: Option<f64>| html! { <td>{score.map_or("–".to_owned(), |score| format!("{score:.3}"))}</td> };
    html! {
        <section class="card">
            <h2>{"Published results"}</h2>
            <p>{"These are test-set figures. That set is not public, so they are a guide and not a ranking."}</p>
            <table>
                <thead><tr>{for ["System", "Task 1", "Task 2", "Task 3"].map(|name| html! { <th scope="col">{name}</th> })}</tr></thead>
                <tbody>{for PAN_2021.iter().map(|row| html! { <tr><th scope="row">{row.system}</th>{for row.scores.map(cell)}</tr> })}</tbody>
            </table>
            <p class="quiet">{PAN_2021_SOURCE}{"."}</p>
        </section>
    }
}
