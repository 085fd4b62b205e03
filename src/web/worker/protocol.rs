//! The messages between the page and its workers.

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Declares the jobs of a worker that holds a `$tool`: the fields of each, its output, and how it is done.
macro_rules! jobs {
    ($tool:ty; $($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $output:ty, |$held:pat_param| $body:block)*) => {
        $(
            $(#[$doc])*
            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct $name { $(pub $field: $type),* }

            impl super::protocol::Job for $name {
                const NAME: &str = stringify!($name);
                type Tool = $tool;
                type Output = $output;

                fn run(self, $held: &$tool) -> Result<$output, String> {
                    let Self { $($field),* } = self;
                    Ok($body)
                }
            }
        )*

        fn perform(question: &super::protocol::Question, tool: &$tool) -> Result<js_sys::Uint8Array, String> {
            match question.job.as_str() {
                $(stringify!($name) => super::protocol::perform::<$name>(&question.body, tool),)*
                other => Err(format!("this worker has no job called {other}")),
            }
        }
    };
}

pub(super) use jobs;

/// Something that a worker does for the page.
pub trait Job: Serialize + DeserializeOwned + 'static {
    const NAME: &str;
    /// What the worker holds for such jobs.
    type Tool;
    type Output: Serialize + DeserializeOwned + 'static;

    fn run(self, tool: &Self::Tool) -> Result<Self::Output, String>;
}

/// Jobs and outputs are sent as bytes. As JavaScript objects, a book would block the page for a second.
#[derive(Serialize, Deserialize)]
pub struct Question {
    pub job: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub body: Uint8Array,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array),
    Failed(String),
    /// The steps done and the total. Another answer will follow.
    Progress(usize, usize),
}

pub fn text(error: impl ToString) -> String {
    error.to_string()
}

pub fn encode(value: impl Serialize) -> Result<Uint8Array, String> {
    Ok(postcard::to_allocvec(&value).map_err(text)?[..].into())
}

pub fn decode<T: DeserializeOwned>(bytes: &Uint8Array) -> Result<T, String> {
    postcard::from_bytes(&bytes.to_vec()).map_err(text)
}

/// The list that has `postMessage` hand these bytes over. Otherwise it would copy them twice.
pub fn transferred(bytes: Option<&Uint8Array>) -> Array {
    bytes.into_iter().map(Uint8Array::buffer).collect()
}

pub fn perform<J: Job>(body: &Uint8Array, tool: &J::Tool) -> Result<Uint8Array, String> {
    encode(decode::<J>(body)?.run(tool)?)
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(answer: &Answer) {
    let output = if let Answer::Done(output) = answer { Some(output) } else { None };
    // Thrown, a failure here reaches the page as the worker's.
    let message = serde_wasm_bindgen::to_value(answer).unwrap_throw();
    scope().post_message_with_transfer(&message, &transferred(output)).unwrap_throw();
}

pub fn report(done: usize, total: usize) {
    send(&Answer::Progress(done, total));
}

/// Answers each message with `handle`, for the life of the worker.
pub fn listen(mut handle: impl FnMut(JsValue) -> Result<Uint8Array, String> + 'static) {
    let listener = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        send(&handle(event.data()).map_or_else(Answer::Failed, Answer::Done));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}
