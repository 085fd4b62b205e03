//! An analysis as one HTML file that needs nothing else and prints well.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::book::Book;
use super::{ATTRIBUTION_CAVEAT, CAVEATS, Cover, HeatMapShapes, METADATA_CAVEAT, OVERLAP_CAVEAT};
use super::{author_class, block_note, percent};
use crate::class::Overlap;
use crate::detect::{Analysis, Evidence, Focus, Mark};
use crate::document::{Document, sha256};

const STYLE: &str = concat!(
    include_str!("../../styles/tokens.css"),
    include_str!("../../styles/findings.css"),
    include_str!("../../styles/report.css")
);

/// Whether a file that starts like this is a report.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_page_start(text: &str) -> bool {
    text.starts_with(DOCTYPE.0) && text.contains("<title>Seamline report: ")
}

/// A report on `name`, around its `body`.
pub(super) fn frame(name: &str, body: &Markup) -> String {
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
            body { (body) }
        }
    };
    page.into_string()
}

/// The report on a document.
pub fn page(cover: &Cover, document: &Document, analysis: &Analysis) -> String {
    let summary = &cover.summary;
    let body = html! {
        header {
            p.about { "Seamline report" }
            h1 { (cover.name) }
            p.verdict { (summary.sentence) }
            @if let Some(note) = &summary.chatbot_note { p { (note) } }
            @for warning in &summary.warnings { p { strong { (warning) } } }
            p.caveats { (CAVEATS.join(" ")) }
            p.about { (summary.about) }
        }
        main {
            @if let Some(book) = Book::new(document, analysis) {
                @for figure in book.figures() {
                    figure.whole { h2 { (figure.title) } (PreEscaped(figure.svg)) figcaption { (figure.caption) } }
                }
            } @else if analysis.reason.is_none() { (charts(document, analysis)) }
            (findings(cover))
            @if let Some(kept) = cover.kept_voice { (one_voice(document, analysis, kept)) }
            h2 { "The text" }
            (text(document, analysis))
        }
        footer { (provenance(cover)) }
    };
    frame(&cover.name, &body)
}

/// What a colleague needs to repeat the analysis, and what the file says of itself.
fn provenance(cover: &Cover) -> Markup {
    let properties = cover.file.iter().flat_map(|file| file.metadata.properties()).collect::<Vec<_>>();
    html! {
        h2 { "To check this report" }
        p { (cover.made.sentence()) @if cover.file.is_some() && cover.own_text.is_some() { " The text was edited after the file was read." } }
        dl.properties {
            @if let Some(file) = &cover.file { dt { "SHA-256 of the file" } dd { code { (file.sha256) } } }
            @if let Some(text) = &cover.own_text { dt { "SHA-256 of the text" } dd { code { (sha256(text.as_bytes())) } } }
            @for (name, value) in &properties { dt { (name) } dd { (value) } }
        }
        @if !properties.is_empty() { p.about { (METADATA_CAVEAT) } }
    }
}

fn charts(document: &Document, analysis: &Analysis) -> Markup {
    let (shapes, noun) = (HeatMapShapes::of(analysis), analysis.options.profile.unit_kind().noun());
    let ends = document.blocks.iter().scan(0, |end, block| {
        *end += block.text.len();
        Some(*end)
    });
    let ends: Vec<_> = [0].into_iter().chain(ends).collect();
    let total = ends[ends.len() - 1].max(1) as f64;
    let x = |block: usize| 400.0 * ends[block] as f64 / total;
    let changes = analysis.change_probabilities.iter().enumerate().filter(|(_, p)| **p > 0.0);
    let spikes: String =
        changes.map(|(at, p)| format!("M{:.1} 104v-{:.0}", x(at + 1), (96.0 * p).max(1.0))).collect();
    html! {
        div.charts {
            figure {
                svg viewBox="-34 0 434 128" role="img" aria-label="The probability of a change along the document" {
                    path.axis d="M0 8h400M0 56h400M0 104h400" {}
                    @for (label, y) in [("100%", 11), ("50%", 59), ("0%", 107)] { text x="-4" y=(y) text-anchor="end" { (label) } }
                    path.spikes d=(spikes) {}
                    @for run in analysis.runs() {
                        @let (author, width) = (analysis.paragraph_authors[run.start], x(run.end) - x(run.start));
                        g.(author_class(author)) {
                            rect.ink x=(x(run.start)) y="108" width=(width) height="18" {}
                            @if width > 12.0 { text.on-ink x=(x(run.start) + width / 2.0) y="121" text-anchor="middle" { (author) } }
                        }
                    }
                }
                figcaption { "The probability of a change at each boundary, above the author of each stretch." }
            }
            @if analysis.heat_map.blocks.len() > 1 {
                figure {
                    svg.heat-map viewBox=(shapes.view_box) role="img" aria-label="Heat map" {
                        @for (path, class, opacity) in &shapes.paths { path class=(class) d=(path) fill-opacity=(opacity) {} }
                    }
                    figcaption { "Each " (noun) " against each. Stronger colour: less alike." }
                }
            }
        }
    }
}

