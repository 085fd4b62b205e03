//! The model's files. Each is downloaded when it is first needed, and only once.
//!
//! The language model's files lie outside the folder of a release, and are kept in the
//! browser's cache storage. So a new release finds them there.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{self, LocalBoxFuture};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Cache, RequestCache, Response};

use super::fetch::fetch;
use super::task::Reporter;
use crate::model::Model;

/// Milliseconds between two looks at the progress.
const TICK: u32 = 200;

/// A file's name and contents.
pub type ModelFile = (&'static str, Blob);

#[derive(Clone)]
struct Download {
    received: Rc<Cell<usize>>,
    outcome: future::Shared<LocalBoxFuture<'static, Result<Blob, String>>>,
}

#[derive(Default)]
pub struct Downloads {
    started: RefCell<FxHashMap<&'static str, Download>>,
    /// No copy of these that the browser has kept is used again.
    damaged: RefCell<FxHashSet<&'static str>>,
}

impl Downloads {
    /// Waits for these files. A download goes on when nobody waits for it any more, and one that has failed
    /// starts again at the next call.
    pub async fn get(&self, names: &[&'static str], progress: &Reporter) -> Result<Vec<ModelFile>, String> {
        let downloads: Vec<_> = names.iter().map(|name| self.start(name)).collect();
        let total = names.iter().map(|name| Model::describe_file(name).0).sum();
        let report = async {
            loop {
                TimeoutFuture::new(TICK).await;
                progress.report(downloads.iter().map(|download| download.received.get()).sum(), total);
            }
        };
        let all = future::try_join_all(downloads.iter().map(|download| download.outcome.clone()));
        let (blobs, _) = future::select(all, report.boxed_local()).await.factor_first();
        let blobs = blobs.map_err(|reason| format!("the model could not be downloaded ({reason})"))?;
        Ok(names.iter().copied().zip(blobs).collect())
    }

    /// For a file that a worker has refused.
    pub fn forget(&self, name: &'static str) {
        self.started.borrow_mut().remove(name);
        self.damaged.borrow_mut().insert(name);
    }

    fn start(&self, name: &'static str) -> Download {
        let mut started = self.started.borrow_mut();
        if let Some(download) = started.get(name).filter(|old| !matches!(old.outcome.peek(), Some(Err(_)))) {
            return download.clone();
        }
        let (received, afresh) =
            (Rc::default(), self.damaged.borrow().contains(name) || started.contains_key(name));
        let download =
            Download { outcome: load(name, afresh, Rc::clone(&received)).boxed_local().shared(), received };
        spawn_local(download.outcome.clone().map(drop));
        started.insert(name, download.clone());
        download
    }
}

async fn load(name: &'static str, afresh: bool, received: Rc<Cell<usize>>) -> Result<Blob, String> {
    let (size, _) = Model::describe_file(name);
    let (path, storage) = match Model::is_language_model_file(name) {
        true => (format!("../language-model/{name}"), storage().await),
        false => (format!("models/{name}"), None),
    };
    if let Some(blob) = kept(storage.as_ref().filter(|_| !afresh), &path).await {
        received.set(size);
        return Ok(blob);
    }
    let download = async |cache| {
        received.set(0);
        let blob = fetch(&path, cache, |bytes| received.update(|before| before + bytes)).await?;
        Ok::<_, String>(Some(blob).filter(|blob| blob.size() == size as f64))
    };
    // A copy that is cut off may be one that the browser's own cache has kept.
    let usual = if afresh { None } else { download(RequestCache::Default).await? };
    let blob = match usual {
        Some(blob) => blob,
        None => download(RequestCache::Reload).await?.ok_or(format!("{name}: it is cut off"))?,
    };
    if let Some((storage, response)) = storage.zip(Response::new_with_opt_blob(Some(&blob)).ok()) {
        // With no room to keep it, it is still good for this visit.
        let _ = JsFuture::from(storage.put_with_str(&path, &response)).await;
    }
    Ok(blob)
}

/// Browsers offer it only to pages that are served securely, and some not in private windows.
async fn storage() -> Option<Cache> {
    let caches = window().is_secure_context().then(|| window().caches().ok())??;
    Some(JsFuture::from(caches.open("seamline language model")).await.ok()?.unchecked_into())
}

async fn kept(storage: Option<&Cache>, path: &str) -> Option<Blob> {
    let response: Response = JsFuture::from(storage?.match_with_str(path)).await.ok()?.dyn_into().ok()?;
    Some(JsFuture::from(response.blob().ok()?).await.ok()?.unchecked_into())
}
