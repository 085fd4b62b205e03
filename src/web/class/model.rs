//! A class as the page holds it: its essays with their results, and its earlier work.

use yew::AttrValue;

use crate::attribute::Sample;
use crate::class::{EarlierCheck, Overlap, Row, Student, students};
use crate::files::{Entry, unique_name};
use crate::numeric::sorted_by;
use crate::web::Shared;
use crate::web::draft::Settings;
use crate::web::files::Handle;
use crate::web::paper::Paper;

#[derive(Clone)]
pub struct Essay {
    pub path: String,
    pub paper: Paper,
    /// Why it was not read, or not analysed.
    pub failure: Option<String>,
    /// The light model's probability of several authors, while there is no result.
    pub first_look: Option<Option<f32>>,
    pub check: Option<EarlierCheck>,
    pub overlap: Option<Shared<Overlap>>,
}

impl Essay {
    pub fn new(path: String, paper: Paper) -> Self {
        Self { path, paper, failure: None, first_look: None, check: None, overlap: None }
    }

    pub fn row(&self) -> Row<'_> {
        let summary = self.paper.current().map(|result| &result.summary);
        Row {
            file: &self.path,
            summary: self.failure.as_deref().filter(|_| summary.is_none()).map_or(Ok(summary), Err),
            earlier: self.check.as_ref(),
            overlap: self.overlap.as_deref(),
            metadata: self.paper.draft.origin.file.as_ref().map(|file| &file.metadata),
            notes: &self.paper.notes,
        }
    }

    /// Whether there is a text to open.
    pub fn was_read(&self) -> bool {
        self.paper.draft.origin.name.is_some()
    }
}

/// Files for a class, which have been read.
#[derive(Default)]
pub struct Addition {
    pub essays: Vec<Essay>,
    pub earlier: Vec<Sample>,
    pub prompts: Vec<String>,
    pub files: Vec<Entry<Handle>>,
}

#[derive(Clone, Default)]
pub struct Class {
    pub essays: Vec<Shared<Essay>>,
    pub earlier: Shared<Vec<Sample>>,
    /// One for each essay.
    pub students: Shared<Vec<Option<Student>>>,
    pub prompt: AttrValue,
    /// Those of each essay that has none of its own.
    pub settings: Settings,
    /// As they were dropped. A case file does not keep them.
    pub files: Shared<Vec<Entry<Handle>>>,
    pub is_by_name: bool,
    /// The essays that can be opened, as the table stood when one was. They keep their order while it is open.
    pub steps: Shared<Vec<usize>>,
    /// A new one starts the work on whatever is missing.
    pub revision: Shared<()>,
    /// The open essay was changed, so there may be something missing when it is closed.
    is_changed: bool,
}

impl Class {
    pub fn new(settings: Settings) -> Self {
        let mut class = Self { settings, ..Self::default() };
        // A number of authors is given for one document, not for all.
        class.settings.options.authors = None;
        class
    }

    pub fn restored(settings: Settings, prompt: AttrValue, essays: Vec<Essay>, earlier: Vec<Sample>) -> Self {
        let (essays, earlier) = (essays.into_iter().map(Shared::new).collect(), Shared::new(earlier));
        let mut class = Self { essays, earlier, prompt, ..Self::new(settings) };
        class.find_students();
        class
    }

    pub fn is_empty(&self) -> bool {
        self.essays.is_empty() && self.earlier.is_empty()
    }

    pub fn earlier_names(&self) -> Vec<&str> {
        self.earlier.iter().map(|sample| sample.name.as_str()).collect()
    }

    pub fn paths(&self) -> Vec<&str> {
        self.essays.iter().map(|essay| essay.path.as_str()).collect()
    }

    fn find_students(&mut self) {
        self.students = Shared::new(students(&self.paths(), &self.earlier_names()));
    }

    /// Changes each essay, and then has the missing work done.
    fn revise(&mut self, change: impl Fn(&mut Essay)) {
        self.essays.iter_mut().for_each(|essay| change(essay.make_mut()));
        self.revision = Shared::default();
    }

    /// A file that is there already is kept once. Another of the same name is kept beside it.
    pub fn add(&mut self, Addition { essays, earlier, prompts, files }: Addition) {
        let contents = |essay: &Essay| essay.paper.draft.origin.file.as_ref().map(|file| file.sha256.clone());
        let mut known: rustc_hash::FxHashMap<_, _> =
            self.essays.iter().map(|old| (old.path.clone(), contents(old))).collect();
        for mut essay in essays {
            essay.path =
                unique_name(&essay.path, |path| known.get(path).is_some_and(|old| *old != contents(&essay)));
            essay.paper.settings = self.settings;
            if known.insert(essay.path.clone(), contents(&essay)).is_none() {
                self.essays.push(Shared::new(essay));
            }
        }
        let known: rustc_hash::FxHashSet<_> = self.earlier.iter().map(|old| (&old.name, &old.text)).collect();
        let new = earlier.into_iter().filter(|new| !known.contains(&(&new.name, &new.text)));
        self.earlier = Shared::new(self.earlier.iter().cloned().chain(new).collect());
        self.files.make_mut().extend(files);
        if !prompts.is_empty() {
            self.set_prompt(prompts.join("\n\n").into());
        }
        self.find_students();
        self.revise(|essay| essay.check = None);
    }

    pub fn set_prompt(&mut self, prompt: AttrValue) {
        self.prompt = prompt;
        self.revise(|essay| essay.overlap = None);
    }

    pub fn configure(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings);
        self.revise(|essay| {
            if essay.paper.settings == old {
                (essay.paper.settings, essay.first_look) = (settings, None);
            }
        });
    }

    pub fn forget_results(&mut self) {
        self.revise(|essay| (essay.paper.result, essay.check, essay.overlap) = (None, None, None));
    }

    /// Changes one essay. Nothing else is done again.
    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut Paper)) {
        let essay = self.essays[index].make_mut();
        let (draft, settings) = (essay.paper.draft.clone(), essay.paper.settings);
        change(&mut essay.paper);
        if essay.paper.draft.text != draft.text {
            (essay.check, essay.overlap, essay.failure) = (None, None, None);
        }
        self.is_changed |=
            essay.paper.draft != draft || essay.paper.settings != settings || essay.paper.result.is_none();
    }

    /// Call it when the user leaves an essay.
    pub fn close_essay(&mut self) {
        if std::mem::take(&mut self.is_changed) {
            self.revision = Shared::default();
        }
    }

    /// The indices of the essays, in the order of the table.
    pub fn order(&self) -> Vec<usize> {
        let rows: Vec<_> = self.essays.iter().map(|essay| essay.row()).collect();
        sorted_by(&Vec::from_iter(0..rows.len()), |&a, &b| match self.is_by_name {
            true => rows[a].by_name(&rows[b]),
            false => rows[a].by_evidence(&rows[b]),
        })
    }

    pub fn fix_steps(&mut self) {
        self.steps =
            Shared::new(self.order().into_iter().filter(|&index| self.essays[index].was_read()).collect());
    }
}