fn findings(cover: &Cover) -> Markup {
    html! {
        @if !cover.notes.trim().is_empty() { h2 { "Notes" } p.text { (cover.notes.trim()) } }
        @if let Some(voices) = &cover.voices {
            h2 { "Against the candidates" }
            @for voice in &voices.answers { p { strong { (voice.name) ": " (voice.answer) ". " } (voice.sentence) } }
            p.about { @for warning in &voices.warnings { (warning) " " } (ATTRIBUTION_CAVEAT) }
        }
        @if let Some(check) = &cover.earlier {
            h2 { "Against earlier work" }
            p { (check.explanation()) }
            p.about { (ATTRIBUTION_CAVEAT) }
        }
        @if let Some(overlap) = &cover.overlap { (shared(overlap, &cover.name)) }
    }
}

fn shared(overlap: &Overlap, name: &str) -> Markup {
    html! {
        @if let Some(summary) = overlap.summary(name) {
            h2 { "Shared passages" }
            p { (summary) ". " (OVERLAP_CAVEAT) }
        }
        @for passage in &overlap.passages {
            section.shared-passage {
                p.heading { (passage.title()) }
                @for (source, excerpt) in passage.sources(name).iter().zip(&passage.excerpts) {
                    figure {
                        figcaption { (source) }
                        blockquote {
                            @for (text, wording) in &excerpt.pieces {
                                @if let Some(wording) = wording { mark.(wording.class()) { (text) } } @else { (text) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn one_voice(document: &Document, analysis: &Analysis, kept: u32) -> Markup {
    html! {
        @for author in (1..=analysis.author_count()).filter(|&author| author != kept) {
            h2 { "To make author " (author) " read like author " (kept) }
            (evidence(document, analysis, Focus::Voice { author, kept }))
        }
    }
}

fn text(document: &Document, analysis: &Analysis) -> Markup {
    let marks = analysis.marks();
    html! {
        @for (index, (block, &author)) in document.blocks.iter().zip(&analysis.paragraph_authors).enumerate() {
            @let compared = analysis.compared[index];
            @let before = index.checked_sub(1).filter(|_| compared);
            @if let Some((&boundary, &mark)) = before.and_then(|boundary| marks.get_key_value(&boundary)) {
                aside.seam.possible[mark != Mark::Change] {
                    h3 { (analysis.mark_label(boundary, mark)) }
                    (evidence(document, analysis, Focus::Boundary(boundary)))
                }
            }
            section.block.aside[!compared].(author_class(author)) {
                p.label {
                    (analysis.options.profile.unit_kind().mark()) " " (index + 1)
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

fn evidence(document: &Document, analysis: &Analysis, focus: Focus) -> Markup {
    let (evidence, units) = (Evidence::new(document, analysis, focus), analysis.options.profile.unit_kind());
    let is_advice = matches!(focus, Focus::Voice { .. });
    html! {
        @if evidence.differences.is_empty() {
            p { (Evidence::NO_DIFFERENCE) }
        } @else {
            table {
                tr { th { "Habit" } @for name in evidence.names(focus, units) { th { (name) } } }
                @for difference in &evidence.differences {
                    tr {
                        td {
                            @if is_advice { (evidence.advice(difference)) } @else { (difference.title()) }
                            span.about { ", " (difference.unit()) }
                        }
                        @for figure in evidence.figures(difference) {
                            td { (figure.rate) span.rate-bar style={ "width: " (figure.length) "%" } {} span.about { (figure.counts) } }
                        }
                    }
                    @for example in &difference.examples {
                        tr.example { td.about colspan="3" { (units.mark()) (example.block + 1) ": " (example.text(document)) } }
                    }
                }
            }
        }
        @if !is_advice { p { (evidence.subject.sentence()) } }
    }
}
