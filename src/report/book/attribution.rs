//! Rolling attribution: whose each window of a long text is, among known authors.

use maud::html;

use super::timeline::Timeline;
use super::{Book, FIGURE_NAMES, Figure, start};
use crate::attribute::{Finding, Study};
use crate::detect::Section;
use crate::report::ATTRIBUTION_CAVEAT;
use crate::report::figure::{at, colour, plain, short};
use crate::report::table::{Cell, Table};

/// The top and the height of each panel.
const ANSWERS: [f32; 2] = [22.0, 22.0];
const SHARES: [f32; 2] = [68.0, 100.0];
const NOBODY: &str = "#9a9a9a";
const TITLE: &str = "Whose each stretch is";

/// Each window with the heading of its section, and its finding.
fn windows<'a>(book: Book<'a>, study: &'a Study) -> impl Iterator<Item = (&'a Section, &'a Finding)> {
    book.overview.windows.iter().zip(&study.findings)
}

/// `study` has a finding for each of the book's [windows](crate::detect::Overview::windows).
pub fn attribution_figure(book: Book, study: &Study) -> Figure {
    let timeline = Timeline::new(book);
    // A single candidate is checked, not ranked.
    let is_ranked = study.candidates.len() > 1;
    let answers: Vec<_> = (0..study.candidates.len()).map(Some).chain([None]).collect();
    let share = |finding: &Finding, answer| {
        finding.ranking.0.iter().find(|(other, _)| *other == answer).map(|(_, share)| *share)
    };
    let fill = |answer: Option<usize>| answer.map_or(NOBODY, colour);
    let bottom = if is_ranked { SHARES[0] + SHARES[1] } else { ANSWERS[0] + ANSWERS[1] };
    let contents = html! {
        @for (item, (window, finding)) in windows(book, study).enumerate() {
            @let [from, to] = [window.words.start, window.words.end].map(|word| timeline.at_word(word));
            @let shares = answers.iter().filter_map(|&answer| Some((answer, SHARES[1] * share(finding, answer)? as f32)));
            @let stacked = shares.scan(bottom, |top, (answer, height)| { *top -= height; Some((answer, *top, height)) });
            g data-item=(item) shape-rendering="crispEdges" {
                title { (plain(&book.name(window))) ": " (plain(&study.sentence(finding))) }
                rect x=(from) y=(ANSWERS[0]) width=(at(to - from)) height=(ANSWERS[1]) fill=(fill(finding.author())) {}
                @for (answer, top, height) in stacked.filter(|(.., height)| *height >= 0.1) {
                    rect x=(from) y=(at(top)) width=(at(to - from)) height=(at(height)) fill=(fill(answer)) {}
                }
            }
        }
        (Timeline::panel("Answer", ANSWERS, &[]))
        @if is_ranked { (Timeline::panel("Probability", SHARES, &[(0.0, "0%"), (0.5, "50%"), (1.0, "100%")])) }
    };
    let nobody = if is_ranked { "None of these" } else { "Not shown to be theirs" };
    let name = |answer: Option<usize>| answer.map_or(nobody, |candidate| &study.candidates[candidate]);
    let is_seen = |&&answer: &&Option<usize>| {
        study
            .findings
            .iter()
            .any(|finding| finding.author() == answer || share(finding, answer) >= Some(0.02))
    };
    let key: Vec<_> =
        answers.iter().filter(is_seen).map(|&answer| (fill(answer), short(name(answer)))).collect();

    let ranked = if is_ranked { &answers[..] } else { &[] };
    let row = |(window, finding): (&Section, &Finding)| {
        let places = [window.blocks.start + 1, window.blocks.end, window.words.len()].map(Cell::Count);
        let names = [book.name(window), study.answer(finding).to_string()].map(Cell::Text);
        places
            .into_iter()
            .chain(names)
            .chain(ranked.iter().map(|&answer| share(finding, answer).into()))
            .collect()
    };
    let header = ["first block", "last block", "words", "section", "answer"];
    let header: Vec<_> = header.into_iter().chain(ranked.iter().map(|&answer| name(answer))).collect();
    let warnings: String = study.warnings.iter().map(|warning| format!("{warning} ")).collect();
    Figure {
        name: FIGURE_NAMES[3].to_owned(),
        title: TITLE.to_owned(),
        caption: format!(
            "Each stretch is attributed alone, among your candidates. {warnings}{ATTRIBUTION_CAVEAT}"
        ),
        svg: timeline.svg(TITLE, bottom, &contents, &key),
        csv: Table::new("", &header, windows(book, study).map(row)).to_csv(),
        blocks: book.overview.windows.iter().map(start).collect(),
    }
}

/// A line for each run of windows that have one answer.
#[cfg(not(target_arch = "wasm32"))]
pub fn attribution_lines(book: Book, study: &Study) -> String {
    let all: Vec<_> = windows(book, study).collect();
    let line = |run: &[(&Section, &Finding)]| {
        let ((first, finding), (last, _)) = (run[0], run[run.len() - 1]);
        let until = if run.len() > 1 { format!(" to {}", book.label(last)) } else { String::new() };
        let words = crate::count(last.words.end - first.words.start, "word");
        format!("{}{until} ({words}): {}\n", book.label(first), study.answer(finding))
    };
    all.chunk_by(|a, b| study.answer(a.1) == study.answer(b.1)).map(line).collect()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn attribution_json(book: Book, study: &Study) -> serde_json::Value {
    let entry = |(window, finding): (&Section, &Finding)| {
        serde_json::json!({
            "paragraphs": [window.blocks.start, window.blocks.end],
            "section": book.name(window),
            "author": finding.author().map(|candidate| &study.candidates[candidate]),
            "probability": finding.ranking.0.first().map(|(_, probability)| probability),
            "summary": study.sentence(finding),
        })
    };
    windows(book, study).map(entry).collect()
}
