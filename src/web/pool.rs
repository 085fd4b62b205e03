//! A pool of workers. Dropping the future of a job cancels it.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::pin::pin;
use std::rc::Rc;

use async_lock::{OnceCell, Semaphore};
use futures::channel::{mpsc, oneshot};
use futures::future::{Either, select};
use futures::{FutureExt, StreamExt};
use gloo::events::EventListener;
use gloo::file::ObjectUrl;
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array, WebAssembly};
use rustc_hash::FxHashSet;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BlobPropertyBag, MessageEvent, RequestCache};
use yew::Callback;

use super::browser::message;
use super::downloads::{Downloads, ModelFile};
use super::fetch::fetch;
use super::task::Reporter;
use super::worker::protocol::{Answer, Job, Question, decode, encode, text, transferred};

/// A cancelled job has this many milliseconds to end, before its worker is stopped and replaced.
const GRACE: u32 = 300;

const DIED: &str = "the worker that handled it stopped, perhaps for lack of memory";

/// Milliseconds without work after which the workers are stopped, to give their memory back.
const IDLE: u32 = 90_000;

/// The code of a kind of worker, loaded when the first one starts.
pub struct Program {
    name: &'static str,
    /// Its script and its compiled module.
    loaded: OnceCell<(ObjectUrl, JsValue)>,
}

impl Program {
    pub fn new(name: &'static str) -> Rc<Self> {
        Rc::new(Self { name, loaded: OnceCell::new() })
    }

    pub async fn get(&self) -> Result<&(ObjectUrl, JsValue), String> {
        let failed = |reason| format!("a part of Seamline could not be loaded ({reason})");
        self.loaded.get_or_try_init(|| self.load()).await.map_err(failed)
    }

    async fn load(&self) -> Result<(ObjectUrl, JsValue), String> {
        let file = async |ending| fetch(&format!("{}{ending}", self.name), RequestCache::Default, drop).await;
        let (script, program) = futures::future::try_join(file(".js"), file("_bg.wasm")).await?;
        let (parts, kind) =
            (Array::of2(&script, &include_str!("worker/start.js").into()), BlobPropertyBag::new());
        kind.set_type("text/javascript");
        let script = web_sys::Blob::new_with_blob_sequence_and_options(&parts, &kind).map_err(message)?;
        let program = JsFuture::from(program.array_buffer()).await.map_err(message)?;
        Ok((script.into(), JsFuture::from(WebAssembly::compile(&program)).await.map_err(message)?))
    }
}

/// Workers that hold a `Tool`, started as they are needed.
pub struct Pool<Tool> {
    workers: Rc<Workers>,
    pub size: usize,
    /// What a worker is given before a job, unless it has it already.
    files: Rc<[ModelFile]>,
    tool: PhantomData<Tool>,
}

struct Workers {
    program: Rc<Program>,
    downloads: Rc<Downloads>,
    turns: Semaphore,
    idle: RefCell<Vec<Worker>>,
    /// Stops the idle workers.
    timer: RefCell<Option<Timeout>>,
}

impl<Tool> Pool<Tool> {
    pub fn new(program: Rc<Program>, size: usize, downloads: Rc<Downloads>) -> Self {
        let (turns, idle, timer) = (Semaphore::new(size), RefCell::default(), RefCell::default());
        let workers = Rc::new(Workers { program, downloads, turns, idle, timer });
        Self { workers, size, files: Rc::default(), tool: PhantomData }
    }

