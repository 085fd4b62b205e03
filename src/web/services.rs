//! What all views share: the two pools, and the download of the weights that one of them needs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt};
use gloo::utils::window;
use js_sys::{Array, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::Shared;
use super::browser::download;
use super::demo;
use super::fetch::fetch;
use super::pool::Pool;
use super::task::Reporter;
use super::worker::detector::{Summarise, Verify};
use super::worker::tasks::{Attribute, Pack};
use crate::attribute::{Case, Study, candidates_of};
use crate::detect::{Detector, Options};
use crate::document::{Reading, Split};
use crate::model::Model;

const MOST_WORKERS: usize = 8;
/// Workers that are started before there is work for them.
const EAGER_WORKERS: usize = 4;

/// A module whose one function does a relaxed swizzle: valid only where there is relaxed SIMD.
const RELAXED_PROBE: &[u8] = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\
    \x0a\x0f\x01\x0d\0\x41\0\xfd\x0f\x41\0\xfd\x0f\xfd\x80\x02\x0b";

type Download = future::Shared<LocalBoxFuture<'static, Result<JsValue, String>>>;

pub struct Services {
    pub detectors: Pool<Detector>,
    pub tasks: Pool<()>,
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
            async move { download.ok_or("the model has not been downloaded")?.await.map(Some) }.boxed_local()
        };
        Self {
            detectors: Pool::new(
                if relaxed { "detector-relaxed" } else { "detector" },
                size,
                Box::new(greeting),
            ),
            tasks: Pool::new("clerk", size, Box::new(|| future::ok(None).boxed_local())),
            weights,
        }
    }

    /// Downloads the weights and starts the first workers. After a failure it can be called again.
    pub async fn prepare(&self, progress: Reporter) -> Result<(), String> {
        let download = download_weights(progress)
            .map(|files| files.map_err(|reason| format!("the model could not be downloaded ({reason})")));
        self.weights.replace(Some(download.boxed_local().shared()));
        // Run a short analysis, so that the browser has optimised the code before the first paste.
        let warm = async |_| {
            let reading = Reading::plain(demo::DOCUMENTS[0].1);
            self.detectors.run(Summarise { reading, split: Split::Auto, options: Options::default() }).await
        };
        future::try_join_all((0..self.detectors.size.min(EAGER_WORKERS)).map(warm)).await?;
        // boot.js then has the files kept for offline use, most of which are in the browser's cache by now.
        Event::new("seamline-ready")
            .and_then(|event| window().dispatch_event(&event))
            .map(drop)
            .map_err(super::browser::message)
    }

    /// Attributes the user's own texts. Only a single candidate needs the model.
    pub async fn study(&self, case: Case, progress: &Reporter) -> Result<Study, String> {
        let progress = progress.clone();
        let report = Callback::from(move |(done, total)| progress.report(done, total));
        match candidates_of(&case.samples).len() {
            1 => self.detectors.run_reporting(Verify { case }, report).await,
            _ => self.tasks.run_reporting(Attribute { case }, report).await,
        }
    }

    /// Saves `files` in a zip.
    pub async fn download_zip(&self, name: &str, files: Vec<(String, String)>) -> Result<(), String> {
        download(name, &self.tasks.run(Pack { files }).await?[..]);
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
    let (received, total) = (Cell::new(0), Model::files().map(|(_, size)| size).sum());
    let on_chunk = |bytes: usize| {
        received.set(received.get() + bytes);
        progress.report(received.get(), total);
    };
    let paths: Vec<_> = Detector::files().map(|name| format!("models/{name}")).collect();
    Ok(Array::from_iter(future::try_join_all(paths.iter().map(|path| fetch(path, on_chunk))).await?).into())
}
