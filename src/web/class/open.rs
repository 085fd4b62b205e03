//! Reads the files of a class.

use super::model::{Addition, Essay};
use crate::attribute::Sample;
use crate::class::{Part, parts};
use crate::files::Entry;
use crate::web::draft::Draft;
use crate::web::files::{Handle, read_texts};
use crate::web::paper::Paper;
use crate::web::services::Services;
use crate::web::task::Reporter;

/// The most text in one drop: about 5,000 essays. The search for shared passages holds all of it at once.
const MOST_BYTES: usize = 50_000_000;

/// `part` is what the user says that the `files` are. An essay that is not read keeps its place, with the reason; any
/// other file gets a line in `failures`.
pub async fn read(
    services: &Services,
    files: Vec<Entry<Handle>>,
    part: Option<Part>,
    failures: &mut Vec<String>,
    progress: &Reporter,
) -> Result<Addition, String> {
    let paths: Vec<_> = files.iter().map(|file| file.path.as_str()).collect();
    // A drop starts at the folder that the user chose, so even that folder's name says what it holds.
    let parts = match part {
        None | Some(Part::Essay) => parts(&paths, part.is_none()),
        Some(part) => vec![part; files.len()],
    };
    let read = async |file: &Entry<Handle>| Draft::read(services, file).await;
    let drafts = read_texts(services, &files, MOST_BYTES, progress, read, |draft| draft.text.len()).await?;
    let mut addition = Addition::default();
    for ((path, part), draft) in paths.into_iter().map(String::from).zip(parts).zip(drafts) {
        match (part, draft) {
            (Part::Essay, Ok(draft)) => {
                addition.essays.push(Essay::new(path, Paper { draft, ..Paper::default() }))
            }
            (Part::Essay, Err(reason)) => {
                addition.essays.push(Essay { failure: Some(reason), ..Essay::new(path, Paper::default()) })
            }
            (Part::Earlier, Ok(draft)) => {
                addition.earlier.push(Sample {
                    name: path,
                    owner: None,
                    text: draft.reading().into_own_text().into(),
                });
            }
            (Part::Prompt, Ok(draft)) => addition.prompts.push(String::clone(&draft.text)),
            (_, Err(reason)) => failures.push(format!("{path}: {reason}.")),
        }
    }
    Ok(Addition { files, ..addition })
}
