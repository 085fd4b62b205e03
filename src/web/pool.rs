//! A pool of workers. Dropping the future of a job cancels it.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::pin::pin;
use std::rc::Rc;

use async_lock::{OnceCell, Semaphore};
use futures::channel::{mpsc, oneshot};
use futures::future::{Either, LocalBoxFuture, select};
use futures::{FutureExt, StreamExt};
use gloo::events::EventListener;
use gloo::file::ObjectUrl;
use gloo::timers::future::TimeoutFuture;
use js_sys::{Array, WebAssembly};
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BlobPropertyBag, MessageEvent};
use yew::Callback;

use super::browser::message;
use super::fetch::fetch;
use super::worker::protocol::{Answer, Job, Question, text};

/// A cancelled job has this many milliseconds to end, before its worker is stopped and replaced.
const GRACE: u32 = 300;

const DIED: &str = "the worker that handled it stopped, perhaps for lack of memory";

/// Gives the message that each new worker gets first, if any.
pub type Greeting = Box<dyn Fn() -> LocalBoxFuture<'static, Result<Option<JsValue>, String>>>;

/// Workers that hold a `Tool`, started as they are needed.
pub struct Pool<Tool> {
    workers: Rc<Workers>,
    pub size: usize,
    tool: PhantomData<Tool>,
}

struct Workers {
    program: &'static str,
    /// Its script and its compiled module, which all workers share.
    loaded: OnceCell<(ObjectUrl, JsValue)>,
    greeting: Greeting,
    turns: Semaphore,
    idle: RefCell<Vec<Worker>>,
}

impl<Tool> Pool<Tool> {
    pub fn new(program: &'static str, size: usize, greeting: Greeting) -> Self {
        let workers = Workers {
            program,
            loaded: OnceCell::new(),
            greeting,
            turns: Semaphore::new(size),
            idle: RefCell::default(),
        };
        Self { workers: Rc::new(workers), size, tool: PhantomData }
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
        let body = postcard::to_allocvec(&job).map_err(text)?.into();
        postcard::from_bytes(
            &Rc::clone(&self.workers).submit(Question { job: J::NAME.to_owned(), body }, progress).await?,
        )
        .map_err(text)
    }
}

type Progress = Callback<(usize, usize)>;

impl Workers {
    async fn submit(self: Rc<Self>, question: Question, progress: Progress) -> Result<ByteBuf, String> {
        let (reply, answer) = oneshot::channel();
        spawn_local(self.serve(serde_wasm_bindgen::to_value(&question).map_err(text)?, progress, reply));
        answer.await.map_err(|_| DIED)?
    }

    async fn serve(
        self: Rc<Self>,
        job: JsValue,
        progress: Progress,
        mut reply: oneshot::Sender<Result<ByteBuf, String>>,
    ) {
        let _turn = self.turns.acquire().await;
        if reply.is_canceled() {
            return;
        }
        let mut worker = match self.take().await {
            Ok(worker) => worker,
            Err(reason) => return drop(reply.send(Err(reason))),
        };
        let answer = {
            let abandoned = pin!(reply.cancellation().then(|()| TimeoutFuture::new(GRACE)));
            match select(pin!(worker.ask(&job, progress)), abandoned).await {
                Either::Left((answer, _)) => answer,
                Either::Right(_) => return,
            }
        };
        if worker.is_alive {
            self.idle.borrow_mut().push(worker);
        }
        drop(reply.send(answer));
    }

    async fn take(&self) -> Result<Worker, String> {
        if let Some(worker) = self.idle.borrow_mut().pop() {
            return Ok(worker);
        }
        let failed = |reason| format!("a part of Seamline could not be loaded ({reason})");
        let (script, module) = self.loaded.get_or_try_init(|| self.load()).await.map_err(failed)?;
        let mut worker = Worker::new(script).map_err(message)?;
        worker.ask(module, Callback::noop()).await?;
        if let Some(greeting) = (self.greeting)().await? {
            worker.ask(&greeting, Callback::noop()).await?;
        }
        Ok(worker)
    }

    async fn load(&self) -> Result<(ObjectUrl, JsValue), String> {
        let files = [".js", "_bg.wasm"].map(|ending| format!("{}{ending}", self.program));
        let (script, program) =
            futures::future::try_join(fetch(&files[0], drop), fetch(&files[1], drop)).await?;
        let (parts, kind) =
            (Array::of2(&script, &include_str!("worker/start.js").into()), BlobPropertyBag::new());
        kind.set_type("text/javascript");
        let script = web_sys::Blob::new_with_blob_sequence_and_options(&parts, &kind).map_err(message)?;
        Ok((script.into(), JsFuture::from(WebAssembly::compile(&program)).await.map_err(message)?))
    }
}

/// A worker, which stops when this is dropped.
struct Worker {
    worker: web_sys::Worker,
    /// Each answer, or `None` for a crash.
    answers: mpsc::UnboundedReceiver<Option<JsValue>>,
    is_alive: bool,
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
        Ok(Self { worker, answers, is_alive: true, _listeners: listeners })
    }

    async fn ask(&mut self, question: &JsValue, progress: Progress) -> Result<ByteBuf, String> {
        self.worker.post_message(question).map_err(message)?;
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
