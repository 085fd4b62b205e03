//! The messages between the page and its workers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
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

        fn perform(question: &super::protocol::Question, tool: &$tool) -> Result<Vec<u8>, String> {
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
    pub body: ByteBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done(ByteBuf),
    Failed(String),
    /// The steps done and the total. Another answer will follow.
    Progress(usize, usize),
}

pub fn text(error: impl ToString) -> String {
    error.to_string()
}

pub fn perform<J: Job>(body: &[u8], tool: &J::Tool) -> Result<Vec<u8>, String> {
    postcard::to_allocvec(&postcard::from_bytes::<J>(body).map_err(text)?.run(tool)?).map_err(text)
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(answer: &Answer) {
    // Thrown, a failure here reaches the page as the worker's.
    scope().post_message(&serde_wasm_bindgen::to_value(answer).unwrap_throw()).unwrap_throw();
}

pub fn report(done: usize, total: usize) {
    send(&Answer::Progress(done, total));
}

/// Answers each message with `handle`, for the life of the worker.
pub fn listen(mut handle: impl FnMut(JsValue) -> Result<Vec<u8>, String> + 'static) {
    let listener = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        send(&handle(event.data()).map_or_else(Answer::Failed, |output| Answer::Done(output.into())));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}
