//! Seamline's own files. The page fetches them all, so that what it has kept for offline use is found.

use std::pin::pin;

use futures::future::{Either, select};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Blob, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

use super::browser::message;

/// Milliseconds without a byte, after which a download has stalled.
const PATIENCE: u32 = 15_000;

/// A file, which never passes through the page's own memory. An error names the file.
pub async fn fetch(file: &str, cache: RequestCache, mut on_chunk: impl FnMut(usize)) -> Result<Blob, String> {
    let read = async {
        let (request, controller) = (RequestInit::new(), AbortController::new()?);
        request.set_cache(cache);
        request.set_signal(Some(&controller.signal()));
        let in_time = async |promise: Promise| match select(
            pin!(JsFuture::from(promise)),
            TimeoutFuture::new(PATIENCE),
        )
        .await
        {
            Either::Left((outcome, _)) => outcome.map_err(|_| JsValue::from("the connection failed")),
            Either::Right(_) => {
                controller.abort();
                Err("the download has stalled".into())
            }
        };
        let response: Response =
            in_time(window().fetch_with_str_and_init(file, &request)).await?.unchecked_into();
        let body = response.body().filter(|_| response.ok());
        let body = body.ok_or(format!("the server answered {}; reload the page", response.status()))?;
        let (reader, chunks) = (ReadableStreamDefaultReader::new(&body)?, Array::new());
        while let Ok(chunk) =
            Reflect::get(&in_time(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
        {
            on_chunk(chunk.length() as usize);
            chunks.push(&chunk);
        }
        Blob::new_with_u8_array_sequence(&chunks)
    };
    read.await.map_err(|error: JsValue| format!("{file}: {}", message(error)))
}
