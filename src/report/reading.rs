//! What a reader must know about how much of a document was compared.

use crate::detect::{Analysis, Verdict};
use crate::document::{Block, Choice, Document};

const GUESSED: &str = "Some paragraph breaks were guessed from the length of the lines. Check them.";

const NARRATORS: &str = "This reads like a story or like letters. One author’s several narrators, or letters and speeches inside a story, can pass for several authors.";

/// How much of the text the verdict rests on. `None` if there is no verdict.
pub fn coverage_sentence(analysis: &Analysis) -> Option<String> {
    let (coverage, words) =
        (analysis.coverage, crate::count(analysis.coverage.compared + analysis.coverage.set_aside, "word"));
    // Rounded down, so that it never claims all of a text from which something was left out.
    let share = (100.0 * coverage.share()).floor();
    analysis.reason.is_none().then(|| match coverage.set_aside {
        0 => format!("All of the text was compared ({words})."),
        _ if coverage.is_low() => format!(
            "Only {share}% of the text’s {words} were compared. The verdict says nothing about the rest."
        ),
        _ => format!("{share}% of the text’s {words} were compared."),
    })
}

/// What must stand out beside a verdict: that much of the text was not compared, that parts of the file
/// could not be read, that its paragraph breaks are not certain, or that its voices may be narrators.
pub fn warnings(document: &Document, analysis: &Analysis) -> Vec<String> {
    let coverage = coverage_sentence(analysis).filter(|_| analysis.coverage.is_low());
    let guessed = document.guessed.then(|| GUESSED.to_owned());
    let is_narrative = analysis.overview.as_ref().is_some_and(|overview| overview.is_narrative);
    let narrators =
        (is_narrative && analysis.verdict != Verdict::NoChangeFound).then(|| NARRATORS.to_owned());
    let notices = document.notices.iter().map(ToString::to_string);
    coverage.into_iter().chain(notices).chain(guessed).chain(narrators).collect()
}

/// [`coverage_sentence`], unless it is among the [`warnings`].
pub fn usual_coverage(analysis: &Analysis) -> Option<String> {
    coverage_sentence(analysis).filter(|_| !analysis.coverage.is_low())
}

/// Why a block is not compared, or why it is though its role would have it set aside.
pub fn block_note(block: &Block, is_compared: bool) -> Option<String> {
    match (block.choice, is_compared) {
        (Some(Choice::SetAside), _) => Some("set aside by the user".to_owned()),
        (Some(Choice::Compare), true) => Some(format!("{}, brought back by the user", block.role.name())),
        (_, false) if block.is_running_text() => Some("repeated, not compared".to_owned()),
        (_, false) => Some(format!("{}, not compared", block.role.name())),
        (None, true) => None,
    }
}
