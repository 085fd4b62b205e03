//! What the user has brought and chosen, and the actions that change it.

use std::mem::replace;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::Shared;
use super::draft::{Draft, Settings};
use super::files::Handle;
use super::undo::{History, Work};
use crate::attribute::{Owner, Sample};
use crate::files::{Entry, unique_name};
use crate::pan::build::Source;
use crate::pan::{Layout, Workspace};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Analyse,
    Attribute,
    Evaluate,
    Build,
}

/// What dropped documents are for. PAN's folders go to Evaluate wherever they are dropped.
#[derive(Clone, PartialEq)]
pub enum Purpose {
    Analysis,
    /// With their owner, unless their paths are to show it.
    Attribution(Option<Owner>),
    Building,
}

/// Files that are still to be opened.
pub enum Input {
    Files(Vec<Entry<Handle>>),
    /// Folders of the demo.
    Demo(&'static [&'static str]),
}

/// What is in Attribute's paste box.
#[derive(Clone, Default, PartialEq)]
pub struct Pasted {
    pub text: AttrValue,
    pub author: AttrValue,
}

#[derive(Clone, Default)]
pub struct State {
    pub view: View,
    pub draft: Draft,
    pub settings: Settings,
    /// Documents that were dropped together.
    pub batch: Shared<Vec<Entry<Handle>>>,
    /// The texts of candidates, and unknown ones.
    pub samples: Shared<Vec<Sample>>,
    pub pasted: Pasted,
    pub workspace: Shared<Workspace<Handle>>,
    /// What a dataset is built from.
    pub sources: Shared<Vec<Source>>,
    /// Oldest first.
    pub drops: Vec<Shared<(Input, Purpose)>>,
    /// What was wrong with the last one.
    pub failures: Vec<String>,
    /// The last one gave nothing, so that any result in view is not of it.
    pub drop_failed: bool,
    pub history: History,
}

type Change = Box<dyn FnOnce(&mut Workspace<Handle>)>;

pub enum Action {
    Show(View),
    Write(Draft),
    Configure(Settings),
    /// Files for whichever view is shown.
    Drop(Vec<Entry<Handle>>),
    Open(Input, Purpose),
    /// The oldest drop has been opened, or has been given up.
    Opened(Option<Opened>, Vec<String>),
    DismissFailures,
    Paste(Pasted),
    /// Adds the pasted text, as this sample.
    AddPasted(Sample),
    CloseBatch,
    ChangeWorkspace(Change),
    /// Puts what is left of some work in its place. The text names what was removed.
    Remove(Work, String),
    Undo,
    DismissUndo,
}

pub enum Opened {
    Document(Draft),
    Batch(Vec<Entry<Handle>>),
    Samples(Vec<Sample>),
    Folders(Layout<Handle>),
    Sources(Vec<Source>),
}

impl State {
    /// Whether a reload would lose anything of the user's.
    pub fn has_work(&self) -> bool {
        let Workspace { datasets, runs, undecided, .. } = &*self.workspace;
        let counts = [
            datasets.len(),
            runs.len(),
            undecided.len(),
            self.batch.len(),
            self.samples.len(),
            self.pasted.text.trim().len(),
            self.sources.len(),
        ];
        counts.iter().any(|&count| count > 0) || self.has_own_text()
    }

    fn has_own_text(&self) -> bool {
        !self.draft.is_blank() && !self.draft.is_example()
    }

    /// Puts `work` in its place, and gives what was there, with the view that shows it.
    fn swap(&mut self, work: Work) -> (Work, View) {
        match work {
            Work::Draft(new) => {
                // A number of authors is given for one document.
                if new.origin != self.draft.origin {
                    self.settings.options.authors = None;
                }
                (Work::Draft(replace(&mut self.draft, new)), View::Analyse)
            }
            Work::Batch(new) => (Work::Batch(replace(&mut self.batch, new)), View::Analyse),
            Work::Samples(new) => (Work::Samples(replace(&mut self.samples, new)), View::Attribute),
            Work::Workspace(new) => (Work::Workspace(replace(&mut self.workspace, new)), View::Evaluate),
            Work::Sources(new) => (Work::Sources(replace(&mut self.sources, new)), View::Build),
        }
    }

