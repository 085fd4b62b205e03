//! The answers, how far to trust them, and the figures.

use yew::prelude::*;

use super::finding::FindingCard;
use crate::attribute::Study;
use crate::numeric::sorted_by;
use crate::report::{ATTRIBUTION_CAVEAT, Figure, MOST_APART, StudyFile, StudyFiles};
use crate::web::Shared;
use crate::web::browser::{download, go_to};
use crate::web::components::{Notice, Sort, figures, pager, sort_header};

const CHOSEN: &str = "chosen-text";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub study: Shared<Study>,
    pub files: Shared<StudyFiles>,
}

fn save(label: &'static str, file: &StudyFile) -> Html {
    let file = file.clone();
    html! { <button onclick={move |_| download(&file.name, file.contents.as_str())}>{label}</button> }
}

fn figure(Figure { title, caption, file }: &Figure) -> Html {
    html! {
        <section class="card" aria-label={title.clone()}>
            <div class="row spread"><h2>{title}</h2><div class="row downloads">{save("SVG", file)}</div></div>
            <div class="drawing" tabindex="0" role="group" aria-label="Figure">{Html::from_html_unchecked(file.contents.clone().into())}</div>
            <p class="quiet">{caption}</p>
        </section>
    }
}

#[component]
pub fn Results(Props { study, files }: &Props) -> Html {
    let (sort, page, chosen) = (use_state(Sort::default), use_state(|| 0), use_state(|| 0));
    let findings = &study.findings;
    let card = |index: usize| html! { <FindingCard key={index} study={study.clone()} {index} /> };
    let figure_of =
        |index: usize, rank: usize| findings[index].ranking.0.get(rank).map_or(0.0, |rank| rank.1);
    let indices = sorted_by(&Vec::from_iter(0..findings.len()), |&a, &b| {
        sort.order(match sort.column {
            0 => findings[a].name.cmp(&findings[b].name),
            1 => study.answer(&findings[a]).cmp(&study.answer(&findings[b])),
            column => figure_of(a, column - 2).total_cmp(&figure_of(b, column - 2)),
        })
    });
    let is_lineup = study.candidates.len() > 1;
    let row = |&index: &usize| {
        let (finding, choose) = (&findings[index], chosen.setter());
        let onclick = move |_| {
            choose.set(index);
            go_to(CHOSEN);
        };
        html! {
            <tr data-attributed={study.answer(finding)}>
                <th scope="row"><button class="link" aria-pressed={(*chosen == index).to_string()} {onclick}>{&finding.name}</button></th>
                <td>{study.answer(finding)}</td>
                if is_lineup { <td>{study.best_figure(finding)}</td><td>{study.runner_up(finding)}</td> }
            </tr>
        }
    };
    let (shown, pages) = pager(&indices, &page);
    html! {
        <>
            if !study.warnings.is_empty() {
                <Notice><ul class="faults" tabindex="0">{for study.warnings.iter().map(|warning| html! { <li>{warning.to_string()}</li> })}</ul></Notice>
            }
            if findings.is_empty() { <Notice><p>{"Add an unknown text to see who wrote it."}</p></Notice> }
            if findings.len() > MOST_APART {
                <section class="card" aria-label="Answers">
                    <h2>{"Answers"}</h2>
                    <div class="scrolls answers"><table>
                        {sort_header(&["Text", "Answer", study.figure_name(), "Next"][..if is_lineup { 4 } else { 2 }], &sort)}
                        <tbody>{for shown.iter().map(row)}</tbody>
                    </table></div>
                    {pages}
                </section>
            }
            <div class={if is_lineup { "columns even" } else { "side" }}>
                <div class="side" id={CHOSEN} tabindex="-1">
                    if findings.len() > MOST_APART { {card(*chosen)} } else { {for (0..findings.len()).map(card)} }
                    <p class="quiet">{ATTRIBUTION_CAVEAT}</p>
                </div>
                <section class="card">
                    <h2>{"How far to trust it"}</h2>
                    if let Some(trial) = &study.trial {
                        <p>{trial.sentence(&study.candidates)}</p>
                        {trial.table(study).as_ref().map(figures)}
                    }
                    <p class="quiet">{study.coverage()}</p>
                    <div class="row ruled">
                        {save("Download the report", &files.report)}
                        {save("Answers as CSV", &files.answers)}
                        {files.distances.as_ref().map(|file| save("Distances as CSV", file))}
                    </div>
                </section>
            </div>
            <div class="columns even">{for files.figures.iter().map(figure)}</div>
        </>
    }
}
