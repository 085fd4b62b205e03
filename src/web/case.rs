//! Puts the user's work into a case file, and takes it out again.

use yew::prelude::*;

use super::Shared;
use super::address::View;
use super::analyse::Outcome;
use super::browser::{download, stamp};
use super::class::{Class, Essay};
use super::components::Save;
use super::draft::{Draft, Settings};
use super::paper::{Analysed, Named, Paper};
use super::state::{Answered, Attributing, State};
use super::worker::tasks::WriteCase;
use crate::attribute::{Method, Sample};
use crate::case::convert::each;
use crate::case::{Case, ENDING, format as saved};

/// The parts of the user's work that a case file holds.
#[derive(Clone)]
pub struct Casework {
    pub paper: Paper,
    pub class: Shared<Class>,
    pub samples: Shared<Vec<Sample>>,
    pub attributing: Attributing,
}

pub fn save_button(state: &State) -> Html {
    let work = state.casework();
    let is_empty = work.paper.draft.is_blank() && work.class.is_empty() && work.samples.is_empty();
    // It would seem to save what these views hold.
    if is_empty || matches!(state.view, View::Evaluate | View::Build) {
        return Html::default();
    }
    Save::button("Save case", work, |services, work| async move {
        let case = work.save();
        let name = format!("case-{}{ENDING}", case.saved.date.split('T').next().unwrap_or_default());
        download(&name, &services.tasks.run(WriteCase { case }).await?[..]);
        Ok(())
    })
}

impl From<Settings> for saved::Settings {
    fn from(Settings { options, split }: Settings) -> Self {
        Self::new(options, split)
    }
}

impl From<&saved::Settings> for Settings {
    fn from(settings: &saved::Settings) -> Self {
        Self { options: settings.options(), split: settings.split }
    }
}

impl Casework {
    fn save(&self) -> Case {
        let Self { paper, class, samples, attributing } = self;
        let essay = |essay: &Shared<Essay>| saved::Essay {
            path: essay.path.clone(),
            error: essay.failure.clone(),
            document: save(&essay.paper, samples),
            earlier_work: essay.check.clone().map(Into::into),
            shared: essay.overlap.as_deref().cloned().map(Into::into),
        };
        Case {
            saved: stamp().into(),
            document: (!paper.draft.is_blank()).then(|| save(paper, samples)),
            class: (!class.is_empty()).then(|| saved::Class {
                settings: class.settings.into(),
                prompt: class.prompt.to_string(),
                essays: class.essays.iter().map(essay).collect(),
                earlier: each(class.earlier.to_vec()),
            }),
            attribution: (!samples.is_empty()).then(|| saved::Attribution {
                texts: each(samples.to_vec()),
                method: method_id(attributing.method),
                open_set: attributing.open_set,
                result: attributing
                    .current(samples)
                    .map(|result| (result.made.clone().into(), result.answers.clone().into())),
            }),
        }
    }

    pub fn restore(case: Case) -> Self {
        let (samples, attributing) = case.attribution.map(restore_attribution).unwrap_or_default();
        let essay = |essay: saved::Essay| Essay {
            failure: essay.error,
            check: essay.earlier_work.map(Into::into),
            overlap: essay.shared.map(|shared| Shared::new(shared.into())),
            ..Essay::new(essay.path, restore(essay.document, &samples))
        };
        let class = case.class.map(|class| {
            let essays = class.essays.into_iter().map(essay).collect();
            Class::restored((&class.settings).into(), class.prompt.into(), essays, each(class.earlier))
        });
        let paper = case.document.map(|paper| restore(paper, &samples)).unwrap_or_default();
        Self { paper, class: Shared::new(class.unwrap_or_default()), samples, attributing }
    }
}

/// As on the command line.
fn method_id(method: Method) -> String {
    format!("{method:?}").to_ascii_lowercase()
}

fn restore_attribution(saved: saved::Attribution) -> (Shared<Vec<Sample>>, Attributing) {
    let (samples, open_set) = (Shared::new(each(saved.texts)), saved.open_set);
    let method =
        Method::ALL.iter().copied().find(|&method| method_id(method) == saved.method).unwrap_or_default();
    let answered = |(made, answers): (saved::Stamp, saved::Answers)| {
        let of = (samples.clone(), method, open_set);
        Shared::new(Answered { of, answers: answers.into(), made: made.into(), is_restored: true })
    };
    let result = saved.result.map(answered);
    (samples, Attributing { method, open_set, result })
}

fn save(paper: &Paper, samples: &Shared<Vec<Sample>>) -> saved::Paper {
    let Paper { draft, settings, notes, kept_voice, .. } = paper;
    let findings = |result: &Shared<Analysed>| {
        let Analysed { outcome, summary, made, .. } = &**result;
        let findings =
            saved::Findings::new(&outcome.document, &outcome.analysis, summary.clone(), made.clone());
        saved::Findings { voices: paper.names(samples).cloned().map(Into::into), ..findings }
    };
    saved::Paper {
        name: draft.origin.name.clone(),
        file: draft.origin.file.clone().map(Into::into),
        edited: draft.origin.file.is_some() && !draft.is_as_read(),
        notes: notes.to_string(),
        kept_voice: *kept_voice,
        result: paper.current().map(findings),
        ..saved::Paper::new(draft.reading(), &draft.choices, (*settings).into())
    }
}

fn restore(paper: saved::Paper, samples: &Shared<Vec<Sample>>) -> Paper {
    let draft = Draft::of_reading(
        paper.reading(),
        paper.name.clone(),
        paper.file.clone().map(Into::into),
        paper.edited,
    );
    let (draft, settings) = (Draft { choices: paper.choices(), ..draft }, Settings::from(&paper.settings));
    let (mut result, mut voices) = (None, None);
    if let Some(((document, analysis, summary), findings)) = paper.analysis().zip(paper.result) {
        let (outcome, made) = (Outcome::new(&draft, document, analysis), findings.made.into());
        let own = Shared::new(Analysed {
            draft: draft.clone(),
            settings,
            outcome,
            summary,
            made,
            is_restored: true,
        });
        let named = |answers: saved::Answers| Named {
            result: own.clone(),
            samples: samples.clone(),
            answers: answers.into(),
        };
        (voices, result) = (findings.voices.map(named).map(Shared::new), Some(own));
    }
    Paper { draft, settings, notes: paper.notes.into(), kept_voice: paper.kept_voice, result, voices }
}
