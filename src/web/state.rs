//! What the user has brought and chosen, and the actions that change it.

use std::mem::replace;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::Shared;
use super::address::View;
use super::case::Casework;
use super::class::{Addition, Class};
use super::draft::{Draft, Settings};
use super::files::Handle;
use super::paper::Paper;
use super::undo::{History, Work};
use crate::attribute::{Method, Owner, Sample};
use crate::class::Part;
use crate::files::{Entry, unique_name};
use crate::pan::build::Source;
use crate::pan::{Layout, Workspace};
use crate::report::{Attributions, Stamp};

/// What dropped documents are for. PAN's folders go to Evaluate wherever they are dropped.
#[derive(Clone, PartialEq)]
pub enum Purpose {
    Analysis,
    /// To be added to the class.
    Class(Part),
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

/// The settings of the Attribute view, and its last answers.
#[derive(Clone, PartialEq)]
pub struct Attributing {
    pub method: Method,
    pub open_set: bool,
    pub result: Option<Shared<Answered>>,
}

pub struct Answered {
    /// The texts, the method, and whether the set was open.
    pub of: (Shared<Vec<Sample>>, Method, bool),
    pub answers: Attributions,
    pub made: Stamp,
    /// They come from a case file.
    pub is_restored: bool,
}

impl Default for Attributing {
    fn default() -> Self {
        Self { method: Method::default(), open_set: true, result: None }
    }
}

impl Attributing {
    /// The answers, if they are for these texts and the present settings.
    pub fn current(&self, samples: &Shared<Vec<Sample>>) -> Option<&Answered> {
        self.result.as_deref().filter(|result| result.of == (samples.clone(), self.method, self.open_set))
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub view: View,
    /// The document that is not one of the class.
    pub paper: Paper,
    pub class: Shared<Class>,
    /// The texts of candidates, and unknown ones.
    pub samples: Shared<Vec<Sample>>,
    pub attributing: Attributing,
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

type Change<T> = Box<dyn FnOnce(&mut T)>;

pub enum Action {
    Show(View),
    /// These are for the document in view, whether it stands alone or in the class.
    Write(Draft),
    Configure(Settings),
    Note(AttrValue),
    ChangePaper(Change<Paper>),
    /// Replaces what a case file gave.
    Reanalyse,
    ReanalyseClass,
    ChangeClass(Change<Class>),
    ChangeAttributing(Change<Attributing>),
    /// Files for whichever view is shown.
    Drop(Vec<Entry<Handle>>),
    Open(Input, Purpose),
    /// The oldest drop has been opened, or has been given up.
    Opened(Option<Opened>, Vec<String>),
    DismissFailures,
    Paste(Pasted),
    /// Adds the pasted text, as this sample.
    AddPasted(Sample),
    ChangeWorkspace(Change<Workspace<Handle>>),
    /// Puts what is left of some work in its place. The text names what was removed.
    Remove(Work, String),
    /// The same, for any other change. The sentence says what it was.
    Replace(Work, String),
    Undo,
    DismissUndo,
}

impl Action {
    pub fn paper(change: impl FnOnce(&mut Paper) + 'static) -> Self {
        Self::ChangePaper(Box::new(change))
    }

    pub fn class(change: impl FnOnce(&mut Class) + 'static) -> Self {
        Self::ChangeClass(Box::new(change))
    }
}

pub enum Opened {
    Document(Draft),
    Class(Addition),
    MoreOfClass(Addition),
    /// With the name of its file.
    Case(Casework, String),
    Samples(Vec<Sample>),
    Folders(Layout<Handle>),
    Sources(Vec<Source>),
}

impl State {
    /// With the view that the address asks for.
    pub fn new() -> Self {
        let state = Self::default();
        Self { view: state.resolve(state.view), ..state }
    }

    /// Whether a reload would lose anything of the user's.
    pub fn has_work(&self) -> bool {
        let Workspace { datasets, runs, undecided, .. } = &*self.workspace;
        let counts = [
            datasets.len(),
            runs.len(),
            undecided.len(),
            usize::from(!self.class.is_empty()),
            self.samples.len(),
            self.pasted.text.trim().len(),
            self.sources.len(),
        ];
        counts.iter().any(|&count| count > 0) || self.paper.has_work()
    }

    /// The view that is shown when this one is asked for. An address can outlive its essay.
    pub fn resolve(&self, view: View) -> View {
        match view {
            View::Essay(index) if self.class.essays.get(index).is_none_or(|essay| !essay.was_read()) => {
                View::Class
            }
            view => view,
        }
    }

    fn show(&mut self, view: View) {
        let view = self.resolve(view);
        match (replace(&mut self.view, view), view) {
            (View::Essay(_), _) => self.class.make_mut().close_essay(),
            (_, View::Essay(_)) => self.class.make_mut().fix_steps(),
            _ => {}
        }
    }

    /// The index of the essay that is open.
    pub fn essay(&self) -> Option<usize> {
        if let View::Essay(index) = self.view { Some(index) } else { None }
    }

    pub fn paper_in_view(&self) -> &Paper {
        self.essay().map_or(&self.paper, |index| &self.class.essays[index].paper)
    }

    fn change_paper(&mut self, change: impl FnOnce(&mut Paper)) {
        match self.essay() {
            Some(index) => self.class.make_mut().change(index, change),
            None => change(&mut self.paper),
        }
    }

    /// Changes the document in view for the user. With a `sentence`, that can be undone.
    fn edit_paper(&mut self, sentence: Option<&str>, change: impl FnOnce(&mut Paper)) {
        let before =
            self.essay().map_or_else(|| Work::Paper(self.paper.clone()), |_| Work::Class(self.class.clone()));
        self.change_paper(change);
        self.history.record(before, sentence.map(String::from));
    }

    pub fn casework(&self) -> Casework {
        let Self { paper, class, samples, attributing, .. } = self.clone();
        Casework { paper, class, samples, attributing }
    }

    /// Puts `work` in its place, and gives what was there, with the view that shows it.
    fn swap(&mut self, work: Work) -> (Work, View) {
        match work {
            Work::Case(new) => {
                let old = self.casework();
                Casework {
                    paper: self.paper,
                    class: self.class,
                    samples: self.samples,
                    attributing: self.attributing,
                } = new;
                let is_only_attribution = self.paper.draft.is_blank() && !self.samples.is_empty();
                let view = if is_only_attribution { View::Attribute } else { View::Analyse };
                (Work::Case(old), if self.class.is_empty() { view } else { View::Class })
            }
            Work::Paper(new) => (Work::Paper(replace(&mut self.paper, new)), View::Analyse),
            Work::Class(new) => (Work::Class(replace(&mut self.class, new)), View::Class),
            Work::Samples(new) => (Work::Samples(replace(&mut self.samples, new)), View::Attribute),
            Work::Workspace(new) => (Work::Workspace(replace(&mut self.workspace, new)), View::Evaluate),
            Work::Sources(new) => (Work::Sources(replace(&mut self.sources, new)), View::Build),
        }
    }

    /// The one way in which work changes. With a `sentence` that says what happened, it can be undone.
    fn set(&mut self, work: Work, sentence: Option<String>) {
        let (before, view) = self.swap(work);
        self.show(view);
        self.history.record(before, sentence);
    }

    /// An edit stays with its document. Another text takes the place of the one that is not in the class.
    fn write(&mut self, new: Draft) {
        if new.origin == self.paper_in_view().draft.origin {
            return self.edit_paper(None, |paper| paper.draft = new);
        }
        let Paper { draft: old, mut settings, notes, .. } = self.paper.clone();
        let is_only_here = self.paper.has_work() && !old.is_as_read() || !notes.is_empty();
        let sentence = match &new.origin.name {
            Some(name) => is_only_here.then(|| format!("Replaced your text with {name}.")),
            None if new.is_blank() && !new.typed => {
                self.paper.has_work().then(|| "Removed the text.".to_owned())
            }
            // The box's own undo brings back a text that was typed over, but not its notes.
            None => (!notes.is_empty() || is_only_here && self.essay().is_some())
                .then(|| "Replaced your text.".to_owned()),
        };
        // A number of authors is given for one document.
        settings.options.authors = None;
        self.set(Work::Paper(Paper { draft: new, settings, ..Paper::default() }), sentence);
    }

    /// Essays start a new class, unless the old one is waiting for them or they are `to_be_added`.
    fn add_to_class(&mut self, addition: Addition, to_be_added: bool) {
        let is_new = !to_be_added && !addition.essays.is_empty() && !self.class.essays.is_empty();
        let mut class = match (is_new, self.class.is_empty()) {
            (true, _) => Class::new(self.class.settings),
            (_, true) => Class::new(self.paper.settings),
            _ => Class::clone(&self.class),
        };
        class.add(addition);
        self.set(Work::Class(Shared::new(class)), is_new.then(|| "Replaced the class.".to_owned()));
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
            Opened::Class(addition) => self.add_to_class(addition, false),
            Opened::MoreOfClass(addition) => self.add_to_class(addition, true),
            Opened::Case(work, name) => {
                let is_replaced = self.paper.has_work() || !self.class.is_empty() || !self.samples.is_empty();
                self.set(Work::Case(work), is_replaced.then(|| format!("Replaced your work with {name}.")));
            }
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
            Action::Show(view) => state.show(view),
            Action::Write(draft) => state.write(draft),
            Action::Configure(settings) => state.change_paper(|paper| paper.settings = settings),
            Action::Note(notes) => state.edit_paper(None, |paper| paper.notes = notes),
            Action::ChangePaper(change) => state.change_paper(change),
            Action::Reanalyse => {
                state.edit_paper(Some("Replaced the saved result."), |paper| paper.result = None)
            }
            Action::ReanalyseClass => {
                let mut class = state.class.clone();
                class.make_mut().forget_results();
                state.set(Work::Class(class), Some("Replaced the saved results.".to_owned()));
            }
            Action::ChangeAttributing(change) => change(&mut state.attributing),
            Action::ChangeClass(change) => change(state.class.make_mut()),
            Action::Drop(roots) => {
                let purpose = match state.view {
                    View::Attribute => Purpose::Attribution(None),
                    View::Build => Purpose::Building,
                    View::Analyse | View::Class | View::Essay(_) | View::Evaluate => Purpose::Analysis,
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
            Action::Remove(rest, what) => state.set(rest, Some(format!("Removed {what}."))),
            Action::Replace(work, sentence) => state.set(work, Some(sentence)),
            Action::Undo => {
                if let Some(work) = state.history.pop() {
                    let view = state.swap(work).1;
                    state.show(view);
                }
            }
            Action::DismissUndo => state.history = History::default(),
        }
        Rc::new(state)
    }
}
