//! The analysis of one document, spread over the pool.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use gloo::timers::future::TimeoutFuture;
use rustc_hash::FxHashMap;
use yew::AttrValue;

use crate::detect::Analysis;
use crate::detect::probabilities::windows;
use crate::document::Document;
use crate::model::{EncodedUnit, Unit};
use crate::web::Shared;
use crate::web::draft::{Draft, Origin, Settings};
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::detector::{Conclude, Encode, Parse, Parsed, ScoreWindow, key};

/// Milliseconds without typing before the analysis starts.
const PAUSE: u32 = 450;
/// Bytes of text in one job, at least and at most.
const BATCH: (usize, usize) = (1_000, 10_000);

/// Scoring a window takes about as long as encoding this many bytes.
const WINDOW_AS_BYTES: usize = 1_000;

#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub origin: Shared<Origin>,
    pub document: Shared<Document>,
    pub analysis: Shared<Analysis>,
    /// PAN 2021’s three answers, as a file.
    pub solution: AttrValue,
}

/// The embeddings of recent units, so that an edit encodes only what it changed.
#[derive(Default)]
pub struct Cache(RefCell<FxHashMap<u64, EncodedUnit>>);

/// `None` for a blank text.
pub async fn analyse(
    services: &Services,
    cache: &Cache,
    draft: Draft,
    settings: Settings,
    progress: &Reporter,
) -> Result<Option<Outcome>, String> {
    if draft.is_blank() {
        cache.0.take();
        return Ok(None);
    }
    if draft.typed {
        TimeoutFuture::new(PAUSE).await;
    }
    let (pool, Settings { options, split }) = (&services.detectors, settings);
    let known = cache.0.borrow().keys().copied().collect();
    let Parsed { prepared, fresh } =
        pool.run(Parse { reading: draft.reading(), split, options, known }).await?;

    let (profile, units) = (prepared.profile(), &prepared.units);
    cache.0.borrow_mut().extend(fresh.into_iter().map(|(index, embedding)| (key(&units[index]), embedding)));

    let encode = async |units: Vec<Unit>| {
        let keys: Vec<_> = units.iter().map(key).collect();
        let encoded = pool.run(Encode { units }).await?;
        cache.0.borrow_mut().extend(keys.into_iter().zip(encoded));
        Ok::<_, String>(())
    };
    let batches = cache.missing(units, pool.size);
    let scoring = WINDOW_AS_BYTES * windows(units.len(), profile.window()).count();
    let encoding: usize = batches.iter().flatten().map(|unit| unit.text.len()).sum();
    let (first, second) = progress.split(encoding, scoring);
    services.each(batches, &first, encode).await.into_iter().collect::<Result<(), _>>()?;
    let encoded: Vec<_> = units.iter().filter_map(|unit| cache.0.borrow().get(&key(unit)).cloned()).collect();

    let score = async |window: Range<usize>| {
        let (units, encoded) = (units[window.clone()].to_vec(), encoded[window].to_vec());
        pool.run(ScoreWindow { profile, units, encoded }).await
    };
    let logits = services
        .each(windows(units.len(), profile.window()).collect(), &second, score)
        .await
        .into_iter()
        .collect::<Result<_, _>>()?;
    let prepared = Rc::new(prepared);
    let job = Conclude { prepared: Rc::clone(&prepared), encoded, logits };
    let (analysis, solution) = pool.run(job).await?;
    Ok(Some(Outcome {
        origin: draft.origin,
        document: Shared::new(Rc::unwrap_or_clone(prepared).document),
        analysis: Shared::new(analysis),
        solution: solution.into(),
    }))
}

impl Cache {
    /// The units that are not encoded yet, in batches that keep `workers` equally busy. It forgets
    /// the others once they are many.
    fn missing(&self, units: &[Unit], workers: usize) -> Vec<Vec<Unit>> {
        let mut cache = self.0.borrow_mut();
        let wanted: FxHashMap<_, _> = units.iter().map(|unit| (key(unit), unit)).collect();
        if cache.len() > 2 * wanted.len() + 100 {
            cache.retain(|key, _| wanted.contains_key(key));
        }
        let mut missing: Vec<_> =
            wanted.into_iter().filter(|(key, _)| !cache.contains_key(key)).map(|(_, unit)| unit).collect();
        missing.sort_by_key(|unit| std::cmp::Reverse(unit.text.len()));
        let size = (missing.iter().map(|unit| unit.text.len()).sum::<usize>() / (12 * workers))
            .clamp(BATCH.0, BATCH.1);
        let (mut batches, mut filled) = (Vec::<Vec<_>>::new(), size);
        for unit in missing {
            match batches.last_mut().filter(|_| filled < size) {
                Some(batch) => batch.push(unit.clone()),
                None => {
                    batches.push(vec![unit.clone()]);
                    filled = 0;
                }
            }
            filled += unit.text.len();
        }
        batches
    }
}
