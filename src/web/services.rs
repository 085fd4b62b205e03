//! What all views share: the pools of workers.

use std::rc::Rc;

use futures::future;
use futures::{FutureExt, StreamExt};
use gloo::utils::window;
use js_sys::{Uint8Array, WebAssembly};
use yew::prelude::*;

use super::Shared;
use super::browser::{announce, device_memory, download};
use super::demo;
use super::pool::{Pool, Program};
use super::task::Reporter;
use super::worker::detector::Summarise;
use super::worker::tasks::{Attribute, Pack, Review};
use crate::attribute::{Case, Study};
use crate::detect::{Detector, Profile, UnitKind};
use crate::document::{Reading, Split};
use crate::report::StudyFiles;

const MOST_WORKERS: usize = 6;
/// Workers that are started before there is work for them.
const EAGER_WORKERS: usize = 2;

/// A module whose one function does a relaxed swizzle: valid only where there is relaxed SIMD.
const RELAXED_PROBE: &[u8] = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\
    \x0a\x0f\x01\x0d\0\x41\0\xfd\x0f\x41\0\xfd\x0f\xfd\x80\x02\x0b";

/// Workers that hold the language model. Each takes about 200 MB, and the tab must stay under 1 GB.
const MOST_READERS: usize = 2;

pub struct Services {
    /// For jobs that need no file of the model. [`Self::detectors_for`] gives them for the others.
    pub detectors: Pool<Detector>,
    readers: Pool<Detector>,
    pub tasks: Pool<()>,
}

#[hook]
pub fn use_services() -> Shared<Services> {
    use_context().expect("the app provides its services")
}

fn reports_to(progress: &Reporter) -> Callback<(usize, usize)> {
    let reporter = progress.clone();
    Callback::from(move |(done, total)| reporter.report(done, total))
}

impl Services {
    pub fn new() -> Self {
        // A worker without the language model takes under a tenth of a gigabyte.
        let memory = device_memory().unwrap_or(4.0);
        let size =
            (window().navigator().hardware_concurrency().min(2.0 * memory) as usize).clamp(1, MOST_WORKERS);
        let relaxed = WebAssembly::validate(&Uint8Array::from(RELAXED_PROBE)).unwrap_or(false);
        let (detector, downloads) =
            (Program::new(if relaxed { "detector-relaxed" } else { "detector" }), Rc::default());
        Self {
            detectors: Pool::new(Rc::clone(&detector), size, Rc::clone(&downloads)),
            readers: Pool::new(detector, size.min(MOST_READERS), Rc::clone(&downloads)),
            tasks: Pool::new(Program::new("tasks"), size, downloads),
        }
    }

    /// Downloads what these profiles need, and gives the workers to run them on.
    pub async fn detectors_for(
        &self,
        profiles: &[Profile],
        progress: &Reporter,
    ) -> Result<Pool<Detector>, String> {
        let mut names = Vec::new();
        // A text with no paragraph breaks goes to a profile's counterpart.
        for name in profiles
            .iter()
            .flat_map(|profile| [*profile, profile.with_unit_kind(UnitKind::Sentences)])
            .flat_map(Profile::files)
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if !profiles.iter().any(|profile| profile.reads_language_model()) {
            return self.detectors.with_files(&names, &progress.named("Loading the model")).await;
        }
        // The first look is over, and the language model needs the room.
        self.detectors.shrink(EAGER_WORKERS);
        self.tasks.shrink(1);
        self.readers.with_files(&names, &progress.named("Loading the language model")).await
    }

    /// Gets ready for the first look. After a failure it can be called again.
    pub async fn prepare(&self, progress: Reporter) -> Result<(), String> {
        let profile = Profile::default().light();
        let pool = self.detectors_for(&[profile], &progress).await?;
        // Run a short analysis, so that the browser has optimised the code before the first paste.
        let warm = async |_| {
            let reading = Reading::plain(demo::DOCUMENTS[0].1);
            pool.run(Summarise { reading, split: Split::Auto, options: profile.into() }).await
        };
        future::try_join_all((0..self.detectors.size.min(EAGER_WORKERS)).map(warm)).await?;
        // boot.js then has the files kept for offline use.
        announce("seamline-ready")
    }

    /// Attributes the user's own texts.
    pub async fn study(&self, case: Case, progress: &Reporter) -> Result<Study, String> {
        self.tasks.run_reporting(Attribute { case }, reports_to(progress)).await
    }

    /// The same, with a test on the known texts, figures and downloads.
    pub async fn review(&self, case: Case, progress: &Reporter) -> Result<(Study, StudyFiles), String> {
        self.tasks.run_reporting(Review { case }, reports_to(progress)).await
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
        let (mut outputs, mut done) = (Vec::new(), 0);
        outputs.resize_with(total, || None);
        while let Some((index, output)) = running.next().await {
            outputs[index] = Some(output);
            done += 1;
            progress.report(done, total);
        }
        outputs.into_iter().flatten().collect()
    }
}
