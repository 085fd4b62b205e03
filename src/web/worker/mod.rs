//! The two kinds of worker. A message is `[name, job]`; its answer is `[true, output]` or
//! `[false, reason]`.

pub(super) mod detecting;
pub(super) mod reading;

use js_sys::Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub use self::detecting::serve as serve_detector;
pub use self::reading::serve as serve_reader;

/// Something that a worker does for the page.
pub(super) trait Job: Serialize + DeserializeOwned + 'static {
    const NAME: &str;
    /// What the worker holds for such jobs.
    type Tool;
    type Output: Serialize + DeserializeOwned + 'static;

    fn run(self, tool: &Self::Tool) -> Result<Self::Output, String>;
}

type Answer = Result<JsValue, String>;

fn perform<J: Job>(job: JsValue, tool: &J::Tool) -> Answer {
    let job: J = serde_wasm_bindgen::from_value(job).map_err(|error| error.to_string())?;
    serde_wasm_bindgen::to_value(&job.run(tool)?).map_err(|error| error.to_string())
}

/// Answers each message with `handle`, for the life of the worker.
fn listen(mut handle: impl FnMut(&str, JsValue) -> Answer + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let port = scope.clone();
    let listener = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let answer = handle(&message.get(0).as_string().unwrap_or_default(), message.get(1));
        let answer = Array::of2(&answer.is_ok().into(), &answer.unwrap_or_else(JsValue::from));
        // Thrown, this reaches the page as the worker's failure.
        port.post_message(&answer).unwrap_throw();
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}
