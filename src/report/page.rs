//! An analysis as one HTML file that needs nothing else and prints well.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::rates_sentence;
use super::{CAVEATS, percent};
use super::{author_class, block_note, usual_coverage, warnings};
use crate::detect::{Analysis, Evidence, Focus, Mark};
use crate::document::Document;

const STYLE: &str = concat!(include_str!("../../styles/tokens.css"), include_str!("../../styles/report.css"));

/// Whether a file that starts like this is a report.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_page_start(text: &str) -> bool {
    text.starts_with(DOCTYPE.0) && text.contains("<title>Seamline report: ")
}

/// The report on the document called `name`.
pub fn page(name: &str, document: &Document, analysis: &Analysis) -> String {
    let (options, marks) = (analysis.options, analysis.marks());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Seamline report: " (name) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.about { "Seamline report" }
                    h1 { (name) }
                    p.verdict { (analysis.sentence()) }
                    @if let Some(note) = super::chatbot_note(analysis) { p { (note) } }
                    @for warning in warnings(document, analysis) { p { strong { (warning) } } }
                    p.caveats { (CAVEATS.join(" ")) }
                    p.about {
                        "Profile: " (options.profile.title()) ". Sensitivity: " (options.sensitivity.to_string()) ". "
                        (rates_sentence(options))
                        @if let Some(coverage) = usual_coverage(analysis) { " " (coverage) }
                    }
                }
                main {
                    @for (index, (block, &author)) in document.blocks.iter().zip(&analysis.paragraph_authors).enumerate() {
                        @let compared = analysis.compared[index];
                        @let before = index.checked_sub(1).filter(|_| compared);
                        @if let Some((&boundary, &mark)) = before.and_then(|boundary| marks.get_key_value(&boundary)) {
                            (seam(document, analysis, boundary, mark))
                        }
                        section.block.aside[!compared].(author_class(author)) {
                            p.label {
                                (options.profile.unit_kind().mark()) " " (index + 1)
                                @if compared { " · Author " (author) }
                                @if let Some(note) = block_note(block, compared) { " · " (note) }
                                @if let Some(boundary) = before.filter(|&b| analysis.change_probabilities[b] > 0.0) {
                                    " · probability of a change before it: " (percent(analysis.change_probabilities[boundary]))
                                }
                            }
                            p.text { @if compared { (block.text) } @else { (block.unmarked()) } }
                        }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn seam(document: &Document, analysis: &Analysis, boundary: usize, mark: Mark) -> Markup {
    let evidence = Evidence::new(document, analysis, Focus::Boundary(boundary));
    html! {
        aside.seam.possible[mark != Mark::Change] {
            h2 { (analysis.mark_label(boundary, mark)) }
            @if evidence.differences.is_empty() {
                p { (Evidence::NO_DIFFERENCE) }
            } @else {
                table {
                    tr { th { "Habit" } th { "Before" } th { "After" } }
                    @for difference in &evidence.differences {
                        tr { td { (difference.what.name()) } @for side in 0..2 { td { (evidence.figure(difference, side)) } } }
                    }
                }
            }
            p { (evidence.subject.sentence()) }
        }
    }
}
