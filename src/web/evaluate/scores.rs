//! One system's scores, with whatever is wrong with its files.

use yew::prelude::*;

use super::reading::System;
use crate::count;
use crate::pan::metrics::{Assessment, Fault, MeasureInfo, OutputFile, Score};
use crate::pan::{Edition, FileKind, Format};
use crate::web::browser::download;
use crate::web::components::{Notice, Save, Tone};

/// The rest are in the download.
const MOST_FAULTS_SHOWN: usize = 50;

/// `scored` is an assessment, and this system's place in it.
pub fn card(system: &System, format: Format, scored: Option<(&Assessment, usize)>) -> Html {
    let save = system.notes.as_ref().map(|_| {
        Save::button("Download the run", system.files.clone(), move |services, files| async move {
            // 2023 is scored one level at a time, from a flat folder.
            let is_flat =
                format.edition == Edition::Y2023 && files.keys().all(|id| id.level() == format.level);
            let file = |(id, file): (&crate::pan::Id, &crate::files::Contents)| {
                let path = FileKind::Solution.path(&id.at(id.level().filter(|_| !is_flat)), format.edition);
                Some((path, String::from_utf8_lossy_owned(file.clone().ok()?.into_vec())))
            };
            services.download_zip("seamline-run.zip", files.iter().filter_map(file).collect()).await
        })
    });
    let run = scored.map(|(assessment, index)| &assessment.runs[index]);
    let output = |file: &OutputFile| {
        let (name, contents) = (file.path.replace('/', "-"), file.contents.clone());
        html! { <button onclick={move |_| download(&name, contents.as_str())}>{format!("Download {}", file.path)}</button> }
    };
    let scores = |is_official: bool| {
        let all = scored
            .into_iter()
            .flat_map(|(assessment, index)| assessment.measures.iter().zip(&assessment.runs[index].scores));
        all.filter(move |(about, _)| about.is_official == is_official)
    };
    let unscored = system.files.values().filter_map(|file| file.as_ref().err()).filter(|_| run.is_none());
    let unscored: Vec<_> = unscored.map(|reason| format!("{reason}.")).collect();
    let listed = |stops: bool| {
        let faults = run.iter().flat_map(|run| &run.faults).filter(|fault| fault.stops == stops);
        faults.map(|Fault { file, fault, .. }| format!("{file}: {fault}.")).collect()
    };
    html! {
        <section class="card" data-run={system.name.clone()}>
            <div class="row spread">
                <h2>{&system.name}</h2>
                <div class="row">{save}{for run.iter().flat_map(|run| &run.files).map(output)}</div>
            </div>
            if run.is_some() { <div class="scores">{for scores(true).map(official)}</div> }
            <ul class="row further">{for scores(false).filter_map(further)}</ul>
            {for system.notes.iter().flatten().map(|note| html! { <Notice><p>{note}</p></Notice> })}
            {faults(unscored, Tone::Error, "")}
            {faults(listed(true), Tone::Error, ", for which PAN’s script would give no score, or misalign the answers")}
            {faults(listed(false), Tone::Note, " that PAN’s script does not report")}
        </section>
    }
}

fn official((about, score): (&MeasureInfo, &Score)) -> Html {
    let value = score.value.unwrap_or_default();
    html! {
        <div>
            <h3>{&about.title}</h3>
            if let Some(shortfall) = score.shortfall() {
                <p class="unofficial">{shortfall}</p>
            } else {
                <p class="figure" data-measure={about.key.clone()} data-value={value.to_string()}>{format!("{value:.3}")}</p>
                if score.scored < score.problems { <p class="unofficial">{format!("Only {} of {} problems are answered.", score.scored, score.problems)}</p> }
            }
            <p class="quiet">{&about.explanation}</p>
        </div>
    }
}

fn further((about, score): (&MeasureInfo, &Score)) -> Option<Html> {
    let value = score.value.filter(|_| score.is_complete)?;
    Some(
        html! { <li class="quiet" title={about.explanation.clone()}>{&about.title}{" "}<strong>{format!("{value:.3}")}</strong>{score.coverage().to_string()}</li> },
    )
}

fn faults(lines: Vec<String>, tone: Tone, effect: &str) -> Html {
    let all = lines.join("\n");
    html! {
        if !lines.is_empty() {
            <Notice {tone}>
                <div>
                    <p>{format!("{}{effect}:", count(lines.len(), "fault"))}</p>
                    <ul class="faults" tabindex="0">{for lines.iter().take(MOST_FAULTS_SHOWN).map(|line| html! { <li>{line}</li> })}</ul>
                </div>
                if lines.len() > MOST_FAULTS_SHOWN { <button onclick={move |_| download("faults.txt", all.as_str())}>{"Download the whole list"}</button> }
            </Notice>
        }
    }
}
