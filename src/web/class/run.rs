//! Does whatever a class still lacks: shared passages, first looks, verdicts, and the checks against earlier work.

use std::cell::{Cell, RefCell};

use yew::Callback;

use super::model::{Class, Essay};
use crate::detect::Options;
use crate::web::Shared;
use crate::web::analyse::Outcome;
use crate::web::browser::now;
use crate::web::draft::Settings;
use crate::web::paper::{Analysed, Paper};
use crate::web::services::Services;
use crate::web::state::Action;
use crate::web::task::Reporter;
use crate::web::worker::detector::{Examine, Summarise};
use crate::web::worker::tasks::FindOverlaps;

/// Milliseconds between two updates of the table, and as many more as it has rows.
const UPDATE_EVERY: f64 = 200.0;

type Change = Box<dyn FnOnce(&mut Essay)>;

struct Run<'a> {
    services: &'a Services,
    class: &'a Class,
    send: &'a Callback<Action>,
    /// What the table has not been told yet, and when it last was.
    changes: RefCell<Vec<(usize, Change)>>,
    told: Cell<f64>,
}

pub async fn run(
    services: &Services,
    class: &Class,
    progress: &Reporter,
    send: &Callback<Action>,
) -> Result<(), String> {
    let run = Run { services, class, send, changes: RefCell::default(), told: Cell::new(now()) };
    let stage = |label| {
        run.tell();
        let progress = progress.named(label);
        progress.start();
        progress
    };
    let stages = async {
        // The verdicts do not depend on this.
        let overlaps = run.find_overlaps().await;
        run.take_first_looks(&stage("Taking a first look")).await?;
        run.analyse(&stage("Reading closely")).await?;
        run.check(&stage("Comparing with earlier work")).await.and(overlaps)
    };
    let outcome = stages.await;
    run.tell();
    outcome
}

impl Run<'_> {
    /// The essays that have a text and pass the `test`, with their indices.
    fn essays(&self, test: impl Fn(&Essay) -> bool) -> Vec<(usize, &Essay)> {
        let all = self.class.essays.iter().map(|essay| &**essay).enumerate();
        all.filter(|(_, essay)| essay.was_read() && test(essay)).collect()
    }

    fn change(&self, index: usize, change: impl FnOnce(&mut Essay) + 'static) {
        self.changes.borrow_mut().push((index, Box::new(change)));
        if now() - self.told.get() > UPDATE_EVERY + self.class.essays.len() as f64 {
            self.tell();
        }
    }

    fn tell(&self) {
        let (changes, revision) = (self.changes.take(), self.class.revision.clone());
        self.told.set(now());
        if !changes.is_empty() {
            self.send.emit(Action::class(move |class| {
                for (index, change) in changes.into_iter().filter(|_| class.revision == revision) {
                    change(class.essays[index].make_mut());
                }
            }));
        }
    }

    async fn find_overlaps(&self) -> Result<(), String> {
        if self.essays(|essay| essay.overlap.is_none()).is_empty() {
            return Ok(());
        }
        let essays = self.essays(|_| true);
        let texts = essays
            .iter()
            .map(|(_, essay)| (essay.path.clone(), essay.paper.draft.reading(), essay.paper.settings.split));
        let job = FindOverlaps { texts: texts.collect(), prompt: self.class.prompt.to_string() };
        for ((index, _), overlap) in essays.into_iter().zip(self.services.tasks.run(job).await?) {
            self.change(index, |essay| essay.overlap = Some(Shared::new(overlap)));
        }
        Ok(())
    }

    /// Only where the verdict has to wait for the language model.
    async fn take_first_looks(&self, progress: &Reporter) -> Result<(), String> {
        let reads_closely = |essay: &Essay| essay.paper.settings.options.profile.reads_language_model();
        let essays =
            self.essays(|essay| is_pending(essay) && essay.first_look.is_none() && reads_closely(essay));
        let look = async |(index, essay): (usize, &Essay)| {
            let Settings { options, split } = essay.paper.settings;
            let options = Options { profile: options.profile.light(), ..options };
            let pool = self.services.detectors_for(&[options.profile], progress).await?;
            let summary = pool.run(Summarise { reading: essay.paper.draft.reading(), split, options }).await;
            self.change(index, |essay| essay.first_look = summary.ok().map(|summary| summary.probability));
            Ok(())
        };
        self.each(essays, progress, look).await
    }

    async fn analyse(&self, progress: &Reporter) -> Result<(), String> {
        let analyse = async |(index, essay): (usize, &Essay)| {
            let Paper { draft, settings, .. } = essay.paper.clone();
            let pool = self.services.detectors_for(&[settings.options.profile], progress).await?;
            let Settings { options, split } = settings;
            let found = pool
                .run(Examine { reading: draft.reading(), choices: draft.choices.clone(), split, options })
                .await;
            self.change(index, move |essay| match found {
                Ok((document, analysis)) => {
                    let outcome = Outcome::new(&draft, document, analysis);
                    essay.paper.accept(Analysed::new(draft, settings, outcome));
                }
                Err(reason) => essay.failure = Some(reason),
            });
            Ok(())
        };
        self.each(self.essays(is_pending), progress, analyse).await
    }

    /// The first essay goes alone, so that one download of the model is shown, and its failure ends the work.
    async fn each<E>(
        &self,
        mut essays: Vec<E>,
        progress: &Reporter,
        work: impl AsyncFn(E) -> Result<(), String>,
    ) -> Result<(), String> {
        if !essays.is_empty() {
            work(essays.remove(0)).await?;
        }
        self.services.each(essays, progress, work).await.into_iter().collect()
    }

    async fn check(&self, progress: &Reporter) -> Result<(), String> {
        let with_student =
            |(index, essay)| Some((index, essay, Option::as_ref(self.class.students.get(index)?)?));
        let essays = self
            .essays(|essay| essay.check.is_none() && !essay.paper.draft.is_blank())
            .into_iter()
            .filter_map(with_student);
        let check = async |(index, essay, student): (usize, &Essay, &crate::class::Student)| {
            let earlier = student.earlier.iter().map(|&at| &self.class.earlier[at]);
            let text = essay.paper.draft.reading().into_own_text();
            let case =
                student.case(earlier.map(|file| (file.name.clone(), file.text.clone())), &essay.path, text);
            let check = student
                .check(&case, Ok(self.services.study(case.clone(), &progress.downloads_only()).await?));
            self.change(index, |essay| essay.check = Some(check));
            Ok(())
        };
        self.each(essays.collect(), progress, check).await
    }
}

fn is_pending(essay: &Essay) -> bool {
    essay.failure.is_none() && essay.paper.current().is_none()
}
