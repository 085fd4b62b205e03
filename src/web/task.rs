//! Work that follows a component's inputs: it starts over when they change, and is never stale.

use std::cell::Cell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::abortable;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Shared;
use super::browser::now;

/// Milliseconds between two reports of progress. Quicker work shows none.
const REPORT_EVERY: f64 = 150.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub done: usize,
    /// 0 while it is not known.
    pub total: usize,
    pub seconds_left: Option<f64>,
    /// What is being done, if that is not the task itself.
    pub label: Option<&'static str>,
}

/// Lets running work say how far it is.
#[derive(Clone)]
pub struct Reporter {
    show: Callback<Progress>,
    /// The time and the amount done at the first report, and the time of the last one shown.
    times: Rc<Cell<Option<(f64, usize, f64)>>>,
    /// For one stage of the work: the amount before it, its own, and the whole.
    stage: Option<[usize; 3]>,
}

impl Reporter {
    /// A reporter for a step that is shown and timed on its own. A step inside it keeps its own label.
    pub fn named(&self, label: &'static str) -> Self {
        let show = self
            .show
            .reform(move |progress: Progress| Progress { label: progress.label.or(Some(label)), ..progress });
        Self { show, times: Rc::default(), stage: None }
    }

    /// A reporter for one item among many. It shows only the steps that have a label, such as a download.
    pub fn downloads_only(&self) -> Self {
        let show = self.show.filter_reform(|progress: Progress| progress.label.map(|_| progress));
        Self {
            show: Callback::from(move |progress| _ = show.emit(progress)),
            times: Rc::default(),
            stage: None,
        }
    }

    /// Reporters for two stages that take these amounts of work.
    pub fn split(&self, first: usize, second: usize) -> (Self, Self) {
        let stage = |before, own| Self { stage: Some([before, own, first + second]), ..self.clone() };
        (stage(0, first), stage(first, second))
    }

    /// Shows at once that the work has started.
    pub fn start(&self) {
        self.show.emit(Progress::default());
    }

    pub fn report(&self, done: usize, total: usize) {
        let within = |[before, own, whole]: [usize; 3]| {
            (before + (own as f64 * done as f64 / total as f64) as usize, whole)
        };
        let (done, total) = self.stage.map_or((done, total), within);
        let time = now();
        let (start, before, shown) = self.times.get().unwrap_or((time, done, time));
        let is_due = time - shown >= REPORT_EVERY;
        self.times.set(Some((start, before, if is_due { time } else { shown })));
        if is_due {
            let pace = (time - start) / 1000.0 / done.saturating_sub(before) as f64;
            let seconds_left =
                (time - start > 1000.0 && pace.is_finite()).then(|| pace * total.saturating_sub(done) as f64);
            self.show.emit(Progress { done, total, seconds_left, label: None });
        }
    }
}

/// The state of a task.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running(Progress),
    Done,
    Failed(String),
    Cancelled,
}

/// A task's status with its controls.
#[derive(Clone, PartialEq)]
pub struct Controls {
    pub status: Status,
    pub cancel: Callback<()>,
    pub retry: Callback<()>,
}

pub struct Task<T> {
    /// The output for the present inputs.
    pub value: Option<Shared<T>>,
    /// The last output, whichever inputs it was for.
    pub last: Option<Shared<T>>,
    pub controls: Controls,
}

/// Runs `work` whenever `inputs` change, cancelling the run before.
#[hook]
pub fn use_task<I, T, W, F>(inputs: I, work: W) -> Task<T>
where
    I: Clone + PartialEq + 'static,
    T: 'static,
    W: FnOnce(I, Reporter) -> F + 'static,
    F: Future<Output = Result<T, String>> + 'static,
{
    let attempt = use_state(|| 0u32);
    // Identifies one run: a status counts only for the run that set it.
    let run = Shared(use_memo((inputs.clone(), *attempt), |_| Cell::new(None)));
    let status = use_state(|| None);
    let last = use_mut_ref(|| None);
    let set = {
        let (run, status) = (run.clone(), status.setter());
        Callback::from(move |new: Status| status.set(Some((run.clone(), new))))
    };
    use_effect_with(run.clone(), {
        let (set, last) = (set.clone(), Rc::clone(&last));
        move |run| {
            let reporter = Reporter { show: set.reform(Status::Running), times: Rc::default(), stage: None };
            let finish = move |outcome: Result<T, String>| {
                set.emit(outcome.map_or_else(Status::Failed, |value| {
                    last.replace(Some(Shared::new(value)));
                    Status::Done
                }));
            };
            let (future, handle) = abortable(work(inputs, reporter).map(finish));
            spawn_local(future.map(drop));
            run.set(Some(handle.clone()));
            move || handle.abort()
        }
    });
    let status = status.as_ref().filter(|(of, _)| *of == run).map(|(_, status)| status.clone());
    let status = status.unwrap_or(Status::Running(Progress::default()));
    let last = last.borrow().clone();
    let cancel = Callback::from(move |()| {
        run.take().into_iter().for_each(|handle| handle.abort());
        set.emit(Status::Cancelled);
    });
    let retry = Callback::from(move |()| attempt.set(*attempt + 1));
    Task {
        value: last.clone().filter(|_| status == Status::Done),
        last,
        controls: Controls { status, cancel, retry },
    }
}
