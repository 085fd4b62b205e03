//! The measured error rates of a profile, in sentences.

use super::wording::percent;
use crate::detect::{Analysis, Options};

const PRESUMED: &str = "This profile assumes that there are several authors, so it divides every document.";

/// How often the profile and sensitivity in `options` were wrong and right in tests.
pub fn rates_sentence(options: Options) -> String {
    let Some(rates) = options.profile.rates(options.sensitivity) else { return PRESUMED.to_owned() };
    let Some(writing) = rates.writing else {
        return format!(
            "In tests, this setting wrongly flagged {} of single-author documents, and found {} of those by several authors on one subject.",
            percent(rates.false_alarms),
            percent(rates.found)
        );
    };
    format!(
        "In tests, this setting wrongly flagged {} of single-author documents, {} of essays by learners of English, and {} of texts by one author on several subjects. It found {} of those with a second writer of the same kind.",
        percent(rates.false_alarms),
        percent(writing.learners),
        percent(writing.subjects),
        percent(rates.found)
    )
}

/// Which authors read like a chatbot, if any do, and how often that is said wrongly.
pub fn chatbot_note(analysis: &Analysis) -> Option<String> {
    let Options { profile, sensitivity, .. } = analysis.options;
    let rates = profile.rates(sensitivity)?.writing.filter(|_| !analysis.chatbot_authors.is_empty())?;
    let authors: Vec<_> = analysis.chatbot_authors.iter().map(|author| format!("author {author}")).collect();
    Some(format!(
        "The text of {} reads more like a chatbot’s than the rest does. This is not proof: in tests, it was said of {} of documents written wholly by people, and of {} of essays with paragraphs reworked by a chatbot.",
        authors.join(" and "),
        percent(rates.chatbot_false_alarms),
        percent(rates.chatbot_found)
    ))
}

/// How many false alarms to expect in a batch of `documents`.
pub fn expected_false_alarms(options: Options, documents: usize) -> String {
    let Some(rates) = options.profile.rates(options.sensitivity) else { return PRESUMED.to_owned() };
    let flags = rates.false_alarms * documents as f32;
    let digits = usize::from(flags < 10.0) + usize::from(flags < 0.1);
    let source = options.authors.map_or(
        "",
        |_| "The verdicts come from the text alone, not from the number of authors that you gave. ",
    );
    format!(
        "{source}If each of these {documents} documents had one author, expect about {flags:.digits$} false flags among them."
    )
}
