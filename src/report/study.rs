//! An attribution as files: its answers and distances as CSV, its figures as SVG, and the whole as a report.

use maud::{Markup, PreEscaped, html};
use serde::{Deserialize, Serialize};

use super::dendrogram::dendrogram;
use super::figure::Label;
use super::scatter::scatter;
use super::table::{Cell, Table};
use super::{ATTRIBUTION_CAVEAT, Stamp, percent};
use crate::attribute::resemblance::{Point, ROUNDS, Resemblance};
use crate::attribute::{Clue, Finding, Study};
use crate::count;

/// The candidates that a report lists for each text.
const LISTED: usize = 5;

/// One of the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyFile {
    pub name: String,
    pub contents: String,
}

/// A figure, whose file is an SVG.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub title: String,
    pub caption: String,
    pub file: StudyFile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyFiles {
    pub report: StudyFile,
    pub answers: StudyFile,
    /// Like the figures, they need three texts.
    pub distances: Option<StudyFile>,
    pub figures: Vec<Figure>,
}

impl StudyFiles {
    pub fn new(study: &Study, resemblance: Option<&Resemblance>) -> Self {
        let figures = resemblance.map(|found| figures(study, found)).unwrap_or_default();
        Self {
            report: file("report.html", report(study, &figures)),
            answers: file("answers.csv", answers(study).to_csv()),
            distances: resemblance.map(|found| file("distances.csv", distances(study, found).to_csv())),
            figures,
        }
    }

    /// The name and the contents of each.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn all(self) -> Vec<(String, String)> {
        let figures = self.figures.into_iter().map(|figure| figure.file);
        let files = [self.report, self.answers].into_iter().chain(self.distances).chain(figures);
        files.map(|file| (file.name, file.contents)).collect()
    }
}

fn file(name: &str, contents: String) -> StudyFile {
    StudyFile { name: format!("attribution-{name}"), contents }
}

/// A row for each unknown text, with the figure of each candidate.
fn answers(study: &Study) -> Table {
    let mut ranked: Vec<_> =
        study.findings.iter().take(1).flat_map(|first| &first.ranking.0).map(|rank| rank.0).collect();
    ranked.sort_by_key(|who| (who.is_none(), *who));
    let row = |finding: &Finding| {
        let author = finding.author().map_or("", |candidate| &study.candidates[candidate]);
        let figure = |who: &Option<usize>| {
            finding.ranking.0.iter().find(|rank| rank.0 == *who).map(|rank| rank.1).into()
        };
        let start = [
            finding.name.as_str().into(),
            Cell::Count(finding.words),
            study.answer(finding).into(),
            author.into(),
        ];
        start.into_iter().chain(ranked.iter().map(figure)).chain([study.sentence(finding).into()]).collect()
    };
    let names = ranked.iter().map(|&who| study.name_of(who));
    let header: Vec<_> =
        ["Text", "Words", "Answer", "Author"].into_iter().chain(names).chain(["Summary"]).collect();
    Table::new("Answers", &header, study.findings.iter().map(row))
}

fn distances(study: &Study, Resemblance { points, distances, .. }: &Resemblance) -> Table {
    let row = |(index, point): (usize, &Point)| {
        let author = point.candidate.map_or("", |candidate| &study.candidates[candidate]);
        let cells = (0..points.len()).map(|other| Cell::Number(distances[(index, other)].into()));
        [point.name.as_str().into(), author.into()].into_iter().chain(cells).collect()
    };
    let header: Vec<_> =
        ["Text", "Author"].into_iter().chain(points.iter().map(|point| point.name.as_str())).collect();
    Table::new("Distances", &header, points.iter().enumerate().map(row))
}

/// A text's name without its folders, its file's ending and, at its start, its `author`.
fn title<'a>(name: &'a str, author: Option<&str>) -> &'a str {
    let file = name.rsplit('/').next().unwrap_or(name);
    let stem =
        file.rsplit_once('.').filter(|_| crate::document::is_document(file)).map_or(file, |(stem, _)| stem);
    author.and_then(|author| stem.strip_prefix(author)?.strip_prefix('_')).unwrap_or(stem)
}

