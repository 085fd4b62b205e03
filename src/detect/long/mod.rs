//! Long texts, in which the evidence of whole stretches adds up.
//!
//! The text is cut into [`pieces`], and those into stretches ([`segment`]). Stretches are compared
//! ([`compare`]) and joined into authors ([`cluster`]), and each cut is moved to a paragraph ([`refine`]).
//! The comparison of paragraphs adds the passages that are too short for that ([`inserts`]).

pub(crate) mod cluster;
pub(crate) mod compare;
mod excerpts;
mod inserts;
mod overview;
pub(crate) mod pieces;
mod refine;
mod segment;
pub(crate) mod survey;
pub(crate) mod text;

use self::cluster::Hierarchy;
use self::inserts::{Insert, Readings};
pub use self::overview::{Overview, RollingPoint, Section};
use self::pieces::Pieces;
use self::survey::Survey;
pub use self::text::Language;
use self::text::LongText;
use super::{Analysis, Detector, PreparedDocument, UnitKind, Verdict};
use crate::model::LongFit;
use crate::numeric::{lanes, number_by_appearance, sigmoid, sorted_by};

impl Detector {
    /// The last step for a long text. `scan` is the light profile's analysis of its paragraphs, and `close` the
    /// language model's of those [around its changes](PreparedDocument::around_changes).
    pub(crate) fn conclude_long(
        &self,
        prepared: &PreparedDocument,
        scan: &Analysis,
        close: Option<&Analysis>,
    ) -> Analysis {
        let (document, readings) = (&prepared.document, Readings { scan, close: close.unwrap_or(scan) });
        let options = super::Options { profile: readings.close.options.profile, ..prepared.options };
        let (fit, language) = (LongFit::built_in(), prepared.long.unwrap_or(Language::Other));
        let (settings, projection, measured) = match language {
            Language::English => (
                &fit.english,
                Some(self.model.pieces()),
                options.profile.with_unit_kind(UnitKind::Paragraphs).id(),
            ),
            Language::Other => (&fit.other, None, LongFit::OTHER),
        };
        let text = LongText::new(document);
        let pieces = Pieces::new(&text.stream, projection);
        let mut survey = Survey::new(&text, &pieces, 2);
        let mut hierarchy = Hierarchy::new(&survey.comparison, &settings.pair);
        let by_stretches = sigmoid(lanes::dot(&hierarchy.terms(&survey.comparison), &settings.verdict));
        let thresholds =
            settings.thresholds[usize::from(text.has_dialogue)].map(|&threshold| sigmoid(threshold));
        let has_stretches = by_stretches >= thresholds[options.sensitivity];

        let by_paragraphs = readings.verdict(self.model.settings(options.profile).length_cost);
        let flagged =
            by_paragraphs.filter(|(probability, thresholds)| *probability >= thresholds[options.sensitivity]);
        let inserts = flagged.map(|_| readings.inserts(&text, !has_stretches)).unwrap_or_default();
        // The verdict is that of the stretches, unless the inserts make the better case.
        let is_better = |(probability, _): &(f32, _)| {
            !inserts.is_empty() && (!has_stretches || *probability > by_stretches)
        };
        let (probability, thresholds) = flagged.filter(is_better).unwrap_or((by_stretches, thresholds));

        let found = if has_stretches { hierarchy.author_count(settings.link) } else { 1 };
        let (count, inserts) = share_out(options.authors, found, inserts, &text);
        if count > survey.comparison.stretches.len() {
            survey = Survey::new(&text, &pieces, count);
            hierarchy = Hierarchy::new(&survey.comparison, &settings.pair);
        }
        let mut authors = survey.by_block(&text, &hierarchy.authors(count), document.blocks.len());
        for (blocks, voice) in inserts {
            authors[blocks].fill(count as u32 + voice);
        }

        let mut compared = vec![false; document.blocks.len()];
        text.blocks.iter().for_each(|&block| compared[block] = true);
        let mut change_probabilities =
            readings.changes(probability.min(by_paragraphs.map_or(0.0, |by| by.0)));
        let boundary = |paragraph: usize| text.blocks[paragraph] - 1;
        let (seams, given_several): (Vec<_>, Vec<_>) =
            survey.ranked(&hierarchy, settings).into_iter().unzip();
        for (&seam, change) in seams.iter().zip(given_several) {
            change_probabilities[boundary(seam)] =
                change_probabilities[boundary(seam)].max(by_stretches * change);
        }
        let mut changes = seams.clone();
        changes.retain(|&seam| authors[boundary(seam)] != authors[text.blocks[seam]]);
        let (sections, heat_map) = overview::sections(&text, &pieces, [&changes, &seams], &settings.pair);
        let overview = Overview {
            language,
            is_narrative: text.is_narrative,
            seams: seams.into_iter().map(boundary).collect(),
            windows: overview::windows(&text, &sections),
            sections,
            words_read_closely: Some(readings.close.coverage.compared)
                .filter(|&words| words < scan.coverage.compared),
            rolling: overview::rolling(&text, &pieces, &settings.pair),
            rates: fit.rates.get(measured).map(|rates| rates[options.sensitivity]),
        };
        let paragraph_authors = number_by_appearance(authors);
        Analysis {
            verdict: Verdict::of(&paragraph_authors, Some(probability)),
            reason: None,
            probability: Some(probability),
            thresholds: Some(thresholds),
            coverage: document.coverage(|index, _| compared[index]),
            compared,
            change_probabilities,
            // A long text changes its subject on every page.
            subject_changes: Vec::new(),
            chatbot_authors: readings.chatbot_authors(&paragraph_authors),
            paragraph_authors,
            heat_map,
            overview: Some(overview),
            options,
        }
    }
}

/// How many authors the stretches get, and the inserts that stay. If a number of authors is `given`, the
/// inserts' authors who wrote most count towards it, after the authors that were `found` among the stretches.
fn share_out(
    given: Option<u32>,
    found: usize,
    mut inserts: Vec<Insert>,
    text: &LongText,
) -> (usize, Vec<Insert>) {
    let Some(given) = given.map(|given| given.max(1) as usize) else { return (found, inserts) };
    let mut words = vec![0; inserts.iter().map(|(_, voice)| *voice as usize + 1).max().unwrap_or(0)];
    inserts.iter().for_each(|(blocks, voice)| words[*voice as usize] += 1 + text.words_in(blocks));
    let voices: Vec<_> = (0..words.len()).filter(|&voice| words[voice] > 0).collect();
    let mut voices = sorted_by(&voices, |&a, &b| words[b].cmp(&words[a]));
    voices.truncate(given.saturating_sub(found));
    inserts.retain(|(_, voice)| voices.contains(&(*voice as usize)));
    (given - voices.len(), inserts)
}