    /// The one way in which work changes. With a `sentence` that says what happened, it can be undone.
    fn set(&mut self, work: Work, sentence: Option<String>) {
        let before;
        (before, self.view) = self.swap(work);
        self.history.record(before, sentence);
    }

    fn write(&mut self, new: Draft) {
        let Draft { origin, typed, .. } = &self.draft;
        let is_only_here = self.has_own_text() && (origin.name.is_none() || *typed);
        let sentence = match new.origin.name.as_ref().filter(|_| new.origin != *origin) {
            Some(name) => is_only_here.then(|| format!("Replaced your text with {name}.")),
            None => {
                (new.is_blank() && !new.typed && self.has_own_text()).then(|| "Removed the text.".to_owned())
            }
        };
        self.set(Work::Draft(new), sentence);
    }

    /// A file that is dropped again is kept once. Another of the same name is kept beside it.
    fn add_samples(&mut self, new: Vec<Sample>) {
        let mut samples = self.samples.to_vec();
        let mut texts: FxHashMap<_, _> =
            samples.iter().map(|old| ((old.owner.clone(), old.name.clone()), Rc::clone(&old.text))).collect();
        for sample in new {
            let key = |name: &str| (sample.owner.clone(), name.to_owned());
            let name = unique_name(&sample.name, |name| {
                texts.get(&key(name)).is_some_and(|text| *text != sample.text)
            });
            if texts.insert(key(&name), Rc::clone(&sample.text)).is_none() {
                samples.push(Sample { name, ..sample });
            }
        }
        self.set(Work::Samples(Shared::new(samples)), None);
    }

    fn take(&mut self, opened: Opened) {
        match opened {
            Opened::Document(draft) => self.write(draft),
            Opened::Batch(batch) => self.set(Work::Batch(Shared::new(batch)), None),
            Opened::Samples(new) => self.add_samples(new),
            Opened::Folders(layout) => {
                let mut workspace = Workspace::clone(&self.workspace);
                let notes = workspace.add(layout.folders);
                self.set(
                    Work::Workspace(Shared::new(workspace)),
                    (!notes.is_empty()).then(|| notes.join(" ")),
                );
            }
            Opened::Sources(new) => {
                self.set(Work::Sources(Shared::new([self.sources.to_vec(), new].concat())), None)
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Self::clone(&self);
        if matches!(
            action,
            Action::Show(_) | Action::Write(_) | Action::Configure(_) | Action::DismissFailures
        ) {
            (state.failures, state.drop_failed) = (Vec::new(), false);
        }
        match action {
            Action::Show(view) => state.view = view,
            Action::Write(draft) => state.write(draft),
            Action::Configure(settings) => state.settings = settings,
            Action::Drop(roots) => {
                let purpose = match state.view {
                    View::Attribute => Purpose::Attribution(None),
                    View::Build => Purpose::Building,
                    View::Analyse | View::Evaluate => Purpose::Analysis,
                };
                state.drops.push(Shared::new((Input::Files(roots), purpose)));
            }
            Action::Open(input, purpose) => state.drops.push(Shared::new((input, purpose))),
            Action::Opened(opened, failures) => {
                state.drops.drain(..state.drops.len().min(1));
                (state.drop_failed, state.failures) = (opened.is_none() && !failures.is_empty(), failures);
                opened.into_iter().for_each(|opened| state.take(opened));
            }
            Action::DismissFailures => {}
            Action::Paste(pasted) => state.pasted = pasted,
            Action::AddPasted(sample) => {
                state.pasted.text = AttrValue::default();
                state.add_samples(vec![sample]);
            }
            Action::ChangeWorkspace(change) => {
                let mut workspace = Workspace::clone(&state.workspace);
                change(&mut workspace);
                state.set(Work::Workspace(Shared::new(workspace)), None);
            }
            Action::CloseBatch => {
                state.set(Work::Batch(Shared::default()), Some("Closed the table.".to_owned()))
            }
            Action::Remove(rest, what) => state.set(rest, Some(format!("Removed {what}."))),
            Action::Undo => state.history.pop().into_iter().for_each(|work| state.view = state.swap(work).1),
            Action::DismissUndo => state.history = History::default(),
        }
        Rc::new(state)
    }
}
