//! The measured error rates of a profile, in sentences.

use super::wording::percent;
use crate::detect::{Analysis, Language, Options};

const PRESUMED: &str = "This profile assumes that there are several authors, so it divides every document.";

/// How often an analysis like this one was wrong and right in tests.
pub fn measured_rates(analysis: &Analysis) -> String {
    let Some(overview) = &analysis.overview else { return rates_sentence(analysis.options) };
    let (method, tests) = match (overview.language, overview.words_read_closely) {
        (Language::Other, _) => (
            "The text is not in English, so only stretches of 1,000 words or more were compared, by their common words and marks.".to_owned(),
            "tests on French, Italian, Polish and Spanish fan fiction",
        ),
        (_, Some(words)) => (
            format!("This long text was also compared by whole stretches; the language model read {} around its likeliest changes.", crate::count(words, "word")),
            "tests",
        ),
        _ => ("This long text was also compared by whole stretches.".to_owned(), "tests"),
    };
    let rates = overview.rates.map(|rates| {
        format!(
            " In {tests}, this setting wrongly flagged {} of long texts by one author on several subjects, and found {} of those by several authors.",
            percent(rates.false_alarms),
            percent(rates.found)
        )
    });
    method + &rates.unwrap_or_default()
}

/// The same for the profile and sensitivity in `options`, in a text that is not long.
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