    /// The same workers, for jobs that need these files of the model.
    pub async fn with_files(&self, names: &[&'static str], progress: &Reporter) -> Result<Self, String> {
        let Workers { program, downloads, .. } = &*self.workers;
        let (files, _) = futures::future::try_join(downloads.get(names, progress), program.get()).await?;
        Ok(Self { workers: Rc::clone(&self.workers), files: files.into(), ..*self })
    }

    /// Stops all but `kept` of the workers that have no job, to give their memory back.
    pub fn shrink(&self, kept: usize) {
        self.workers.idle.borrow_mut().truncate(kept);
    }

    /// Runs `job` on the next free worker. An error is a reason that can follow a file's name.
    pub async fn run<J: Job<Tool = Tool>>(&self, job: J) -> Result<J::Output, String> {
        self.run_reporting(job, Callback::noop()).await
    }

    /// As [`Self::run`], and tells `progress` how many steps are done, of how many.
    pub async fn run_reporting<J: Job<Tool = Tool>>(
        &self,
        job: J,
        progress: Progress,
    ) -> Result<J::Output, String> {
        let question = Question { job: J::NAME.to_owned(), body: encode(job)? };
        decode(&Rc::clone(&self.workers).submit(question, Rc::clone(&self.files), progress).await?)
    }
}

type Progress = Callback<(usize, usize)>;

impl Workers {
    async fn submit(
        self: Rc<Self>,
        question: Question,
        files: Rc<[ModelFile]>,
        progress: Progress,
    ) -> Result<Uint8Array, String> {
        let (reply, answer) = oneshot::channel();
        let job = serde_wasm_bindgen::to_value(&question).map_err(text)?;
        spawn_local(self.serve((job, question.body), files, progress, reply));
        answer.await.map_err(|_| DIED)?
    }

    async fn serve(
        self: Rc<Self>,
        (job, body): (JsValue, Uint8Array),
        files: Rc<[ModelFile]>,
        progress: Progress,
        mut reply: oneshot::Sender<Result<Uint8Array, String>>,
    ) {
        let _turn = self.turns.acquire().await;
        if reply.is_canceled() {
            return;
        }
        let mut worker = match self.take(&files).await {
            Ok(worker) => worker,
            Err(reason) => return drop(reply.send(Err(reason))),
        };
        let answer = {
            let abandoned = pin!(reply.cancellation().then(|()| TimeoutFuture::new(GRACE)));
            match select(pin!(worker.ask(&job, Some(&body), progress)), abandoned).await {
                Either::Left((answer, _)) => answer,
                Either::Right(_) => return,
            }
        };
        if worker.is_alive {
            self.idle.borrow_mut().push(worker);
            let workers = Rc::clone(&self);
            self.timer.replace(Some(Timeout::new(IDLE, move || workers.idle.borrow_mut().clear())));
        }
        drop(reply.send(answer));
    }

    /// A worker that has `files`.
    async fn take(&self, files: &[ModelFile]) -> Result<Worker, String> {
        let idle = self.idle.borrow_mut().pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => {
                let (script, module) = self.program.get().await?;
                let mut worker = Worker::new(script).map_err(message)?;
                worker.ask(module, None, Callback::noop()).await?;
                worker
            }
        };
        for &(name, ref contents) in files {
            if worker.files.insert(name) {
                let added = worker.ask(&Array::of2(&name.into(), contents), None, Callback::noop()).await;
                if added.is_err() && worker.is_alive {
                    self.downloads.forget(name);
                }
                added?;
            }
        }
        Ok(worker)
    }
}

/// A worker, which stops when this is dropped.
struct Worker {
    worker: web_sys::Worker,
    /// Each answer, or `None` for a crash.
    answers: mpsc::UnboundedReceiver<Option<JsValue>>,
    is_alive: bool,
    /// The files of the model that it has been given.
    files: FxHashSet<&'static str>,
    _listeners: [EventListener; 3],
}

impl Worker {
    fn new(script: &str) -> Result<Self, JsValue> {
        let worker = web_sys::Worker::new(script)?;
        let (sender, answers) = mpsc::unbounded();
        let listeners = ["message", "messageerror", "error"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&worker, kind, move |event| {
                drop(sender.unbounded_send(
                    (kind == "message").then(|| event.unchecked_ref::<MessageEvent>().data()),
                ));
            })
        });
        Ok(Self { worker, answers, is_alive: true, files: FxHashSet::default(), _listeners: listeners })
    }

    /// The `body` of a job is handed over, and is empty afterwards.
    async fn ask(
        &mut self,
        question: &JsValue,
        body: Option<&Uint8Array>,
        progress: Progress,
    ) -> Result<Uint8Array, String> {
        self.worker.post_message_with_transfer(question, &transferred(body)).map_err(message)?;
        loop {
            let answer = self.answers.next().await.flatten();
            self.is_alive = answer.is_some();
            match serde_wasm_bindgen::from_value(answer.ok_or(DIED)?).map_err(text)? {
                Answer::Done(output) => return Ok(output),
                Answer::Failed(reason) => return Err(reason),
                Answer::Progress(done, total) => progress.emit((done, total)),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
