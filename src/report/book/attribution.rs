//! Rolling attribution: whose each window of a long text is, among known authors.

use maud::html;

use super::timeline::Timeline;
use super::{Book, FIGURE_NAMES, Figure};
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

/// The study's warnings that are shown. Known texts that are parts of the book give one each.
const MOST_WARNINGS: usize = 2;

/// The likeliest candidate, even if "none of these" is likelier. A single one must have passed the check.
fn nearest(finding: &Finding) -> Option<usize> {
    finding.ranking.0.iter().find_map(|(candidate, _)| *candidate).or(finding.author())
}

/// Each window with its finding.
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
                rect x=(from) y=(ANSWERS[0]) width=(at(to - from)) height=(ANSWERS[1]) fill=(fill(nearest(finding))) {}
                // Each reaches down to the axis, under the next, so that rounding leaves no gaps.
                @for (answer, top, _) in stacked.filter(|(.., height)| *height >= 0.1).collect::<Vec<_>>().into_iter().rev() {
                    rect x=(from) y=(at(top)) width=(at(to - from)) height=(at(bottom - top)) fill=(fill(answer)) {}
                }
            }
        }
        (Timeline::panel(if is_ranked { "Nearest candidate" } else { "Consistent with the candidate" }, ANSWERS, &[]))
        @if is_ranked { (Timeline::panel("Probability", SHARES, &[(0.0, "0%"), (0.5, "50%"), (1.0, "100%")])) }
    };
    let nobody = if is_ranked { "None of these" } else { "Not shown to be theirs" };
    let name = |answer: Option<usize>| answer.map_or(nobody, |candidate| &study.candidates[candidate]);
    let is_seen = |&&answer: &&Option<usize>| {
        study
            .findings
            .iter()
            .any(|finding| nearest(finding) == answer || share(finding, answer) >= Some(0.02))
    };
    let key: Vec<_> =
        answers.iter().filter(is_seen).map(|&answer| (fill(answer), short(name(answer)))).collect();

    let ranked = if is_ranked { &answers[..] } else { &[] };
    let row = |(window, finding): (&Section, &Finding)| {
        let places = [window.blocks.start + 1, window.blocks.end, window.words.len()].map(Cell::Count);
        let names = [
            book.name(window),
            nearest(finding).map_or("", |_| name(nearest(finding))).to_owned(),
            study.answer(finding).to_string(),
        ]
        .map(Cell::Text);
        places
            .into_iter()
            .chain(names)
            .chain(ranked.iter().map(|&answer| share(finding, answer).into()))
            .collect()
    };
    let header = ["first block", "last block", "words", "section", "nearest", "answer"];
    let header: Vec<_> = header.into_iter().chain(ranked.iter().map(|&answer| name(answer))).collect();
    let warnings: String =
        study.warnings.iter().take(MOST_WARNINGS).map(|warning| format!("{warning} ")).collect();
    let more = match study.warnings.len().saturating_sub(MOST_WARNINGS) {
        0 => String::new(),
        more => format!("And {}. ", crate::count(more, "more warning")),
    };
    Figure {
        name: FIGURE_NAMES[3].to_owned(),
        title: TITLE.to_owned(),
        caption: format!(
            "Each stretch is attributed alone, among your candidates. Grey means that its author may be none of them. {warnings}{more}{ATTRIBUTION_CAVEAT}"
        ),
        svg: timeline.svg(TITLE, bottom, &contents, &key),
        csv: Table::new("", &header, windows(book, study).map(row)).to_csv(),
        blocks: book.overview.windows.iter().map(|window| window.blocks.start).collect(),
    }
}

/// A line for each run of windows that have one nearest candidate.
#[cfg(not(target_arch = "wasm32"))]
pub fn attribution_lines(book: Book, study: &Study) -> String {
    let all: Vec<_> = windows(book, study).collect();
    let line = |run: &[(&Section, &Finding)]| {
        let ((first, finding), (last, _)) = (run[0], run[run.len() - 1]);
        let until = if book.label(first) != book.label(last) {
            format!(" to {}", book.label(last))
        } else {
            String::new()
        };
        let words = crate::count(last.words.end - first.words.start, "word");
        let doubts = run.iter().filter(|(_, finding)| finding.author().is_none()).count();
        let answer = match nearest(finding).map(|candidate| &study.candidates[candidate]) {
            Some(name) if doubts == 0 => format!("nearest is {name}"),
            Some(name) => {
                format!("nearest is {name}, but “none of these” is likelier in {doubts} of {}", run.len())
            }
            None => "not shown to be the candidate’s".to_owned(),
        };
        format!("{}{until} ({words}): {answer}\n", book.label(first))
    };
    all.chunk_by(|a, b| nearest(a.1) == nearest(b.1)).map(line).collect()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn attribution_json(book: Book, study: &Study) -> serde_json::Value {
    let entry = |(window, finding): (&Section, &Finding)| {
        serde_json::json!({
            "paragraphs": [window.blocks.start, window.blocks.end],
            "section": book.name(window),
            "author": finding.author().map(|candidate| &study.candidates[candidate]),
            "nearest": nearest(finding).map(|candidate| &study.candidates[candidate]),
            "summary": study.sentence(finding),
        })
    };
    windows(book, study).map(entry).collect()
}
