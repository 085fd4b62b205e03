//! What the user has brought and chosen, and the actions that change it.

use std::rc::Rc;

use yew::prelude::*;

use super::Shared;
use super::draft::{Draft, Settings};
use super::files::Handle;
use crate::attribute::{Owner, Sample};
use crate::files::Entry;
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

#[derive(Clone, Default)]
pub struct State {
    pub view: View,
    pub draft: Draft,
    pub settings: Settings,
    /// Documents that were dropped together.
    pub batch: Shared<Vec<Entry<Handle>>>,
    /// The texts of candidates, and unknown ones.
    pub samples: Shared<Vec<Sample>>,
    pub workspace: Shared<Workspace<Handle>>,
    /// What a dataset is built from.
    pub sources: Shared<Vec<Source>>,
    /// Oldest first.
    pub drops: Vec<Shared<(Input, Purpose)>>,
    /// What was wrong with the last one.
    pub failures: Vec<String>,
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
    SetSamples(Vec<Sample>),
    CloseBatch,
    ChangeWorkspace(Change),
    ClearSources,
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
            self.sources.len(),
        ];
        counts.iter().any(|&count| count > 0) || !self.draft.is_blank() && !self.draft.is_example()
    }

    fn take(&mut self, opened: Opened) {
        match opened {
            Opened::Document(draft) => (self.draft, self.view) = (draft, View::Analyse),
            Opened::Batch(batch) => (self.batch, self.view) = (Shared::new(batch), View::Analyse),
            Opened::Samples(new) => {
                // A file that is dropped again takes its own place.
                let names: rustc_hash::FxHashSet<_> =
                    new.iter().map(|sample| (&sample.name, &sample.owner)).collect();
                let kept: Vec<_> = self
                    .samples
                    .iter()
                    .filter(|old| !names.contains(&(&old.name, &old.owner)))
                    .cloned()
                    .collect();
                (self.samples, self.view) = (Shared::new([kept, new].concat()), View::Attribute);
            }
            Opened::Folders(layout) => {
                Rc::make_mut(&mut self.workspace.0).add(layout.folders);
                self.view = View::Evaluate;
            }
            Opened::Sources(new) => Rc::make_mut(&mut self.sources.0).extend(new),
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        // The old state lives on, so that `make_mut` makes new values, which the views see as changed.
        let mut state = Self::clone(&self);
        match action {
            Action::Show(view) => (state.view, state.failures) = (view, Vec::new()),
            Action::Write(draft) => {
                (state.draft, state.view, state.failures) = (draft, View::Analyse, Vec::new())
            }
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
                state.failures = failures;
                opened.into_iter().for_each(|opened| state.take(opened));
            }
            Action::SetSamples(samples) => state.samples = Shared::new(samples),
            Action::CloseBatch => state.batch = Shared::default(),
            Action::ChangeWorkspace(change) => change(Rc::make_mut(&mut state.workspace.0)),
            Action::ClearSources => state.sources = Shared::default(),
        }
        Rc::new(state)
    }
}
