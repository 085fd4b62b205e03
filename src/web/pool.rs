//! A pool of workers. Dropping the future of a job cancels it.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::pin::pin;
use std::rc::Rc;

use async_lock::Semaphore;
use futures::channel::{mpsc, oneshot};
use futures::future::{Either, LocalBoxFuture, select};
use futures::{FutureExt, StreamExt};
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::future::TimeoutFuture;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::MessageEvent;

use super::browser::{address, message};
use super::worker::Job;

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
    greeting: Greeting,
    turns: Semaphore,
    idle: RefCell<Vec<Worker>>,
}

impl<Tool> Pool<Tool> {
    pub fn new(program: &'static str, size: usize, greeting: Greeting) -> Self {
        let workers = Workers { program, greeting, turns: Semaphore::new(size), idle: RefCell::default() };
        Self { workers: Rc::new(workers), size, tool: PhantomData }
    }

    /// Runs `job` on the next free worker. An error is a reason that can follow a file's name.
    pub async fn run<J: Job<Tool = Tool>>(&self, job: J) -> Result<J::Output, String> {
        let job = serde_wasm_bindgen::to_value(&job).map_err(|error| error.to_string())?;
        let (reply, answer) = oneshot::channel();
        spawn_local(Rc::clone(&self.workers).serve(Array::of2(&J::NAME.into(), &job).into(), reply));
        let output = answer.await.map_err(|_| DIED)??;
        serde_wasm_bindgen::from_value(output).map_err(|error| error.to_string())
    }
}

impl Workers {
    async fn serve(self: Rc<Self>, job: JsValue, mut reply: oneshot::Sender<Result<JsValue, String>>) {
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
            match select(pin!(worker.ask(&job)), abandoned).await {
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
        let mut worker = Worker::new().map_err(message)?;
        worker.ask(&address(self.program).into()).await?;
        if let Some(greeting) = (self.greeting)().await? {
            worker.ask(&greeting).await?;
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
    _listeners: [EventListener; 3],
    _script: ObjectUrl,
}

impl Worker {
    fn new() -> Result<Self, JsValue> {
        let script =
            ObjectUrl::from(Blob::new_with_options(include_str!("worker/start.js"), Some("text/javascript")));
        let worker = web_sys::Worker::new(&script)?;
        let (sender, answers) = mpsc::unbounded();
        let listeners = ["message", "messageerror", "error"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&worker, kind, move |event| {
                drop(sender.unbounded_send(
                    (kind == "message").then(|| event.unchecked_ref::<MessageEvent>().data()),
                ));
            })
        });
        Ok(Self { worker, answers, is_alive: true, _listeners: listeners, _script: script })
    }

    async fn ask(&mut self, question: &JsValue) -> Result<JsValue, String> {
        self.worker.post_message(question).map_err(message)?;
        let answer = self.answers.next().await.flatten();
        self.is_alive = answer.is_some();
        let answer: Array = answer.ok_or(DIED)?.unchecked_into();
        if answer.get(0).is_truthy() { Ok(answer.get(1)) } else { Err(message(answer.get(1))) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