fn figures(study: &Study, found: &Resemblance) -> Vec<Figure> {
    let author = |point: &Point| point.candidate.map(|candidate| study.candidates[candidate].as_str());
    let titles: Vec<_> = found.points.iter().map(|point| title(&point.name, author(point))).collect();
    // Words that all titles start with, such as `Paper No.`, tell nothing.
    let mut ends = titles[0].rmatch_indices([' ', '_']).map(|(at, _)| at + 1);
    let is_shared =
        |&end: &usize| titles.iter().all(|own| own.len() > end && own.starts_with(&titles[0][..end]));
    let shared = ends.find(is_shared).unwrap_or(0);
    let label = |point: &Point| Label {
        text: title(&point.name, author(point))[shared..].to_owned(),
        group: point.candidate,
    };
    let leaf = |point: &Point| {
        let Label { text, group } = label(point);
        Label { text: format!("{}: {text}", author(point).unwrap_or("Unknown")), group }
    };
    let mut method = format!("Cosine Delta on the {}", count(found.words, "commonest word"));
    let axis = method.clone();
    if found.points.len() < found.texts {
        method +=
            &format!(", for an even sample of {} of the {}", found.points.len(), count(found.texts, "text"));
    }
    let (tree, map) = ("A tree of the texts", "A map of the texts");
    let names = study
        .candidates
        .iter()
        .zip(0..)
        .map(|(name, index)| Label { text: name.clone(), group: Some(index) });
    let unknown = (!study.findings.is_empty()).then(|| Label { text: "Unknown".to_owned(), group: None });
    let axes = [0, 1]
        .map(|axis| format!("Component {}: {} of the variance", axis + 1, percent(found.explained[axis])));
    let points = found.points.iter().map(|point| (label(point), point.at)).collect();
    let caveat = "It uses only part of the evidence behind the answers, and subject moves it too.";
    vec![
        Figure {
            title: tree.to_owned(),
            caption: format!(
                "{method}, clustered by average linkage. A branch’s support is the share of {ROUNDS} redraws of those words that give the same group. {caveat}"
            ),
            file: file(
                "tree.svg",
                dendrogram(&found.tree, &Vec::from_iter(found.points.iter().map(leaf)), tree, &axis),
            ),
        },
        Figure {
            title: map.to_owned(),
            caption: format!(
                "{method}, as two principal components. Texts that use them alike are close together. A name is left out where there is no room. {caveat}"
            ),
            file: file("map.svg", scatter(points, &Vec::from_iter(names.chain(unknown)), map, &axes)),
        },
    ]
}

fn grid(table: &Table) -> Markup {
    html! {
        div style="overflow-x: auto" { table {
            tr { @for name in &table.header { th { (name) } } }
            @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
        } }
        @if !table.note.is_empty() { p.about { (table.note) } }
    }
}

fn finding(study: &Study, finding: &Finding) -> Markup {
    let ranked = finding
        .ranking
        .0
        .iter()
        .take(LISTED)
        .map(|&(who, value)| format!("{}: {}", study.name_of(who), study.figure(value)));
    let row = |clue: &Clue| {
        [clue.name().into()].into_iter().chain(clue.rates.map(|rate| format!("{rate:.2}").into())).collect()
    };
    let clues = Table::new("", &study.clue_header(finding), finding.clues.iter().map(row));
    html! {
        h4 { (finding.name) }
        p { strong { (study.sentence(finding)) } }
        p { (ranked.collect::<Vec<_>>().join(" · ")) }
        @if !finding.clues.is_empty() { (grid(&Table { note: study.clue_note(finding), ..clues })) }
    }
}

fn report(study: &Study, figures: &[Figure]) -> String {
    let row = |finding: &Finding| {
        vec![finding.name.as_str().into(), study.answer(finding).into(), study.best_figure(finding).into()]
    };
    let summary = Table::new("", &["Text", "Answer", study.figure_name()], study.findings.iter().map(row));
    let body = html! {
        header {
            p.about { "Seamline report" }
            h1 { "Attribution" }
            p { (study.understood()) }
            @for warning in &study.warnings { p { strong { (warning) } } }
            p.caveats { (ATTRIBUTION_CAVEAT) }
            p.about { "Seamline " (Stamp::at(String::new()).version) ". Method: " (study.method.title()) ". " (study.coverage()) }
        }
        main {
            @if study.findings.len() > 1 { h2 { "Answers" } (grid(&summary)) }
            @if let Some(trial) = &study.trial {
                h2 { "How far to trust it" }
                p { (trial.sentence(&study.candidates)) }
                @if let Some(table) = trial.table(study) { (grid(&table)) }
            }
            @for Figure { title, caption, file } in figures {
                h2 { (title) }
                p { (PreEscaped(file.contents.replacen("<svg ", r#"<svg style="max-width: 100%" "#, 1))) }
                p.about { (caption) }
            }
            @if !study.findings.is_empty() { h2 { "Each text" } }
            @for one in &study.findings { (finding(study, one)) }
        }
    };
    super::page::frame("Attribution", &body)
}
