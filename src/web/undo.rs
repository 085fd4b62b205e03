//! What was removed or replaced, so that the user can bring it back.

use std::mem::discriminant;

use yew::prelude::*;

use super::Shared;
use super::case::Casework;
use super::class::Class;
use super::files::Handle;
use super::paper::Paper;
use crate::attribute::Sample;
use crate::pan::Workspace;
use crate::pan::build::Source;

/// Older steps are forgotten, and their memory is freed.
const MOST_STEPS: usize = 20;

/// A part of the user's work.
#[derive(Clone)]
pub enum Work {
    /// All that a case file holds.
    Case(Casework),
    Paper(Paper),
    Class(Shared<Class>),
    Samples(Shared<Vec<Sample>>),
    Workspace(Shared<Workspace<Handle>>),
    Sources(Shared<Vec<Source>>),
}

impl Work {
    fn overlaps(&self, other: &Self) -> bool {
        let is_in_case = |work: &Self| !matches!(work, Self::Workspace(_) | Self::Sources(_));
        let is_case = |work: &Self| matches!(work, Self::Case(_));
        discriminant(self) == discriminant(other)
            || is_case(self) && is_in_case(other)
            || is_case(other) && is_in_case(self)
    }
}

/// Each step with what happened, in a sentence, and the work as it was before. The last step is the newest.
#[derive(Clone, Default)]
pub struct History(Vec<(AttrValue, Work)>);

impl History {
    /// Notes that `before` has been changed. A change without a `sentence` cannot be undone, and neither can the
    /// earlier ones to that part, since that would lose it.
    pub fn record(&mut self, before: Work, sentence: Option<String>) {
        match sentence {
            Some(sentence) => self.0.push((sentence.into(), before)),
            None => self.0.retain(|(_, work)| !work.overlaps(&before)),
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_STEPS));
    }

    pub fn pop(&mut self) -> Option<Work> {
        self.0.pop().map(|(_, work)| work)
    }

    /// Offers to undo the last step. It floats, so that nothing moves under the pointer.
    pub fn bar(&self, on_undo: Callback<MouseEvent>, on_dismiss: Callback<MouseEvent>) -> Html {
        html! {
            if let Some((sentence, _)) = self.0.last() {
                <div class="notice undo" role="status">
                    <p>{sentence}</p>
                    <div class="row"><button onclick={on_undo}>{"Undo"}</button><button onclick={on_dismiss}>{"Dismiss"}</button></div>
                </div>
            }
        }
    }
}
