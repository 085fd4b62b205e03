//! What all views share: the two pools, and the download of the weights that one of them needs.

use std::cell::RefCell;
use std::rc::Rc;

use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt};
use gloo::utils::window;
use js_sys::{Array, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, Response};
use yew::prelude::*;

use super::Shared;
use super::browser::{address, download, message};
use super::demo;
use super::pool::Pool;
use super::task::Reporter;
use super::worker::detecting::{LOAD, Summarise};
use super::worker::reading::Pack;
use crate::detect::{Detector, Options};
use crate::document::Split;

const MOST_WORKERS: usize = 8;
/// Workers that are started before there is work for them.
const EAGER_WORKERS: usize = 4;

/// A module whose one function does a relaxed swizzle: valid only where there is relaxed SIMD.
const RELAXED_PROBE: &[u8] = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\
    \x0a\x0f\x01\x0d\0\x41\0\xfd\x0f\x41\0\xfd\x0f\xfd\x80\x02\x0b";

type Download = future::Shared<LocalBoxFuture<'static, Result<JsValue, String>>>;

pub struct Services {
    pub detectors: Pool<Detector>,
    pub readers: Pool<()>,
    /// Set by [`Self::prepare`].
    weights: Rc<RefCell<Option<Download>>>,
}

#[hook]
pub fn use_services() -> Shared<Services> {
    use_context().expect("the app provides its services")
}

impl Services {
    pub fn new() -> Self {
        let navigator = window().navigator();
        // Only some browsers tell their memory, in gigabytes. A worker takes under a tenth of one.
        let memory =
            Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|gb| gb.as_f64()).unwrap_or(4.0);
        let size = (navigator.hardware_concurrency().min(2.0 * memory) as usize).clamp(1, MOST_WORKERS);
        let relaxed = WebAssembly::validate(&Uint8Array::from(RELAXED_PROBE)).unwrap_or(false);
        let weights: Rc<RefCell<Option<Download>>> = Rc::default();
        let current = Rc::clone(&weights);
        let greeting = move || {
            let download = current.borrow().clone();
            async move {
                let files = download.ok_or("the model has not been downloaded")?.await?;
                Ok(Some(Array::of2(&LOAD.into(), &files).into()))
            }
            .boxed_local()
        };
        Self {
            detectors: Pool::new(
                if relaxed { "detector-relaxed" } else { "detector" },
                size,
                Box::new(greeting),
            ),
            readers: Pool::new("reader", size.min(2), Box::new(|| future::ok(None).boxed_local())),
            weights,
        }
    }

    /// Downloads the weights and starts the first workers. After a failure it can be called again.
    pub async fn prepare(&self, progress: Reporter) -> Result<(), String> {
        let download = download_weights(progress)
            .map(|files| files.map_err(|reason| format!("the model could not be downloaded ({reason})")));
        self.weights.replace(Some(download.boxed_local().shared()));
        // A little of all the work, so that the browser has compiled it well before the first paste.
        let warm = async |_| {
            let text = demo::DOCUMENTS[0].1.to_owned();
            self.detectors.run(Summarise { text, split: Split::Auto, options: Options::default() }).await
        };
        future::try_join_all((0..self.detectors.size.min(EAGER_WORKERS)).map(warm)).await.map(drop)
    }

    /// Saves `files` in a zip.
    pub async fn download_zip(&self, name: &str, files: Vec<(String, String)>) -> Result<(), String> {
        download(name, &self.readers.run(Pack(files)).await?[..]);
        Ok(())
    }

    /// Runs `work` on each item, with enough at once to keep the pool busy, and reports the progress.
    /// The outputs come in the order of the items.
    pub async fn each<I, O>(&self, items: Vec<I>, progress: &Reporter, work: impl AsyncFn(I) -> O) -> Vec<O> {
        let (total, work) = (items.len(), &work);
        let numbered = futures::stream::iter(items.into_iter().enumerate());
        let mut running = numbered
            .map(|(index, item)| work(item).map(move |output| (index, output)))
            .buffer_unordered(4 * self.detectors.size);
        let mut done = Vec::with_capacity(total);
        while let Some(output) = running.next().await {
            done.push(output);
            progress.report(done.len(), total);
        }
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, output)| output).collect()
    }
}

async fn download_weights(progress: Reporter) -> Result<JsValue, String> {
    let mut received = 0;
    let files = Array::new();
    for name in Detector::files() {
        let on_chunk = |bytes: usize| {
            received += bytes;
            progress.report(received, Detector::SIZE);
        };
        files.push(
            &fetch(&format!("models/{name}"), on_chunk)
                .await
                .map_err(|error| format!("{name}: {}", message(error)))?,
        );
    }
    Ok(files.into())
}

/// The bytes of a file beside the page, which never pass through the page's own memory.
async fn fetch(file: &str, mut on_chunk: impl FnMut(usize)) -> Result<JsValue, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(&address(file))).await?.unchecked_into();
    let body = response
        .body()
        .filter(|_| response.ok())
        .ok_or(format!("the server answered {}", response.status()))?;
    let (reader, chunks) = (ReadableStreamDefaultReader::new(&body)?, Array::new());
    while let Ok(chunk) =
        Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
    {
        on_chunk(chunk.length() as usize);
        chunks.push(&chunk);
    }
    let whole = JsFuture::from(web_sys::Blob::new_with_u8_array_sequence(&chunks)?.array_buffer()).await?;
    Ok(Uint8Array::new(&whole).into())
}
